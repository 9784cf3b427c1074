use maze_model::Room;

use crate::{BrokenLaw, Fear, Unit};

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A start, a goal, the light or an avoided room is not in the maze.
    #[error("room {0} is outside the maze")]
    Outside(Room),
    /// The search would pass its [memory limit](crate::Query::with_memory_limit), of this many bytes.
    #[error("the search would keep over {0} bytes of states: ask for less, such as fewer powers")]
    Memory(usize),
    /// The search has reached its [work limit](crate::Query::with_work_limit), so it does not know the answer.
    #[error("the search reached its work limit before it knew the answer")]
    OutOfWork,
    /// The query has a work limit, and the engine is one that does not count its work.
    #[error("this engine cannot keep to a work limit: use fear-grid for this query")]
    UncountedWork,
    /// A start's own fear is [out of range](crate::Query::from_starts_with_fear).
    #[error(
        "start {0} has fear {1}: keep it within ±10^18, and no lower than the light's if there is one"
    )]
    StartFear(Room, Fear),
    /// A limit or a start's own fear is a plain integer, and the query's unit is not 1.
    #[error(
        "{0} has two meanings where fear counts in units of 1/{unit}: write {0}.0 for the map's own terms, or `Amount::in_units({0})`",
        unit = .1.get()
    )]
    Terms(Fear, Unit),
    /// A limit or a start's own fear is NaN.
    #[error("a limit or a start's own fear is not a number")]
    NotANumber,
    /// Under an additive rule, a fear that matters is above 2 × 10^18. With huge costs and long
    /// lengths, that takes a walk of some 200,000 steps.
    #[error("fear would overflow: use lower costs, or shorter lengths for the steps")]
    Overflow,
    /// A search from the far end was asked for under a rule that is not additive, or with a light.
    #[error("a field towards given rooms needs an additive rule and no light")]
    NotAdditive,
    /// The query has [ties](crate::Query::with_ties), and the search is one that cannot break them.
    #[error("this search cannot break ties: leave them out, or ask for a best route to a goal")]
    Ties,
    /// The query's rule is not the one that an index was built for, nor a clone of it.
    #[error("the index was built for another rule: use fear-grid for this query")]
    OtherRule,
    /// The query's walker moves otherwise than the one that an index was built for.
    #[error("the index was built for another way of moving: use fear-grid for this query")]
    OtherMoves,
    /// The query has an option that an index does not answer.
    #[error("an index knows no powers, avoided rooms or turns: use fear-grid for this query")]
    OtherOption,
    /// A custom rule was seen to break a law that the search relies on.
    #[error(transparent)]
    BrokenLaw(#[from] BrokenLaw),
}
