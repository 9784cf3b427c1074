#![doc = include_str!("../README.md")]

mod carve;
mod dice;
mod family;
mod recipe;
mod tiles;

pub use family::{Family, ParseFamilyError, TileFamily};
pub use recipe::{GenError, Recipe};
