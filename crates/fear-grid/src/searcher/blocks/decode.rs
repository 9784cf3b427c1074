//! Turns a block's codes into vectors of costs.

use fearless_simd::{i32x8, prelude::*, u32x8};
use maze_model::Direction;

use super::{
    kernel::{BlockCosts, COST_LIMIT, LEVEL_LIMIT, Steps, UNREACHED, finite},
    lines::{Lines, each_line, each_side, edge_cell, load, transpose},
};
use crate::{
    searcher::{
        costs::{Cost, Costs},
        plan::{Decoding, GiveUp},
    },
    terrain::{
        Planes, Terrain,
        code::code_at,
        layout::{BLOCK, SIDE, place_at},
    },
};

/// Reads blocks' costs under one rule.
pub(super) struct Decoder<'a, const IS_GENERAL: bool> {
    terrain: &'a Terrain,
    costs: &'a Costs,
    /// For each code.
    adds: [u32; 256],
    floors: [u32; 256],
    decoding: Decoding,
    /// If all passages do the same, the costs of a block that has no solid wall.
    open: BlockCosts,
    /// The block that was read last.
    read: BlockCosts,
}

impl<'a, const IS_GENERAL: bool> Decoder<'a, IS_GENERAL> {
    #[inline(always)]
    pub(super) fn new(terrain: &'a Terrain, costs: &'a Costs, decoding: Decoding) -> Self {
        // A floor that does not fit becomes one that makes the search give up.
        let floor = |cost: Cost| cost.floor.min(LEVEL_LIMIT.into()) as u32;
        let (adds, floors) =
            (costs.table.map(add), if IS_GENERAL { costs.table.map(floor) } else { [0; 256] });
        let (open, read) = (BlockCosts::uniform(costs.adds.0), BlockCosts::uniform(0));
        Self { terrain, costs, adds, floors, decoding, open, read }
    }

    /// Whether all steps out of a block's rooms are open and do the same.
    #[inline(always)]
    pub(super) fn is_open(&self, block: usize) -> bool {
        self.decoding == Decoding::Uniform && self.terrain.exits[block] == [u64::MAX; 4]
    }

    /// The costs of the block that was read last or, if `is_open`, of any open one.
    #[inline(always)]
    pub(super) fn costs(&self, is_open: bool) -> &BlockCosts {
        if is_open { &self.open } else { &self.read }
    }

    #[inline(always)]
    pub(super) fn read<S: Simd>(&mut self, simd: S, block: usize) -> Result<(), GiveUp> {
        let codes = &self.terrain.blocks[block].0;
        if self.decoding == Decoding::Uniform {
            self.read_exits(simd, self.terrain.exits[block]);
            return Ok(());
        } else if self.terrain.census.has_large()
            && let Some(planes) = &self.terrain.large[block]
        {
            return self.read_large(simd, codes, planes);
        }
        if IS_GENERAL && (self.costs.highest_floor > 0 || self.terrain.census.has_large()) {
            look_up(&self.floors, codes, &mut self.read.floors);
        }
        if self.decoding == Decoding::Table {
            look_up(&self.adds, codes, &mut self.read.adds);
            return Ok(());
        }
        let ((least, most), rows) = (self.costs.adds, load(simd, codes));
        let columns = transpose(simd, rows);
        self.read.adds = each_side!(side => {
            each_line!(line => {
                let code = (if side < 2 { rows[line] } else { columns[line] } >> (8 * side as u32)) & 0xff;
                self.unless_blocked(code, code.max(least).min(most)).to_array()
            })
        });
        Ok(())
    }

    /// What the steps that leave `block` on one side add.
    #[inline(always)]
    pub(super) fn edge<S: Simd>(
        &self,
        simd: S,
        block: usize,
        side: Direction,
    ) -> Result<u32x8<S>, GiveUp> {
        let mut adds = [0; SIDE];
        if self.is_open(block) {
            return Ok(u32x8::load_array(simd, self.open.adds[0][0]));
        } else if self.terrain.census.has_large() {
            for (lane, cost) in adds.iter_mut().enumerate() {
                *cost =
                    add(self.costs.at(self.terrain, place_at(block, edge_cell(side, lane)), side));
            }
            Self::check([u32x8::load_array(simd, adds); SIDE])?;
        } else {
            let codes = &self.terrain.blocks[block].0;
            for (lane, cost) in adds.iter_mut().enumerate() {
                *cost = self.adds[usize::from(code_at(codes[edge_cell(side, lane)], side))];
            }
        }
        Ok(u32x8::load_array(simd, adds))
    }

