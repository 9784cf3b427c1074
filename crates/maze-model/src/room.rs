use std::{fmt, str::FromStr};

/// A room's place, counted from 0 at the top left. As text it is `row,col`.
#[doc(alias = "cell", alias = "node", alias = "point", alias = "position", alias = "coordinate")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Room {
    /// Rooms from the top.
    pub row: u32,
    /// Rooms from the left.
    pub col: u32,
}

impl Room {
    /// The room at `row`, `col`.
    #[inline]
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The place one step away, in a maze of any size; `None` above row 0 or left of column 0.
    #[inline]
    pub fn neighbour(self, direction: Direction) -> Option<Self> {
        let Self { row, col } = self;
        Some(match direction {
            Direction::North => Self::new(row.checked_sub(1)?, col),
            Direction::South => Self::new(row.checked_add(1)?, col),
            Direction::East => Self::new(row, col.checked_add(1)?),
            Direction::West => Self::new(row, col.checked_sub(1)?),
        })
    }

    /// The direction in which `other` lies, if it is one step away.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.neighbour(direction) == Some(other))
    }
}

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Room {
    type Err = ParseRoomError;

    fn from_str(text: &str) -> Result<Self, ParseRoomError> {
        let number = |part: &str| part.trim().parse().map_err(|_| ParseRoomError);
        let (row, col) = text.split_once(',').ok_or(ParseRoomError)?;
        Ok(Self::new(number(row)?, number(col)?))
    }
}

/// The text is not a [`Room`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected ROW,COL, two whole numbers counted from 0, such as 0,5")]
#[non_exhaustive]
pub struct ParseRoomError;

/// The way that a step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Up a row.
    North,
    /// Down a row.
    South,
    /// Right a column.
    East,
    /// Left a column.
    West,
}

impl Direction {
    /// All four, in the order of their declaration.
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
        }
    }

    /// The two directions at a right angle to this one.
    #[inline]
    pub const fn across(self) -> [Self; 2] {
        match self {
            Self::North | Self::South => [Self::East, Self::West],
            Self::East | Self::West => [Self::North, Self::South],
        }
    }
}
