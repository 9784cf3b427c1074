//! The queue of blocks, and a visit to one of them.

use fearless_simd::{prelude::*, u32x8};
use maze_model::{Direction, Room};

use super::{
    kernel::{self, Decoder, UNREACHED, edge_cell, edge_line},
    potential::Potential,
};
use crate::{
    searcher::{
        labels::{Labels, Level, NEVER},
        problem::Stop,
        radix_queue::{Entry, RadixQueue},
    },
    terrain::layout::{Layout, Place, SIDE, block_of, cell_of, place_at},
};

/// A search that needs more visits than this for each block is faster by rooms.
const MAX_VISITS_PER_BLOCK: usize = 6;
const NOT_QUEUED: u32 = u32::MAX;

/// Blocks by the least key among their rooms that have improved since their last visit.
#[derive(Clone, Default)]
pub(crate) struct BlockQueue {
    entries: RadixQueue,
    /// For each page of labels, the key with which its block is queued.
    keys: Vec<u32>,
}

/// The best walk that a bidirectional search has seen so far.
pub(super) struct Meeting {
    pub(super) level: Level,
    pub(super) place: Option<Place>,
}

/// A search by blocks in one direction.
pub(super) struct Search<'a> {
    layout: &'a Layout,
    pub(super) labels: &'a mut Labels<u32>,
    queue: &'a mut BlockQueue,
    potential: Potential,
    is_reversed: bool,
    pub(super) visits: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        (labels, queue): (&'a mut Labels<u32>, &'a mut BlockQueue),
        potential: Potential,
        is_reversed: bool,
        sources: &[(Place, Level)],
    ) -> Result<Self, Stop> {
        labels.reset(layout.blocks());
        queue.entries.clear();
        queue.keys.clear();
        let mut search = Self { layout, labels, queue, potential, is_reversed, visits: 0 };
        for &(place, level) in sources {
            let level = u32::try_from(level).ok().filter(|&level| level < UNREACHED / 4);
            let level = level.ok_or(Stop::Unsuited)?;
            let label = &mut search.labels.get_mut(block_of(place)).levels[cell_of(place)];
            *label = level.min(*label);
            search.enqueue(block_of(place), potential.key(level, layout.room(place)));
        }
        Ok(search)
    }

    /// Takes the next block from the queue, with its key. All lower keys are final. If the queue is
    /// empty, the key is [`NEVER`].
    #[inline(always)]
    pub(super) fn pop(&mut self) -> (Level, usize) {
        while let Some(Entry { key, item }) = self.queue.entries.pop() {
            let queued = &mut self.queue.keys[self.labels.number(item as usize)];
            if Level::from(*queued) == key {
                *queued = NOT_QUEUED;
                return (key, item as usize);
            }
        }
        (NEVER, 0)
    }

    /// Settles a block, and offers its edges to its neighbours. With the labels of an opposite
    /// search, it also looks for walks that join the two.
    #[inline(always)]
    pub(super) fn visit<S: Simd>(
        &mut self,
        simd: S,
        decoder: &Decoder<'_>,
        block: usize,
        mut opposite: Option<(&Labels<u32>, &mut Meeting)>,
    ) -> Result<(), Stop> {
        self.visits += 1;
        if self.visits > MAX_VISITS_PER_BLOCK * self.labels.len() {
            return Err(Stop::Unsuited);
        }
        let mut costs = decoder.block(simd, block)?;
        if self.is_reversed {
            costs = kernel::reverse(simd, &costs);
        }
        let levels = &mut self.labels.get_mut(block).levels;
        let [rows, columns] = kernel::settle(kernel::load(simd, levels), &costs)?;
        kernel::store(&rows, levels);
        self.meet(simd, block, &mut opposite);

        let corner = self.layout.corner(block);
        // A macro, so that each direction is compiled with its own constants.
        macro_rules! cross {
            ($side:expr, $lines:expr) => {
                let (levels, costs) =
                    ($lines[edge_line($side)], costs[$side as usize][edge_line($side)]);
                if let Some(next) =
                    self.cross(simd, decoder, (block, corner), $side, levels, costs)?
                {
                    self.meet(simd, next, &mut opposite);
                }
            };
        }
        cross!(Direction::North, rows);
        cross!(Direction::South, rows);
        cross!(Direction::East, columns);
        cross!(Direction::West, columns);
        Ok(())
    }

    /// Offers the `levels` on one side of a block to its neighbour, and gives that if it improves.
    #[inline(always)]
    fn cross<S: Simd>(
        &mut self,
        simd: S,
        decoder: &Decoder<'_>,
        (block, corner): (usize, Room),
        side: Direction,
        levels: u32x8<S>,
        mut costs: u32x8<S>,
    ) -> Result<Option<usize>, Stop> {
        let (next, back, step) =
            (self.layout.next_block(block, side), side.opposite(), SIDE as u32);
        let corner = match side {
            Direction::North => Room::new(corner.row.wrapping_sub(step), corner.col),
            Direction::South => Room::new(corner.row + step, corner.col),
            Direction::East => Room::new(corner.row, corner.col + step),
            Direction::West => Room::new(corner.row, corner.col.wrapping_sub(step)),
        };
        if !self.layout.contains(corner) {
            return Ok(None);
        }
        let there = &self.labels.get(next).levels;
        let old = u32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| there[edge_cell(back, lane)],
        );
        if self.is_reversed {
            // These costs are slow to fetch, and no step improves a room that is as low already.
            if old.simd_le(levels + 1).all_true() {
                return Ok(None);
            }
            costs = decoder.edge(simd, next, back)?;
        }
        let new = old.min(levels + costs);
        let is_same = new.simd_eq(old);
        if is_same.all_true() {
            return Ok(None);
        }
        let there = &mut self.labels.get_mut(next).levels;
        for (lane, level) in new.to_array().into_iter().enumerate() {
            there[edge_cell(back, lane)] = level;
        }
        let keys = self.potential.keys(simd, new, corner, back);
        self.enqueue(next, is_same.select(u32x8::splat(simd, NOT_QUEUED), keys).reduce_min());
        Ok(Some(next))
    }

    #[inline(always)]
    fn enqueue(&mut self, block: usize, key: u32) {
        let page = self.labels.number(block);
        if page >= self.queue.keys.len() {
            self.queue.keys.resize(page + page / 2 + 64, NOT_QUEUED);
        }
        if key < self.queue.keys[page] {
            self.queue.keys[page] = key;
            self.queue.entries.push(Entry { key: key.into(), item: block as u32 });
        }
    }

    /// Looks for a better walk through a block whose labels have changed.
    #[inline(always)]
    fn meet<S: Simd>(
        &self,
        simd: S,
        block: usize,
        opposite: &mut Option<(&Labels<u32>, &mut Meeting)>,
    ) {
        let Some((labels, best)) = opposite else { return };
        let Some(theirs) = labels.touched(block) else { return };
        let (ours, theirs) = (&self.labels.get(block).levels, &theirs.levels);
        let mut least = u32x8::splat(simd, UNREACHED);
        for (ours, theirs) in kernel::load(simd, ours).into_iter().zip(kernel::load(simd, theirs)) {
            least = least.min(ours + theirs);
        }
        let least = least.reduce_min();
        if least < UNREACHED && Level::from(least) < best.level {
            let cell = ours.iter().zip(theirs).position(|(ours, theirs)| ours + theirs == least);
            **best = Meeting { level: least.into(), place: cell.map(|cell| place_at(block, cell)) };
        }
    }
}
