//! All that decides a wide walker's steps, found for the whole map at once by sliding windows.

use std::collections::VecDeque;

use super::{Prices, Wide};
use crate::{Direction, Map, Room};

/// A room's flags: a bit for each direction in which it has no passage, and then these. Two rooms are
/// walled off if neither step between them has a passage, and at a ledge if just one has.
const WALLED_EAST: u8 = 1 << 4;
const WALLED_SOUTH: u8 = 1 << 5;
const LEDGE_EAST: u8 = 1 << 6;
const LEDGE_SOUTH: u8 = 1 << 7;

#[derive(Debug)]
pub(super) struct Table {
    cols: usize,
    /// For each corner, the flags of all the rooms that the walker covers, and of the pairs of those.
    flags: Vec<u8>,
    /// For each direction, and each room in which a leading edge begins, how far along that edge the
    /// dearest passage is. An impassable one is the dearest of all.
    dearest: [Vec<u16>; 4],
}

impl Table {
    /// The map must be within the size limits, and the walker within the map. Its size then fits 16 bits.
    pub(super) fn new<M: Map + ?Sized, R: Prices>(wide: &Wide<'_, M, R>) -> Self {
        let cols = wide.cols() as usize;
        let rooms = wide.rows() as usize * cols;
        let mut table =
            Self { cols, flags: vec![0; rooms], dearest: [(); 4].map(|()| vec![0; rooms]) };
        for row in 0..wide.rows() {
            for side in [Direction::North, Direction::South] {
                table.read_line(wide, side, (0..wide.cols()).rev().map(|col| Room::new(row, col)));
            }
        }
        for col in 0..wide.cols() {
            for side in [Direction::East, Direction::West] {
                table.read_line(wide, side, (0..wide.rows()).rev().map(|row| Room::new(row, col)));
            }
        }
        table.flag_pairs(Direction::East, 1, [LEDGE_EAST, WALLED_EAST]);
        table.flag_pairs(Direction::South, cols, [LEDGE_SOUTH, WALLED_SOUTH]);
        table.gather(1, wide.size as usize, LEDGE_EAST | WALLED_EAST);
        table.gather(cols, wide.size as usize, LEDGE_SOUTH | WALLED_SOUTH);
        table
    }

    /// Whether each room that the walker covers has a passage on this side.
    pub(super) fn is_open(&self, corner: Room, side: Direction) -> bool {
        self.flags[self.index(corner)] >> side as u8 & 1 == 0
    }

    /// Whether the walker fits; `None` if it stands across a ledge, which may be a solid tile's.
    pub(super) fn fits(&self, corner: Room) -> Option<bool> {
        let flags = self.flags[self.index(corner)];
        let is_walled = flags & (WALLED_EAST | WALLED_SOUTH) != 0;
        (is_walled || flags & (LEDGE_EAST | LEDGE_SOUTH) == 0).then_some(!is_walled)
    }

    pub(super) fn dearest(&self, first: Room, side: Direction) -> u32 {
        self.dearest[side as usize][self.index(first)].into()
    }

    fn index(&self, room: Room) -> usize {
        room.row as usize * self.cols + room.col as usize
    }

    /// Reads the steps on one side of a row or a column, which must be given from its end.
    fn read_line<M: Map + ?Sized, R: Prices>(
        &mut self,
        wide: &Wide<'_, M, R>,
        side: Direction,
        line: impl Iterator<Item = Room>,
    ) {
        // The steps in the window that are dearer than all later ones, so the first is the dearest.
        let mut window = VecDeque::new();
        for (number, room) in (0..).zip(line) {
            let passage = wide.map.step(room, side).and_then(|(_, wall)| wall.passage());
            let priced =
                passage.map(|passage| wide.rule.price(passage).map(|price| (price, passage)));
            let rank = priced.map(|priced| (priced.is_none(), priced));
            while window.back().is_some_and(|&(_, other)| other <= rank) {
                window.pop_back();
            }
            window.push_back((number, rank));
            if window[0].0 + wide.size <= number {
                window.pop_front();
            }
            let index = self.index(room);
            self.dearest[side as usize][index] = (number - window[0].0) as u16;
            self.flags[index] |= u8::from(priced.flatten().is_none()) << side as u8;
        }
    }

    /// Flags each room by its steps to and from the room that is `stride` further on.
    fn flag_pairs(&mut self, side: Direction, stride: usize, [ledge, walled]: [u8; 2]) {
        for index in stride..self.flags.len() {
            let there = self.flags[index - stride] >> side as u8 & 1;
            let back = self.flags[index] >> side.opposite() as u8 & 1;
            self.flags[index - stride] |= (there ^ back) * ledge + (there & back) * walled;
        }
    }

    /// Gives each room the flags of `size` rooms in a line, by doubling. The last one's `pairs` reach
    /// outside, and are left out.
    fn gather(&mut self, stride: usize, size: usize, pairs: u8) {
        let mut covered = 1;
        while covered < size {
            let is_last = covered == size - 1;
            let (more, wanted) =
                if is_last { (1, !pairs) } else { (covered.min(size - 1 - covered), u8::MAX) };
            for index in more * stride..self.flags.len() {
                self.flags[index - more * stride] |= self.flags[index] & wanted;
            }
            covered += more;
        }
    }
}
