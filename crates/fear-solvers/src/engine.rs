//! What every engine of this workspace must do in the same way. Not public API.

use std::collections::BTreeMap;

use maze_model::{Passage, Room};

pub use crate::laws::Climb;
use crate::{Answer, Fear, Query, Route, Rule, SearchError, Step};

/// The fear in the light.
pub const LIT: Fear = -1;

/// Checks that every room in the query is in the maze.
pub fn check_rooms(query: &Query, contains: impl Fn(Room) -> bool) -> Result<(), SearchError> {
    let mut rooms = query.starts().iter().chain(query.goals()).copied().chain(query.light());
    rooms.find(|&room| !contains(room)).map_or(Ok(()), |room| Err(SearchError::Outside(room)))
}

/// Checks that this many extra states of type `State` fit the query's memory limit.
pub fn check_memory<State>(query: &Query, states: usize) -> Result<(), SearchError> {
    if states.saturating_mul(size_of::<State>()) > query.memory_limit() {
        return Err(SearchError::Memory(query.memory_limit()));
    }
    Ok(())
}

/// The start and the goal, if the query has one of each, no light and no powers.
pub fn plain_ends(query: &Query) -> Option<(Room, Room)> {
    match (query.starts(), query.goals(), query.light(), query.powers()) {
        (&[start], &[goal], None, 0) => Some((start, goal)),
        _ => None,
    }
}

/// The fear of a walk that starts in `room`.
pub fn start(query: &Query, room: Room) -> Fear {
    if query.light() == Some(room) { LIT } else { 0 }
}

/// The fear after walking with `fear` through `passage` into `room`.
#[inline]
pub fn step(query: &Query, fear: Fear, passage: Passage, room: Room) -> Fear {
    if query.light() == Some(room) { LIT } else { query.rule().step(fear, passage) }
}

/// The most fear that is left after this step, whatever came before, if the step has such a cap.
///
/// Every step is the lesser of its [`Climb`] and its reset.
#[inline]
pub fn reset(query: &Query, passage: Passage, room: Room) -> Option<Fear> {
    let calms = matches!((query.rule(), passage), (Rule::Min, Passage::Spirit(_)));
    (calms || query.light() == Some(room)).then(|| step(query, Fear::MAX, passage, room))
}

/// Whether a walk may end with this fear.
#[inline]
pub fn within_limit(query: &Query, fear: Fear) -> bool {
    query.limit().is_none_or(|limit| fear <= limit)
}

/// The route from `room` along `moves`: each a passage and the room behind it.
#[inline]
pub fn route(query: &Query, room: Room, moves: impl Iterator<Item = (Passage, Room)>) -> Route {
    let mut fear = start(query, room);
    let first = Step { room, fear };
    let rest = moves.map(|(passage, room)| {
        fear = step(query, fear, passage, room);
        Step { room, fear }
    });
    Route { steps: std::iter::once(first).chain(rest).collect() }
}

/// The answer, given the best route regardless of the limit.
pub fn answer(query: &Query, best: Option<Route>) -> Answer {
    match best {
        Some(route) if within_limit(query, route.fear()) => Answer::Route(route),
        Some(_) => Answer::OverLimit,
        None => Answer::NoRoute,
    }
}

/// How often each fear occurs.
pub fn count(fears: impl Iterator<Item = Fear>) -> BTreeMap<Fear, usize> {
    let mut counts = BTreeMap::new();
    for fear in fears {
        *counts.entry(fear).or_default() += 1;
    }
    counts
}
