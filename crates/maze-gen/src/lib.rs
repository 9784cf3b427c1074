#![doc = include_str!("../README.md")]

mod carve;
mod dice;
mod family;
mod recipe;

pub use family::Family;
pub use recipe::{GenError, Recipe};
