//! Finds the maze among a file's lines.

mod body;
mod error;
mod frame;
mod lines;
mod utf16;
mod warning;

use std::{fs::File, io::Read, path::Path, str::FromStr};

pub use error::{ReadError, ReadErrorKind};
pub use warning::{Warning, WarningKind};

use crate::Maze;
use body::Body;
use frame::Frame;
use lines::{Line, Lines};

/// A maze that was read, and what was odd about its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The maze.
    pub maze: Maze,
    /// At most one warning of each kind.
    pub warnings: Vec<Warning>,
}

impl Maze {
    /// Reads a maze from any reader, such as a `&[u8]`. It needs no buffering.
    ///
    /// # Errors
    /// If the input cannot be read, or is not one whole maze within the limits.
    pub fn read(mut input: impl Read) -> Result<Reading, ReadError> {
        read(&mut input)
    }

    /// Reads a maze file.
    ///
    /// # Errors
    /// As [`Maze::read`], and the error names the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        let file = File::open(&path).map_err(ReadError::from);
        file.and_then(Self::read).map_err(|error| error.in_file(path.as_ref()))
    }
}

/// [`Maze::read`] for text, without the warnings.
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::read(text.as_bytes())?.maze)
    }
}

fn read(input: &mut dyn Read) -> Result<Reading, ReadError> {
    let mut lines = Lines::new(input)?;
    let mut prose = Prose::default();
    let mut body = read_to_top_wall(&mut lines, &mut prose)?;
    let mut blank = 0;
    while let Some(line) = lines.next()? {
        if line.is_blank() {
            blank = line.number;
            break;
        }
        body.push(&line)?;
    }
    while let Some(line) = lines.next()? {
        prose.skip(&line)?;
        if Frame::of_row(&line.chars()) == Some(body.frame()) {
            return Err(ReadError::new(ReadErrorKind::BlankLine, blank, 1));
        }
    }
    body.finish()
}

fn read_to_top_wall(lines: &mut Lines<'_>, prose: &mut Prose) -> Result<Body, ReadError> {
    // If the real top wall is damaged, an inner wall could pass for it, and the rows above for a
    // title. They give themselves away by fitting the frame.
    let mut rows_above: Vec<(usize, Frame)> = Vec::new();
    while let Some(line) = lines.next()? {
        let chars = line.chars();
        if let Some(frame) = Frame::of_top_wall(&chars) {
            return match rows_above.iter().find(|(_, row)| *row == frame) {
                Some(&(number, _)) => {
                    Err(ReadError::new(ReadErrorKind::TopWall, number, frame.left + 1))
                }
                None => Body::new(frame, &line),
            };
        }
        prose.skip(&line)?;
        rows_above.extend(Frame::of_row(&chars).map(|frame| (line.number, frame)));
    }
    Err(match rows_above.first() {
        Some(&(number, frame)) => ReadError::new(ReadErrorKind::TopWall, number, frame.left + 1),
        None => ReadError::new(ReadErrorKind::NoMaze, 1, 1),
    })
}

/// Counts the text around the maze, so that endless input ends.
#[derive(Default)]
struct Prose {
    bytes: usize,
}

impl Prose {
    /// Room for a column ruler above the widest maze, several times over.
    const MAX_BYTES: usize = 16 << 20;

    fn skip(&mut self, line: &Line<'_>) -> Result<(), ReadError> {
        self.bytes += line.bytes.len() + 1;
        if self.bytes > Self::MAX_BYTES {
            return Err(line.error(ReadErrorKind::TooMuchText, 0));
        }
        Ok(())
    }
}
