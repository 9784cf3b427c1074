//! What a user can say about a file.

use std::{fmt, num::NonZeroU32, str::FromStr};

use crate::alphabet::Symbol;

/// The value that stands for all that are not named.
pub(crate) const OTHER: &str = "other";

/// A kind of map. The crate's page describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The course's format: a maze with walls of `#`, and spirits between the rooms.
    Walls,
    /// A maze whose walls are drawn with `+--+` and `|`.
    Lines,
    /// A symbol for each tile.
    Tiles,
    /// A cost for each tile.
    Costs,
}

/// What a character or a cell's value stands for.
///
/// It parses from `solid`, `floor`, `start`, `goal` or a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileMeaning {
    /// A solid tile.
    Solid,
    /// An empty tile.
    Floor,
    /// An empty tile that is a start.
    Start,
    /// An empty tile that is a goal.
    Goal,
    /// A spirit of this scariness, which may be 0.
    Cost(u32),
}

/// What costs are multiplied by, to make them whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// The least power of ten that makes all costs whole. If that would take a cost past `u32`, a scale
    /// that moves at most one cost in a thousand by more than 0.1%. If none does, reading fails.
    Auto,
    /// This number.
    By(NonZeroU32),
}

/// One of the settings of a [`MapReader`](crate::MapReader). It displays as a flag of `fear`, quoted for a shell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flag {
    /// [`with_format`](crate::MapReader::with_format).
    Format(Format),
    /// [`with_tile`](crate::MapReader::with_tile).
    Tile(String, TileMeaning),
    /// [`with_solid`](crate::MapReader::with_solid).
    Solid(String),
    /// [`with_skip`](crate::MapReader::with_skip).
    Skip(usize, usize),
    /// [`with_scale`](crate::MapReader::with_scale).
    Scale(NonZeroU32),
}

/// The text names no [`Format`], or no [`TileMeaning`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseNameError(&'static str);

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Walls, Self::Lines, Self::Tiles, Self::Costs];

    /// The name in lower case, as it is displayed and parsed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walls => "walls",
            Self::Lines => "lines",
            Self::Tiles => "tiles",
            Self::Costs => "costs",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        let format = Self::ALL.iter().copied().find(|format| format.name() == name);
        format.ok_or(ParseNameError("one of walls, lines, tiles, costs"))
    }
}

impl fmt::Display for TileMeaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solid => f.pad("solid"),
            Self::Floor => f.pad("floor"),
            Self::Start => f.pad("start"),
            Self::Goal => f.pad("goal"),
            Self::Cost(cost) => cost.fmt(f),
        }
    }
}

impl FromStr for TileMeaning {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        let mut words = [Self::Solid, Self::Floor, Self::Start, Self::Goal].into_iter();
        let meaning = words.find(|word| word.to_string() == name);
        meaning
            .or(name.parse().ok().map(Self::Cost))
            .ok_or(ParseNameError("solid, floor, start, goal, or a cost from 0 to 4294967295"))
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(format) => write!(f, "--format {format}"),
            Self::Tile(value, meaning) if quoted(value) == *value => {
                write!(f, "--tile {value}={meaning}")
            }
            Self::Tile(value, meaning) => {
                write!(f, "--tile {}", quoted(&format!("{value}={meaning}")))
            }
            Self::Solid(values) => write!(f, "--solid {}", quoted(values)),
            Self::Skip(lines, columns) => write!(f, "--skip {lines},{columns}"),
            Self::Scale(scale) => write!(f, "--scale {scale}"),
        }
    }
}

/// `text` as one word of a shell. Only a NUL has no quoting, and no file that is read has one.
fn quoted(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) format: Option<Format>,
    /// A later entry overrides an earlier one.
    pub(crate) tiles: Vec<(Symbol, TileMeaning)>,
    pub(crate) other: Option<TileMeaning>,
    pub(crate) solid: Option<String>,
    pub(crate) skip: Option<Skip>,
    pub(crate) scale: Option<Scale>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Skip {
    pub(crate) lines: usize,
    pub(crate) columns: usize,
}

impl Options {
    /// The solid symbols, if they are given as a list such as `255,-1`.
    pub(crate) fn solid_values(&self) -> Vec<Symbol> {
        let values = self.solid.as_deref().unwrap_or_default().split([',', ' ']);
        values.filter(|value| !value.is_empty()).map(Symbol::of).collect()
    }

    /// The solid symbols, if each is one character.
    pub(crate) fn solid_characters(&self) -> Vec<Symbol> {
        let characters = self.solid.as_deref().unwrap_or_default().split_inclusive(|_| true);
        characters.map(Symbol::of).collect()
    }

    /// Every symbol that the user may have named.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let tiles = self.tiles.iter().map(|(symbol, _)| symbol.clone());
        tiles.chain(self.solid_values()).chain(self.solid_characters())
    }

    pub(crate) fn names_symbols(&self) -> bool {
        !self.tiles.is_empty() || self.other.is_some() || self.solid.is_some()
    }

    /// Whether a wall or a cost is named, which only a map of tiles can have.
    pub(crate) fn names_tiles(&self) -> bool {
        let mut meanings = self.tiles.iter().map(|&(_, meaning)| meaning).chain(self.other);
        self.solid.is_some()
            || meanings.any(|meaning| matches!(meaning, TileMeaning::Solid | TileMeaning::Cost(_)))
    }
}
