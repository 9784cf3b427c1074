//! Reads text: its lines, and the course's format. It is public for the readers of `maze-io`, and
//! what the crate's root does not offer too may change in any release.

mod course;
mod error;
mod left_out;
mod lines;
mod warning;

pub use course::{Reading, read_course};
pub use error::{Place, ReadError, ReadErrorKind};
pub use left_out::{LeftOut, LeftOutAs};
pub use lines::{Line, Lines};
pub use warning::Warning;

/// The first line of a tile map's text. Version 1 had none, and wrote 0 for an empty tile.
pub const TILES_HEADER: &str = "# costs, version 2";
