#![doc = include_str!("../README.md")]

mod graph;
mod heading;
mod map;
mod maze;
mod read;
mod room;
#[cfg(feature = "serde")]
mod stored;
#[doc(hidden)]
pub mod text;
mod tile_map;
mod wall;
mod wall_list;
mod wide;
mod write;

pub use graph::{MazeDiGraph, MazeGraph};
pub use heading::Heading;
pub use map::{Map, Rooms};
pub use maze::{Maze, MazeError};
/// The petgraph that [`MazeGraph`] is built on, so that you need not match its version.
pub use petgraph;
pub use read::{
    AnyMap, Format, Georeference, LeftOut, LeftOutAs, MapFile, MapReader, ParseFormatError,
    ParseTileMeaningError, Raster, ReadError, ReadErrorKind, Reading, Scale, TextPosition,
    TileMeaning, Warning,
};
pub use room::{Direction, ParseRoomError, Room};
pub use tile_map::TileMap;
pub use wall::{Passage, Scariness, Wall};
pub use wide::{Prices, Wide};
