use std::{cmp::Ordering, fmt};

/// What a step meets: the wall between two rooms, or the tile that it enters.
#[doc(alias = "tile", alias = "obstacle")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wall {
    /// `#`: no way through, but by a power.
    Solid,
    /// A space: an empty passage.
    Empty,
    /// Any other character: a spirit, and its scariness.
    Spirit(Scariness),
}

/// A wall that can be walked through: the weight of an edge in a [`MazeGraph`](crate::MazeGraph).
///
/// Passages are ordered from the mildest to the scariest. An empty one lies between the spirits 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Passage {
    /// Nothing but darkness.
    Empty,
    /// A spirit, and its scariness.
    Spirit(Scariness),
}

/// How scary a spirit is, which is its cost. It may be 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Scariness(u32);

impl Wall {
    /// A tile or a wall of this cost: a spirit, also for 0.
    ///
    /// ```
    /// # use maze_model::Wall;
    /// assert_eq!(Wall::with_cost(7), Wall::with_scariness(7));
    /// assert_ne!(Wall::with_cost(0), Wall::Empty);
    /// ```
    #[doc(alias = "weight")]
    #[inline]
    pub const fn with_cost(cost: u32) -> Self {
        Self::Spirit(Scariness(cost))
    }

    /// A spirit of this scariness, or for 0 the exercise's empty passage, which adds 1 under `sum`.
    /// For a grid of costs, use [`with_cost`](Self::with_cost).
    #[inline]
    pub const fn with_scariness(scariness: u32) -> Self {
        if scariness == 0 { Self::Empty } else { Self::with_cost(scariness) }
    }

    /// The way through, unless the wall is solid.
    #[inline]
    pub fn passage(self) -> Option<Passage> {
        match self {
            Self::Solid => None,
            Self::Empty => Some(Passage::Empty),
            Self::Spirit(scariness) => Some(Passage::Spirit(scariness)),
        }
    }

    /// The character for this wall in a maze file.
    ///
    /// A spirit has none if its scariness is no Unicode character, or is one that a file uses for
    /// something else: `#`, a space, a no-break space, a tab, a line end or NUL.
    pub fn to_char(self) -> Option<char> {
        match self {
            Self::Solid => Some('#'),
            Self::Empty => Some(' '),
            Self::Spirit(scariness) => char::from_u32(scariness.get()).filter(|&c| {
                !matches!(c, '\0' | '#' | ' ' | '\t' | '\n' | '\r') && !is_no_break_space(c)
            }),
        }
    }

    #[inline]
    pub(crate) const fn from_char(c: char) -> Self {
        match c {
            '#' => Self::Solid,
            ' ' => Self::Empty,
            _ => Self::with_cost(c as u32),
        }
    }
}

impl Passage {
    /// A spirit of this cost, also for 0.
    #[inline]
    pub const fn with_cost(cost: u32) -> Self {
        Self::Spirit(Scariness(cost))
    }

    /// A spirit of this scariness, or an empty passage for 0.
    #[inline]
    pub fn with_scariness(scariness: u32) -> Self {
        if scariness == 0 { Self::Empty } else { Self::with_cost(scariness) }
    }

    /// The spirit's scariness, or 0 for an empty passage.
    ///
    /// This is no edge cost for petgraph's searches, because under `sum` an empty passage costs 1.
    /// For that, use `Rule::Sum.step(0, passage)` from `fear-rules`.
    #[inline]
    pub fn scariness(self) -> u32 {
        match self {
            Self::Empty => 0,
            Self::Spirit(scariness) => scariness.get(),
        }
    }
}

impl Ord for Passage {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank =
            |passage: Self| 2 * u64::from(passage.scariness()) + u64::from(passage == Self::Empty);
        rank(*self).cmp(&rank(*other))
    }
}

impl PartialOrd for Passage {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Scariness {
    /// The number.
    #[inline]
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl fmt::Debug for Scariness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Scariness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Passage> for Wall {
    #[inline]
    fn from(passage: Passage) -> Self {
        match passage {
            Passage::Empty => Self::Empty,
            Passage::Spirit(scariness) => Self::Spirit(scariness),
        }
    }
}

pub(crate) fn is_no_break_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
