use maze_model::Room;

use crate::BrokenLaw;

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A start, a goal or the light is not in the maze.
    #[error("room {0} is outside the maze")]
    Outside(Room),
    /// The search would pass its [memory limit](crate::Query::with_memory_limit), of this many bytes.
    #[error("the search would keep over {0} bytes of states: ask for less, such as fewer powers")]
    Memory(usize),
    /// A custom rule was seen to break a law that the search relies on.
    #[error(transparent)]
    BrokenLaw(#[from] BrokenLaw),
}
