#![doc = include_str!("../README.md")]

mod error;
mod grey;
mod netpbm;
mod npy;
mod png;
mod read;

pub use error::RasterError;
pub use npy::write_npy;
pub use read::read;
