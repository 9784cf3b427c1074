//! Where each room lies in memory.
//!
//! Rooms are stored in blocks of 64, so that rooms that are near on the map are near in memory.
//! A block is 8 x 8 rooms. Those along the right and the bottom edge are padded.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use maze_model::{Direction, Heading, Room};

/// The rooms in a block.
pub(crate) const BLOCK: usize = 64;
/// The side of a block.
pub(crate) const SIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A room's index: its block times 64, plus its cell in that block. It is below 2^27.
pub(crate) type Place = u32;

#[inline]
pub(crate) fn block_of(place: Place) -> usize {
    place as usize / BLOCK
}

#[inline]
pub(crate) fn cell_of(place: Place) -> usize {
    place as usize % BLOCK
}

#[inline]
pub(crate) fn place_at(block: usize, cell: usize) -> Place {
    (block * BLOCK + cell) as Place
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    /// The blocks in a row of blocks.
    across: u32,
    /// What a step adds to a place, for each cell and heading.
    offsets: [[u32; 8]; BLOCK],
}

impl Layout {
    pub(crate) fn new(rows: u32, cols: u32) -> Self {
        let across = cols.div_ceil(SIDE as u32);
        let mut layout = Self { rows, cols, across, offsets: [[0; 8]; BLOCK] };
        // The steps out of any block will do, but those of the first would leave the numbers.
        let corner = Room::new(SIDE as u32, SIDE as u32);
        layout.offsets = std::array::from_fn(|cell| {
            let room = room_in(corner, cell);
            Heading::ALL.map(|heading| {
                let next = room.towards(heading).unwrap_or(room);
                layout.place(next).wrapping_sub(layout.place(room))
            })
        });
        layout
    }

    pub(crate) fn blocks(&self) -> usize {
        (self.rows as usize).div_ceil(SIDE) * self.across as usize
    }

    #[inline]
    pub(crate) fn contains(&self, room: Room) -> bool {
        room.row < self.rows && room.col < self.cols
    }

    #[inline]
    pub(crate) fn checked_place(&self, room: Room) -> Option<Place> {
        self.contains(room).then(|| self.place(room))
    }

    #[inline]
    pub(crate) fn place(&self, room: Room) -> Place {
        let [row, col] = [room.row as usize, room.col as usize];
        place_at(row / SIDE * self.across as usize + col / SIDE, row % SIDE * SIDE + col % SIDE)
    }

    #[inline]
    pub(crate) fn room(&self, place: Place) -> Room {
        room_in(self.corner(block_of(place)), cell_of(place))
    }

    /// The top left room of a block.
    #[inline]
    pub(crate) fn corner(&self, block: usize) -> Room {
        let block = block as u32;
        Room::new(block / self.across * SIDE as u32, block % self.across * SIDE as u32)
    }

    /// The place one step away. Past the outer wall, it is out of range or some unrelated place.
    #[inline]
    pub(crate) fn next(&self, place: Place, side: impl Into<Heading>) -> Place {
        place.wrapping_add(self.offsets[cell_of(place)][side.into() as usize])
    }

    /// The block one step away, likewise.
    #[inline]
    pub(crate) fn next_block(&self, block: usize, side: impl Into<Heading>) -> usize {
        let (down, right) = side.into().offset();
        block.wrapping_add_signed(down as isize * self.across as isize + right as isize)
    }

    /// For each direction, the cells of a block from which a step stays within the map.
    #[inline]
    pub(crate) fn inner(&self, block: usize) -> [u64; 4] {
        let corner = self.corner(block);
        let lowest = |bits: u32| !u64::MAX.unbounded_shl(bits);
        let first_rows = |count: u32| lowest(count * SIDE as u32);
        let first_cols = |count: u32| FIRST_COLUMN * lowest(count.min(SIDE as u32));
        let rows = self.rows - corner.row;
        let cols = self.cols - corner.col;
        let inside = first_rows(rows) & first_cols(cols);
        [
            inside & !first_rows(u32::from(corner.row == 0)),
            inside & first_rows(rows - 1),
            inside & first_cols(cols - 1),
            inside & !first_cols(u32::from(corner.col == 0)),
        ]
    }
}

