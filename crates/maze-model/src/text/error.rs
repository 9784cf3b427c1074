use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use crate::{Maze, Room};

/// Why input is not a map, and where.
#[derive(Clone, Debug, thiserror::Error)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ReadErrorKind,
    cause: String,
    place: Option<Place>,
    path: Option<PathBuf>,
    excerpt: Option<(String, String)>,
}

/// What a [`ReadError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be opened or read.
    Io(io::ErrorKind),
    /// The input holds no map, or is in a format that is not read.
    Unsupported,
    /// The input breaks the rules of its format or its encoding.
    Damaged,
    /// The input has several readings, or a symbol without a meaning.
    Ambiguous,
    /// The input is past a limit, or has a cost that does not suit the scale.
    OutOfRange,
}

/// Where something stands in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text, and a character in it. Both count from 1.
    Character(usize, usize),
    /// A line of a table, and a cell in it. Both count from 1.
    Cell(usize, usize),
    /// A room of an array or a picture.
    Room(Room),
}

impl ReadError {
    /// What went wrong.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// Where it went wrong, unless the cause lies in the input as a whole.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// The line of the [place](Self::place), if the input is text.
    pub fn line(&self) -> Option<usize> {
        match self.place()? {
            Place::Character(line, _) | Place::Cell(line, _) => Some(line),
            Place::Room(_) => None,
        }
    }

    /// Some of the offending line: the part before the place, and the part from it on.
    /// It is the file's own text, control characters included.
    pub fn excerpt(&self) -> Option<(&str, &str)> {
        self.0.excerpt.as_ref().map(|(before, after)| (before.as_str(), after.as_str()))
    }
}

#[doc(hidden)]
impl ReadError {
    /// The `cause` says what was found, and what was expected.
    pub fn new(kind: ReadErrorKind, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self(Box::new(Details { kind, cause, place: None, path: None, excerpt: None }))
    }

    /// Fails if no map can have this size.
    pub fn check_size(rows: usize, cols: usize) -> Result<(), Self> {
        if Maze::allows(rows, cols) {
            return Ok(());
        }
        let cause = format!(
            "found a map of {rows} x {cols}; \
             expected 1 to 1,000,000 rooms a side and at most 100,000,000 in all"
        );
        Err(Self::new(ReadErrorKind::OutOfRange, cause))
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub fn at_line(self, line: usize) -> Self {
        self.at(Place::Character(line, 1))
    }

    /// Places the error at the character with this index, and quotes the line.
    pub fn in_line(mut self, number: usize, text: &str, index: usize) -> Self {
        const REACH: usize = 36;
        let before = text.chars().take(index).skip(index.saturating_sub(REACH)).collect();
        self.0.excerpt = Some((before, text.chars().skip(index).take(REACH).collect()));
        self.at(Place::Character(number, index + 1))
    }

    pub fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(ReadErrorKind::Io(error.kind()), error.to_string())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.0.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(line, column) => write!(f, "line {line}, column {column}"),
            Self::Cell(line, cell) => write!(f, "line {line}, cell {cell}"),
            Self::Room(room) => write!(f, "room {room}"),
        }
    }
}
