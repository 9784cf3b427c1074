//! The public calls for fields, and the reading of a finished search. This touches `searcher` and all
//! below it.

mod best_walks;
mod fears;
mod owned;
mod queries;
mod routes;

use std::{collections::BTreeMap, fmt, sync::OnceLock};

use fear_rules::{Fear, Query, Route, RuleKind};
use maze_model::Room;

use crate::{
    courses::Work,
    edges::{Graph, Orientation, Way},
    searcher::Workspace,
    terrain::Terrain,
};
use fears::Fears;
pub use owned::OwnedField;
use routes::Routes;

/// The least fear in every room, from [`Searcher::field`](crate::Searcher::field) or its kin.
///
/// It is read in place from the searcher, so it costs no copy and cannot go stale. To keep it while
/// you search or edit again, call [`into_owned`](Self::into_owned).
///
/// ```
/// # use fear_grid::*;
/// let terrain = Terrain::new(&Maze::new(2, 2, Wall::Empty)?)?;
/// let mut searcher = Searcher::new();
/// let field = searcher.field(&terrain, &Query::from_starts([Room::new(0, 0)]))?;
/// let fears: Vec<_> = field.map().rooms().map(|room| field.fear(room)).collect();
/// assert_eq!(fears, [0, 1, 1, 2].map(Some));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Field<'a> {
    graph: Graph<'a>,
    query: Query,
    fears: Fears<'a>,
    /// Only once something is asked that the tree cannot tell at once.
    routes: OnceLock<Routes>,
}

impl<'a> Field<'a> {
    /// The map that was searched.
    pub fn map(&self) -> &'a Terrain {
        self.graph.terrain
    }

    /// The least fear in `room`; `None` if it is cut off, over the limit or outside the map.
    ///
    /// To steer, use [`next`](Self::next) or [`next_steps`](Self::next_steps): a wall may stand
    /// before the neighbour with the least fear.
    #[inline]
    pub fn fear(&self, room: Room) -> Option<Fear> {
        self.fears.get(room)
    }

    /// Each room that has a fear, with that fear, in no particular order. The time depends on what
    /// the search touched, and not on the size of the map.
    ///
    /// A field towards goals or starts leaves out the rooms that the walker can leave but never
    /// enter, such as solid and impassable tiles.
    pub fn reached(&self) -> impl Iterator<Item = (Room, Fear)> {
        self.fears.iter(|block| self.graph.unenterable(block))
    }

    /// The room that is one step or link nearer than `room` to the field's source along a best route.
    /// Following it always ends at a source, by a walk that has the fear of `room`.
    ///
    /// In a field towards goals, it is the room to step to. In a field from starts, it is the room
    /// that a best route comes from, and on a map with one-way steps the step back may be closed.
    ///
    /// It is `None` at a source, and in a room that no route passes. A route to the light may pass
    /// rooms that are over the limit, and it leads through those.
    ///
    /// With a light, powers or `min`, it is also `None` where rooms alone cannot tell the way: a best
    /// route may then pass a room twice, or save a power that the room's own best route spends. Use
    /// [`route`](Self::route) for those queries. The first call on such a field takes time for every
    /// room that was reached.
    ///
    /// ```
    /// # use fear_grid::*;
    /// let [start, near, far, light] = [0, 1, 2, 3].map(|col| Room::new(0, col));
    /// let corridor = Terrain::new(&Maze::new(1, 4, Wall::Empty)?)?;
    /// let mut searcher = Searcher::new();
    /// assert_eq!(searcher.field(&corridor, &Query::from_starts([start]))?.next(far), Some(near));
    ///
    /// let lit = searcher.field(&corridor, &Query::from_starts([start]).with_light(light))?;
    /// assert_eq!(lit.next(far), None);
    /// assert!(lit.route(far).unwrap().rooms().eq([start, near, far, light, far]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next(&self, room: Room) -> Option<Room> {
        let tree = self.fears.tree;
        if !tree.is_simple() {
            return self.routes().next(self.fears, room);
        }
        let (way, parent) = tree.parent(&self.graph, tree.node(self.fears.place(room)?))?;
        match way {
            Way::Step(side) => room.towards(side),
            Way::Link => Some(self.fears.layout.room(parent.place)),
        }
    }

    /// Every room that is as good as [`next`](Self::next), that one included. Walkers who choose
    /// among them do not all merge into one row, and can step around each other.
    ///
    /// However they choose, they end at a source. So a step that leaves fear as it is, which could
    /// lead in a circle, is listed only if it is `next`. With a light, powers or `min`, only `next` is.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let terrain = Terrain::new(&TileMap::new(9, 9, Wall::Empty)?)?;
    /// let mut searcher = Searcher::new();
    /// let chase = searcher.field_to_goals(&terrain, &Query::to_goals([Room::new(0, 0)]))?;
    /// assert!(chase.next_steps(Room::new(5, 5)).eq([Room::new(4, 5), Room::new(5, 4)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_steps(&self, room: Room) -> impl Iterator<Item = Room> + use<> {
        let Graph { terrain, orientation, .. } = self.graph;
        self.fears.next_steps(terrain, &self.query, orientation, room, self.next(room))
    }

    /// The source that gives `room` its fear: the best start or, in a field towards goals, the best
    /// goal. Among equal ones it is that to which [`next`](Self::next) leads.
    ///
    /// The first call takes time for every room that was reached. Asking about all of them takes
    /// about ten times as long as the search.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let terrain = Terrain::new(&TileMap::new(50, 50, Wall::Empty)?)?;
    /// let bases = [Room::new(0, 0), Room::new(49, 49)];
    /// let mut searcher = Searcher::new();
    /// let territory = searcher.field(&terrain, &Query::from_starts(bases))?;
    /// assert_eq!(territory.source(Room::new(30, 25)), Some(bases[1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn source(&self, room: Room) -> Option<Room> {
        self.routes().source(self.fears, room)
    }

    /// A route that ends in `room` with that fear. Under `peak`, each call is a search.
    ///
    /// In a field towards goals or starts, the route begins in `room` instead, with fear 0. Its
    /// fears leave out the own fear of the start that it leads to.
    pub fn route(&self, room: Room) -> Option<Route> {
        let terrain = self.graph.terrain;
        let place = self.fears.place(room)?;
        let trail = self.fears.tree.trail(&self.graph, self.fears.tree.node(place));
        if self.graph.orientation == Orientation::Backwards {
            let query = Query::from_starts([room])
                .with_rule(self.query.rule().clone())
                .with_moves(self.query.moves());
            return Some(trail.route(&self.graph, &query));
        }
        let route = trail.reversed(terrain).route(&self.graph, &self.query);
        Some(match self.query.rule().kind() {
            RuleKind::Bottleneck => {
                Workspace::new().shortest_like(self.graph, &self.query, &Work::new(None), route)
            }
            _ => route,
        })
    }

    /// How many of the [reached](Self::reached) rooms have each fear.
    pub fn counts(&self) -> BTreeMap<Fear, usize> {
        let mut counts = BTreeMap::new();
        self.reached().for_each(|(_, fear)| *counts.entry(fear).or_default() += 1);
        counts
    }

    /// Copies the fears and the routes, and so frees the searcher and the terrain. On a large open
    /// map, that takes longer than the search.
    pub fn into_owned(self) -> OwnedField {
        OwnedField::new(self)
    }

    #[inline]
    fn routes(&self) -> &Routes {
        self.routes.get_or_init(|| Routes::new(self.fears, &self.graph, &self.query))
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("map", self.graph.terrain).finish_non_exhaustive()
    }
}
