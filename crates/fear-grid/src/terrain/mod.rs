//! The map, laid out for searching. Nothing here changes during a search.

mod census;
pub(crate) mod code;
pub(crate) mod layout;

use std::{
    fmt,
    sync::atomic::{AtomicU64, Ordering},
};

use maze_model::{Direction, Map, MazeError, Passage, Room, Wall};

use census::Census;
use code::{Code, Codes, LARGE, OUTER, SOLID, code_at, encode};
use layout::{BLOCK, Layout, Place, block_of, cell_of, place_at};

/// Any [`Map`], copied into the form that a [`Searcher`](crate::Searcher) reads.
///
/// Searches only read it, so all threads can share one. It is a `Map` itself, and each edit takes
/// constant time.
///
/// ```
/// use fear_grid::{Query, Searcher, Terrain};
/// use maze_model::{Room, TileMap, Wall};
///
/// let terrain = Terrain::new(&TileMap::new(100, 100, Wall::with_scariness(2))?)?;
/// std::thread::scope(|scope| {
///     for row in 0..4 {
///         let (terrain, query) = (&terrain, Query::new(Room::new(row, 0), Room::new(row, 99)));
///         scope.spawn(move || assert_eq!(Searcher::new().fear(terrain, &query), Ok(Some(198))));
///     }
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    pub(crate) layout: Layout,
    pub(crate) blocks: Vec<Block>,
    /// For each block and direction, the cells whose step that way is not solid.
    pub(crate) exits: Vec<[u64; 4]>,
    /// For each block that has had a [`LARGE`] spirit, the scariness of all its steps.
    pub(crate) large: Vec<Option<Box<Planes>>>,
    pub(crate) census: Census,
    /// Two terrains with the same number have the same steps open.
    pub(crate) topology: u64,
}

/// The steps out of each room of a block.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [Codes; BLOCK]);

/// A number for each direction and cell of a block.
pub(crate) type Planes = [[u32; BLOCK]; 4];

impl Terrain {
    /// Copies `map`, asking it once about each step between two of its rooms.
    ///
    /// # Errors
    /// [`MazeError::Size`] if it has no rooms, or is past the size limits.
    pub fn new(map: &(impl Map + ?Sized)) -> Result<Self, MazeError> {
        map.check_size()?;
        Ok(Self::of_checked(map))
    }

    /// Changes what one step meets, and leaves the way back as it is: a ledge, or a one-way door.
    ///
    /// # Errors
    /// [`MazeError::Outside`] or [`MazeError::OuterWall`].
    pub fn set_step(
        &mut self,
        room: Room,
        direction: Direction,
        wall: Wall,
    ) -> Result<(), MazeError> {
        let place = self.checked_place(room).ok_or(MazeError::Outside(room))?;
        if self.code(place, direction) == OUTER {
            return Err(MazeError::OuterWall(room, direction));
        }
        self.edit(place, direction, wall);
        Ok(())
    }

    /// Changes the wall on one side of `room`, for both directions.
    ///
    /// # Errors
    /// [`MazeError::Outside`] or [`MazeError::OuterWall`].
    pub fn set_wall(
        &mut self,
        room: Room,
        direction: Direction,
        wall: Wall,
    ) -> Result<(), MazeError> {
        self.set_step(room, direction, wall)?;
        self.edit(self.layout.next(self.layout.place(room), direction), direction.opposite(), wall);
        Ok(())
    }

    /// Changes the tile in `room`, which is what all steps into it meet. That includes any that
    /// [`set_step`](Self::set_step) had changed.
    ///
    /// # Errors
    /// [`MazeError::Outside`].
    pub fn set_tile(&mut self, room: Room, tile: Wall) -> Result<(), MazeError> {
        let place = self.checked_place(room).ok_or(MazeError::Outside(room))?;
        for side in Direction::ALL {
            if self.code(place, side) != OUTER {
                self.edit(self.layout.next(place, side), side.opposite(), tile);
            }
        }
        Ok(())
    }

    pub(crate) fn of_checked(map: &(impl Map + ?Sized)) -> Self {
        let layout = Layout::new(map.rows(), map.cols());
        let count = layout.blocks();
        let mut terrain = Self {
            layout,
            blocks: Vec::with_capacity(count),
            exits: Vec::with_capacity(count),
            large: Vec::with_capacity(count),
            census: Census::new(),
            topology: new_topology(),
        };
        (0..count).for_each(|block| terrain.push_block(block, map));
        terrain
    }

    #[inline]
    pub(crate) fn checked_place(&self, room: Room) -> Option<Place> {
        self.layout.contains(room).then(|| self.layout.place(room))
    }

    #[inline]
    pub(crate) fn codes(&self, place: Place) -> Codes {
        self.blocks[block_of(place)].0[cell_of(place)]
    }

