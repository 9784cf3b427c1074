//! `max` and `peak`: Dijkstra's search with a cost that sees the fear so far, which petgraph's cannot.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use super::trail::{Arrival, Trail};
use crate::{Query, Route, network::Network};

pub(super) fn search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    start: Room,
    goal: Room,
) -> Option<Route> {
    let mut queue = BinaryHeap::from([Reverse((query.start_fear(start)?, Arrival::start(start)))]);
    let mut settled = HashSet::new();
    let mut trail = Trail::default();
    while let Some(Reverse((fear, arrival))) = queue.pop() {
        if !settled.insert(arrival.room) {
            continue;
        }
        let here = trail.push(arrival);
        if arrival.room == goal {
            return Some(trail.route(query, here));
        }
        for (stride, next) in graph.exits(query, arrival.room) {
            queue.push(Reverse((query.take(fear, stride, next), here.then(stride, next))));
        }
    }
    None
}
