//! Dijkstra's search over (room, lit, powers spent), which serves every query.
//!
//! A reset (the light, or a spirit under `min`) lowers fear, and a walker that has taken one is
//! *lit*. Only a walk's last reset matters, so an unlit walker both takes each reset and passes it
//! by, and a lit one passes all by. Then no step lowers the key (powers spent, lit, fear).

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, HashSet},
};

use fear_rules::{
    LawMonitor, RuleKind,
    engine::{check_memory, reset},
};
use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use super::trail::{Arrival, Trail, WalkId};
use crate::{Fear, Query, Route, SearchError, network::Network};

/// The least fear in each room, and the walk that has it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settled {
    pub(crate) best: HashMap<Room, (Fear, WalkId)>,
    trail: Trail,
}

/// The fields are in the order of the key.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct State {
    spent: u64,
    lit: bool,
    fear: Fear,
    arrival: Arrival,
}

/// Settles the best of `goals`, or every room if there are none.
pub(crate) fn search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    goals: &[Room],
) -> Result<Settled, SearchError> {
    let goals: HashSet<&Room> = goals.iter().collect();
    let mut monitor = LawMonitor::new(query.rule());
    let Settled { mut best, mut trail } = Settled::default();
    let mut to_beat = Fear::MAX;
    let mut extra_states = 0_usize;
    let mut queue = BinaryHeap::new();
    for (room, fear) in query.starts_with_fear() {
        let arrival = Arrival::start(room);
        queue.push(Reverse(State { spent: 0, lit: false, fear, arrival }));
    }

    while let Some(Reverse(State { spent, lit, fear, arrival })) = queue.pop() {
        // Earlier states of this room spent no more powers, so skip this one unless it has less fear.
        let is_known = best.get(&arrival.room).is_some_and(|&(least, _)| least <= fear);
        let resets_remain = || {
            query.rule().kind() == RuleKind::Resetting
                || query.light().is_some_and(|light| !best.contains_key(&light))
        };
        if is_known || fear > to_beat && (lit || !resets_remain()) {
            continue;
        }
        extra_states += usize::from(spent > 0);
        check_memory(query, extra_states.saturating_mul(size_of::<Arrival>()))?;
        let here = trail.push(arrival);
        best.insert(arrival.room, (fear, here));
        if goals.contains(&arrival.room) {
            to_beat = to_beat.min(fear);
        }
        for (stride, next, spent) in graph.steps(query, arrival.room, spent, query.powers()) {
            let arrival = here.then(stride, next);
            queue.push(Reverse(State {
                spent,
                lit,
                fear: monitor.take(query, fear, stride),
                arrival,
            }));
            if !lit && let Some(fear) = reset(query, stride.passage, next) {
                queue.push(Reverse(State { spent, lit: true, fear, arrival }));
            }
        }
    }
    monitor.verdict()?;
    Ok(Settled { best, trail })
}

impl Settled {
    pub(crate) fn source(&self, room: Room) -> Option<Room> {
        self.best.get(&room).map(|&(_, walk)| self.trail.start(walk))
    }

    pub(crate) fn route(&self, query: &Query, room: Room) -> Option<Route> {
        self.best.get(&room).map(|&(_, walk)| self.trail.route(query, walk))
    }
}
