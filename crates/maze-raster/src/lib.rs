#![doc = include_str!("../README.md")]

mod error;
mod npy;
mod picture;
mod read;

pub use error::RasterError;
pub use npy::write_npy;
pub use read::read;
