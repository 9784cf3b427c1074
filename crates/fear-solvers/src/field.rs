use std::{collections::BTreeMap, fmt};

use fear_rules::{
    RuleKind,
    engine::{check_fear, refuse_work_limit},
};
use maze_model::{
    MazeDiGraph, Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use crate::{
    Fear, Query, Route, SearchError,
    search::{
        shortest,
        states::{self, Settled},
    },
};

/// The least fear from the query's starts to every room. Its goals play no part.
///
/// ```
/// # use {fear_solvers::{Query, field}, maze_model::{Maze, Room, Wall}};
/// let graph = Maze::new(2, 2, Wall::Empty)?.to_graph();
/// let field = field(&graph, &Query::from_starts([Room::new(0, 0)]))?;
/// assert_eq!(field.fear(Room::new(1, 1)), Some(2));
/// assert_eq!(field.counts(), [(0, 1), (1, 2), (2, 1)].into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Any [`SearchError`].
#[doc(alias = "dijkstra map")]
pub fn field<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
) -> Result<Field, SearchError> {
    query.check(|room| graph.contains_node(room))?;
    refuse_work_limit(query)?;
    if query.ties().is_some() {
        return Err(SearchError::Ties);
    }
    // An avoided room is not reached, even if it is a goal.
    let query = &query.clone().with_goals([]);
    let mut settled = states::search(graph, query, &[])?;
    settled.best.retain(|_, &mut (fear, _)| query.allows(fear));
    // A walk may also overflow on its way to the light.
    let to_light = query.light().and_then(|light| settled.route(query, light));
    let on_the_way = to_light.iter().flat_map(Route::steps).map(|step| step.fear);
    let mut fears = settled.best.values().map(|&(fear, _)| fear).chain(on_the_way);
    fears.try_for_each(|fear| check_fear(query, fear))?;
    let graph = (query.rule().kind() == RuleKind::Bottleneck).then(|| {
        let mut copy = MazeDiGraph::from_edges(graph.nodes().flat_map(|room| graph.edges(room)));
        for room in graph.nodes() {
            copy.add_node(room);
        }
        copy
    });
    Ok(Field { query: query.clone(), settled, graph })
}

/// The least fear in every room, from [`field`].
#[derive(Clone)]
pub struct Field {
    query: Query,
    settled: Settled,
    /// Kept under a bottleneck rule, whose shortest best routes form no tree.
    graph: Option<MazeDiGraph>,
}

impl Field {
    /// The least fear in `room`; `None` if it is cut off, over the limit or outside the maze.
    pub fn fear(&self, room: Room) -> Option<Fear> {
        self.settled.best.get(&room).map(|&(fear, _)| fear)
    }

    /// A start from which `room` has that fear.
    pub fn source(&self, room: Room) -> Option<Room> {
        self.settled.source(room)
    }

    /// A route that ends in `room` with that fear. Under `peak`, each call is a search.
    pub fn route(&self, room: Room) -> Option<Route> {
        let fear = self.fear(room)?;
        let shortest = |graph| shortest::search(graph, &self.query, room, fear);
        self.graph.as_ref().and_then(shortest).or_else(|| self.settled.route(&self.query, room))
    }

    /// How many rooms have each fear.
    pub fn counts(&self) -> BTreeMap<Fear, usize> {
        let mut counts = BTreeMap::new();
        for &(fear, _) in self.settled.best.values() {
            *counts.entry(fear).or_default() += 1;
        }
        counts
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("reached", &self.settled.best.len()).finish_non_exhaustive()
    }
}
