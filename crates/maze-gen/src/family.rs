use std::fmt;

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
