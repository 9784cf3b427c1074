use std::fmt;

use crate::Room;

/// Where a character stands in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
}

impl fmt::Display for TextPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Something odd in a file that did not stop the reading, at the first place where it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The bytes are not UTF-8, and were read as Windows-1252.
    Windows1252(TextPosition),
    /// A mark stands in a room or on a post, and was ignored.
    Mark(TextPosition),
    /// The outer wall has a gap, and was taken as solid.
    OuterGap(TextPosition),
    /// A drawn maze has a character that is neither a wall nor a mark, and it was ignored.
    Scribble(TextPosition),
    /// These characters or values are neither solid, floor nor marks, and were read as empty tiles.
    UnknownTiles(Vec<String>),
    /// The first row of a cost grid looks like a header or a comment, and was read as costs.
    NumberedHeader,
    /// Several rooms are marked as the start, and this one was taken.
    SeveralStarts(Room),
    /// The file was read in the course's format, but looks like a tile map.
    LooksLikeTiles,
    /// The file was read in the course's format, which ignores the marks or gaps at these rooms.
    IgnoredEnds {
        /// The room at the start mark, or at the first gap.
        start: Room,
        /// The room at the first goal mark, or at the second gap.
        goal: Room,
    },
    /// The first column of a cost grid counts up as labels would, and was read as costs.
    NumberedRows,
    /// All the border of a cost grid has this cost, as a wall would, and was read as passable.
    UniformBorder(u32),
    /// The rows of a tile map differ in length, and the short ones were filled up with empty tiles.
    UnevenRows {
        /// The first line that differs from the first row, counted from 1.
        line: usize,
    },
    /// A picture has more than two greys. This is the most common of those in between.
    ThirdGrey {
        /// From 0 for black.
        grey: u16,
        /// Whether it was read as solid, or else as floor.
        is_solid: bool,
    },
    /// The blank margin around a picture's outer wall was made solid.
    SolidMargin {
        /// The wall's top left corner.
        first: Room,
        /// Its bottom right corner.
        last: Room,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Windows1252(at) => {
                write!(f, "{at}: the file is not UTF-8, so it was read as Windows-1252")
            }
            Self::Mark(at) => {
                write!(f, "{at}: marks in rooms and on posts are ignored; spirits stand in walls")
            }
            Self::OuterGap(at) => {
                write!(f, "{at}: gaps in the outer wall are ignored; it is always solid")
            }
            Self::Scribble(at) => {
                write!(f, "{at}: characters that are neither walls nor marks are ignored")
            }
            Self::UnknownTiles(tiles) => {
                write!(f, "these were read as empty tiles: {}", tiles.join(" "))
            }
            Self::ThirdGrey { grey, is_solid } => {
                let meaning = if *is_solid { "solid" } else { "floor" };
                write!(f, "the picture has a third grey, {grey}, which was read as {meaning}")
            }
            Self::SolidMargin { first, last } => {
                write!(
                    f,
                    "the blank margin around the outer wall from {first} to {last} was made solid"
                )
            }
            Self::NumberedHeader => {
                f.write_str("the first row was read as costs, but may be a header")
            }
            Self::NumberedRows => {
                f.write_str("the first column was read as costs, but may be labels")
            }
            Self::SeveralStarts(start) => {
                write!(f, "several rooms are marked as the start; {start} was taken")
            }
            Self::LooksLikeTiles => {
                f.write_str("it was read as a course maze, but looks like a tile map")
            }
            Self::UniformBorder(cost) => {
                write!(
                    f,
                    "the border is {cost} all round, which was read as a cost, but may be a wall"
                )
            }
            Self::UnevenRows { line } => {
                write!(
                    f,
                    "line {line} is not as long as the first row; short rows end in empty tiles"
                )
            }
            Self::IgnoredEnds { .. } => f.write_str(
                "it was read as a course maze, in which marks and gaps are not the start and goal",
            ),
        }
    }
}
