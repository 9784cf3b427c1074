#![doc = include_str!("../README.md")]

mod alphabet;
mod course;
mod decode;
mod drawing;
mod ends;
mod file;
mod grid;
mod legend;
mod options;
mod parse;
mod raster;
mod reader;
mod refusal;
mod regions;
mod room_list;
mod sniff;
mod text;
mod write;

pub use file::MapFile;
pub use maze_model::text::{LeftOut, LeftOutAs, Place, ReadError, ReadErrorKind, Warning};
pub use options::{Flag, Format, ParseNameError, Scale, TileMeaning};
pub use raster::Raster;
pub use reader::MapReader;
pub use refusal::{Refusal, Remedy};
pub use room_list::read_rooms;
pub use sniff::Georeference;
pub use write::{write_ascii_grid, write_npy};
