use std::{
    fmt,
    panic::AssertUnwindSafe,
    sync::{Arc, OnceLock},
};

use fear_rules::{Fear, Query, Route};
use fearless_simd::dispatch;
use maze_model::Room;

use super::{Field, best_walks::BestWalks, next_steps::Slope, sources::Sources};
use crate::{
    edges::Orientation,
    labels::{Blank, Pages, Sides},
    lanes::Level,
    terrain::{BLOCK, Layout, Place, Terrain, block_of, cell_of, cells_where, place_at, room_in},
};

/// A [`Field`] that borrows nothing: each reached room's fear and route, as they were when it was
/// made.
///
/// It takes 6 bytes for each room that was reached, or 10 where fears need 64 bits. With a light,
/// powers or `min`, its routes can take several times that.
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
    /// The fear of level 0.
    base: Fear,
    pages: Pages<Page>,
    /// The upper halves of the levels, for the blocks in which any is not 0.
    upper: Pages<Halves>,
    orientation: Orientation,
    /// The field's query, with only those starts that are avoided. Nothing in it is ever changed.
    query: Arc<AssertUnwindSafe<Query>>,
    /// Only if the next steps alone cannot tell every route.
    walks: Option<BestWalks>,
    /// Only if they can, and only once a source is asked for.
    sources: OnceLock<Sources>,
}

#[derive(Clone)]
struct Page {
    lower: Halves,
    is_reached: [bool; BLOCK],
    /// The cells that `reached` leaves out.
    unlisted: u64,
    next: Sides,
}

/// 32 bits of each level in a block.
#[derive(Clone)]
struct Halves([u32; BLOCK]);

impl Blank for Page {
    const BLANK: Self =
        Self { lower: Halves::BLANK, is_reached: [false; BLOCK], unlisted: 0, next: [None; BLOCK] };
}

impl Blank for Halves {
    const BLANK: Self = Self([0; BLOCK]);
}

impl OwnedField {
    /// As [`Field::fear`].
    #[inline]
    pub fn fear(&self, room: Room) -> Option<Fear> {
        self.find(room).map(|place| self.fear_at(place))
    }

    /// As [`Field::next`].
    #[inline]
    pub fn next(&self, room: Room) -> Option<Room> {
        let parent = |place: Place| self.pages.get(block_of(place)).next[cell_of(place)];
        room.towards(match &self.walks {
            Some(walks) => walks.next(self.layout.checked_place(room)?)?,
            None => parent(self.find(room)?)?,
        })
    }

    /// As [`Field::next_steps`], on the terrain that was searched. If that has been edited since,
    /// `next` is still listed, but no other step that has closed or changed its cost.
    pub fn next_steps(&self, terrain: &Terrain, room: Room) -> impl Iterator<Item = Room> + use<> {
        let fear = |room: Room| self.fear(room);
        let slope = Slope { terrain, query: &self.query, orientation: self.orientation, fear };
        slope.next_steps(room, self.next(room)).into_iter().flatten()
    }

    /// As [`Field::source`].
    #[inline]
    pub fn source(&self, room: Room) -> Option<Room> {
        let place = self.find(room)?;
        let find_all = || {
            let (reached, parents): (Vec<_>, Vec<_>) = self
                .pages
                .iter()
                .map(|(block, page)| {
                    ((block, cells_where(|cell| page.is_reached[cell])), page.next)
                })
                .unzip();
            Sources::new(&self.layout, &reached, &parents)
        };
        match &self.walks {
            Some(walks) => Some(self.layout.room(walks.root(place))),
            None => self.sources.get_or_init(find_all).get(place),
        }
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
        let trail = match &self.walks {
            Some(walks) => walks.trail(room, self.layout.place(room)),
            None => std::iter::successors(Some(room), |&room| self.next(room))
                .map_while(|room| Some((room, self.fear(room)?)))
                .collect(),
        };
        match self.orientation {
            Orientation::Forwards => Route::from_fears(trail.into_iter().rev()),
            Orientation::Backwards => {
                Route::from_fears(trail.into_iter().map(|(room, rest)| (room, fear - rest)))
            }
        }
    }

    /// As [`Field::reached`].
    pub fn reached(&self) -> impl Iterator<Item = (Room, Fear)> {
        self.pages.iter().flat_map(move |(block, page)| {
            let corner = self.layout.corner(block);
            let cells =
                (0..BLOCK).filter(|&cell| page.is_reached[cell] && page.unlisted >> cell & 1 == 0);
            cells.map(move |cell| (room_in(corner, cell), self.fear_at(place_at(block, cell))))
        })
    }

    pub(super) fn new(field: Field<'_>) -> Self {
        let Field { graph, tree, query, cutoff, walks, sources } = field;
        let layout = &graph.terrain.layout;
        let parents = tree.all_parents(&graph);
        let copy = || BestWalks::new(tree, &graph, &query, cutoff);
        let walks = parents.is_none().then(|| walks.into_inner().unwrap_or_else(copy));
        // A flee map has a start in every room, which would take more memory than the field.
        let avoided_starts =
            Vec::from_iter(query.starts().iter().copied().filter(|&start| query.avoids(start)));
        let mut owned = Self {
            layout: Box::new(layout.clone()),
            base: graph.costs.fear(0),
            pages: Pages::with_capacity(layout.blocks(), tree.blocks_touched()),
            upper: Pages::with_capacity(layout.blocks(), 0),
            orientation: graph.orientation,
            query: Arc::new(AssertUnwindSafe(query.with_starts(avoided_starts))),
            walks,
            sources,
        };
        let mut parents = parents.into_iter().flatten();
        let instructions = fearless_simd::Level::new();
        for (block, levels) in tree.blocks() {
            let next = parents.next().unwrap_or([None; BLOCK]);
            // Only the newer vector instructions compare 64 bits.
            dispatch!(instructions, _ => owned.copy_block(block, &levels, next, cutoff));
            owned.pages.get_mut(block).unlisted = graph.unenterable(block);
        }
        owned
    }

    #[cfg_attr(optimized, inline(always))]
    fn copy_block(&mut self, block: usize, levels: &[Level; BLOCK], next: Sides, cutoff: Level) {
        let page = self.pages.get_mut(block);
        page.next = next;
        let mut all_bits = 0;
        for (cell, &level) in levels.iter().enumerate() {
            page.lower.0[cell] = level as u32;
            page.is_reached[cell] = level < cutoff;
            all_bits |= if level < cutoff { level } else { 0 };
        }
        if all_bits > u32::MAX.into() {
            *self.upper.get_mut(block) = Halves(levels.map(|level| (level >> u32::BITS) as u32));
        }
    }

    /// The place of a room that has a fear.
    #[inline]
    fn find(&self, room: Room) -> Option<Place> {
        let place = self.layout.checked_place(room)?;
        self.pages.get(block_of(place)).is_reached[cell_of(place)].then_some(place)
    }

    #[inline]
    fn fear_at(&self, place: Place) -> Fear {
        let lower = self.pages.get(block_of(place)).lower.0[cell_of(place)];
        let upper = self.upper.get(block_of(place)).0[cell_of(place)];
        self.base.wrapping_add_unsigned(Level::from(upper) << u32::BITS | Level::from(lower))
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
