use std::num::NonZeroU32;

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
    Spirit(NonZeroU32),
}

/// A wall that can be walked through: the weight of an edge in a [`MazeGraph`](crate::MazeGraph).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Passage {
    /// Nothing but darkness.
    Empty,
    /// A spirit, and its scariness.
    Spirit(NonZeroU32),
}

impl Wall {
    /// A spirit of this scariness, or an empty passage for 0.
    #[doc(alias = "cost", alias = "weight")]
    #[inline]
    pub const fn with_scariness(scariness: u32) -> Self {
        match NonZeroU32::new(scariness) {
            Some(scariness) => Self::Spirit(scariness),
            None => Self::Empty,
        }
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
    /// something else: `#`, a space, a no-break space, a tab or a line end.
    pub fn to_char(self) -> Option<char> {
        match self {
            Self::Solid => Some('#'),
            Self::Empty => Some(' '),
            Self::Spirit(scariness) => char::from_u32(scariness.get())
                .filter(|&c| !matches!(c, '#' | ' ' | '\t' | '\n' | '\r') && !is_no_break_space(c)),
        }
    }

    #[inline]
    pub(crate) const fn from_char(c: char) -> Self {
        match c {
            '#' => Self::Solid,
            ' ' => Self::Empty,
            _ => Self::with_scariness(c as u32),
        }
    }
}

impl Passage {
    /// A spirit of this scariness, or an empty passage for 0.
    #[inline]
    pub fn with_scariness(scariness: u32) -> Self {
        NonZeroU32::new(scariness).map_or(Self::Empty, Self::Spirit)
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
