use std::{fmt, str::FromStr};

/// A kind of random maze, told by its inner walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// All empty.
    Open,
    /// All spirits.
    Dense,
    /// 20% solid, 40% empty, 40% spirits.
    Haunted,
    /// A depth-first spanning tree, 30% of its passages spirits.
    Perfect,
    /// `Perfect`, then 10% of the solid walls become spirits.
    Braided,
    /// `Haunted`, cut apart by a solid wall from top to bottom and one from side to side.
    Islands,
    /// One corridor that winds through every room, row by row, 30% of its passages spirits.
    Snake,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Open,
        Self::Dense,
        Self::Haunted,
        Self::Perfect,
        Self::Braided,
        Self::Islands,
        Self::Snake,
    ];

    /// The name in lower case, as it is displayed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Dense => "dense",
            Self::Haunted => "haunted",
            Self::Perfect => "perfect",
            Self::Braided => "braided",
            Self::Islands => "islands",
            Self::Snake => "snake",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Family {
    type Err = ParseFamilyError;

    fn from_str(name: &str) -> Result<Self, ParseFamilyError> {
        parse(name, Self::ALL, Self::name)
    }
}

/// A kind of random tile map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileFamily {
    /// One winding cave of empty tiles, in solid rock.
    Cave,
    /// Smooth hills: every tile has a cost, close to those of its neighbours.
    Terrain,
}

impl TileFamily {
    /// Every tile family.
    pub const ALL: &[Self] = &[Self::Cave, Self::Terrain];

    /// The name in lower case, as it is displayed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cave => "cave",
            Self::Terrain => "terrain",
        }
    }
}

impl fmt::Display for TileFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for TileFamily {
    type Err = ParseFamilyError;

    fn from_str(name: &str) -> Result<Self, ParseFamilyError> {
        parse(name, Self::ALL, Self::name)
    }
}

/// The text names no [`Family`], or no [`TileFamily`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", names.join(", "))]
pub struct ParseFamilyError {
    names: Vec<&'static str>,
}

fn parse<F: Copy>(
    text: &str,
    all: &[F],
    name: fn(F) -> &'static str,
) -> Result<F, ParseFamilyError> {
    let found = all.iter().copied().find(|&family| name(family) == text);
    found.ok_or_else(|| ParseFamilyError { names: all.iter().copied().map(name).collect() })
}
