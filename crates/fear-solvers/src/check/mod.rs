//! Checks of routes and fields that use no search.

mod certify;
mod replay;

use maze_model::{MazeError, Room};

pub use certify::{certify, certify_on_map};
pub use replay::{replay, replay_on_map};

use crate::{Fear, SearchError};

/// Why [`replay`] refused a route, or [`certify`] a field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A search would refuse this too: a room is outside the maze, a fear is out of range, or a
    /// custom rule breaks a law.
    #[error(transparent)]
    Invalid(#[from] SearchError),
    /// The route is empty, or does not begin at a start.
    #[error("the route does not begin at a start")]
    WrongStart,
    /// The route ends in this room, which is no goal.
    #[error("the route ends in {0}, which is no goal")]
    WrongGoal(Room),
    /// These rooms are not joined, and no power can join them.
    #[error("no step leads from {0} to {1}")]
    NoStep(Room, Room),
    /// A solid wall stands between these rooms, and no power is left.
    #[error("a solid wall stands between {0} and {1}, and no power is left")]
    NoPower(Room, Room),
    /// The route passes through this avoided room, or ends there although it is no goal.
    #[error("the route enters {0}, which is avoided")]
    Avoided(Room),
    /// The fear in this room is over the query's limit.
    #[error("fear {1} in {0} is over the limit")]
    OverLimit(Room, Fear),
    /// The field is too high: this room can be had with this fear.
    #[error("the field is too high: {0} can be reached with fear {1}")]
    Improvable(Room, Fear),
    /// The field is too low: no chain of steps from a start gives this room its fear.
    #[error("the field is too low: no walk gives {0} its fear")]
    Unexplained(Room),
    /// A field under `min` or with powers does not hold enough to prove itself.
    #[error("a field under `min` or with powers cannot be certified")]
    Uncertifiable,
    /// The map has no rooms, is past the size limits, or has a faulty link.
    #[error(transparent)]
    Map(MazeError),
}
