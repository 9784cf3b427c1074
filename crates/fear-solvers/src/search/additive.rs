//! `sum`, by petgraph's Dijkstra.

use maze_model::{MazeGraph, Passage, Room, petgraph::algo::dijkstra};

use crate::{Query, Route, Rule, engine};

pub(super) fn search(graph: &MazeGraph, query: &Query, start: Room, goal: Room) -> Option<Route> {
    let cost = |&passage: &Passage| Rule::Sum.step(0, passage);
    let fears = dijkstra(graph, start, Some(goal), |(_, _, passage)| cost(passage));

    // petgraph gives no predecessors, so walk back through rooms whose fear explains the next.
    // It leaves unsettled fears in the map too, but none below the goal's, so none is picked.
    let mut moves = Vec::new();
    let mut room = goal;
    while room != start {
        let fear = *fears.get(&room)?;
        let (_, before, &passage) = graph
            .edges(room)
            .find(|(_, before, passage)| fears.get(before) == Some(&(fear - cost(passage))))?;
        moves.push((passage, room));
        room = before;
    }
    Some(engine::route(query, start, moves.into_iter().rev()))
}
