//! A flood fill on one bit a room, a block at a time.

use std::{cmp::Reverse, collections::BinaryHeap};

use fear_rules::Corners;
use maze_model::{Direction, Heading, Room};

use crate::{
    edges::Graph,
    labels::{Blank, Pages},
    lanes::each_side,
    terrain::{Layout, block_of, cell_of, has, place_at, shift},
};

#[derive(Clone, Default)]
pub(crate) struct Flood {
    pages: Pages<Flooded>,
    /// Blocks with new rooms, by their distance from `target`, or else in order of arrival.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    target: Option<Room>,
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
    /// Begins in `rooms`, and heads for `others`.
    pub(crate) fn start(&mut self, layout: &Layout, rooms: &[Room], others: &[Room]) {
        self.pages.reset(layout.blocks());
        self.queue.clear();
        self.recent.clear();
        // Heading for one of several rooms could lead far past a nearer one.
        self.target = if let &[room] = others { Some(room) } else { None };
        self.arrivals = 0;
        for place in rooms.iter().map(|&room| layout.place(room)) {
            self.add(layout, block_of(place), 1 << cell_of(place));
        }
    }

    /// Each block that it has touched, with the cells that it has found there.
    pub(crate) fn blocks(&self) -> impl ExactSizeIterator<Item = (usize, u64)> {
        self.pages.iter().map(|(block, page)| (block, page.seen))
    }

    /// Whether it has found any of these cells of a block.
    pub(crate) fn has_any(&self, (block, cells): (usize, u64)) -> bool {
        self.pages.get(block).seen & cells != 0
    }

    /// Floods the next block, and gives it with the new cells; `None` if no block is left.
    pub(crate) fn visit(
        &mut self,
        graph: &Graph<'_>,
        corners: Option<Corners>,
    ) -> Option<(usize, u64)> {
        let layout = &graph.terrain.layout;
        let block = self.queue.pop()?.0.1 as usize;
        let open = graph.open_edges(block, corners).open;
        let diagonals = || {
            let headings = corners.into_iter().flat_map(|_| Heading::ALL);
            headings.filter_map(|side| {
                Some((open[side as usize], side.directions().0, side.directions().1?))
            })
        };
        let page = self.pages.get_mut(block);
        let mut before = 0;
        while before != page.seen {
            before = page.seen;
            each_side!(side => page.seen |= shift(page.seen & open[side], Direction::ALL[side]).0);
            for (open, vertical, horizontal) in diagonals() {
                page.seen |= shift(shift(page.seen & open, vertical).0, horizontal).0;
            }
        }
        let found = page.seen & !std::mem::replace(&mut page.done, page.seen);
        self.recent.push((block, found));
        for side in Direction::ALL {
            self.add(
                layout,
                layout.next_block(block, side),
                shift(found & open[side as usize], side).1,
            );
        }
        for (open, vertical, horizontal) in diagonals() {
            let (staying, arriving) = shift(found & open, vertical);
            self.add_next(layout, block, staying, horizontal);
            self.add_next(layout, layout.next_block(block, vertical), arriving, horizontal);
        }
        if graph.terrain.may_have_links_in(block) {
            for link in graph.links_in(block).filter(|link| has(found, link.from)) {
                self.add(layout, block_of(link.to), 1 << cell_of(link.to));
            }
        }
        Some((block, found))
    }

    /// Spends a power: adds all neighbours of the rooms found since the last one. Tells whether there
    /// were any such rooms.
    pub(crate) fn cross_walls(&mut self, graph: &Graph<'_>) -> bool {
        let recent = std::mem::take(&mut self.recent);
        for &(block, found) in &recent {
            for (side, edges) in Direction::ALL.into_iter().zip(graph.crossable_edges(block)) {
                self.add_next(&graph.terrain.layout, block, found & edges, side);
            }
        }
        !recent.is_empty()
    }

    #[inline]
    fn add(&mut self, layout: &Layout, block: usize, rooms: u64) {
        if rooms == 0 {
            return;
        }
        let page = self.pages.get_mut(block);
        let was_idle = page.seen == page.done;
        page.seen |= rooms;
        if was_idle && page.seen != page.done {
            self.arrivals += 1;
            let room = || layout.room(place_at(block, rooms.trailing_zeros() as usize));
            let key = self.target.map_or(self.arrivals, |target| manhattan(room(), target));
            self.queue.push(Reverse((key, block as u32)));
        }
    }

    /// Adds the neighbours on one side of some rooms of a block.
    fn add_next(&mut self, layout: &Layout, block: usize, rooms: u64, side: Direction) {
        let (staying, arriving) = shift(rooms, side);
        self.add(layout, block, staying);
        self.add(layout, layout.next_block(block, side), arriving);
    }
}

pub(crate) fn manhattan(a: Room, b: Room) -> u32 {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}
