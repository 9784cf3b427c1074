use std::fmt;

use super::Place;

/// Something that the course's format ignores, at the first place where it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A room holds a character, and that is not a `#` between four solid walls.
    MarkInRoom(Place),
    /// A post is neither a `#` nor a space.
    MarkOnPost(Place),
    /// The outer wall has a gap, and was taken as solid.
    OuterGap(Place),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MarkInRoom(at) => {
                write!(f, "{at}: marks in rooms are ignored; spirits stand in walls")
            }
            Self::MarkOnPost(at) => {
                write!(f, "{at}: marks on posts are ignored; spirits stand in walls")
            }
            Self::OuterGap(at) => {
                write!(f, "{at}: gaps in the outer wall are ignored; it is always solid")
            }
        }
    }
}
