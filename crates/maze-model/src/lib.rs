#![doc = include_str!("../README.md")]

mod graph;
mod maze;
mod read;
mod room;
mod wall;
mod wall_list;
mod write;

pub use graph::MazeGraph;
pub use maze::{Maze, MazeError};
/// The petgraph that [`MazeGraph`] is built on, so that you need not match its version.
pub use petgraph;
pub use read::{ReadError, ReadErrorKind, Reading, Warning, WarningKind};
pub use room::{Direction, ParseRoomError, Room};
pub use wall::{Passage, Wall};
