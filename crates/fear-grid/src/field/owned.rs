use std::{fmt, panic::AssertUnwindSafe, sync::Arc};

use fear_rules::{Fear, Query, Route};
use maze_model::Room;

use super::{Field, fears::Fears, routes::Routes};
use crate::{
    edges::Orientation,
    labels::{Pages, PathTree},
    lanes::Level,
    terrain::{Layout, Terrain},
};

/// A [`Field`] that borrows nothing: each reached room's fear and route, as they were when it was
/// made.
///
/// It takes 6 bytes for each room that was reached, or 10 where the search needed 64 bits. With a light,
/// powers or `min`, it can take several times that.
///
/// ```
/// # use fear_grid::*;
/// let terrain = Terrain::new(&Maze::new(1, 5, Wall::Empty)?)?;
/// let mut searcher = Searcher::new();
/// let west = searcher.field(&terrain, &Query::from_starts([Room::new(0, 0)]))?.into_owned();
/// let east = searcher.field(&terrain, &Query::from_starts([Room::new(0, 4)]))?.into_owned();
/// for room in terrain.rooms() {
///     assert_eq!(west.fear(room).zip(east.fear(room)).map(|(a, b)| a + b), Some(4));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct OwnedField {
    layout: Box<Layout>,
    /// Nothing in this or in the query is ever changed, so a panic cannot break them.
    tree: Arc<AssertUnwindSafe<Box<dyn PathTree>>>,
    base: Fear,
    cutoff: Level,
    /// The cells that `reached` leaves out.
    unlisted: Pages<u64>,
    routes: Routes,
    orientation: Orientation,
    /// The field's query, with only those starts that are avoided.
    query: Arc<AssertUnwindSafe<Query>>,
}

impl OwnedField {
    /// As [`Field::fear`].
    #[inline]
    pub fn fear(&self, room: Room) -> Option<Fear> {
        self.fears().get(room)
    }

    /// As [`Field::next`].
    #[inline]
    pub fn next(&self, room: Room) -> Option<Room> {
        self.routes.next(self.fears(), room)
    }

    /// As [`Field::next_steps`], on the terrain that was searched. If that has been edited since,
    /// `next` is still listed, but no other step that has closed or changed its cost.
    pub fn next_steps(&self, terrain: &Terrain, room: Room) -> impl Iterator<Item = Room> + use<> {
        self.fears().next_steps(terrain, &self.query, self.orientation, room, self.next(room))
    }

    /// As [`Field::source`].
    #[inline]
    pub fn source(&self, room: Room) -> Option<Room> {
        self.routes.source(self.fears(), room)
    }

    /// As [`Field::route`]. But it has no map to search, so under `peak` the
    /// route has the least fear without being a shortest one.
    ///
    /// ```
    /// # use fear_grid::*;
    /// let [start, middle, light] = [0, 1, 2].map(|col| Room::new(0, col));
    /// let terrain = Terrain::new(&Maze::new(1, 3, Wall::Empty)?)?;
    /// let query = Query::from_starts([start]).with_light(light);
    /// let field = Searcher::new().field(&terrain, &query)?.into_owned();
    /// assert!(field.route(middle).unwrap().rooms().eq([start, middle, light, middle]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route(&self, room: Room) -> Option<Route> {
        let fear = self.fear(room)?;
        let trail = self.routes.trail(self.fears(), room)?;
        match self.orientation {
            Orientation::Forwards => Route::from_fears(trail.into_iter().rev()),
            Orientation::Backwards => {
                Route::from_fears(trail.into_iter().map(|(room, rest)| (room, fear - rest)))
            }
        }
    }

    /// As [`Field::reached`].
    pub fn reached(&self) -> impl Iterator<Item = (Room, Fear)> {
        self.fears().iter(|block| *self.unlisted.get(block))
    }

    pub(super) fn new(field: Field<'_>) -> Self {
        let Field { graph, query, fears, routes } = field;
        let routes = routes.into_inner().unwrap_or_else(|| Routes::new(fears, &graph, &query));
        let blocks = (0..fears.tree.blocks_touched()).map(|earlier| fears.tree.block(earlier));
        // A flee map has a start in every room, which would take more memory than the field.
        let avoided_starts =
            Vec::from_iter(query.starts().iter().copied().filter(|&start| query.avoids(start)));
        Self {
            layout: Box::new(fears.layout.clone()),
            tree: Arc::new(AssertUnwindSafe(fears.tree.copy())),
            base: fears.base,
            cutoff: fears.cutoff,
            unlisted: Pages::of(
                fears.layout.blocks(),
                blocks.map(|block| (block, graph.unenterable(block))),
            ),
            routes,
            orientation: graph.orientation,
            query: Arc::new(AssertUnwindSafe(query.with_starts(avoided_starts))),
        }
    }

    #[inline]
    fn fears(&self) -> Fears<'_> {
        Fears { layout: &self.layout, tree: &*self.tree.0, base: self.base, cutoff: self.cutoff }
    }
}

impl fmt::Debug for OwnedField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { rows, cols, .. } = *self.layout;
        f.debug_struct("OwnedField")
            .field("rows", &rows)
            .field("cols", &cols)
            .finish_non_exhaustive()
    }
}
