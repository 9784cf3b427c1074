use std::{
    collections::{HashMap, VecDeque},
    iter::successors,
};

use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, algo::dijkstra, graphmap::GraphMap},
};

use crate::{Query, Route, Rule, SearchError};

/// The exercise's `pathSearch`: a spirit adds its scariness, and an empty passage adds 1.
///
/// Each passage has a fixed cost, so this is petgraph's `dijkstra`.
///
/// ```
/// # use {fear_solvers::path_search, maze_model::{Maze, Room}};
/// let maze: Maze = "#######\n# a b #\n#######".parse()?;
/// let route = path_search(&maze.to_graph(), Room::new(0, 0), Room::new(0, 2))?;
/// assert_eq!(route.map(|route| route.fear()), Some(97 + 98));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`SearchError::Outside`]. No route is `Ok(None)`.
#[doc(alias = "pathSearch", alias = "dijkstra")]
pub fn path_search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    start: Room,
    goal: Room,
) -> Result<Option<Route>, SearchError> {
    Query::new(start, goal).check(|room| graph.contains_node(room))?;
    let cost = |passage: Passage| Rule::Sum.step(0, passage);
    let fears = dijkstra(graph, start, Some(goal), |(_, _, &passage)| cost(passage));

    // petgraph gives the fears, but no route. A step is tight if it explains the fear in the room
    // that it enters, and any walk of tight steps is a best one. A breadth-first search finds one.
    let mut parents = HashMap::from([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(room) = queue.pop_front() {
        if room == goal {
            let way_back = Vec::from_iter(successors(Some(goal), |room| parents[room]));
            return Ok(Route::from_fears(way_back.iter().rev().map(|room| (*room, fears[room]))));
        }
        for (_, next, &passage) in graph.edges(room) {
            let is_tight = fears.get(&next) == Some(&(fears[&room] + cost(passage)));
            if is_tight && !parents.contains_key(&next) {
                parents.insert(next, Some(room));
                queue.push_back(next);
            }
        }
    }
    Ok(None)
}
