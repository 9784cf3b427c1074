//! Where each room lies in the flat arrays.
//!
//! Rooms are stored in vertical strips, eight wide. Row by row, a search's frontier would touch a
//! new memory page with every row; in strips, rooms that are near in the maze are near in memory.

use maze_model::{Maze, Room};

const STRIP_WIDTH: u32 = 8;
/// A tile is this many places in a row: a square of a strip.
pub(crate) const TILE_LEN: usize = 64;

/// A room's index in the flat arrays. It is below 2^27, even with the last strip's padding.
pub(crate) type Place = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    strip_len: u32,
    strips: u32,
    /// What to add for each direction, for each column of a strip.
    offsets: [[u32; 4]; STRIP_WIDTH as usize],
}

impl Layout {
    pub(crate) fn new(maze: &Maze) -> Self {
        let strip_len = maze.rows() * STRIP_WIDTH;
        let to_next_strip = strip_len - (STRIP_WIDTH - 1);
        let offsets = std::array::from_fn(|col| {
            let east = if col as u32 == STRIP_WIDTH - 1 { to_next_strip } else { 1 };
            let west = if col == 0 { to_next_strip } else { 1 };
            [STRIP_WIDTH.wrapping_neg(), STRIP_WIDTH, east, west.wrapping_neg()]
        });
        Self { strip_len, strips: maze.cols().div_ceil(STRIP_WIDTH), offsets }
    }

    pub(crate) fn len(&self) -> usize {
        (self.strip_len * self.strips) as usize
    }

    #[inline]
    pub(crate) fn place(&self, Room { row, col }: Room) -> Place {
        col / STRIP_WIDTH * self.strip_len + row * STRIP_WIDTH + col % STRIP_WIDTH
    }

    #[inline]
    pub(crate) fn room(&self, place: Place) -> Room {
        let (strip, within) = (place / self.strip_len, place % self.strip_len);
        Room::new(within / STRIP_WIDTH, strip * STRIP_WIDTH + within % STRIP_WIDTH)
    }

    /// Whether two neighbours are one above the other. Side by side, they are an odd way apart.
    #[inline]
    pub(crate) fn are_stacked(a: Place, b: Place) -> bool {
        a.abs_diff(b) == STRIP_WIDTH
    }

    /// The first places of the tiles around `place`'s own, some of them out of range at an edge.
    pub(crate) fn tiles_around(&self, place: Place) -> [Place; 4] {
        let (tile, strip) = (TILE_LEN as u32, self.strip_len);
        let offsets = [tile.wrapping_neg(), tile, strip, strip.wrapping_neg()];
        offsets.map(|offset| (place - place % tile).wrapping_add(offset))
    }

    /// The four neighbours, in the order of `Direction::ALL`. Past the outer wall a neighbour is
    /// out of range or some unrelated place, and the wall between the two is solid either way.
    #[inline]
    pub(crate) fn neighbours(&self, place: Place) -> [Place; 4] {
        self.offsets[(place % STRIP_WIDTH) as usize].map(|offset| place.wrapping_add(offset))
    }
}
