//! For those who write an engine. A program that asks for routes needs none of this, and its
//! functions may change in any release.
//!
//! An engine never asks for a rule's name. It answers a query in these stages:
//!
//! | stage | by |
//! |---|---|
//! | validate the query | [`Query::check`], or [`check_on`] a whole grid |
//! | choose a search | [`Rule::kind`](crate::Rule::kind) |
//! | find the steps out of a room | [`Moves::step`](crate::Moves::step), [`Rule::can_pass`](crate::Rule::can_pass) and [`Query::allows_step`] |
//! | take a step | [`Query::take`]; in order of fear, a [`LawMonitor`](crate::LawMonitor) and [`reset`] |
//! | compile the costs, and bound them for a heuristic | [`Rule::effect`](crate::Rule::effect) and [`Rule::effect_bounds`](crate::Rule::effect_bounds) |
//! | keep to the limits | [`Query::allows`], [`check_memory`] and [`check_fear`]; count the work, or [`refuse_work_limit`] |
//! | build the result | [`Route::from_strides`](crate::Route::from_strides) and [`Answer::new`](crate::Answer::new) |
//! | break its ties | [`straighten`] or [`with_fewest_turns`], and then [`cut_at_avoided`] and [`for_earlier_goals`] |

mod avoided;
mod bulk;
mod nearest;
mod open_ground;
mod passable;
mod steps;
mod straight;
mod turns;

use maze_model::{Map, Passage, Room};

pub use avoided::{cut_at_avoided, for_earlier_goals};
pub use bulk::{way_round, ways_allowing};
pub use nearest::nearest_to_goals;
pub use open_ground::{Leg, after, branches, legs, uniform_route};
pub use passable::Passable;
pub use steps::{Exit, Exits};
pub use straight::straighten;
pub use turns::with_fewest_turns;

pub use crate::goals::GoalIndex;
use crate::{Fear, Query, RuleKind, SearchError, goals::Goals, query::MAX_START_FEAR};

/// The highest fear to which a search goes under an additive rule. Only a walk of hundreds of
/// thousands of steps, with huge costs and long lengths, gets there.
pub const MAX_FEAR: Fear = 2 * MAX_START_FEAR;

/// Checks that a fear has not passed [`MAX_FEAR`] under an additive rule.
///
/// # Errors
/// [`SearchError::Overflow`].
#[inline]
pub fn check_fear(query: &Query, fear: Fear) -> Result<(), SearchError> {
    let overflows = fear > MAX_FEAR && query.rule().kind() == RuleKind::Additive;
    if overflows { Err(SearchError::Overflow) } else { Ok(()) }
}

/// Checks that this many bytes of extra states are within the query's memory limit.
///
/// # Errors
/// [`SearchError::Memory`].
#[inline]
pub fn check_memory(query: &Query, bytes: usize) -> Result<(), SearchError> {
    let limit = query.memory_limit();
    if bytes > limit { Err(SearchError::Memory(limit)) } else { Ok(()) }
}

/// For an engine that does not count its work.
///
/// # Errors
/// [`SearchError::UncountedWork`] if the query has a work limit.
#[inline]
pub fn refuse_work_limit(query: &Query) -> Result<(), SearchError> {
    query.work_limit().map_or(Ok(()), |_| Err(SearchError::UncountedWork))
}

/// The most fear that is left after a step into `room`, whatever came before, if there is such a cap.
///
/// Every step gives the lesser of its reset and its [`LawMonitor::take`](crate::LawMonitor::take).
#[inline]
pub fn reset(query: &Query, passage: Passage, room: Room) -> Option<Fear> {
    let cap =
        if query.light() == Some(room) { query.lit() } else { query.rule().effect(passage).cap };
    (cap < Fear::MAX).then_some(cap)
}

/// [`Query::check`] for the rooms of `map`. A long list of goals takes it no time.
///
/// # Errors
/// As [`Query::check`].
#[inline]
pub fn check_on(query: &Query, map: &impl Map) -> Result<(), SearchError> {
    let are_all_inside = goal_index(query).is_some_and(|index| map.contains(index.far_corner));
    query.check_with_goals(if are_all_inside { &[] } else { query.goals() }, |room| {
        map.contains(room)
    })
}

/// The index of the query's goals, if they are many.
#[inline]
pub fn goal_index(query: &Query) -> Option<&GoalIndex> {
    if let Goals::Many(index) = &query.goals { Some(index) } else { None }
}
