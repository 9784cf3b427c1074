//! Whether any walk leads from a start to a goal, whatever its fear.
//!
//! A flood fill runs from each end by turns, on one bit a room and a block at a time. It ends when
//! the two touch or one is shut in, so it costs what the smaller side costs. Each heads for the
//! other end first, which on open ground takes time linear in the distance.

use std::{cmp::Reverse, collections::BinaryHeap};

use fear_rules::Query;
use maze_model::{Direction, Room};

use super::{
    beeline::manhattan,
    pages::{Blank, Pages},
};
use crate::terrain::{
    Terrain,
    code::OUTER,
    layout::{block_of, cell_of, cells, place_at},
};

/// How many closed sets are remembered, and the fewest blocks that make one worth it.
const MAX_REMEMBERED: usize = 8;
const MIN_BLOCKS_REMEMBERED: usize = 16;

/// All that decides whether there is a walk. A search's goals need not be those of its query.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    starts: &'a [Room],
    goals: &'a [Room],
    powers: u64,
}

impl<'a> Trip<'a> {
    /// From the query's starts, with its powers, to `goals`.
    pub(super) fn new(query: &'a Query, goals: &'a [Room]) -> Self {
        Self { starts: query.starts(), goals, powers: query.powers() }
    }
}

#[derive(Clone, Default)]
pub(super) struct Reach {
    /// From the starts, and backwards from the goals.
    floods: [Flood; 2],
    /// Floods that were shut in, on the terrain with this topology.
    closed: Vec<ClosedSet>,
    topology: u64,
}

impl Reach {
    /// Whether an earlier flood shows that no walk reaches a goal.
    pub(super) fn is_known_cut_off(&self, terrain: &Terrain, trip: Trip<'_>) -> bool {
        self.topology == terrain.topology
            && trip.powers == 0
            && self.closed.iter().any(|set| set.separates(terrain, trip))
    }

    /// Whether a walk reaches a goal; `None` if that is still unknown after `budget` visits to blocks.
    pub(super) fn check(
        &mut self,
        terrain: &Terrain,
        trip: Trip<'_>,
        budget: usize,
    ) -> Option<bool> {
        let ends = [trip.starts, trip.goals];
        let ([start, ..], [goal, ..]) = (ends[0], ends[1]) else { return Some(false) };
        if u64::from(manhattan(*start, *goal)) <= trip.powers {
            return Some(true);
        } else if self.is_known_cut_off(terrain, trip) {
            return Some(false);
        }
        for (side, flood) in self.floods.iter_mut().enumerate() {
            flood.start(terrain, side == 1, ends[side], ends[1 - side]);
        }
        let mut powers = trip.powers;
        for side in (0..budget).map(|turn| turn % 2) {
            let [forward, backward] = &mut self.floods;
            let (this, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
            match this.visit(terrain, other) {
                Some(true) => return Some(true),
                Some(false) => {}
                // This side has all that its powers so far can reach. Any walk needs one more here.
                None if powers > 0 => {
                    powers -= 1;
                    this.cross_walls(terrain);
                }
                // Rooms that the other side has gained by a power may not have had their visit yet.
                None if this
                    .pages
                    .iter()
                    .any(|(block, page)| page.seen & other.pages.get(block).seen != 0) =>
                {
                    return Some(true);
                }
                None => {
                    self.remember(terrain, trip, side);
                    return Some(false);
                }
            }
        }
        None
    }

    #[cfg(test)]
    pub(super) fn pages(&self) -> usize {
        self.floods.iter().map(|flood| flood.pages.len()).sum()
    }

    fn remember(&mut self, terrain: &Terrain, trip: Trip<'_>, side: usize) {
        let pages = &self.floods[side].pages;
        if trip.powers > 0 || pages.len() < MIN_BLOCKS_REMEMBERED {
            return;
        } else if self.topology != terrain.topology {
            (self.topology, self.closed) = (terrain.topology, Vec::new());
        }
        let mut blocks: Vec<(usize, u64)> =
            pages.iter().map(|(block, page)| (block, page.seen)).collect();
        blocks.sort_unstable();
        self.closed.truncate(MAX_REMEMBERED - 1);
        self.closed.insert(0, ClosedSet { blocks, is_backward: side == 1 });
    }
}

#[derive(Clone, Default)]
struct Flood {
    pages: Pages<Flooded>,
    /// Blocks with new rooms, by their distance from `target`, or else in order of arrival.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    target: Option<Room>,
    is_backward: bool,
    /// The visits since walls were last crossed, each with its block and the rooms that it found.
    recent: Vec<(usize, u64)>,
    arrivals: u32,
}

/// Sets of a block's cells.
#[derive(Clone)]
struct Flooded {
    seen: u64,
    /// The rooms whose steps have been followed. The block is queued just if this is not `seen`.
    done: u64,
}

impl Blank for Flooded {
    const BLANK: Self = Self { seen: 0, done: 0 };
}

impl Flood {
    fn start(&mut self, terrain: &Terrain, is_backward: bool, rooms: &[Room], others: &[Room]) {
        self.pages.reset(terrain.layout.blocks());
        self.queue.clear();
        self.recent.clear();
        // Heading for one of several rooms could lead far past a nearer one.
        self.target = if let &[room] = others { Some(room) } else { None };
        (self.is_backward, self.arrivals) = (is_backward, 0);
        for place in rooms.iter().map(|&room| terrain.layout.place(room)) {
            self.add(terrain, block_of(place), 1 << cell_of(place));
        }
    }

