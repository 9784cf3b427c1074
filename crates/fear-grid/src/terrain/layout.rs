//! Where each room lies in memory.
//!
//! Rooms are stored in blocks of 64, so that rooms that are near on the map are near in memory.
//! A block is 8 x 8 rooms. On a map so thin that such blocks would be mostly padding, it is a piece
//! of one row or one column instead.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use maze_model::{Direction, Heading, Room};

/// The rooms in a block.
pub(crate) const BLOCK: usize = 64;
/// The side of a square block.
pub(crate) const SIDE: usize = 8;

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
    /// The binary logarithms of a block's height and width.
    height_bits: u32,
    width_bits: u32,
    /// The blocks in a row of blocks.
    across: u32,
    /// What a step adds to a place, for each cell and heading.
    offsets: [[u32; 8]; BLOCK],
}

/// The shape of a block, as the binary logarithm of its width.
#[derive(Clone, Copy)]
pub(crate) struct Shape(u32);

impl Layout {
    pub(crate) fn new(rows: u32, cols: u32) -> Self {
        let rooms = u64::from(rows) * u64::from(cols);
        let padded = u64::from(rows.next_multiple_of(8)) * u64::from(cols.next_multiple_of(8));
        let width_bits = match (padded <= rooms + rooms / 4 + 256, rows < cols) {
            (true, _) => 3,
            (false, true) => 6,
            (false, false) => 0,
        };
        let width = 1 << width_bits;
        let len = BLOCK as u32;
        let across = cols.div_ceil(width);
        let offsets = std::array::from_fn(|cell| {
            let cell = cell as u32;
            let down = across * len + width - len;
            let right = len + 1 - width;
            let north = if cell < width { down } else { width };
            let south = if cell + width >= len { down } else { width };
            let east = if cell % width == width - 1 { right } else { 1 };
            let west = if cell.is_multiple_of(width) { right } else { 1 };
            let straight = [north.wrapping_neg(), south, east, west.wrapping_neg()];
            Heading::ALL.map(|heading| {
                let (first, second) = heading.directions();
                straight[first as usize]
                    .wrapping_add(second.map_or(0, |side| straight[side as usize]))
            })
        });
        Self { rows, cols, height_bits: 6 - width_bits, width_bits, across, offsets }
    }

    pub(crate) fn blocks(&self) -> usize {
        self.rows.div_ceil(self.block_height()) as usize * self.across as usize
    }

    pub(crate) fn block_height(&self) -> u32 {
        1 << self.height_bits
    }

    #[inline]
    pub(crate) fn block_width(&self) -> u32 {
        1 << self.width_bits
    }

    pub(crate) fn is_square(&self) -> bool {
        self.block_width() as usize == SIDE
    }

    #[inline]
    pub(crate) fn contains(&self, room: Room) -> bool {
        room.row < self.rows && room.col < self.cols
    }

    #[inline]
    pub(crate) fn place(&self, Room { row, col }: Room) -> Place {
        let block = (row >> self.height_bits) * self.across + (col >> self.width_bits);
        let (row, col) = (row % self.block_height(), col % self.block_width());
        place_at(block as usize, (row << self.width_bits | col) as usize)
    }

    #[inline]
    pub(crate) fn room(&self, place: Place) -> Room {
        self.room_in(self.corner(block_of(place)), cell_of(place))
    }

    /// The top left room of a block.
    #[inline]
    pub(crate) fn corner(&self, block: usize) -> Room {
        let (row, col) = (block as u32 / self.across, block as u32 % self.across);
        Room::new(row << self.height_bits, col << self.width_bits)
    }

    /// The room in a cell of the block with this corner. It may be padding, outside the map.
    #[inline]
    pub(crate) fn room_in(&self, corner: Room, cell: usize) -> Room {
        let (row, col) = (cell as u32 >> self.width_bits, cell as u32 % self.block_width());
        Room::new(corner.row + row, corner.col + col)
    }

    /// The place one step away. Past the outer wall, it is out of range or some unrelated place.
    #[inline]
    pub(crate) fn next(&self, place: Place, side: impl Into<Heading>) -> Place {
        place.wrapping_add(self.offsets[cell_of(place)][side.into() as usize])
    }

    /// The block one step away, likewise.
    #[inline]
    pub(crate) fn next_block(&self, block: usize, side: Direction) -> usize {
        match side {
            Direction::North => block.wrapping_sub(self.across as usize),
            Direction::South => block.wrapping_add(self.across as usize),
            Direction::East => block.wrapping_add(1),
            Direction::West => block.wrapping_sub(1),
        }
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        Shape(self.width_bits)
    }

    /// For each direction, the cells of a block from which a step stays within the map.
    #[inline]
    pub(crate) fn inner(&self, block: usize) -> [u64; 4] {
        let corner = self.corner(block);
        let shape = self.shape();
        let lowest = |bits: u32| !u64::MAX.unbounded_shl(bits);
        let first_rows = |count: u32| lowest(count << self.width_bits);
        let first_cols = |count: u32| shape.first_column() * lowest(count.min(self.block_width()));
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

impl Shape {
    pub(crate) const SQUARE: Self = Self(SIDE.ilog2());

    /// Moves a set of a block's cells one step. Gives those that stay in the block, and those that
    /// arrive in the next one.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn shift(self, cells: u64, side: Direction) -> (u64, u64) {
        let width = 1 << self.0;
        let first = self.first_column();
        let last = first << (width - 1);
        match side {
            Direction::North => (cells.unbounded_shr(width), cells << (64 - width)),
            Direction::South => (cells.unbounded_shl(width), cells >> (64 - width)),
            Direction::East => ((cells & !last) << 1, (cells & last) >> (width - 1)),
            Direction::West => ((cells & !first) >> 1, (cells & first) << (width - 1)),
        }
    }

    /// The cells whose neighbour on `side` is in a set, given that set's part in their own block and
    /// in the `next` one.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn pull(self, own: u64, next: u64, side: Direction) -> u64 {
        self.shift(own, side.opposite()).0 | self.shift(next, side.opposite()).1
    }

    #[cfg_attr(optimized, inline(always))]
    fn first_column(self) -> u64 {
        [u64::MAX, 0x0101_0101_0101_0101, 1][self.0 as usize / 3]
    }
}

/// The set of a block's cells for which `is_in` holds.
#[inline]
pub(crate) fn cells_where(is_in: impl Fn(usize) -> bool) -> u64 {
    // Unlike a loop that shifts bits, one that writes bytes becomes vector instructions.
    let bytes: [u8; BLOCK] = std::array::from_fn(|cell| is_in(cell).into());
    dispatch!(Level::baseline(), simd => u8x64::load_array(simd, bytes).simd_gt(0).to_bitmask())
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
    fn places_steps_and_shifts_agree_in_every_shape_of_block() {
        for (rows, cols, width) in [(17, 21, 8), (200, 3, 1), (3, 200, 64)] {
            let layout = Layout::new(rows, cols);
            let map = TileMap::new(rows, cols, Wall::Empty);
            let map = map.unwrap();
            assert_eq!(layout.block_width(), width);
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
                assert_eq!(layout.shape().shift(1 << cell_of(place), side), expected);
            }
        }
    }

    #[test]
    fn padding_is_at_most_a_quarter_and_places_fit() {
        for (rows, cols) in [(1_000_000, 1), (1, 1_000_000), (9, 999_999), (97, 1_000_000)] {
            let places = Layout::new(rows, cols).blocks() * BLOCK;
            assert!(places <= (rows * cols) as usize * 5 / 4 && places < 1 << 27);
        }
    }
}
