use maze_model::{MazeGraph, Passage, Room};

use super::CheckError;
use crate::{Query, Route, engine};

/// Walks through `rooms` under `query`, and gives the route with its true fears.
///
/// It shows that a route is legal and what it costs, not that it is the best. If the query has no
/// goals, the route may end anywhere.
///
/// ```
/// # use {fear_solvers::*, maze_model::{Maze, Room, Wall}};
/// let graph = Maze::new(1, 2, Wall::Solid)?.to_graph();
/// let (a, b) = (Room::new(0, 0), Room::new(0, 1));
/// let query = Query::new(a, b).with_powers(1);
/// assert_eq!(replay(&graph, &query, [a, b])?.fear(), 1);
/// assert_eq!(replay(&graph, &query, [a, b, a, b]), Err(CheckError::NoPower(b, a)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The first thing that is wrong with the route.
pub fn replay(
    graph: &MazeGraph,
    query: &Query,
    rooms: impl IntoIterator<Item = Room>,
) -> Result<Route, CheckError> {
    let rooms: Vec<Room> = rooms.into_iter().collect();
    if let Some(&room) = rooms.iter().find(|&&room| !graph.contains_node(room)) {
        return Err(CheckError::Outside(room));
    }
    let start = rooms.first().filter(|room| query.starts().contains(room));
    let &start = start.ok_or(CheckError::WrongStart)?;
    let mut powers = query.powers();
    let mut moves = Vec::new();
    for (&from, &to) in rooms.iter().zip(&rooms[1..]) {
        let passage = graph.edge_weight(from, to).copied();
        if passage.is_none() {
            from.direction_to(to).ok_or(CheckError::NoStep(from, to))?;
            powers = powers.checked_sub(1).ok_or(CheckError::NoPower(from, to))?;
        }
        moves.push((passage.unwrap_or(Passage::Empty), to));
    }
    let route = engine::route(query, start, moves.into_iter());
    if !query.goals().is_empty() && !query.goals().contains(&route.goal()) {
        return Err(CheckError::WrongGoal(route.goal()));
    }
    if !engine::within_limit(query, route.fear()) {
        return Err(CheckError::OverLimit(route.goal(), route.fear()));
    }
    Ok(route)
}
