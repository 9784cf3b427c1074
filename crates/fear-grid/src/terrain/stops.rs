//! Where a straight run must stop, as bits that lie in the order in which it meets the rooms.
//!
//! A run stops at a wall, and where a best walk may have to turn: after a step from P to X, if the
//! step from X to Y is open but the other way round from P to Y is not.
//!
//! ```text
//! # Y
//! P X ->
//! ```

use fear_rules::engine::Leg;
use maze_model::{Direction, Heading, Room};

use super::{
    Terrain,
    layout::{BLOCK, Layout, SIDE, room_in, transpose_cells},
};

/// The rooms that one read of a word is sure to cover, wherever in a byte it begins.
const ROOMS_PER_READ: usize = 56;

/// The stops for one direction. Each room has a bit in each set, and a step that way leads to the next bit.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Stops {
    /// The bit of the top left room, and what a row and a column add to that.
    origin: usize,
    strides: [isize; 2],
    /// The rooms whose step is solid.
    walls: Vec<u8>,
    /// The rooms whose step ends in a turn.
    turns: Vec<u8>,
}

/// A room in the [`Stops`] for one direction.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    walls: &'a [u8],
    turns: &'a [u8],
    bit: usize,
    stride: isize,
}

/// How far a run gets.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) steps: u32,
    /// If not, it ends before a wall.
    pub(crate) ends_in_a_turn: bool,
}

impl Stops {
    /// Blank sets, which a survey of each block fills.
    pub(super) fn new(layout: &Layout, side: Direction) -> Self {
        let [rows, cols] = [layout.rows, layout.cols]
            .map(|count| (count as usize).next_multiple_of(SIDE) as isize);
        let rooms = (rows * cols) as usize;
        let (origin, strides) = match side {
            Direction::North => (rooms - 1, [-1, -rows]),
            Direction::South => (0, [1, rows]),
            Direction::East => (0, [cols, 1]),
            Direction::West => (rooms - 1, [-cols, -1]),
        };
        let blank = || vec![0; rooms / 8 + size_of::<u64>()];
        Self { origin, strides, walls: blank(), turns: blank() }
    }

    /// A cursor in `room`, which moves on in `heading`.
    #[inline]
    pub(crate) fn cursor(&self, room: Room, heading: Heading) -> Cursor<'_> {
        let (down, right) = heading.offset();
        Cursor {
            walls: &self.walls,
            turns: &self.turns[..self.walls.len()],
            bit: self.bit(room),
            stride: down as isize * self.strides[0] + right as isize * self.strides[1],
        }
    }

    #[inline]
    fn bit(&self, room: Room) -> usize {
        let [down, right] = self.strides;
        self.origin.wrapping_add_signed(room.row as isize * down + room.col as isize * right)
    }

    /// Flips these cells of the block with this corner, in the walls and in the turns.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn flip(&mut self, corner: Room, side: Direction, [walls, turns]: [u64; 2]) {
        let first = self.bit(corner).min(self.bit(room_in(corner, BLOCK - 1))) / 8;
        let line = self.strides[0].abs().max(self.strides[1].abs()) as usize / 8;
        for (set, cells) in [(&mut self.walls, walls), (&mut self.turns, turns)] {
            if cells == 0 {
                continue;
            }
            let in_order = match side {
                Direction::North => transpose_cells(cells).reverse_bits(),
                Direction::South => transpose_cells(cells),
                Direction::East => cells,
                Direction::West => cells.reverse_bits(),
            };
            for (number, byte) in in_order.to_le_bytes().into_iter().enumerate() {
                set[first + number * line] ^= byte;
            }
        }
    }
}

impl Cursor<'_> {
    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        self.bit = self.bit.wrapping_add_signed(self.stride);
    }

    /// Whether the step out of the room is open.
    #[inline(always)]
    pub(crate) fn can_leave(self) -> bool {
        read(self.walls, self.bit) & 1 == 0
    }

    /// Whether the step into the room is open. That step must begin in the map.
    #[inline(always)]
    pub(crate) fn can_enter(self) -> bool {
        read(self.walls, self.bit.wrapping_sub(1)) & 1 == 0
    }

    /// The steps that lead on from the room before a wall, up to `most`.
    #[inline(always)]
    pub(crate) fn steps_to_a_wall(self, most: u32) -> u32 {
        let mut steps = 0;
        loop {
            let walls = read(self.walls, self.bit + steps as usize);
            if walls != 0 || steps >= most {
                return most.min(steps + walls.trailing_zeros());
            }
            steps += ROOMS_PER_READ as u32;
        }
    }

    /// The run from the room. The outer wall ends it at the latest.
    #[inline(always)]
    pub(crate) fn run(self) -> Run {
        let mut bit = self.bit;
        loop {
            let turns = read(self.turns, bit);
            let stops = turns | read(self.walls, bit);
            if stops != 0 {
                let ends_in_a_turn = turns & (stops ^ (stops - 1)) != 0;
                let steps =
                    (bit - self.bit) as u32 + stops.trailing_zeros() + u32::from(ends_in_a_turn);
                return Run { steps, ends_in_a_turn };
            }
            bit += ROOMS_PER_READ;
        }
    }
}

/// A set's bits from this one on. Past its end, all are set.
#[inline(always)]
fn read(set: &[u8], bit: usize) -> u64 {
    let bytes =
        set.get(bit / 8..bit / 8 + size_of::<u64>()).and_then(|bytes| bytes.try_into().ok());
    bytes.map_or(u64::MAX, u64::from_le_bytes) >> (bit % 8)
}

impl Terrain {
    /// How many steps of a leg are open, up to the first that is not. A diagonal one needs both ways round.
    #[inline]
    pub(crate) fn open_steps(&self, from: Room, (heading, most): Leg) -> u32 {
        let cursor = |side: Direction| self.stops[side as usize].cursor(from, heading);
        let (mut first, mut second) = match heading.directions() {
            (side, None) => return cursor(side).steps_to_a_wall(most),
            (first, Some(second)) => (cursor(first), cursor(second)),
        };
        let mut steps = 0;
        while steps < most && first.can_leave() & second.can_leave() {
            first.advance();
            second.advance();
            if !(first.can_enter() & second.can_enter()) {
                break;
            }
            steps += 1;
        }
        steps
    }
}
