//! The inner loop: Dijkstra's search, a bucket at a time.
//!
//! Whether a step improves a room is a coin toss to the processor, so nothing here branches on it.
//! Each result is written in any case, and a counter moves on only past those that are to be kept.

use std::hint::{black_box, select_unpredictable};

use maze_model::Direction;

use super::{
    Board, Stop,
    buckets::Entry,
    cell::{Cell, Level, Size, Way},
    walker::Walker,
};
use crate::layout::{Layout, Place, TILE_LEN};

/// With four steps each, this many rooms improve fewer than a `u8` can count.
const BATCH: usize = 63;
/// An improvement carries its direction above the bits of its place.
const PLACE_BITS: u32 = 30;

impl<S: Size> Board<S> {
    /// Lowers a room's level and queues it, if `level` is an improvement.
    pub(super) fn seed(
        &mut self,
        walker: &impl Walker<S>,
        pass: usize,
        place: Place,
        level: Level,
        way: Way,
    ) {
        let cell = &mut self.cells[place as usize];
        if level < cell.level.into() {
            (cell.level, cell.ways[pass]) = (S::pack(level), way);
            self.tiles.mark(place);
            self.buckets
                .push(level + walker.still_to_come(place), Entry { place, level: cell.level });
        }
    }

    /// Spreads from the seeds until every level below `horizon` is final, then empties the queue.
    /// `horizon` is given the board, and how many rooms have come up since it was last asked.
    #[inline(never)]
    pub(super) fn spread(
        &mut self,
        walker: &mut impl Walker<S>,
        pass: usize,
        mut horizon: impl FnMut(&[Cell<S>], usize) -> Level,
    ) -> Result<(), Stop> {
        let Self { layout, cells, tiles, buckets, wave, .. } = self;
        let cells = &mut cells[..];
        let mut improved = [Entry::default(); 256];
        wave.clear();
        while let Some(floor) =
            buckets.take(wave, |e| e.level.into() + walker.still_to_come(e.place))
        {
            let horizon = horizon(cells, wave.len()).min(walker.horizon());
            if floor.min(horizon) >= S::OUTGROWN {
                return Err(Stop::Outgrown);
            } else if floor >= horizon {
                break;
            }
            for batch in wave.chunks(BATCH) {
                for &Entry { place, level } in relax(layout, cells, walker, batch, &mut improved) {
                    let (way, place) =
                        (Way((place >> PLACE_BITS) as u8), place % (1 << PLACE_BITS));
                    cells[place as usize].ways[pass % 2] = way;
                    if tiles.mark(place) {
                        prefetch_around(layout, cells, place);
                    }
                    buckets
                        .push(level.into() + walker.still_to_come(place), Entry { place, level });
                }
            }
            wave.clear();
        }
        buckets.clear();
        Ok(())
    }
}

/// Tries every step out of the batch's rooms, and gives the improvements in the order made.
#[inline(always)]
fn relax<'a, S: Size>(
    layout: &Layout,
    cells: &mut [Cell<S>],
    walker: &mut impl Walker<S>,
    batch: &[Entry<S::Level>],
    improved: &'a mut [Entry<S::Level>; 256],
) -> &'a [Entry<S::Level>] {
    let mut count = 0_u8;
    for &Entry { place, level } in batch {
        let here = cells[place as usize];
        if here.level != level {
            // Improved since it was queued, so a later entry stands for it.
            continue;
        }
        let neighbours = layout.neighbours(place);
        let mut try_step = |direction: Direction| {
            let next = neighbours[direction as usize];
            let Some(there) = cells.get_mut(next as usize) else { return };
            let offer = walker.step(level.into(), here.wall_to(there, direction));
            walker.observe((place, next), level.into(), offer, there.level.into());
            let is_better = offer < there.level.into();
            there.level = select_unpredictable(is_better, S::pack(offer), there.level);
            let place = next | (direction as u32) << PLACE_BITS;
            improved[usize::from(count)] = Entry { place, level: S::pack(offer) };
            count += u8::from(is_better);
        };
        // Written out, because the compiler leaves a loop rolled, which is far slower.
        try_step(Direction::North);
        try_step(Direction::South);
        try_step(Direction::East);
        try_step(Direction::West);
    }
    &improved[..count.into()]
}

/// Reads the tiles that the frontier is about to enter, so that their cache misses overlap.
#[inline(never)]
fn prefetch_around<S: Size>(layout: &Layout, cells: &[Cell<S>], place: Place) {
    const CACHE_LINE: usize = 64;
    let mut unused = 0;
    for first in layout.tiles_around(place) {
        let tile = cells.get(first as usize..).and_then(|rest| rest.first_chunk::<TILE_LEN>());
        for cell in
            tile.map_or(&[][..], |tile| tile).iter().step_by(CACHE_LINE / size_of::<Cell<S>>())
        {
            unused ^= cell.level.into();
        }
    }
    black_box(unused);
}