    #[inline]
    fn add(&mut self, terrain: &Terrain, block: usize, rooms: u64) {
        if rooms == 0 {
            return;
        }
        let page = self.pages.get_mut(block);
        let was_idle = page.seen == page.done;
        page.seen |= rooms;
        if was_idle && page.seen != page.done {
            self.arrivals += 1;
            let room = || terrain.layout.room(place_at(block, rooms.trailing_zeros() as usize));
            let key = self.target.map_or(self.arrivals, |target| manhattan(room(), target));
            self.queue.push(Reverse((key, block as u32)));
        }
    }

    /// Floods the next block, and tells whether it touches `other`; `None` if no block is left.
    fn visit(&mut self, terrain: &Terrain, other: &Self) -> Option<bool> {
        let (layout, block) = (&terrain.layout, self.queue.pop()?.0.1 as usize);
        let exits = |block: usize, side: Direction| {
            terrain.exits.get(block).map_or(0, |exits| exits[side as usize])
        };
        // The cells from which the flood may go each way. Backwards, the step belongs to the far room.
        let open = Direction::ALL.map(|side| match side.opposite() {
            back if self.is_backward => {
                layout.shift(exits(block, back), back).0
                    | layout.shift(exits(layout.next_block(block, side), back), back).1
            }
            _ => exits(block, side),
        });
        let page = self.pages.get_mut(block);
        let mut before = 0;
        while before != page.seen {
            before = page.seen;
            page.seen |= layout.shift(page.seen & open[0], Direction::North).0;
            page.seen |= layout.shift(page.seen & open[1], Direction::South).0;
            page.seen |= layout.shift(page.seen & open[2], Direction::East).0;
            page.seen |= layout.shift(page.seen & open[3], Direction::West).0;
        }
        let found = page.seen & !std::mem::replace(&mut page.done, page.seen);
        self.recent.push((block, found));
        for side in Direction::ALL {
            let arriving = layout.shift(found & open[side as usize], side).1;
            self.add(terrain, layout.next_block(block, side), arriving);
        }
        Some(found & other.pages.get(block).seen != 0)
    }

    /// Spends a power: adds all neighbours of the rooms found since the last one.
    fn cross_walls(&mut self, terrain: &Terrain) {
        for (block, found) in std::mem::take(&mut self.recent) {
            for side in Direction::ALL {
                let is_inner = |&cell: &usize| terrain.code(place_at(block, cell), side) != OUTER;
                let walled = found & !terrain.exits[block][side as usize];
                let outer = cells(walled)
                    .filter(|cell| !is_inner(cell))
                    .fold(0, |set, cell| set | 1 << cell);
                let (staying, arriving) = terrain.layout.shift(found & !outer, side);
                self.add(terrain, block, staying);
                self.add(terrain, terrain.layout.next_block(block, side), arriving);
            }
        }
    }
}

/// Rooms that no step leaves or, if the flood ran backwards, that no step enters.
#[derive(Clone)]
struct ClosedSet {
    /// In order of block.
    blocks: Vec<(usize, u64)>,
    is_backward: bool,
}

impl ClosedSet {
    fn separates(&self, terrain: &Terrain, trip: Trip<'_>) -> bool {
        let contains = |&room: &Room| {
            let place = terrain.layout.place(room);
            let index = self.blocks.binary_search_by_key(&block_of(place), |&(block, _)| block);
            index.is_ok_and(|index| self.blocks[index].1 >> cell_of(place) & 1 == 1)
        };
        let shuts_in = |these: &[Room], those: &[Room]| {
            these.iter().all(contains) && !those.iter().any(contains)
        };
        let either_way = terrain.is_symmetric;
        (either_way || !self.is_backward) && shuts_in(trip.starts, trip.goals)
            || (either_way || self.is_backward) && shuts_in(trip.goals, trip.starts)
    }
}
