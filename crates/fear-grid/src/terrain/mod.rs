//! The map, laid out for searching. Nothing here changes during a search. This touches no other folder.

mod build;
mod census;
mod code;
mod edit;
mod layout;
mod links;
mod mildest;
mod reread;
mod shortcut;
mod stops;
mod survey;
mod tiles;

use std::{
    collections::HashMap,
    fmt,
    sync::atomic::{AtomicU64, Ordering},
};

use maze_model::{Direction, Heading, Link, Map, MazeError, Passage, Room, Wall};

use census::Census;
pub(crate) use census::Group;
pub(crate) use code::{
    Code, Codes, LARGE, LEAST_LARGE, Number, OUTER, SOLID, ZERO, ZERO_NUMBER, code_at, encode,
    sides_below, small_number, small_passage,
};
pub(crate) use layout::{
    BLOCK, Layout, Place, SIDE, block_of, cell_of, cells, cells_where, has, place_at, pull,
    room_in, shift, transpose_cells,
};
pub(crate) use links::ends_in;
pub(crate) use mildest::{Rank, rank};
pub(crate) use shortcut::{Rectangle, Shortcut, around, merged};
pub(crate) use stops::{Cursor, Stops};

/// Any [`Map`], copied into the form that a [`Searcher`](crate::Searcher) reads.
///
/// Searches only read it, so all threads can share one. It is a `Map` itself, and each edit takes
/// constant time. Making one can take as long as several fields, so make it once and edit it.
///
/// It takes 5.6 bytes a room, and 16 more for each room of a block of 64 that has a scariness over 251.
/// Rows and columns count in whole blocks of 8 x 8. A room whose tile and thin walls hide each other takes about 100 more.
///
/// ```
/// use fear_grid::{Query, Searcher, Terrain};
/// use maze_model::{Room, TileMap, Wall};
///
/// let terrain = Terrain::new(&TileMap::new(100, 100, Wall::with_scariness(2))?)?;
/// std::thread::scope(|scope| {
///     for row in 0..4 {
///         let terrain = &terrain;
///         let query = Query::new(Room::new(row, 0), Room::new(row, 99));
///         scope.spawn(move || assert_eq!(Searcher::new().fear(terrain, &query), Ok(Some(198))));
///     }
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "cost map", alias = "level")]
#[derive(Clone)]
pub struct Terrain {
    pub(crate) layout: Layout,
    pub(crate) blocks: Vec<Block>,
    /// For each block and direction, the cells whose step that way is not solid.
    pub(crate) exits: Vec<[u64; 4]>,
    /// For each block that has had a [`LARGE`] spirit, the numbers of all its steps.
    pub(crate) large: Vec<Option<Box<Planes>>>,
    /// For each block, the least rank of its steps.
    mildest: Vec<Rank>,
    /// For each direction.
    pub(crate) stops: [Stops; 4],
    pub(crate) census: Census,
    pub(crate) links: Option<Box<links::Links>>,
    /// If set, all steps into a room meet the same tile, and the map has more than one row. That only
    /// spares work, so an edit may clear it for good.
    pub(crate) is_tiles: bool,
    origin: edit::Origin,
    /// The layers of those rooms whose steps alone do not show them, such as a thin wall at a solid tile.
    hidden_layers: HashMap<Place, edit::Layers>,
    /// Two terrains with the same number have the same steps open.
    pub(crate) topology: u64,
    /// Two terrains with the same number are the same in all.
    pub(crate) version: u64,
}

/// The steps out of each room of a block.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [Codes; BLOCK]);

/// The number for each direction and cell of a block, at its [`plane_index`].
pub(crate) type Planes = [[Number; BLOCK]; 4];

impl Terrain {
    /// Copies `map`, asking it at most once about each step between two of its rooms.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::TileMap};
    /// let terrain = Terrain::new(&TileMap::new(3, 4, Wall::with_scariness(7))?)?;
    /// assert_eq!(terrain.wall(Room::new(0, 0), Direction::East), Some(Wall::with_scariness(7)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`MazeError::Size`] if it has no rooms or is past the size limits, or as [`Link::check`].
    pub fn new(map: &(impl Map + ?Sized)) -> Result<Self, MazeError> {
        map.check_size()?;
        let links = map.checked_links()?;
        let mut terrain = Self::of_checked(map);
        terrain.add_links(links);
        Ok(terrain)
    }

    #[inline]
    pub(crate) fn codes(&self, place: Place) -> Codes {
        self.blocks[block_of(place)].0[cell_of(place)]
    }

