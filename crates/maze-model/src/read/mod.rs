//! The readers: one module for each format, all on the same lines of input.

mod costs;
mod drawn;
mod error;
mod file;
mod input;
mod layout;
mod left_out;
mod legend;
mod marks;
mod moving_ai;
mod prose;
mod raster;
mod reader;
mod rows;
mod sample;
mod scale;
mod sheet;
mod split;
mod tiles;
mod walls;
mod warning;

use std::{fs::File, io::Read, path::Path, str::FromStr};

pub use costs::Georeference;
pub use error::{ReadError, ReadErrorKind};
pub use file::{AnyMap, Format, MapFile, ParseFormatError};
pub use left_out::{LeftOut, LeftOutAs};
pub use legend::{ParseTileMeaningError, TileMeaning};
pub use raster::Raster;
pub use reader::MapReader;
pub use scale::Scale;
pub use warning::{TextPosition, Warning};

use crate::Maze;
use input::{EncodingCheck, Line, Lines};

/// A maze that was read, and what was odd about its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The maze.
    pub maze: Maze,
    /// At most one warning of each kind.
    pub warnings: Vec<Warning>,
    /// The text around the maze.
    pub left_out: Vec<LeftOut>,
}

impl Maze {
    /// Reads a maze in the course's format from any reader, such as a `&[u8]`. It needs no buffering.
    ///
    /// ```
    /// # use maze_model::Maze;
    /// let reading = Maze::read("Week 7\n#####\n# a #\n#####\n".as_bytes())?;
    /// assert_eq!((reading.maze.rows(), reading.maze.cols()), (1, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input cannot be read, or is not one whole maze within the limits.
    pub fn read(mut input: impl Read) -> Result<Reading, ReadError> {
        let mut lines = Lines::new(&mut input)?;
        lines.stop_keeping();
        Ok(walls::read(&mut lines)?.0)
    }

    /// Reads a maze file.
    ///
    /// ```no_run
    /// # use maze_model::Maze;
    /// let reading = Maze::open("haunted-maze.txt")?;
    /// reading.warnings.iter().for_each(|warning| eprintln!("{warning}"));
    /// print!("{}", reading.maze);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Maze::read`], and the error names the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        open(path.as_ref(), Self::read)
    }
}

/// [`Maze::read`] for text, without the warnings.
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::read(text.as_bytes())?.maze)
    }
}

fn open<T>(path: &Path, read: impl FnOnce(File) -> Result<T, ReadError>) -> Result<T, ReadError> {
    File::open(path).map_err(ReadError::from).and_then(read).map_err(|error| error.in_file(path))
}
