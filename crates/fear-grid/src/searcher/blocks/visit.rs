//! A search by blocks in one direction, and its visit to one block.

use fearless_simd::{prelude::*, u32x8};
use maze_model::Direction;

use super::{
    decode::Decoder,
    kernel::{LEVEL_LIMIT, Settled, settle},
    lines::{self, each_line, edge_cell, edge_line},
    potential::Potential,
    queue::{BlockQueue, NOT_QUEUED},
};
use crate::{
    searcher::{
        labels::{Labels, Level, Parent, Pass},
        problem::Stop,
    },
    terrain::layout::{BLOCK, Layout, Place, SIDE, block_of, cells},
};

/// A search that needs more visits than this for each block is faster by rooms.
const MAX_VISITS_PER_BLOCK: usize = 24;

pub(super) struct Search<'a> {
    layout: &'a Layout,
    pub(super) labels: &'a mut Labels<u32>,
    pub(super) queue: &'a mut BlockQueue,
    potential: Potential,
    is_reversed: bool,
    pub(super) pass: Pass,
    blocks: usize,
    visits: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        labels: &'a mut Labels<u32>,
        queue: &'a mut BlockQueue,
        potential: Potential,
        is_reversed: bool,
    ) -> Self {
        labels.reset(layout.blocks());
        queue.clear();
        Self {
            layout,
            labels,
            queue,
            potential,
            is_reversed,
            pass: Pass::First,
            blocks: layout.blocks(),
            visits: 0,
        }
    }

    /// Lowers a room's label and queues its block, if `level` improves on it.
    #[inline]
    pub(super) fn seed(&mut self, place: Place, level: Level, parent: Parent) -> Result<(), Stop> {
        let level =
            u32::try_from(level).ok().filter(|&level| level < LEVEL_LIMIT).ok_or(Stop::Unsuited)?;
        let is_better = self.labels.lower(place, level, parent, self.pass);
        let key = self.potential.key(level, || self.layout.room(place));
        let block = block_of(place);
        self.queue.push(
            block,
            self.labels.number(block),
            std::hint::select_unpredictable(is_better, key, NOT_QUEUED),
        );
        Ok(())
    }

    /// Settles a block, and offers its edges to its neighbours. `changed` is told of each block
    /// whose labels may have fallen.
    #[inline(always)]
    pub(super) fn visit<S: Simd, const IS_GENERAL: bool>(
        &mut self,
        simd: S,
        decoder: &mut Decoder<'_, S, IS_GENERAL>,
        block: usize,
        mut changed: impl FnMut(&Labels<u32>, usize),
    ) -> Result<(), Stop> {
        self.visits += 1;
        if self.visits > MAX_VISITS_PER_BLOCK * self.labels.len() {
            return Err(Stop::Unsuited);
        }
        let is_open = decoder.is_open(block);
        if !is_open {
            decoder.read(block)?;
        }
        let (page, costs) = (self.labels.get_mut(block), decoder.costs(is_open));
        let Settled { rows, columns, parents } = if self.is_reversed {
            settle::<S, IS_GENERAL, true>(simd, lines::load(simd, &page.levels), costs, is_open)
        } else {
            settle::<S, IS_GENERAL, false>(simd, lines::load(simd, &page.levels), costs, is_open)
        }?;
        lines::store(&rows, &mut page.levels);
        if IS_GENERAL {
            let mut numbers = [0; BLOCK];
            lines::store(&parents, &mut numbers);
            for (parents, number) in page.parents.iter_mut().zip(numbers) {
                *parents = if number == 0 {
                    *parents
                } else {
                    Parent::at_number(number).put(*parents, self.pass)
                };
            }
        }
        changed(self.labels, block);

        // A macro, so that each direction is compiled with its own constants.
        macro_rules! cross {
            ($side:expr, $lines:expr) => {
                let levels = $lines[edge_line($side)];
                let offers = costs.offer::<IS_GENERAL>(levels, $side, edge_line($side));
                if let Some(next) = self.cross(simd, decoder, block, $side, levels, offers)? {
                    changed(self.labels, next);
                }
            };
        }
        cross!(Direction::North, rows);
        cross!(Direction::South, rows);
        cross!(Direction::East, columns);
        cross!(Direction::West, columns);
        Ok(())
    }

    /// Takes the steps from the `levels` on one side of a block into its neighbour, and gives that
    /// if it improves. The `offers` are those of the steps forwards.
    #[inline(always)]
    fn cross<S: Simd, const IS_GENERAL: bool>(
        &mut self,
        simd: S,
        decoder: &Decoder<'_, S, IS_GENERAL>,
        block: usize,
        side: Direction,
        levels: u32x8<S>,
        mut offers: u32x8<S>,
    ) -> Result<Option<usize>, Stop> {
        // Past the outer wall lies no block, or an unrelated one to which every step is blocked.
        let (next, back) = (self.layout.next_block(block, side), side.opposite());
        if next >= self.blocks {
            return Ok(None);
        }
        let there = &self.labels.get(next).levels;
        let old = u32x8::load_array(simd, each_line!(lane => there[edge_cell(back, lane)]));
        if self.is_reversed {
            // These costs are slow to fetch, and no step improves a room that is as low already.
            if old.simd_le(levels + u32::from(!IS_GENERAL)).all_true() {
                return Ok(None);
            }
            offers = levels + decoder.edge(next, back)?;
        }
        let new = old.min(offers);
        let is_same = new.simd_eq(old);
        if is_same.all_true() {
            return Ok(None);
        }
        let page = self.labels.get_mut(next);
        each_line!(lane => page.levels[edge_cell(back, lane)] = new[lane]);
        if IS_GENERAL {
            for lane in cells((!is_same).to_bitmask()) {
                let parents = &mut page.parents[edge_cell(back, lane % SIDE)];
                *parents = Parent::at(back).put(*parents, self.pass);
            }
        }
        let keys = is_same.select(
            u32x8::splat(simd, NOT_QUEUED),
            self.potential.keys(simd, new, || self.layout.corner(next), back),
        );
        self.queue.push(next, self.labels.number(next), keys.reduce_min());
        Ok(Some(next))
    }
}
