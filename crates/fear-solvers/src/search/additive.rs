//! Additive rules, by petgraph's Dijkstra.

use std::collections::{HashSet, VecDeque};

use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, algo::dijkstra, graphmap::GraphMap, visit::EdgeRef},
};

use super::{
    trail::{Arrival, Trail},
    weighted::{Weight, Weighted},
};
use crate::{Query, Route, network::Network};

pub(super) fn search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    start: Room,
    goal: Room,
) -> Option<Route> {
    let weighted = Weighted { network: graph, query };
    let fears = dijkstra(weighted, start, Some(goal), |edge| *edge.weight());
    fears.get(&goal)?;

    // petgraph gives no parents. A step is tight if it explains the fear in the room that it enters,
    // so any walk of tight steps to the goal is a best one. Steps that cost nothing can be tight in
    // a circle, which is why this is a breadth-first search and no plain walk back.
    let mut queue = VecDeque::from([Arrival::start(start)]);
    let mut seen = HashSet::from([start]);
    let mut trail = Trail::default();
    loop {
        let arrival = queue.pop_front()?;
        let here = trail.push(arrival);
        if arrival.room == goal {
            return Some(trail.route(query, here));
        }
        for (stride, next) in graph.exits(query, arrival.room) {
            let offer = fears[&arrival.room] + Weight::from(query.cost(stride));
            let is_tight = fears.get(&next) == Some(&offer);
            if is_tight && seen.insert(next) {
                queue.push_back(here.then(stride, next));
            }
        }
    }
}
