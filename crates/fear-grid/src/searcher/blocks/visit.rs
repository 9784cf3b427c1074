//! A visit to one block.

use fearless_simd::{i32x8, prelude::*, u32x8};
use maze_model::Direction;

use super::{
    BlockSearch,
    kernel::{Settled, UNREACHED, settle},
    lines::{self, each_line, edge_cell, edge_line, load},
    queue::NOT_QUEUED,
};
use crate::{
    searcher::{
        graph::Orientation,
        labels::{Labels, Parent},
        meet::Meeting,
        plan::GiveUp,
        tree::Tree,
    },
    terrain::layout::{BLOCK, SIDE, cells, place_at},
};

impl<const IS_GENERAL: bool> BlockSearch<'_, IS_GENERAL> {
    /// Settles the block at the floor, and offers its edges to its neighbours. Each block whose
    /// labels may have fallen is joined with those from the `other_end`.
    #[inline(always)]
    pub(super) fn visit<S: Simd>(
        &mut self,
        simd: S,
        mut other_end: Option<(&Labels<u32>, &mut Meeting)>,
    ) -> Result<(), GiveUp> {
        let block = self.block;
        let decoder = &mut self.decoder;
        let is_open = decoder.is_open(block);
        if !is_open {
            decoder.read(simd, block)?;
        }
        let (page, costs) = (self.labels.pages.get_mut(block), decoder.costs(is_open));
        let Settled { rows, columns, parents } = if self.graph.orientation == Orientation::Backwards
        {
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
        self.join(simd, block, &mut other_end);

        // A macro, so that each direction is compiled with its own constants.
        macro_rules! cross {
            ($side:expr, $lines:expr) => {
                let levels = $lines[edge_line($side)];
                let offers = self.decoder.costs(is_open).offer::<S, IS_GENERAL>(
                    levels,
                    $side,
                    edge_line($side),
                );
                if let Some(next) = self.cross(simd, block, $side, levels, offers)? {
                    self.join(simd, next, &mut other_end);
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
    fn cross<S: Simd>(
        &mut self,
        simd: S,
        block: usize,
        side: Direction,
        levels: u32x8<S>,
        mut offers: u32x8<S>,
    ) -> Result<Option<usize>, GiveUp> {
        // Past the outer wall lies no block, or an unrelated one to which every step is blocked.
        let (next, back) = (self.graph.terrain.layout.next_block(block, side), side.opposite());
        if next >= self.graph.terrain.blocks.len() {
            return Ok(None);
        }
        let there = &self.labels.pages.get(next).levels;
        let old = u32x8::load_array(simd, each_line!(lane => there[edge_cell(back, lane)]));
        if self.graph.orientation == Orientation::Backwards {
            // These costs are slow to fetch, and no step improves a room that is as low already.
            if old.simd_le(levels + u32::from(!IS_GENERAL)).all_true() {
                return Ok(None);
            }
            offers = levels + self.decoder.edge(simd, next, back)?;
        }
        let new = old.min(offers);
        let is_same = new.simd_eq(old);
        if is_same.all_true() {
            return Ok(None);
        }
        let page = self.labels.pages.get_mut(next);
        each_line!(lane => page.levels[edge_cell(back, lane)] = new[lane]);
        if IS_GENERAL {
            for lane in cells((!is_same).to_bitmask()) {
                let parents = &mut page.parents[edge_cell(back, lane % SIDE)];
                *parents = Parent::at(back).put(*parents, self.pass);
            }
        }
        let keys = is_same.select(u32x8::splat(simd, NOT_QUEUED), self.keys(simd, new, next, back));
        self.queue.push(next, self.labels.pages.number(next), keys.reduce_min());
        Ok(Some(next))
    }

    /// The keys of the rooms on one side of a block.
    #[inline(always)]
    fn keys<S: Simd>(&self, simd: S, levels: u32x8<S>, block: usize, side: Direction) -> u32x8<S> {
        let potential = &self.potential;
        if potential.slope == 0 {
            return levels;
        }
        let corner = self.graph.terrain.layout.corner(block);
        let corner = [corner.row as i32, corner.col as i32];
        let across = usize::from(matches!(side, Direction::East | Direction::West));
        let along = 1 - across;
        let at = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + corner[along];
        let [hull, anchor] = [potential.hull[along], potential.anchor[along]];
        let distance = (at.max(hull[0]).min(hull[1]) - at.max(anchor[0]).min(anchor[1])).abs()
            + potential.distance(across, corner[across] + edge_line(side) as i32);
        levels + potential.offset as u32 + (distance * potential.slope as i32).bitcast::<u32x8<S>>()
    }

    /// Joins each room's level with that from the other end, if there is one.
    #[inline(always)]
    fn join<S: Simd>(
        &self,
        simd: S,
        block: usize,
        other_end: &mut Option<(&Labels<u32>, &mut Meeting)>,
    ) {
        let Some((other, best)) = other_end else { return };
        let Some(theirs) = other.pages.touched(block) else { return };
        let (ours, theirs) = (&self.labels.pages.get(block).levels, &theirs.levels);
        let rows = (load(simd, ours), load(simd, theirs));
        let mut least = u32x8::splat(simd, UNREACHED);
        each_line!(line => least = least.min(rows.0[line] + rows.1[line]));
        let least = least.reduce_min();
        if least < UNREACHED
            && u64::from(least) < best.level
            && let Some(cell) = (0..BLOCK).find(|&cell| ours[cell] + theirs[cell] == least)
        {
            // Without resets, a room has the same node in both trees.
            let node = other.node(place_at(block, cell));
            best.improve(least.into(), node, node);
        }
    }
}
