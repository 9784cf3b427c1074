use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
    iter::successors,
};

use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use crate::{Query, Route, Rule, SearchError};

/// The exercise's first `bonusSearch`: a spirit raises fear to its scariness, and an empty passage
/// adds 1.
///
/// This is the bottleneck search: Dijkstra's, with a step that sees the fear so far. petgraph's cost
/// function cannot see that. The [analysis](crate::analysis) shows why the search is still right.
///
/// ```
/// # use {fear_solvers::bonus_search, maze_model::{Maze, Room}};
/// let maze: Maze = "#######\n# a b #\n#######".parse()?;
/// let route = bonus_search(&maze.to_graph(), Room::new(0, 0), Room::new(0, 2))?;
/// assert_eq!(route.map(|route| route.fear()), Some(98));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`SearchError::Outside`]. No route is `Ok(None)`.
#[doc(alias = "bonusSearch", alias = "bottleneck")]
pub fn bonus_search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    start: Room,
    goal: Room,
) -> Result<Option<Route>, SearchError> {
    Query::new(start, goal).check(|room| graph.contains_node(room))?;
    // The rooms whose least fear is known, and the room before each on its best walk.
    let mut fears = HashMap::new();
    let mut parents = HashMap::new();
    // An offer is (fear, order, room, parent). The order puts the earlier of two equal fears first,
    // which keeps routes direct.
    let mut offers = BinaryHeap::from([Reverse((0, 0, start, None))]);

    while let Some(Reverse((fear, _, room, parent))) = offers.pop() {
        // A room may get several offers. The first to leave the heap is the best, and the rest are
        // skipped. So no key is ever lowered inside the heap.
        if fears.contains_key(&room) {
            continue;
        }
        fears.insert(room, fear);
        parents.insert(room, parent);
        if room == goal {
            let way_back = Vec::from_iter(successors(Some(goal), |room| parents[room]));
            return Ok(Route::from_fears(way_back.iter().rev().map(|room| (*room, fears[room]))));
        }
        for (_, next, &passage) in graph.edges(room) {
            offers.push(Reverse((Rule::Max.step(fear, passage), fears.len(), next, Some(room))));
        }
    }
    Ok(None)
}
