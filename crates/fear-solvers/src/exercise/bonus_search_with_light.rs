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

/// The exercise's second `bonusSearch`: as [`bonus_search`](crate::bonus_search), and entering `light`
/// sets fear to -1.
///
/// The light lowers fear, so a best walk may pass a room twice: before the light, and after it. The
/// search therefore settles *states*, each a room and whether the walker has been in the light.
///
/// ```
/// # use {fear_solvers::bonus_search_with_light, maze_model::{Maze, Room}};
/// let maze: Maze = "#######\n# a   #\n#######".parse()?;
/// let [start, goal, light] = [0, 1, 2].map(|col| Room::new(0, col));
/// let route = bonus_search_with_light(&maze.to_graph(), start, goal, light)?.unwrap();
/// assert!(route.rooms().eq([start, goal, light, goal]));
/// assert_eq!(route.fear(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`SearchError::Outside`]. No route is `Ok(None)`.
pub fn bonus_search_with_light<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    start: Room,
    goal: Room,
    light: Room,
) -> Result<Option<Route>, SearchError> {
    Query::new(start, goal).with_light(light).check(|room| graph.contains_node(room))?;
    // The states whose least fear is known, and the state before each on its best walk.
    let mut fears = HashMap::new();
    let mut parents = HashMap::new();
    // An offer is (lit, fear, order, room, parent), so all unlit states leave the heap first. The
    // step into the light lowers fear, but it never lowers this key.
    let (is_lit, fear) = if start == light { (true, -1) } else { (false, 0) };
    let mut offers = BinaryHeap::from([Reverse((is_lit, fear, 0, start, None))]);

    while let Some(Reverse((is_lit, fear, _, room, parent))) = offers.pop() {
        let state = (room, is_lit);
        if fears.contains_key(&state) {
            continue;
        }
        fears.insert(state, fear);
        parents.insert(state, parent);
        // An unlit walker in the goal ends nothing, since the light may lie beyond it.
        if state == (goal, true) {
            break;
        }
        for (_, next, &passage) in graph.edges(room) {
            let (is_lit, fear) =
                if next == light { (true, -1) } else { (is_lit, Rule::Max.step(fear, passage)) };
            offers.push(Reverse((is_lit, fear, fears.len(), next, Some(state))));
        }
    }

    let ends = [(goal, false), (goal, true)].into_iter().filter(|end| fears.contains_key(end));
    let Some(end) = ends.min_by_key(|end| fears[end]) else { return Ok(None) };
    let way_back = Vec::from_iter(successors(Some(end), |state| parents[state]));
    Ok(Route::from_fears(way_back.iter().rev().map(|state @ (room, _)| (*room, fears[state]))))
}
