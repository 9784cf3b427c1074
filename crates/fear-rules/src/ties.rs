use std::fmt;

/// Which of the best routes to a goal a search gives. Under `peak`, it is still a shortest one.
///
/// ```text
/// Turns        Straight
/// S.......     S→↓.....
/// ↓.......     ..→→↓...
/// ↓.......     ....→→↓.
/// →→→→→→→G     ......→G
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ties {
    /// One with the fewest changes of heading. That is exact under every rule and option.
    Turns,
    /// One that stays near the straight line from its start to its goal. On open ground it is never
    /// more than a room off. Elsewhere its steps are reordered towards the line wherever that costs
    /// nothing. So it keeps to its side of an obstacle, and need not be the nearest of all.
    Straight,
}

impl Ties {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Turns, Self::Straight];

    /// `turns` or `straight`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::Straight => "straight",
        }
    }
}

impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
