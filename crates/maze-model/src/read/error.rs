use std::{
    fmt, io,
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use super::Format;
use crate::Room;

/// Why input is not a map, and where.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    kind: ReadErrorKind,
    path: Option<PathBuf>,
    position: Option<(usize, usize)>,
    excerpt: Option<Box<(String, String)>>,
    alternative: Option<Format>,
}

/// What a [`ReadError`] is about.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be opened or read.
    #[error(transparent)]
    Io(io::Error),
    /// No line looks like part of a maze.
    #[error("found no maze; expected a top wall such as `#####`")]
    NoMaze,
    /// A row of the maze comes before any top wall.
    #[error("found a row of the maze; expected its top wall, a line of `#`")]
    TopWall,
    /// A line is shorter or longer than the top wall.
    #[error("found a line {found} characters wide; expected {expected}, like the top wall")]
    Width {
        /// The width of this line.
        found: usize,
        /// The width of the top wall.
        expected: usize,
    },
    /// A line starts to the left of this column, where the top wall starts.
    #[error("found `#` in the margin; expected the left wall in column {0}, like the top wall")]
    Indent(usize),
    /// The top wall has this even number of characters.
    #[error("found a top wall {0} characters wide; expected an odd number: 2C+1 for C columns")]
    EvenWidth(usize),
    /// The maze ends after this many lines, without a bottom wall.
    #[error(
        "found the end after {0} line(s) of maze; expected a bottom wall: 2R+1 lines for R rows"
    )]
    Unfinished(usize),
    /// The maze goes on after a blank line.
    #[error(
        "found a blank line with more of the map below it; expected one map, without blank lines"
    )]
    BlankLine,
    /// A tab stands in the maze.
    #[error("found a tab; expected spaces")]
    Tab,
    /// A no-break space stands in the maze.
    #[error("found a no-break space (U+{:04X}); expected a plain space", u32::from(*.0))]
    NoBreakSpace(char),
    /// Some other kind of space stands in a room or on a post.
    #[error("found an unusual space (U+{:04X}); expected a plain space", u32::from(*.0))]
    OddSpace(char),
    /// A combining mark pushes its line out of shape.
    #[error(
        "found a combining mark (U+{:04X}); expected one character per spirit: save the text as NFC",
        u32::from(*.0)
    )]
    CombiningMark(char),
    /// The input has a NUL byte.
    #[error("found a NUL byte; expected text: UTF-8, or UTF-16 with its byte-order mark")]
    Nul,
    /// A line is damaged, or not in the encoding of the rest.
    #[error("found damaged or mixed encodings; expected one throughout: save the file as UTF-8")]
    Encoding,
    /// The maze is past the limits.
    #[error(
        "found too large a maze; expected at most 1,000,000 rooms a side and 100,000,000 in all"
    )]
    TooLarge,
    /// The text around the map, or the padding of its lines, does not end.
    #[error("found over 16 MiB of padding or other text; expected a map, a title and a note")]
    TooMuchText,
    /// The top wall has this mark where it needs a `#`.
    #[error("found `{0}` in the top wall; expected `#` there, as on every post and corner")]
    MarkInTopWall(char),
    /// A line of posts ends in a space, where its last post belongs.
    #[error(
        "found a gap beside a post in the right wall; expected `#`: a gap may stand only beside a room"
    )]
    MissingPost,
    /// A row of rooms is nothing but spaces.
    #[error(
        "found a corridor that is open at both ends, and so looks blank; expected a wall at one end"
    )]
    OpenRow,
    /// There is no tile at all.
    #[error("found no map; expected at least one row of tiles")]
    NoMap,
    /// There is no top wall of a drawn maze.
    #[error("found no drawn maze; expected a top wall such as `+--+--+`, and `|` below it")]
    NoDrawing,
    /// A drawn maze has this character where no such wall can be.
    #[error("found `{0}` out of line; expected all cells to be of one size")]
    WallOutOfPlace(char),
    /// The map goes on after a line of text.
    #[error("found text with more of the map below it; expected one map, with text only around it")]
    TextInMap,
    /// A row of tiles or costs is shorter or longer than it should be.
    #[error("found a row of {found} tiles; expected {expected}")]
    RowLength {
        /// The tiles in this row.
        found: usize,
        /// Those in the first row, or the width in the header.
        expected: usize,
    },
    /// A `.map` file has fewer or more rows than its header says.
    #[error("found {} rows; expected {expected}, the height in the header", if found > expected { "more".into() } else { found.to_string() })]
    Height {
        /// The rows that were read.
        found: usize,
        /// The height in the header.
        expected: usize,
    },
    /// The short line above a cost grid is not its size.
    #[error(
        "found a line unlike the table of {rows} x {cols} below it; expected that size, or a whole row"
    )]
    SizeLine {
        /// The table's rows.
        rows: u32,
        /// The table's columns.
        cols: u32,
    },
    /// A `.map` file has a letter that its format does not define.
    #[error("found `{0}`; expected ground (one of `.GS`) or a solid tile (one of `@OTW`)")]
    UnknownTerrain(char),
    /// Where tiles have separators between them, two characters stand together.
    #[error("found several characters between two separators; expected one for each tile")]
    NotOneTile,
    /// A cell of a cost grid is no number.
    #[error("found a cell that is no number; expected a number, or `#` or -1 for a solid tile")]
    NotANumber,
    /// A cost has a fraction, or what may be a thousands separator.
    #[error(
        "found a fraction or a thousands separator; expected a whole number: scale the costs, and round them"
    )]
    Fraction,
    /// A cost is more than a `u32` holds.
    #[error(
        "found a cost over 4294967295; expected less: scale the costs down, or if it is a barrier, add --tile VALUE=solid"
    )]
    CostTooLarge,
    /// The input is this kind of thing, which is recognised and not read.
    #[error(
        "found {0}, which cannot be read; expected text with `#` or `+--+` for walls, or a grid of costs"
    )]
    Unsupported(&'static str),
    /// Too many rooms are marked as goals.
    #[error("found over 10,000,000 goal marks; expected fewer")]
    TooManyGoals,
    /// The input has nothing but blank lines.
    #[error("found an empty file; expected a map")]
    Empty,
    /// The input is in none of the formats.
    #[error(
        "found no map in a known format; expected a maze with walls of `#` or `+--+`, a tile map, or a grid of costs"
    )]
    UnknownFormat,
    /// A drawn maze begins with a line that is no whole top wall.
    #[error("found a broken top wall; expected a line such as `+--+--+`, with a post at each end")]
    DrawnTopWall,
    /// Tiles were given a meaning, or columns were skipped, as this format does not allow.
    #[error(
        "a maze in the format `{0}` has no tiles to name or skip; to read its characters as tiles, use the format `tiles`"
    )]
    NoTiles(Format),
    /// An Esri or GRASS grid has fewer or more cells than its header says.
    #[error("found {} cells; expected {rows} rows of {cols}, as the header says", if *found > rows.saturating_mul(*cols) { "more".into() } else { found.to_string() })]
    CellCount {
        /// The cells that were read.
        found: usize,
        /// The rows in the header.
        rows: usize,
        /// The columns in the header.
        cols: usize,
    },
    /// A cell such as `1,000` may be a fraction or a whole number, and no other cell tells which.
    #[error(
        "found a fraction or a thousands separator; expected no thousands separators, or else a scale for the fractions"
    )]
    ThousandsOrFraction,
    /// An array or a picture was to be read in this format, which only text has.
    #[error(
        "found an array or a picture; expected text for the format `{0}`: use `tiles` or `costs`"
    )]
    NotText(Format),
    /// A text of whole numbers has a 0 among other costs, and nothing says what that is.
    #[error(
        "found 0 among whole numbers; expected its meaning: --tile 0=0 for a free tile, --tile 0=solid for a wall, or --format costs --tile 0=floor for an empty tile, as a saved map of version 1 has it"
    )]
    AmbiguousZero,
    /// The highest cost leaves no scale that is fine enough for the others.
    #[error(
        "found the cost {highest}, beside which the fractions would lose their digits; expected less: if it is a barrier, add --tile {highest}=solid"
    )]
    TooCoarse {
        /// That cost.
        highest: f64,
    },
    /// No scale is fine enough, though no cost is over 1.
    #[error("found costs too small to keep their digits; expected larger ones: multiply them all")]
    TooFine,
    /// A cost above 0 would become 0, at a scale that was given.
    #[error(
        "found the cost {cost:?} in room {room}, which rounds to 0 at the scale {scale}; expected a larger cost or scale"
    )]
    RoundsToZero {
        /// Where the cost stands.
        room: Room,
        /// The cost as the file has it.
        cost: f64,
        /// What it was multiplied by.
        scale: NonZeroU32,
    },
    /// A cost would become more than a `u32` holds.
    #[error(
        "found the cost {cost:?} in room {room}, which is over 4294967295 at the scale {scale}; expected a smaller cost or scale"
    )]
    ScaledTooLarge {
        /// Where the cost stands.
        room: Room,
        /// The cost as the file has it.
        cost: f64,
        /// What it was multiplied by.
        scale: NonZeroU32,
    },
}