/// The room in a cell of the block with this corner. It may be padding, outside the map.
#[inline]
pub(crate) fn room_in(corner: Room, cell: usize) -> Room {
    Room::new(corner.row + (cell / SIDE) as u32, corner.col + (cell % SIDE) as u32)
}

/// Moves a set of a block's cells one step. Gives those that stay in the block, and those that
/// arrive in the next one.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn shift(cells: u64, side: Direction) -> (u64, u64) {
    const LAST_COLUMN: u64 = FIRST_COLUMN << (SIDE - 1);
    match side {
        Direction::North => (cells >> SIDE, cells << (BLOCK - SIDE)),
        Direction::South => (cells << SIDE, cells >> (BLOCK - SIDE)),
        Direction::East => ((cells & !LAST_COLUMN) << 1, (cells & LAST_COLUMN) >> (SIDE - 1)),
        Direction::West => ((cells & !FIRST_COLUMN) >> 1, (cells & FIRST_COLUMN) << (SIDE - 1)),
    }
}

/// The cells whose neighbour on `side` is in a set, given that set's part in their own block and
/// in the `next` one.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn pull(own: u64, next: u64, side: Direction) -> u64 {
    shift(own, side.opposite()).0 | shift(next, side.opposite()).1
}

/// Turns the rows of a set of cells into its columns. It swaps the corners of squares of side 2, then 4, then 8.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn transpose_cells(mut cells: u64) -> u64 {
    for (distance, corners) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let differing = (cells ^ cells >> distance) & corners;
        cells ^= differing | differing << distance;
    }
    cells
}

/// The set of a block's cells for which `is_in` holds.
#[inline]
pub(crate) fn cells_where(is_in: impl Fn(usize) -> bool) -> u64 {
    // Unlike a loop that shifts bits, one that writes bytes becomes vector instructions.
    let bytes: [u8; BLOCK] = std::array::from_fn(|cell| is_in(cell).into());
    dispatch!(Level::baseline(), simd => u8x64::load_array(simd, bytes).simd_gt(0).to_bitmask())
}

/// Whether a set of the cells of its block has `place`.
#[inline]
pub(crate) fn has(cells: u64, place: Place) -> bool {
    cells >> cell_of(place) & 1 == 1
}

/// The cells in a set.
#[inline]
pub(crate) fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

#[cfg(test)]
mod tests {
    use maze_model::{Map, TileMap, Wall};

    use super::*;

    #[test]
    fn places_steps_and_shifts_agree() {
        for (rows, cols) in [(17, 21), (200, 3), (3, 200)] {
            let layout = Layout::new(rows, cols);
            let map = TileMap::new(rows, cols, Wall::Empty).unwrap();
            for (room, side) in map.rooms().flat_map(|room| Direction::ALL.map(|side| (room, side)))
            {
                let place = layout.place(room);
                assert_eq!(layout.room(place), room);
                let is_inner =
                    layout.inner(block_of(place))[side as usize] >> cell_of(place) & 1 == 1;
                assert_eq!(is_inner, map.step(room, side).is_some());
                let Some((next, _)) = map.step(room, side) else { continue };
                let next = layout.place(next);
                assert_eq!(layout.next(place, side), next);
                let block = block_of(place);
                let bit = 1 << cell_of(next);
                let leaves = block_of(next) == layout.next_block(block, side);
                let expected = if leaves { (0, bit) } else { (bit, 0) };
                assert_eq!(shift(1 << cell_of(place), side), expected);
            }
        }
    }

    #[test]
    fn the_places_of_the_largest_maps_fit() {
        for (rows, cols) in [(97, 1_000_000), (105, 952_380), (10_000, 10_000)] {
            assert!(Layout::new(rows, cols).blocks() * BLOCK < 1 << 27);
        }
    }
}
