use std::fmt;

use fear_rules::{Fear, Route};
use maze_model::{Direction, Room};

use super::walks::Walks;
use crate::{
    searcher::{
        graph::Orientation,
        pages::{Blank, Pages},
    },
    terrain::layout::{BLOCK, Layout, Place, block_of, cell_of},
};

/// No walk has this fear: a start's is at least -10^18, and no step goes lower.
const UNREACHED: Fear = Fear::MIN;

/// A [`Field`](crate::Field) that borrows nothing: each reached room's fear and next step, as they
/// were when it was made. It takes 9 bytes a room, for the part of the map that was reached.
///
/// ```
/// # use {fear_grid::{Grid, Query}, maze_model::{Maze, Room, Wall}};
/// let mut grid = Grid::new(Maze::new(1, 5, Wall::Empty)?);
/// let west = grid.field(&Query::from_starts([Room::new(0, 0)]))?.into_owned();
/// let east = grid.field(&Query::from_starts([Room::new(0, 4)]))?.into_owned();
/// for room in grid.maze().rooms() {
///     assert_eq!(west.fear(room).zip(east.fear(room)).map(|(a, b)| a + b), Some(4));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct OwnedField {
    layout: Box<Layout>,
    pages: Pages<Page>,
    orientation: Orientation,
    /// Only if the next steps alone cannot tell every route.
    pub(super) walks: Option<Walks>,
}

#[derive(Clone)]
struct Page {
    fears: [Fear; BLOCK],
    next: [Option<Direction>; BLOCK],
}

impl Blank for Page {
    const BLANK: Self = Self { fears: [UNREACHED; BLOCK], next: [None; BLOCK] };
}

impl OwnedField {
    /// As [`Field::fear`](crate::Field::fear).
    #[inline]
    pub fn fear(&self, room: Room) -> Option<Fear> {
        let (page, cell) = self.find(room)?;
        Some(page.fears[cell]).filter(|&fear| fear != UNREACHED)
    }

    /// As [`Field::next`](crate::Field::next).
    #[inline]
    pub fn next(&self, room: Room) -> Option<Room> {
        let (page, cell) = self.find(room)?;
        room.neighbour(page.next[cell]?)
    }

    /// As [`Field::route`](crate::Field::route). But it has no map to search, so under `peak` the
    /// route has the least fear without being a shortest one.
    ///
    /// ```
    /// # use {fear_grid::{Grid, Query}, maze_model::{Maze, Room, Wall}};
    /// let [start, middle, light] = [0, 1, 2].map(|col| Room::new(0, col));
    /// let mut grid = Grid::new(Maze::new(1, 3, Wall::Empty)?);
    /// let field = grid.field(&Query::from_starts([start]).with_light(light))?.into_owned();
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

    /// As [`Field::reached`](crate::Field::reached).
    pub fn reached(&self) -> impl Iterator<Item = (Room, Fear)> {
        self.pages.iter().flat_map(move |(block, page)| {
            let corner = self.layout.corner(block);
            let cells = page.fears.iter().enumerate().filter(|&(_, &fear)| fear != UNREACHED);
            cells.map(move |(cell, &fear)| (self.layout.room_in(corner, cell), fear))
        })
    }

    pub(super) fn new(layout: Layout, orientation: Orientation) -> Self {
        let mut pages = Pages::default();
        pages.reset(layout.blocks());
        Self { layout: Box::new(layout), pages, orientation, walks: None }
    }

    pub(super) fn insert(&mut self, place: Place, fear: Fear, next: Option<Direction>) {
        let (page, cell) = (self.pages.get_mut(block_of(place)), cell_of(place));
        (page.fears[cell], page.next[cell]) = (fear, next);
    }

    #[inline]
    fn find(&self, room: Room) -> Option<(&Page, usize)> {
        let place = self.layout.contains(room).then(|| self.layout.place(room))?;
        Some((self.pages.get(block_of(place)), cell_of(place)))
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
