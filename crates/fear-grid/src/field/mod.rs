mod best_walks;
mod next_steps;
mod owned;
mod queries;
mod sources;

use std::{collections::BTreeMap, fmt, sync::OnceLock};

use fear_rules::{Fear, Query, Route, RuleKind};
use maze_model::Room;

use crate::{
    edges::{Graph, Orientation},
    labels::{PathTree, Walk},
    lanes::Level,
    searcher::Workspace,
    terrain::{Place, Terrain, cells_where},
};
use best_walks::BestWalks;
use next_steps::Slope;
pub use owned::OwnedField;
use sources::Sources;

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
    tree: &'a dyn PathTree,
    query: Query,
    /// The lowest level that is over the limit, or past where the search stopped.
    cutoff: Level,
    /// Only for a tree that is not simple, and only once they are asked for.
    walks: OnceLock<BestWalks>,
    /// Only for a simple tree, likewise.
    sources: OnceLock<Sources>,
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
        self.label(room).map(|(_, level)| self.graph.costs.fear(level))
    }

    /// Each room that has a fear, with that fear, in no particular order. The time depends on what
    /// the search touched, and not on the size of the map.
    ///
    /// A field towards goals or starts leaves out the rooms that the walker can leave but never
    /// enter, such as solid and impassable tiles.
    pub fn reached(&self) -> impl Iterator<Item = (Room, Fear)> {
        let rooms = self
            .tree
            .rooms(&self.graph.terrain.layout, self.cutoff, |block| self.graph.unenterable(block));
        rooms.map(|(room, level)| (room, self.graph.costs.fear(level)))
    }

    /// The neighbour of `room` that is one step nearer to the field's source along a best route.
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
        room.towards(match self.walks() {
            Some(walks) => walks.next(self.graph.terrain.layout.checked_place(room)?)?,
            None => self.tree.parent(&self.graph, self.tree.node(self.label(room)?.0))?.0,
        })
    }

    /// Every neighbour that is as good as [`next`](Self::next), that one included. Walkers who choose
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
        let fear = |room: Room| self.fear(room);
        let slope = Slope { terrain, query: &self.query, orientation, fear };
        slope.next_steps(room, self.next(room)).into_iter().flatten()
    }

    /// The source that gives `room` its fear: the best start or, in a field towards goals, the best
    /// goal. Among equal ones it is that to which [`next`](Self::next) leads.
    ///
    /// The first call takes time for every room that was reached. Asking about all of them takes
    /// several times as long as the search.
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
        match self.sources.get() {
            Some(sources) => sources.get(self.graph.terrain.layout.checked_place(room)?),
            None => self.find_source(room),
        }
    }

    /// A route that ends in `room` with that fear. Under `peak`, each call is a search.
    ///
    /// In a field towards goals or starts, the route begins in `room` instead, with fear 0. Its
    /// fears leave out the own fear of the start that it leads to.
    pub fn route(&self, room: Room) -> Option<Route> {
        let terrain = self.graph.terrain;
        let (place, _) = self.label(room)?;
        let trail = self.tree.trail(&self.graph, self.tree.node(place));
        if self.graph.orientation == Orientation::Backwards {
            let query = Query::from_starts([room])
                .with_rule(self.query.rule().clone())
                .with_moves(self.query.moves());
            return Some(Walk { start: place, sides: trail }.route(&self.graph, &query));
        }
        let route = Walk::ending(terrain, place, trail).route(&self.graph, &self.query);
        Some(match self.query.rule().kind() {
            RuleKind::Bottleneck => Workspace::new().shortest_like(self.graph, &self.query, route),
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

    pub(crate) fn new(
        graph: Graph<'a>,
        tree: &'a dyn PathTree,
        query: Query,
        cutoff: Level,
    ) -> Self {
        Self { graph, tree, query, cutoff, walks: OnceLock::new(), sources: OnceLock::new() }
    }

    fn walks(&self) -> Option<&BestWalks> {
        let copy = || BestWalks::new(self.tree, &self.graph, &self.query, self.cutoff);
        (!self.tree.is_simple()).then(|| self.walks.get_or_init(copy))
    }

    /// [`Self::source`] where the sources are not at hand. Apart, it lets the common case be inlined.
    #[inline(never)]
    fn find_source(&self, room: Room) -> Option<Room> {
        let layout = &self.graph.terrain.layout;
        let (place, _) = self.label(room)?;
        let find_all = || {
            let reached = self
                .tree
                .blocks()
                .map(|(block, levels)| (block, cells_where(|cell| levels[cell] < self.cutoff)));
            let parents = self.tree.all_parents(&self.graph).unwrap_or_default();
            Sources::new(layout, &Vec::from_iter(reached), &parents)
        };
        match self.walks() {
            Some(walks) => Some(layout.room(walks.root(place))),
            None => self.sources.get_or_init(find_all).get(place),
        }
    }

    #[inline]
    fn label(&self, room: Room) -> Option<(Place, Level)> {
        let place = self.graph.terrain.layout.checked_place(room)?;
        Some((place, self.tree.level(place).filter(|&level| level < self.cutoff)?))
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("map", self.graph.terrain).finish_non_exhaustive()
    }
}
