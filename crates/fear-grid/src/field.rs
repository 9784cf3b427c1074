use std::collections::BTreeMap;

use fear_solvers::{Fear, Query, Route, engine};
use maze_model::Room;

use crate::Grid;

/// The least fear in every room, from [`Grid::field`].
///
/// It is read in place from the grid's search state, so it costs no copy and cannot go stale.
#[derive(Debug)]
pub struct Field<'grid> {
    pub(crate) grid: &'grid Grid,
    pub(crate) query: Query,
}

impl Field<'_> {
    /// The least fear in `room`; `None` if it is cut off, over the limit or outside the maze.
    #[inline]
    pub fn fear(&self, room: Room) -> Option<Fear> {
        self.grid.fear(room).filter(|&fear| engine::within_limit(&self.query, fear))
    }

    /// A route that ends in `room` with that fear.
    pub fn route(&self, room: Room) -> Option<Route> {
        self.fear(room).map(|_| self.grid.retrace(&self.query, room))
    }

    /// How many rooms have each fear.
    pub fn counts(&self) -> BTreeMap<Fear, usize> {
        engine::count(self.grid.maze().rooms().filter_map(|room| self.fear(room)))
    }
}
