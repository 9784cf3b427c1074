//! A shortest walk among the best, for a bottleneck rule.
//!
//! Once the least fear is known, all that matters about a walker is whether it is still *calm*:
//! at or below that fear. So this is a breadth-first search over (room, calm, powers spent).

use std::collections::{HashMap, VecDeque};

use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use super::{
    moves::moves,
    trail::{Arrival, Trail},
};
use crate::{Fear, Query, Route};

/// A walk with the fewest steps among those that end in `goal` with at most `least` fear.
/// `None` if finding it would pass the memory limit.
pub(crate) fn search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    goal: Room,
    least: Fear,
) -> Option<Route> {
    let starts = query.starts_with_fear();
    let mut queue: VecDeque<_> =
        starts.map(|(room, fear)| (fear, 0, Arrival::start(room))).collect();
    let mut fewest_spent: HashMap<(Room, bool), u64> = HashMap::new();
    let (mut trail, mut extra_states) = (Trail::default(), 0_usize);
    loop {
        let (fear, spent, arrival) = queue.pop_front()?;
        let state = (arrival.room, fear <= least);
        // Only the light can calm a walker again. And an earlier visit took no more steps, so this
        // one matters only if it has spent fewer powers.
        let is_lost = fear > least && query.light().is_none();
        if is_lost || fewest_spent.get(&state).is_some_and(|&fewest| fewest <= spent) {
            continue;
        }
        fewest_spent.insert(state, spent);
        extra_states += usize::from(spent > 0);
        query.check_memory(extra_states.saturating_mul(size_of::<Arrival>())).ok()?;
        let here = trail.push(arrival);
        if state == (goal, true) {
            return Some(trail.route(query, here));
        }
        for (passage, next, spent) in moves(graph, arrival.room, spent, query.powers()) {
            queue.push_back((query.step(fear, passage, next), spent, here.then(passage, next)));
        }
    }
}
