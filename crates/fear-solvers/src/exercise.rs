//! The exercise's three searches.

use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use crate::{Query, Route, Rule, SearchError, solve};

/// The exercise's `pathSearch`: spirits add their scariness. By petgraph's `dijkstra`.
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
pub fn path_search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    start: Room,
    goal: Room,
) -> Result<Option<Route>, SearchError> {
    Ok(solve(graph, &Query::new(start, goal))?.into_route())
}

/// The exercise's first `bonusSearch`: spirits raise fear to their scariness. By the bottleneck
/// search.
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
pub fn bonus_search<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    start: Room,
    goal: Room,
) -> Result<Option<Route>, SearchError> {
    Ok(solve(graph, &Query::new(start, goal).with_rule(Rule::Max))?.into_route())
}

/// The exercise's second `bonusSearch`: as [`bonus_search`], and entering `light` sets fear to -1.
/// By the search over (room, lit) states.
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
    Ok(solve(graph, &Query::new(start, goal).with_rule(Rule::Max).with_light(light))?.into_route())
}
