use std::collections::BTreeMap;

use maze_model::{MazeGraph, Room};

use crate::{
    Fear, Query, Route, SearchError, engine,
    search::states::{self, Settled},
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
pub fn field(graph: &MazeGraph, query: &Query) -> Result<Field, SearchError> {
    engine::check_rooms(query, |room| graph.contains_node(room))?;
    let mut settled = states::search(graph, query, &[])?;
    settled.best.retain(|_, &mut (fear, _)| engine::within_limit(query, fear));
    Ok(Field { query: query.clone(), settled })
}

/// The least fear in every room, from [`field`].
#[derive(Clone, Debug)]
pub struct Field {
    query: Query,
    settled: Settled,
}

impl Field {
    /// The least fear in `room`; `None` if it is cut off, over the limit or outside the maze.
    pub fn fear(&self, room: Room) -> Option<Fear> {
        self.settled.best.get(&room).map(|&(fear, _)| fear)
    }

    /// A route that ends in `room` with that fear.
    pub fn route(&self, room: Room) -> Option<Route> {
        self.settled.route(&self.query, room)
    }

    /// How many rooms have each fear.
    pub fn counts(&self) -> BTreeMap<Fear, usize> {
        engine::count(self.settled.best.values().map(|&(fear, _)| fear))
    }
}