    #[inline]
    pub(crate) fn code(&self, place: Place, side: Direction) -> Code {
        code_at(self.codes(place), side)
    }

    /// The passage that a step goes through. A solid wall, crossed by a power, is an empty one.
    #[inline]
    pub(crate) fn passage(&self, place: Place, side: Direction) -> Passage {
        Passage::with_scariness(match &self.large[block_of(place)] {
            Some(planes) => planes[side as usize][cell_of(place)],
            None => small_scariness(self.code(place, side)),
        })
    }

    #[inline]
    fn wall_at(&self, place: Place, side: Direction) -> Wall {
        if self.code(place, side) >= SOLID { Wall::Solid } else { self.passage(place, side).into() }
    }

    /// Whether an inner step meets another wall than the way back.
    #[inline]
    fn is_asymmetric(&self, place: Place, side: Direction) -> bool {
        let (next, back) = (self.layout.next(place, side), side.opposite());
        let code = self.code(place, side);
        code != self.code(next, back)
            || code == LARGE && self.passage(place, side) != self.passage(next, back)
    }

    fn push_block(&mut self, block: usize, map: &(impl Map + ?Sized)) {
        let (layout, corner) = (&self.layout, self.layout.corner(block));
        let (mut codes, mut scariness) = ([[OUTER; BLOCK]; 4], [[0; BLOCK]; 4]);
        let mut read = |side: Direction| {
            for cell in 0..BLOCK {
                let room = layout.room_in(corner, cell);
                if layout.contains(room)
                    && room.neighbour(side).is_some_and(|next| layout.contains(next))
                {
                    let wall = map.wall(room, side).unwrap_or(Wall::Solid);
                    codes[side as usize][cell] = encode(wall);
                    scariness[side as usize][cell] = wall.passage().map_or(0, Passage::scariness);
                }
            }
        };
        // Written out, so that the map's code is compiled for each direction.
        read(Direction::North);
        read(Direction::South);
        read(Direction::East);
        read(Direction::West);

        let exits = codes.map(|codes| {
            codes.iter().rev().fold(0, |set, &code| set << 1 | u64::from(code < SOLID))
        });
        let by_cell =
            |cell: usize| Codes::from_le_bytes([0, 1, 2, 3].map(|side| codes[side][cell]));
        self.blocks.push(Block(std::array::from_fn(by_cell)));
        self.exits.push(exits);
        self.large.push(codes.as_flattened().contains(&LARGE).then(|| Box::new(scariness)));
        self.census.count_links(&self.layout, &exits, 1);
        for &code in codes.as_flattened() {
            self.census.steps[usize::from(code)] += 1;
        }
        // The rooms to the north and west are in place already.
        for side in [Direction::North, Direction::West] {
            for cell in (0..BLOCK).filter(|&cell| codes[side as usize][cell] != OUTER) {
                self.census.asymmetric +=
                    u32::from(self.is_asymmetric(place_at(block, cell), side));
            }
        }
    }

    /// Sets an inner step.
    fn edit(&mut self, place: Place, side: Direction, wall: Wall) {
        let (block, cell) = (block_of(place), cell_of(place));
        let (old, new) = (self.code(place, side), encode(wall));
        self.census.asymmetric -= u32::from(self.is_asymmetric(place, side));
        self.census.steps[usize::from(old)] -= 1;
        self.census.steps[usize::from(new)] += 1;

        if new == LARGE && self.large[block].is_none() {
            let codes = self.blocks[block].0;
            let plane = |side| codes.map(|codes| small_scariness(code_at(codes, side)));
            self.large[block] = Some(Box::new(Direction::ALL.map(plane)));
        }
        if let Some(planes) = &mut self.large[block] {
            planes[side as usize][cell] = wall.passage().map_or(0, Passage::scariness);
        }
        self.blocks[block].0[cell] ^= Codes::from(old ^ new) << (8 * side as u32);
        self.census.asymmetric += u32::from(self.is_asymmetric(place, side));

        if (old == SOLID) != (new == SOLID) {
            self.census.count_links(&self.layout, &self.exits[block], -1);
            self.exits[block][side as usize] ^= 1 << cell;
            self.census.count_links(&self.layout, &self.exits[block], 1);
            self.topology = new_topology();
        }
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
        self.checked_place(room).map(|place| self.wall_at(place, direction))
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terrain = f.debug_struct("Terrain");
        terrain.field("rows", &self.rows()).field("cols", &self.cols()).finish_non_exhaustive()
    }
}

/// The scariness for a code other than [`LARGE`], with 0 for a solid wall.
#[inline]
fn small_scariness(code: Code) -> u32 {
    if code < LARGE { code.into() } else { 0 }
}

fn new_topology() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
