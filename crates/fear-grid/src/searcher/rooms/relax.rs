//! The inner loop of the search by rooms.
//!
//! An entry is a room with the steps out of it that are still to be tried, and each turn tries one.
//! So solid walls and the way back cost nothing, which is most of the work in a corridor. Whether a
//! step improves a room is unpredictable, so nothing branches on it: each result is written in any
//! case, and a counter moves past only those that are to be kept.

use std::hint::select_unpredictable;

use maze_model::Direction;

use super::frontier::{BATCH, Frontier};
use crate::{
    searcher::{
        labels::{Labels, Level, Parent, Pass, Stored},
        problem::{Problem, Stop},
        radix_queue::Entry,
    },
    terrain::{
        Terrain,
        code::{Code, OUTER, sides_below},
        layout::{Place, block_of, cell_of},
    },
};

/// An entry's item is its place, above a bit for each direction still to be tried.
const SIDE_BITS: u32 = 4;
const SIDES: u32 = (1 << SIDE_BITS) - 1;

/// A search by rooms in one direction.
pub(super) struct Search<'a, S> {
    terrain: &'a Terrain,
    pub(super) labels: &'a mut Labels<S>,
    frontier: &'a mut Frontier,
    /// Steps with this code or a higher one are not even tried.
    barrier: Code,
    pub(super) pass: Pass,
    /// Scratch space for a batch's entries that lie beyond the range.
    later: [Entry; BATCH + 1],
}

impl<'a, S: Stored> Search<'a, S> {
    pub(super) fn new(
        problem: &Problem<'a>,
        is_reversed: bool,
        labels: &'a mut Labels<S>,
        frontier: &'a mut Frontier,
    ) -> Self {
        labels.reset(problem.terrain.layout.blocks());
        frontier.clear();
        // A room's own codes say nothing about the steps into it.
        let barrier = if is_reversed { OUTER } else { problem.costs.barrier };
        let later = [Entry::default(); _];
        Self { terrain: problem.terrain, labels, frontier, barrier, pass: Pass::First, later }
    }

    pub(super) fn begin_second_pass(&mut self) {
        self.frontier.clear();
        self.pass = Pass::Second;
    }

    /// Lowers a room's label and queues it, if `level` improves on it.
    #[inline]
    pub(super) fn seed(&mut self, place: Place, level: Level, parent: Parent) -> Result<(), Stop> {
        if level >= S::UNREACHED.into() {
            return Err(Stop::Unsuited);
        }
        let (page, cell) = (self.labels.get_mut(block_of(place)), cell_of(place));
        if level < page.levels[cell].into() {
            page.levels[cell] = S::pack(level);
            page.parents[cell] = parent.put(page.parents[cell], self.pass);
            let sides = sides_below(self.terrain.codes(place), self.barrier);
            if sides != 0 {
                self.frontier.later.push(Entry { key: level, item: place << SIDE_BITS | sides });
            }
        }
        Ok(())
    }

    /// Prepares a batch, and gives the level below which all labels are final.
    #[inline]
    pub(super) fn floor(&mut self) -> Level {
        let labels = &*self.labels;
        self.frontier.prepare(|Entry { key, item }| {
            let place = item >> SIDE_BITS;
            labels.get(block_of(place)).levels[cell_of(place)].into() == key
        })
    }

    /// Tries the batch that [`Self::floor`] prepared, and gives the number of steps tried.
    ///
    /// `step` gives the level that a step from a place offers, and `offered` is told of it. The step
    /// straight back is left out unless `tries_back`: under a lawful rule it improves nothing.
    #[inline(never)]
    pub(super) fn relax(
        &mut self,
        tries_back: bool,
        mut step: impl FnMut(Level, Place, Direction) -> Level,
        mut offered: impl FnMut(Place, Level),
    ) -> Result<usize, Stop> {
        let Self { terrain, labels, frontier, barrier, pass, later } = self;
        let (mut head, mut tail, end) = (frontier.head, frontier.tail, frontier.end);
        let (first, mut postponed, mut corrections, mut highest) = (head, 0_u8, 0, 0);
        let ring = &mut frontier.ring[..];
        let wrap = ring.len().checked_sub(1).ok_or(Stop::Unsuited)?;
        while head != tail && head - first < BATCH {
            let Entry { key: level, item } = ring[head & wrap];
            head += 1;
            let rest = item & (item - 1);
            ring[tail & wrap] = Entry { key: level, item: rest };
            tail += usize::from(rest & SIDES != 0);

            let (place, index) = (item >> SIDE_BITS, item.trailing_zeros() as usize % 4);
            let (side, back) = (Direction::ALL[index], Direction::ALL[index ^ 1]);
            let (next, offer) = (terrain.layout.next(place, side), step(level, place, side));
            offered(next, offer);
            highest = offer.wrapping_add(1).max(highest);

            let (page, cell) = (labels.get_mut(block_of(next)), cell_of(next));
            let (old, parents) = (page.levels[cell], page.parents[cell]);
            let is_better = offer < old.into();
            page.levels[cell] = select_unpredictable(is_better, S::pack(offer), old);
            page.parents[cell] =
                select_unpredictable(is_better, Parent::at(back).put(parents, *pass), parents);
            corrections += usize::from(is_better & (old.into() < end));

            let sides = sides_below(terrain.codes(next), *barrier)
                & !(u32::from(!tries_back) << back as u32);
            let entry = Entry { key: offer, item: next << SIDE_BITS | sides };
            let goes_on = is_better & (sides != 0);
            ring[tail & wrap] = entry;
            tail += usize::from(goes_on & (offer < end));
            later[usize::from(postponed)] = entry;
            postponed += u8::from(goes_on & (offer >= end));
        }
        later[..postponed.into()].iter().for_each(|&entry| frontier.later.push(entry));
        (frontier.head, frontier.tail) = (head, tail);
        frontier.steps += head - first;
        frontier.corrections += corrections;
        // A blocked step's offer has wrapped to 0, so this sees only levels that did not fit.
        if highest > S::UNREACHED.into() { Err(Stop::Unsuited) } else { Ok(head - first) }
    }
}
