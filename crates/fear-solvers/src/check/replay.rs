use fear_rules::engine::check_fear;
use maze_model::{
    Map, Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use super::CheckError;
use crate::{
    Fear, Query, Route, SearchError,
    network::{Network, OnMap},
};

/// Walks through `rooms` under `query`, and gives the route with its true fears.
///
/// It shows that a route is legal and what it costs, not that it is the best. If the query has no
/// goals, the route may end anywhere.
///
/// ```
/// # use {fear_solvers::*, maze_model::{Maze, Room, Wall}};
/// let graph = Maze::new(1, 2, Wall::Solid)?.to_graph();
/// let a = Room::new(0, 0);
/// let b = Room::new(0, 1);
/// let query = Query::new(a, b).with_powers(1);
/// assert_eq!(replay(&graph, &query, [a, b])?.fear(), 1);
/// assert_eq!(replay(&graph, &query, [a, b, a, b]), Err(CheckError::NoPower(b, a)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The first thing that is wrong with the route.
pub fn replay<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    rooms: impl IntoIterator<Item = Room>,
) -> Result<Route, CheckError> {
    walk(graph, query, rooms)
}

/// [`replay`] on any map, without building its graph. Where both a link and a step join two
/// neighbours, it takes whichever ends the route with the least fear.
///
/// ```
/// # use {fear_solvers::*, maze_model::{Room, TileMap, Wall}};
/// let mud = TileMap::new(1, 3, Wall::with_scariness(4))?;
/// let rooms = [0, 1, 2].map(|col| Room::new(0, col));
/// assert_eq!(replay_on_map(&mud, &Query::new(rooms[0], rooms[2]), rooms)?.fear(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The first thing that is wrong with the route.
pub fn replay_on_map(
    map: &(impl Map + ?Sized),
    query: &Query,
    rooms: impl IntoIterator<Item = Room>,
) -> Result<Route, CheckError> {
    walk(&OnMap::new(map).map_err(CheckError::Map)?, query, rooms)
}

struct Walker {
    fear: Fear,
    spent: u64,
    /// Its place in the front of the room before.
    parent: usize,
}

fn walk(
    network: &impl Network,
    query: &Query,
    rooms: impl IntoIterator<Item = Room>,
) -> Result<Route, CheckError> {
    query.check(|room| network.has(room))?;
    let rooms: Vec<Room> = rooms.into_iter().collect();
    if let Some(&room) = rooms.iter().find(|&&room| !network.has(room)) {
        return Err(SearchError::Outside(room).into());
    }
    let start = rooms.first().filter(|room| query.starts().contains(room));
    let &start = start.ok_or(CheckError::WrongStart)?;
    let mut between = rooms.iter().take(rooms.len() - 1).skip(1);
    if let Some(&room) = between.find(|&&room| query.avoids(room)) {
        return Err(CheckError::Avoided(room));
    }
    let fear = query.start_fear(start).unwrap_or(0);
    // For each room so far, the Pareto front of the ways to walk there. It seldom has more than one.
    let mut fronts = vec![vec![Walker { fear, spent: 0, parent: 0 }]];
    for (&from, &to) in rooms.iter().zip(&rooms[1..]) {
        if !query.allows_step(from, to) {
            let may_leave = query.starts().contains(&from) || !query.avoids(from);
            return Err(CheckError::Avoided(if may_leave { to } else { from }));
        }
        let mut front = Vec::new();
        let mut fault = CheckError::NoStep(from, to);
        for (stride, _, spent) in network.steps(query, from, 0, 1).filter(|step| step.1 == to) {
            fault = CheckError::NoPower(from, to);
            let walkers = fronts[fronts.len() - 1].iter().enumerate();
            front.extend(walkers.map(|(parent, walker)| Walker {
                fear: query.take(walker.fear, stride, to),
                spent: walker.spent + spent,
                parent,
            }));
        }
        front.retain(|walker| walker.spent <= query.powers());
        front.sort_by_key(|walker| (walker.fear, walker.spent));
        front.dedup_by(|later, kept| later.spent >= kept.spent);
        if front.is_empty() {
            return Err(fault);
        }
        fronts.push(front);
    }
    let mut steps = Vec::with_capacity(rooms.len());
    let mut best = 0;
    for (&room, front) in rooms.iter().zip(&fronts).rev() {
        steps.push((room, front[best].fear));
        best = front[best].parent;
    }
    let route = Route::from_fears(steps.into_iter().rev()).ok_or(CheckError::WrongStart)?;
    route.steps().iter().try_for_each(|step| check_fear(query, step.fear))?;
    if !query.goals().is_empty() && !query.goals().contains(&route.goal()) {
        return Err(CheckError::WrongGoal(route.goal()));
    }
    if !query.allows(route.fear()) {
        return Err(CheckError::OverLimit(route.goal(), route.fear()));
    }
    Ok(route)
}
