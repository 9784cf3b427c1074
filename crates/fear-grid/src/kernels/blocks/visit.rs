//! A visit to one block.

use fearless_simd::prelude::*;
use maze_model::{Direction, Heading};

use super::{
    BlockSearch,
    keys::keys,
    sweeps::{Settled, diagonals, offer, settle, shift_lanes},
};
use crate::{
    kernels::{
        meeting::{Join, Meeting},
        potential::potential_at,
    },
    labels::{Labels, Parent, PathTree},
    lanes::{Lane, Lines, each_line, each_side, edge_cell, edge_line, load, store, vectorized},
    terrain::{BLOCK, SIDE, cells, place_at},
};

/// The labels of the search from the other end, if there is one, and the best walk that joins it.
pub(super) type OtherEnd<'a, L> = Option<(&'a Labels<L>, &'a mut Meeting)>;

impl<L: Lane, const IS_GENERAL: bool> BlockSearch<'_, L, IS_GENERAL> {
    /// Settles a block, and offers its edges to its neighbours.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn visit<S: Simd, const HAS_DIAGONALS: bool>(
        &mut self,
        simd: S,
        block: usize,
        mut other_end: OtherEnd<'_, L>,
    ) {
        self.decoder.read(simd, block);
        let page = self.labels.pages.get_mut(block);
        let Settled { rows, columns, parents } = settle::<L, S, IS_GENERAL, HAS_DIAGONALS>(
            simd,
            load(simd, &page.levels),
            self.decoder.costs(),
        );
        store::<L, S>(&rows, &mut page.levels);
        self.has_inexact_levels |= L::any_inexact(&rows);
        if IS_GENERAL {
            self.note_parents::<S>(block, &parents);
        }
        self.join(simd, block, &mut other_end);

        each_side!(number => {
            let side = Direction::ALL[number];
            let lines = if number < 2 { &rows } else { &columns };
            if let Some(next) = self.cross::<S, HAS_DIAGONALS>(simd, block, side, lines[edge_line(side)]) {
                self.join(simd, next, &mut other_end);
            }
        });
        if HAS_DIAGONALS {
            each_line!(number => if let Some(next) = self.cross_corner(block, Heading::ALL[number]) {
                self.join(simd, next, &mut other_end);
            }; 4 5 6 7);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn note_parents<S: Simd>(&mut self, block: usize, parents: &Lines<L, S>) {
        let mut numbers = [L::pack(0); BLOCK];
        store::<L, S>(parents, &mut numbers);
        for (parent, number) in self.labels.pages.get_mut(block).parents.iter_mut().zip(numbers) {
            let number = number.unpack() as u32;
            *parent = if number == 0 { *parent } else { Parent::at_number(number) };
        }
    }

    /// Takes the steps from the `levels` on one side of a block into its neighbour, and gives that
    /// if it improves.
    #[cfg_attr(optimized, inline(always))]
    fn cross<S: Simd, const HAS_DIAGONALS: bool>(
        &mut self,
        simd: S,
        block: usize,
        side: Direction,
        levels: L::Line<S>,
    ) -> Option<usize> {
        // Past the outer wall lies no block, or an unrelated one to which every step is blocked.
        let terrain = self.graph.terrain;
        let next = terrain.layout.next_block(block, side);
        if next >= terrain.blocks.len() {
            return None;
        }
        let back = side.opposite();
        let there = &self.labels.pages.get(next).levels;
        let old = L::Line::load_array(simd, each_line!(lane => there[edge_cell(back, lane)]));
        let costs = self.decoder.costs();
        let adds = &costs.adds[side as usize][edge_line(side)];
        let floors = &costs.floors[side as usize][edge_line(side)];
        let offers = offer::<L, S, IS_GENERAL>(simd, levels, adds, floors);
        let mut new = old.min(offers);
        let mut parents = [Parent::at(back.into()); SIDE];
        if HAS_DIAGONALS {
            each_line!(index => {
                let heading = diagonals(side)[index];
                let offers = self.diagonal_offers(simd, side, heading, levels);
                if IS_GENERAL {
                    for lane in cells(offers.simd_lt(new).to_bitmask()) {
                        parents[lane % SIDE] = Parent::at(heading.opposite());
                    }
                }
                new = new.min(offers);
            }; 0 1);
        }
        let is_same = new.simd_eq(old);
        if is_same.all_true() {
            return None;
        }
        let page = self.labels.pages.get_mut(next);
        each_line!(lane => page.levels[edge_cell(back, lane)] = new.as_array()[lane]);
        if IS_GENERAL {
            for lane in cells((!is_same).to_bitmask()) {
                page.parents[edge_cell(back, lane % SIDE)] = parents[lane % SIDE];
            }
        }
        let keys = keys::<L, S>(simd, &self.potential, new, &terrain.layout, next, back);
        let keys = is_same.select(L::Line::splat(simd, L::HIGHEST), keys);
        self.queue.push(next, self.labels.pages.number(next), keys.reduce_min().unpack());
        Some(next)
    }

    /// What the steps in a diagonal heading offer to the neighbouring block, from the `levels` on that
    /// side of the block that was read last.
    #[cfg_attr(optimized, inline(always))]
    fn diagonal_offers<S: Simd>(
        &self,
        simd: S,
        side: Direction,
        heading: Heading,
        levels: L::Line<S>,
    ) -> L::Line<S> {
        let costs = self.decoder.costs();
        let adds = costs.adds[heading as usize].as_flattened();
        let floors = costs.floors[heading as usize].as_flattened();
        let adds = each_line!(lane => adds[edge_cell(side, lane)]);
        let floors = each_line!(lane => floors[edge_cell(side, lane)]);
        let (down, right) = heading.offset();
        let along = if matches!(side, Direction::North | Direction::South) { right } else { down };
        shift_lanes::<L, S>(offer::<L, S, IS_GENERAL>(simd, levels, &adds, &floors), along)
    }

    /// Takes the diagonal step out of one corner of a block, and gives the block that it enters if
    /// that improves.
    #[cfg_attr(optimized, inline(always))]
    fn cross_corner(&mut self, block: usize, heading: Heading) -> Option<usize> {
        let (vertical, Some(horizontal)) = heading.directions() else { return None };
        let [row, col] = [edge_line(vertical), edge_line(horizontal)];
        let costs = self.decoder.costs();
        let level = self.labels.pages.get(block).levels[row * SIDE + col];
        let mut offer = level.unpack() + costs.adds[heading as usize][row][col].unpack();
        if IS_GENERAL {
            offer = offer.max(costs.floors[heading as usize][row][col].unpack());
        }
        // A step that would leave the map is blocked.
        if offer >= L::UNREACHED.unpack() {
            return None;
        }
        let layout = &self.graph.terrain.layout;
        let next = layout.next_block(block, heading);
        let cell = BLOCK - 1 - (row * SIDE + col);
        if offer >= self.labels.pages.get(next).levels[cell].unpack() {
            return None;
        }
        let place = place_at(next, cell);
        self.labels.lower(place, L::pack(offer), Parent::at(heading.opposite()));
        let key = offer + potential_at(&self.potential, layout, place);
        self.queue.push(next, self.labels.pages.number(next), key);
        Some(next)
    }

    /// Joins the level of each room of a block with that from the other end.
    #[cfg_attr(optimized, inline(always))]
    fn join<S: Simd>(&self, simd: S, block: usize, other_end: &mut OtherEnd<'_, L>) {
        let Some((other, best)) = other_end else { return };
        if other.pages.touched(block).is_some() {
            join_block(simd, block, self.labels, other, best);
        }
    }
}

#[inline(never)]
fn join_block<L: Lane, S: Simd>(
    simd: S,
    block: usize,
    own: &Labels<L>,
    other: &Labels<L>,
    best: &mut Meeting,
) {
    let ours = &own.pages.get(block).levels;
    let theirs = &other.pages.get(block).levels;
    let least = vectorized!(simd, {
        let mut least = L::Line::<S>::splat(simd, L::UNREACHED);
        for (ours, theirs) in load(simd, ours).into_iter().zip(load(simd, theirs)) {
            least =
                least.min(if best.join == Join::Sum { ours + theirs } else { ours.max(theirs) });
        }
        least.reduce_min()
    });
    let level = |cell: usize| best.join.apply(ours[cell].unpack(), theirs[cell].unpack());
    if let Some(least) = least.reached().filter(|&least| least < best.level)
        && let Some(cell) = (0..BLOCK).find(|&cell| level(cell) == least)
    {
        // Without resets, a room has the same node in both trees.
        let node = other.node(place_at(block, cell));
        best.improve(least, node, node);
    }
}
