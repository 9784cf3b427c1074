//! A visit to one block.

use fearless_simd::{i32x8, prelude::*};
use maze_model::Direction;

use super::{
    BlockSearch,
    kernel::{Settled, offer, settle},
    lanes::Lane,
    lines::{Lines, each_line, each_side, edge_cell, edge_line, load, store},
};
use crate::{
    searcher::{
        graph::Orientation,
        labels::{Labels, Parent},
        meet::{Join, Meeting},
        potential::Potential,
        tree::Tree,
    },
    terrain::layout::{BLOCK, SIDE, cells, place_at},
};

/// The labels of the search from the other end, if there is one, and the best walk that joins it.
pub(super) type OtherEnd<'a, L> = Option<(&'a Labels<L>, &'a mut Meeting)>;

impl<L: Lane, const IS_GENERAL: bool> BlockSearch<'_, L, IS_GENERAL> {
    /// Settles a block, and offers its edges to its neighbours.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn visit<S: Simd>(&mut self, simd: S, block: usize, mut other_end: OtherEnd<'_, L>) {
        self.decoder.read(simd, block);
        let page = self.labels.pages.get_mut(block);
        let Settled { rows, columns, parents } = settle::<L, S, IS_GENERAL>(
            simd,
            load(simd, &page.levels),
            self.decoder.costs(),
            self.graph.orientation,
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
            if let Some(next) = self.cross(simd, block, side, lines[edge_line(side)]) {
                self.join(simd, next, &mut other_end);
            }
        });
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
    fn cross<S: Simd>(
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
        let offers = if self.graph.orientation == Orientation::Forwards {
            let costs = self.decoder.costs();
            let adds = &costs.adds[side as usize][edge_line(side)];
            let floors = &costs.floors[side as usize][edge_line(side)];
            offer::<L, S, IS_GENERAL>(simd, levels, adds, floors)
        } else {
            // These costs are slow to fetch, and often not even the cheapest step would improve a room.
            let least = L::Line::splat(simd, L::saturating(self.graph.costs.least_add.into()));
            if old.simd_le(levels + least).all_true() {
                return None;
            }
            let [adds, floors] = self.decoder.edge(simd, next, back);
            offer::<L, S, IS_GENERAL>(simd, levels, &adds, &floors)
        };
        let new = old.min(offers);
        let is_same = new.simd_eq(old);
        if is_same.all_true() {
            return None;
        }
        let page = self.labels.pages.get_mut(next);
        each_line!(lane => page.levels[edge_cell(back, lane)] = new.as_array()[lane]);
        if IS_GENERAL {
            for lane in cells((!is_same).to_bitmask()) {
                page.parents[edge_cell(back, lane % SIDE)] = Parent::at(back.into());
            }
        }
        let keys =
            is_same.select(L::Line::splat(simd, L::HIGHEST), self.keys(simd, new, next, back));
        self.queue.push(next, self.labels.pages.number(next), keys.reduce_min().unpack());
        Some(next)
    }

    /// The keys of the rooms on one side of a block.
    #[cfg_attr(optimized, inline(always))]
    fn keys<S: Simd>(
        &self,
        simd: S,
        levels: L::Line<S>,
        block: usize,
        side: Direction,
    ) -> L::Line<S> {
        let Potential::Manhattan(potential) = &self.potential else { return levels };
        let corner = self.graph.terrain.layout.corner(block);
        let corner = [corner.row as i32, corner.col as i32];
        let across = usize::from(matches!(side, Direction::East | Direction::West));
        let along = 1 - across;
        let at = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + corner[along];
        let hull = potential.hull[along];
        let anchor = potential.anchor[along];
        let distance = (at.max(hull[0]).min(hull[1]) - at.max(anchor[0]).min(anchor[1])).abs()
            + potential.distance(across, corner[across] + edge_line(side) as i32);
        // A negative slope wraps around, and the offset brings the sum back.
        let slope = L::Line::splat(simd, L::pack(potential.slope as u64));
        levels + L::Line::splat(simd, L::pack(potential.offset)) + L::extend_sign(distance) * slope
    }

    /// Joins the level of each room of a block with that from the other end.
    #[cfg_attr(optimized, inline(always))]
    fn join<S: Simd>(&self, simd: S, block: usize, other_end: &mut OtherEnd<'_, L>) {
        let Some((other, best)) = other_end else { return };
        let Some(theirs) = other.pages.touched(block) else { return };
        let ours = &self.labels.pages.get(block).levels;
        let rows = [load(simd, ours), load(simd, &theirs.levels)];
        let mut least = L::Line::<S>::splat(simd, L::UNREACHED);
        for (&ours, &theirs) in rows[0].iter().zip(&rows[1]) {
            least =
                least.min(if best.join == Join::Sum { ours + theirs } else { ours.max(theirs) });
        }
        let level =
            |cell: usize| best.join.apply(ours[cell].unpack(), theirs.levels[cell].unpack());
        if let Some(least) = least.reduce_min().reached().filter(|&least| least < best.level)
            && let Some(cell) = (0..BLOCK).find(|&cell| level(cell) == least)
        {
            // Without resets, a room has the same node in both trees.
            let node = other.node(place_at(block, cell));
            best.improve(least, node, node);
        }
    }
}
