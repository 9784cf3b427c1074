use fear_rules::engine::nearest_to_goals;
use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use crate::{Approach, Query, SearchError, field, search::ties::break_ties, solve};

/// A best route to a goal or, if none can be reached within the limit, to the nearest room that can.
/// `None` if there is no goal, or no room at all is within the limit.
///
/// ```
/// # use {fear_solvers::*, maze_model::{Maze, Room}};
/// let graph = "#######\n#   # #\n#######".parse::<Maze>()?.to_graph();
/// let query = Query::new(Room::new(0, 0), Room::new(0, 2));
/// let Some(Approach::FallsShort(route)) = approach(&graph, &query)? else { panic!() };
/// assert_eq!(route.goal(), Room::new(0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Any [`SearchError`].
pub fn approach<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
) -> Result<Option<Approach>, SearchError> {
    if let Some(route) = solve(graph, query)?.into_route() {
        return Ok(Some(Approach::Arrives(route)));
    }
    let field = field(graph, &query.clone().with_ties(None))?;
    let reached = graph.nodes().filter_map(|room| Some((room, field.fear(room)?)));
    let route = nearest_to_goals(query, reached).and_then(|room| field.route(room));
    let goalless = query.clone().with_goals([]);
    route.map(|route| break_ties(graph, &goalless, route).map(Approach::FallsShort)).transpose()
}
