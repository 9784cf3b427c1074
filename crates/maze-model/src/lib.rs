#![doc = include_str!("../README.md")]

mod any_map;
mod graph;
mod heading;
mod link;
mod map;
mod maze;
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

pub use any_map::AnyMap;
pub use graph::{MazeDiGraph, MazeGraph};
pub use heading::Heading;
pub use link::{Link, Linked};
pub use map::{Map, Rooms};
pub use maze::{Maze, MazeError};
/// The petgraph that [`MazeGraph`] is built on, so that you need not match its version.
pub use petgraph;
pub use room::{Direction, ParseRoomError, Room};
pub use text::{LeftOut, LeftOutAs, Place, ReadError, ReadErrorKind, Reading, Warning};
pub use tile_map::TileMap;
pub use wall::{Passage, Scariness, Wall};
pub use wide::{Prices, Wide};
