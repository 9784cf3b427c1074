//! A shortest walk among the best, for a bottleneck rule.
//!
//! Once the least fear is known, all that matters about a walker is whether it is still *calm*:
//! at or below that fear. So this is a search by length over (room, calm, powers spent).

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use fear_rules::engine::check_memory;
use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use super::trail::{Arrival, Trail};
use crate::{Fear, Query, Route, network::Network};

/// A shortest walk among those that end in `goal` with at most `least` fear.
/// `None` if finding it would pass the memory limit.
pub(crate) fn search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    goal: Room,
    least: Fear,
) -> Option<Route> {
    // Among walks of one length, the one that was queued first goes on first.
    let mut order = 0_u64..;
    let mut queue = BinaryHeap::new();
    for (room, fear) in query.starts_with_fear() {
        queue.push(Reverse((0_u64, order.next(), fear, 0, Arrival::start(room))));
    }
    let mut fewest_spent: HashMap<(Room, bool), u64> = HashMap::new();
    let mut trail = Trail::default();
    let mut extra_states = 0_usize;
    loop {
        let Reverse((length, _, fear, spent, arrival)) = queue.pop()?;
        let state = (arrival.room, fear <= least);
        // Only the light can calm a walker again. And an earlier visit was no longer, so this
        // one matters only if it has spent fewer powers.
        let is_lost = fear > least && query.light().is_none();
        if is_lost || fewest_spent.get(&state).is_some_and(|&fewest| fewest <= spent) {
            continue;
        }
        fewest_spent.insert(state, spent);
        extra_states += usize::from(spent > 0);
        check_memory(query, extra_states.saturating_mul(size_of::<Arrival>())).ok()?;
        let here = trail.push(arrival);
        if state == (goal, true) {
            return Some(trail.route(query, here));
        }
        for (stride, next, spent) in graph.steps(query, arrival.room, spent, query.powers()) {
            let length =
                length + u64::from(query.moves().lengths()[usize::from(stride.is_diagonal)]);
            let fear = query.take(fear, stride, next);
            queue.push(Reverse((length, order.next(), fear, spent, here.then(stride, next))));
        }
    }
}