    /// Where all passages cost the same, a bit for each step says all.
    #[inline(always)]
    fn read_exits<S: Simd>(&mut self, simd: S, exits: [u64; 4]) {
        let add = u32x8::load_array(simd, self.open.adds[0][0]);
        self.read.adds = each_side!(side => {
            let halves = [exits[side] as u32, (exits[side] >> 32) as u32];
            each_line!(line => {
                let cells = each_line!(lane => if side < 2 { line * SIDE + lane } else { lane * SIDE + line });
                let words = u32x8::load_array(simd, each_line!(lane => halves[cells[lane] / 32]));
                let bits = u32x8::load_array(simd, each_line!(lane => 1 << (cells[lane] % 32)));
                (words & bits).simd_eq(0).select(u32x8::splat(simd, UNREACHED), add).to_array()
            })
        });
    }

    #[inline(always)]
    fn read_large<S: Simd>(
        &mut self,
        simd: S,
        codes: &[u32; BLOCK],
        planes: &Planes,
    ) -> Result<(), GiveUp> {
        let (codes, mut adds) = (load(simd, codes), *planes);
        self.costs.to_adds(adds.as_flattened_mut(), COST_LIMIT, UNREACHED);
        for (side, adds) in adds.iter().enumerate() {
            let mut rows = load(simd, adds);
            for (row, codes) in rows.iter_mut().zip(codes) {
                *row = self.unless_blocked((codes >> (8 * side as u32)) & 0xff, *row);
            }
            Self::check(rows)?;
            self.read.adds[side] =
                if side < 2 { rows } else { transpose(simd, rows) }.map(|line| line.to_array());
        }
        if IS_GENERAL {
            let mut floors = *planes;
            self.costs.to_floors(floors.as_flattened_mut(), LEVEL_LIMIT);
            for (side, floors) in floors.iter().enumerate() {
                let rows = load(simd, floors);
                self.read.floors[side] =
                    if side < 2 { rows } else { transpose(simd, rows) }.map(|line| line.to_array());
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn unless_blocked<S: Simd>(&self, code: u32x8<S>, add: u32x8<S>) -> u32x8<S> {
        let is_open = code.bitcast::<i32x8<S>>().simd_lt(i32::from(self.costs.barrier));
        is_open.select(add, u32x8::splat(add.simd, UNREACHED))
    }

    /// Checks that large spirits add what this search can take.
    #[inline(always)]
    fn check<S: Simd>(adds: Lines<S>) -> Result<(), GiveUp> {
        let (mut lowest, mut highest) = (adds[0], finite(adds[0]));
        for &line in &adds[1..] {
            (lowest, highest) = (lowest.min(line), highest.max(finite(line)));
        }
        let fits = lowest.simd_ge(u32::from(!IS_GENERAL)) & highest.simd_le(COST_LIMIT);
        if fits.all_true() { Ok(()) } else { Err(GiveUp::Lanes) }
    }
}

/// For a table that follows no pattern.
#[inline(always)]
fn look_up(table: &[u32; 256], codes: &[u32; BLOCK], out: &mut Steps) {
    for row in 0..SIDE {
        for col in 0..SIDE {
            let [north, south, east, west] = codes[row * SIDE + col].to_le_bytes();
            out[0][row][col] = table[usize::from(north)];
            out[1][row][col] = table[usize::from(south)];
            out[2][col][row] = table[usize::from(east)];
            out[3][col][row] = table[usize::from(west)];
        }
    }
}

#[inline(always)]
fn add(cost: Cost) -> u32 {
    if cost.is_blocked() { UNREACHED } else { cost.add.min(COST_LIMIT) }
}
