//! The inner loop of the search by rooms.
//!
//! An entry is a room with the steps out of it that are still to be tried, and each turn tries one.
//! So solid walls and the way back cost nothing, which is most of the work in a corridor. Whether a
//! step improves a room is unpredictable, so nothing branches on it: each result is written in any
//! case, and a counter moves past only those that are to be kept.

use std::hint::select_unpredictable;

use maze_model::Heading;

use super::frontier::{BATCH, Frontier, Item};
use crate::{
    edges::heading_numbered,
    kernels::GiveUp,
    labels::{Entry, Labels, Parent},
    lanes::{Level, Stored},
    terrain::{Place, Terrain, block_of, cell_of},
};

const SIDE_BITS: u32 = 8;
const SIDES: Item = (1 << SIDE_BITS) - 1;

/// Tries the batch that the frontier has prepared, and gives the number of steps tried.
///
/// `price` gives the level that a step from a place offers, and `offered` is told of it.
/// `open_sides` gives a bit for each step out of a place that is worth trying.
// Not inlined, so that the compiler knows that none of the arguments overlap.
#[inline(never)]
pub(super) fn relax<S: Stored>(
    terrain: &Terrain,
    labels: &mut Labels<S>,
    frontier: &mut Frontier,
    mut price: impl FnMut(Level, Place, Heading) -> Level,
    mut offered: impl FnMut(Place, Level),
    open_sides: impl Fn(Place) -> u32,
) -> Result<usize, GiveUp> {
    let later = &mut **frontier.postponed.get_or_insert_with(|| Box::new([Entry::default(); _]));
    let mut head = frontier.head;
    let mut tail = frontier.tail;
    let end = frontier.end;
    let last = head + BATCH;
    let mut postponed = 0_u8;
    let mut corrections = 0;
    let mut all_bits = 0;
    let ring = &mut frontier.ring[..];
    let Some(wrap) = ring.len().checked_sub(1) else { return Ok(0) };
    while head != tail && head != last {
        let Entry { key: level, item } = ring[head & wrap];
        head += 1;
        let rest = item & (item - 1);
        ring[tail & wrap] = Entry { key: level, item: rest };
        tail += usize::from(rest & SIDES != 0);

        let place = place_of(item);
        let side = heading_numbered(item.trailing_zeros());
        let back = heading_numbered(item.trailing_zeros() ^ 1);
        let next = terrain.layout.next(place, side);
        let offer = price(level, place, side);
        offered(next, offer);
        all_bits |= offer.wrapping_add(1);

        let page =
            labels.pages.get_mut_or_first(block_of(next), || terrain.prefetch(block_of(next)));
        let cell = cell_of(next);
        let old = page.levels[cell];
        let is_better = offer < old.unpack();
        page.levels[cell] = select_unpredictable(is_better, S::pack(offer), old);
        page.parents[cell] = select_unpredictable(is_better, Parent::at(back), page.parents[cell]);
        corrections += usize::from(is_better & (old.unpack() < end));

        // Under a lawful rule, the step straight back improves nothing.
        let sides = open_sides(next) & !(1 << back as u32);
        let entry = Entry { key: offer, item: item_for(next, sides) };
        let goes_on = is_better & (sides != 0);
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
    if all_bits > S::UNREACHED.unpack() { Err(GiveUp::Overflow) } else { Ok(steps) }
}

#[inline]
pub(super) fn item_for(place: Place, sides: u32) -> Item {
    Item::from(place) << SIDE_BITS | Item::from(sides)
}

#[inline]
pub(super) fn place_of(item: Item) -> Place {
    (item >> SIDE_BITS) as Place
}
