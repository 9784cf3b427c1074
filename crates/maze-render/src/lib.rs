#![doc = include_str!("../README.md")]

mod escape;
mod picture;
mod scene;
mod subject;
mod text;

pub use escape::escape;
pub use picture::{DrawError, FONT_LICENCE};
pub use scene::Scene;