    /// The codes of the steps into `place`, each from the neighbour in that direction.
    #[inline]
    pub(crate) fn codes_into(&self, place: Place) -> Codes {
        let code = |side: Direction| {
            // Past the outer wall lies nothing, or a room whose own step back meets the outer wall.
            let next = self.layout.next(place, side);
            let block = self.blocks.get(block_of(next));
            block.map_or(OUTER, |block| code_at(block.0[cell_of(next)], side.opposite()))
        };
        Codes::from_le_bytes([
            code(Direction::North),
            code(Direction::South),
            code(Direction::East),
            code(Direction::West),
        ])
    }

    #[inline]
    pub(crate) fn code(&self, place: Place, side: Direction) -> Code {
        code_at(self.codes(place), side)
    }

    /// Whether the neighbour in this heading is in the map.
    #[inline]
    pub(crate) fn has_neighbour(&self, place: Place, heading: Heading) -> bool {
        let (first, second) = heading.directions();
        let codes = self.codes(place);
        code_at(codes, first) != OUTER && code_at(codes, second.unwrap_or(first)) != OUTER
    }

    /// Whether a step is not solid. Any number will do as `place`.
    #[inline]
    pub(crate) fn can_step(&self, place: Place, side: Direction) -> bool {
        self.exits.get(block_of(place)).is_some_and(|exits| has(exits[side as usize], place))
    }

    /// The same for any heading. A diagonal step needs both ways round.
    #[inline]
    pub(crate) fn is_open(&self, place: Place, heading: Heading) -> bool {
        let is_clear = |first: Direction, second: Direction| {
            self.can_step(place, first) & self.can_step(self.layout.next(place, first), second)
        };
        match heading.directions() {
            (side, None) => self.can_step(place, side),
            (first, Some(second)) => is_clear(first, second) & is_clear(second, first),
        }
    }

    /// The passage that a step goes through. A solid wall, crossed by a power, is an empty one.
    #[inline]
    pub(crate) fn passage(&self, place: Place, side: Direction) -> Passage {
        match self.code(place, side) {
            LARGE => Passage::with_cost(self.number(place, side)),
            code => small_passage(code),
        }
    }

    #[inline]
    pub(crate) fn number(&self, place: Place, side: Direction) -> Number {
        match &self.large[block_of(place)] {
            Some(planes) => planes[side as usize][plane_index(side, cell_of(place))],
            None => small_number(self.code(place, side)),
        }
    }

    /// Reads all of a block, so that its cache misses overlap instead of coming one by one.
    #[inline(never)]
    pub(crate) fn prefetch(&self, block: usize) {
        const PER_CACHE_LINE: usize = 16;
        let large = self.large[block].as_ref().map_or(&[][..], |planes| planes.as_flattened());
        let sum = |numbers: &[u32]| {
            numbers.iter().step_by(PER_CACHE_LINE).fold(0, |all, number| all ^ number)
        };
        std::hint::black_box(sum(&self.blocks[block].0) ^ sum(large));
    }

    #[inline]
    fn wall_at(&self, place: Place, side: Direction) -> Wall {
        if self.code(place, side) >= SOLID { Wall::Solid } else { self.passage(place, side).into() }
    }
}

impl Map for Terrain {
    #[inline]
    fn rows(&self) -> u32 {
        self.layout.rows
    }

    #[inline]
    fn cols(&self) -> u32 {
        self.layout.cols
    }

    #[inline]
    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        self.layout.checked_place(room).map(|place| self.wall_at(place, direction))
    }

    fn links(&self) -> Vec<Link> {
        let room = |place: Place| self.layout.room(place);
        let links = self.links.iter().flat_map(|links| &links.leaving);
        links
            .map(|(&(from, to), &passage)| Link { from: room(from), to: room(to), passage })
            .collect()
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terrain = f.debug_struct("Terrain");
        terrain.field("rows", &self.rows()).field("cols", &self.cols()).finish_non_exhaustive()
    }
}

/// Steps to the east and the west are kept by columns, which is how the search by blocks reads them.
#[inline]
pub(crate) fn plane_index(side: Direction, cell: usize) -> usize {
    match side {
        Direction::North | Direction::South => cell,
        Direction::East | Direction::West => cell % SIDE * SIDE + cell / SIDE,
    }
}

/// The planes with this `number` for each direction and cell.
#[cfg_attr(optimized, inline(always))]
fn planes(number: impl Fn(Direction, usize) -> u32) -> Box<Planes> {
    let mut planes = Box::new([[0; BLOCK]; 4]);
    for side in Direction::ALL {
        for cell in 0..BLOCK {
            planes[side as usize][plane_index(side, cell)] = number(side, cell);
        }
    }
    planes
}

/// A number that no terrain has had.
pub(crate) fn new_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
