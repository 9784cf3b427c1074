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
        code::{Code, sides_below},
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
    is_reversed: bool,
    pass: Pass,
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
        let (terrain, barrier, later) =
            (problem.terrain, problem.costs.barrier, [Entry::default(); _]);
        labels.reset(terrain.layout.blocks());
        frontier.clear();
        Self { terrain, labels, frontier, barrier, is_reversed, pass: Pass::First, later }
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
        } else if self.labels.lower(place, S::pack(level), parent, self.pass) {
            let codes = if self.is_reversed {
                self.terrain.codes_into(place)
            } else {
                self.terrain.codes(place)
            };
            let sides = sides_below(codes, self.barrier);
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
        // If a room has improved since it was queued, a later entry stands for it.
        self.frontier.prepare(|Entry { key, item }| {
            let place = item >> SIDE_BITS;
            labels.get(block_of(place)).levels[cell_of(place)].into() == key
        })
    }

    /// Tries the batch that [`Self::floor`] prepared, and gives the number of steps tried.
    /// `price` gives the level that a step from a place offers, and `offered` is told of it.
    #[inline]
    pub(super) fn relax(
        &mut self,
        price: &mut impl FnMut(Level, Place, Direction) -> Level,
        offered: impl FnMut(Place, Level),
    ) -> Result<usize, Stop> {
        let Self { terrain, labels, frontier, barrier, pass, later, .. } = self;
        if self.is_reversed {
            let sides = |place: Place| sides_below(terrain.codes_into(place), *barrier);
            relax(terrain, labels, frontier, later, *pass, (price, offered, sides))
        } else {
            let (terrain, barrier) = (*terrain, *barrier);
            let sides = move |place: Place| sides_below(terrain.codes(place), barrier);
            relax(terrain, labels, frontier, later, *pass, (price, offered, sides))
        }
    }
}

/// A function of its own, so that the compiler knows that none of these overlap.
#[inline(never)]
fn relax<S: Stored>(
    terrain: &Terrain,
    labels: &mut Labels<S>,
    frontier: &mut Frontier,
    later: &mut [Entry; BATCH + 1],
    pass: Pass,
    (price, mut offered, open_sides): (
        &mut impl FnMut(Level, Place, Direction) -> Level,
        impl FnMut(Place, Level),
        impl Fn(Place) -> u32,
    ),
) -> Result<usize, Stop> {
    let (mut head, mut tail, end) = (frontier.head, frontier.tail, frontier.end);
    let (last, mut postponed, mut corrections, mut all_bits) = (head + BATCH, 0_u8, 0, 0);
    let ring = &mut frontier.ring[..];
    let wrap = ring.len().checked_sub(1).ok_or(Stop::Unsuited)?;
    while head != tail && head != last {
        let Entry { key: level, item } = ring[head & wrap];
        head += 1;
        let rest = item & (item - 1);
        ring[tail & wrap] = Entry { key: level, item: rest };
        tail += usize::from(rest & SIDES != 0);

        let (place, index) = (item >> SIDE_BITS, item.trailing_zeros());
        let (side, back) = (direction(index), direction(index ^ 1));
        let (next, offer) = (terrain.layout.next(place, side), price(level, place, side));
        offered(next, offer);
        all_bits |= offer.wrapping_add(1);

        let (page, cell) = (
            labels.get_mut_or_first(block_of(next), || terrain.prefetch(block_of(next))),
            cell_of(next),
        );
        let (old, parents) = (page.levels[cell], page.parents[cell]);
        let is_better = offer < old.into();
        page.levels[cell] = select_unpredictable(is_better, S::pack(offer), old);
        page.parents[cell] =
            select_unpredictable(is_better, Parent::at(back).put(parents, pass), parents);
        corrections += usize::from(is_better & (old.into() < end));

        // Under a lawful rule, the step straight back improves nothing.
        let sides = open_sides(next) & !(1 << back as u32);
        let (entry, goes_on) =
            (Entry { key: offer, item: next << SIDE_BITS | sides }, is_better & (sides != 0));
        ring[tail & wrap] = entry;
        tail += usize::from(goes_on & (offer < end));
        later[usize::from(postponed)] = entry;
        postponed += u8::from(goes_on & (offer >= end));
    }
    later[..postponed.into()].iter().for_each(|&entry| frontier.later.push(entry));
    let steps = head - std::mem::replace(&mut frontier.head, head);
    frontier.tail = tail;
    frontier.steps += steps;
    frontier.corrections += corrections;
    // A blocked step's offer has wrapped to 0, so this sees only levels that did not fit.
    if all_bits > S::UNREACHED.into() { Err(Stop::Unsuited) } else { Ok(steps) }
}

/// The direction in the lowest two bits. Flipping the lowest gives its opposite.
#[inline]
fn direction(bits: u32) -> Direction {
    match bits % 4 {
        0 => Direction::North,
        1 => Direction::South,
        2 => Direction::East,
        _ => Direction::West,
    }
}