impl ReadError {
    /// What went wrong.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }

    /// The line, counted from 1; `None` for an error that no one line has caused, such as [`ReadErrorKind::Io`].
    pub fn line(&self) -> Option<usize> {
        self.position.map(|(line, _)| line)
    }

    /// The character in that line, counted from 1; `None` for an error that no one line has caused, such as [`ReadErrorKind::Io`].
    pub fn column(&self) -> Option<usize> {
        self.position.map(|(_, column)| column)
    }

    /// Some of the offending line: the part before the column, and the part from it on.
    /// It is the file's own text, control characters included.
    pub fn excerpt(&self) -> Option<(&str, &str)> {
        self.excerpt.as_deref().map(|(before, after)| (before.as_str(), after.as_str()))
    }

    /// If the format was guessed, another one in which the input could be read.
    pub fn alternative(&self) -> Option<Format> {
        self.alternative
    }

    pub(super) fn new(kind: ReadErrorKind, line: usize, column: usize) -> Self {
        Self { kind, path: None, position: Some((line, column)), excerpt: None, alternative: None }
    }

    pub(super) fn without_place(kind: ReadErrorKind) -> Self {
        Self { kind, path: None, position: None, excerpt: None, alternative: None }
    }

    pub(super) fn quoting(self, line: &str) -> Self {
        const REACH: usize = 36;
        let index = self.column().map_or(0, |column| column - 1);
        let before = line.chars().take(index).skip(index.saturating_sub(REACH)).collect();
        Self {
            excerpt: Some(Box::new((before, line.chars().skip(index).take(REACH).collect()))),
            ..self
        }
    }

    pub(super) fn with_alternative(self, alternative: Option<Format>) -> Self {
        Self { alternative, ..self }
    }

    /// Whether another format might still read the input.
    pub(super) fn is_about_shape(&self) -> bool {
        !matches!(self.kind, ReadErrorKind::Io(_) | ReadErrorKind::Nul | ReadErrorKind::TooLarge)
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::without_place(ReadErrorKind::Io(error))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.kind.fmt(f)
    }
}
