//! A query's avoided rooms, as bit sets for the blocks that have any.

use fear_rules::Query;
use maze_model::{Direction, Heading, Room};

use super::diagonals::Orientation;
use crate::{
    labels::{Blank, Pages},
    terrain::{Layout, Place, block_of, cell_of, pull},
};

/// The sets are kept while queries have the same avoided rooms. Only the exceptions change then.
#[derive(Clone, Default)]
pub(crate) struct AvoidedRooms {
    rooms: Vec<Room>,
    /// The rows and columns of the terrain, which decide its layout.
    size: (u32, u32),
    /// A block has a page if it has an avoided room or a neighbour of one.
    pages: Pages<Closed>,
    /// The avoided rooms in which the latest query's walks may begin or end.
    exceptions: Vec<Place>,
}

/// The cells of a block that no step may leave, and those that none may enter.
#[derive(Clone, Copy)]
struct Closed {
    to_leave: u64,
    to_enter: u64,
}

impl Blank for Closed {
    const BLANK: Self = Self { to_leave: 0, to_enter: 0 };
}

impl AvoidedRooms {
    /// Takes the rooms of `query`. Backwards, its starts are where walks end, and its goals where they begin.
    pub(crate) fn prepare(&mut self, layout: &Layout, query: &Query, orientation: Orientation) {
        let size = (layout.rows, layout.cols);
        if self.size != size || self.rooms != query.avoided() {
            self.size = size;
            query.avoided().clone_into(&mut self.rooms);
            self.pages.reset(layout.blocks());
            self.exceptions.clear();
            self.exceptions.extend(self.rooms.iter().map(|&room| layout.place(room)));
            for &place in &self.exceptions {
                let around = Heading::ALL.map(|side| block_of(layout.next(place, side)));
                for block in around.into_iter().filter(|&block| block < layout.blocks()) {
                    self.pages.number(block);
                }
            }
        }
        for place in self.exceptions.drain(..) {
            let closed = self.pages.get_mut(block_of(place));
            closed.to_leave |= bit(place);
            closed.to_enter |= bit(place);
        }
        let (beginnings, ends) = match orientation {
            Orientation::Forwards => (query.starts(), query.goals()),
            Orientation::Backwards => (query.goals(), query.starts()),
        };
        for &room in beginnings {
            self.open(layout.place(room), |closed| &mut closed.to_leave);
        }
        for &room in ends {
            self.open(layout.place(room), |closed| &mut closed.to_enter);
        }
    }

    /// Whether the step from one place to another is closed. Any number will do as `to`.
    #[inline]
    pub(crate) fn closes(&self, from: Place, to: Place) -> bool {
        self.pages.touched(block_of(from)).is_some_and(|closed| {
            closed.to_leave & bit(from) != 0 || self.block(block_of(to)).to_enter & bit(to) != 0
        })
    }

    /// Whether an edge of this block may be closed. For most blocks none is.
    #[inline]
    pub(crate) fn touch(&self, block: usize) -> bool {
        self.pages.touched(block).is_some()
    }

    /// For the first `N` headings, the cells of a block whose edge is closed.
    #[inline]
    pub(crate) fn closed_edges<const N: usize>(
        &self,
        layout: &Layout,
        block: usize,
        orientation: Orientation,
    ) -> [u64; N] {
        // The cells in which no edge begins, and those in which none ends.
        let ends = |block: usize| match (self.block(block), orientation) {
            (closed, Orientation::Forwards) => (closed.to_leave, closed.to_enter),
            (closed, Orientation::Backwards) => (closed.to_enter, closed.to_leave),
        };
        let beside = |block: usize, side: Direction| {
            pull(ends(block).1, ends(layout.next_block(block, side)).1, side)
        };
        let own = ends(block).0;
        std::array::from_fn(|number| match Heading::ALL[number].directions() {
            (side, None) => own | beside(block, side),
            (vertical, Some(horizontal)) => {
                let next = beside(layout.next_block(block, vertical), horizontal);
                own | pull(beside(block, horizontal), next, vertical)
            }
        })
    }

    /// Takes `place` out of one of its block's sets, until the next query.
    fn open(&mut self, place: Place, set: impl Fn(&mut Closed) -> &mut u64) {
        if *set(&mut self.block(block_of(place))) & bit(place) != 0 {
            *set(self.pages.get_mut(block_of(place))) &= !bit(place);
            self.exceptions.push(place);
        }
    }

    #[inline]
    fn block(&self, block: usize) -> Closed {
        *self.pages.get_or_blank(block)
    }
}

#[inline]
fn bit(place: Place) -> u64 {
    1 << cell_of(place)
}
