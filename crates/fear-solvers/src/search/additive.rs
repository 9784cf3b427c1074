//! Additive rules, by petgraph's Dijkstra.

use std::collections::{HashSet, VecDeque};

use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, algo::dijkstra, graphmap::GraphMap},
};

use super::trail::{Arrival, Trail};
use crate::{Fear, Query, Route};

pub(super) fn search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    start: Room,
    goal: Room,
) -> Option<Route> {
    let cost = |&passage: &Passage| Fear::from(query.rule().effect(passage).add);
    let fears = dijkstra(graph, start, Some(goal), |(_, _, passage)| cost(passage));
    fears.get(&goal)?;

    // petgraph gives no parents. A step is tight if it explains the fear in the room that it enters,
    // so any walk of tight steps to the goal is a best one. Steps that cost nothing can be tight in
    // a circle, which is why this is a breadth-first search and no plain walk back.
    let mut queue = VecDeque::from([Arrival::start(start)]);
    let (mut seen, mut trail) = (HashSet::from([start]), Trail::default());
    loop {
        let arrival = queue.pop_front()?;
        let here = trail.push(arrival);
        if arrival.room == goal {
            return Some(trail.route(query, here));
        }
        for (room, next, passage) in graph.edges(arrival.room) {
            let is_tight = fears.get(&next) == Some(&(fears[&room] + cost(passage)));
            if is_tight && seen.insert(next) {
                queue.push_back(here.then(*passage, next));
            }
        }
    }
}
