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
        problem::Stop,
    },
    terrain::{
        Planes, Terrain,
        code::{SOLID, code_at},
        layout::{BLOCK, SIDE, place_at},
    },
};

/// Reads blocks' costs under one rule.
pub(super) struct Decoder<'a, S: Simd, const IS_GENERAL: bool> {
    simd: S,
    terrain: &'a Terrain,
    costs: &'a Costs,
    /// For each code.
    adds: [u32; 256],
    floors: [u32; 256],
    /// Whether all passages of the map do the same.
    is_uniform: bool,
    /// In that case, the costs of a block that has no solid wall.
    open: BlockCosts<S>,
    /// The block that was read last.
    read: BlockCosts<S>,
}

impl<'a, S: Simd, const IS_GENERAL: bool> Decoder<'a, S, IS_GENERAL> {
    #[inline(always)]
    pub(super) fn new(simd: S, terrain: &'a Terrain, costs: &'a Costs) -> Self {
        let is_uniform = costs.adds_code
            && costs.adds.0 == costs.adds.1
            && costs.highest_floor == 0
            && costs.barrier == SOLID
            && !terrain.census.has_large();
        // A floor that does not fit becomes one that makes the search give up.
        let floor = |cost: Cost| cost.floor.min(LEVEL_LIMIT.into()) as u32;
        let (adds, floors) =
            (costs.table.map(add), if IS_GENERAL { costs.table.map(floor) } else { [0; 256] });
        let (open, read) = (BlockCosts::uniform(simd, costs.adds.0), BlockCosts::uniform(simd, 0));
        Self { simd, terrain, costs, adds, floors, is_uniform, open, read }
    }

    /// Whether all steps out of a block's rooms are open and do the same.
    #[inline(always)]
    pub(super) fn is_open(&self, block: usize) -> bool {
        self.is_uniform && self.terrain.exits[block] == [u64::MAX; 4]
    }

    /// The costs of the block that was read last or, if `is_open`, of any open one.
    #[inline(always)]
    pub(super) fn costs(&self, is_open: bool) -> &BlockCosts<S> {
        if is_open { &self.open } else { &self.read }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, block: usize) -> Result<(), Stop> {
        let codes = &self.terrain.blocks[block].0;
        if self.is_uniform {
            self.read_exits(self.terrain.exits[block]);
            return Ok(());
        } else if self.terrain.census.has_large()
            && let Some(planes) = &self.terrain.large[block]
        {
            return self.read_large(codes, planes);
        }
        if IS_GENERAL && (self.costs.highest_floor > 0 || self.terrain.census.has_large()) {
            look_up(&self.floors, codes, &mut self.read.floors);
        }
        if !self.costs.adds_code {
            look_up(&self.adds, codes, &mut self.read.adds);
            return Ok(());
        }
        let ((least, most), rows) = (self.costs.adds, load(self.simd, codes));
        let columns = transpose(self.simd, rows);
        self.read.adds = each_side!(side => {
            each_line!(line => {
                let code = (if side < 2 { rows[line] } else { columns[line] } >> (8 * side as u32)) & 0xff;
                self.unless_blocked(code, code.max(least).min(most))
            })
        });
        Ok(())
    }

    /// What the steps that leave `block` on one side add.
    #[inline(always)]
    pub(super) fn edge(&self, block: usize, side: Direction) -> Result<u32x8<S>, Stop> {
        let mut adds = [0; SIDE];
        if self.is_open(block) {
            return Ok(self.open.adds[0][0]);
        } else if self.terrain.census.has_large() {
            for (lane, cost) in adds.iter_mut().enumerate() {
                *cost =
                    add(self.costs.at(self.terrain, place_at(block, edge_cell(side, lane)), side));
            }
            Self::check([u32x8::load_array(self.simd, adds); SIDE])?;
        } else {
            let codes = &self.terrain.blocks[block].0;
            for (lane, cost) in adds.iter_mut().enumerate() {
                *cost = self.adds[usize::from(code_at(codes[edge_cell(side, lane)], side))];
            }
        }
        Ok(u32x8::load_array(self.simd, adds))
    }

    /// Where all passages cost the same, a bit for each step says all.
    #[inline(always)]
    fn read_exits(&mut self, exits: [u64; 4]) {
        let (simd, add) = (self.simd, self.open.adds[0][0]);
        self.read.adds = each_side!(side => {
            let halves = [exits[side] as u32, (exits[side] >> 32) as u32];
            each_line!(line => {
                let cells = each_line!(lane => if side < 2 { line * SIDE + lane } else { lane * SIDE + line });
                let words = u32x8::load_array(simd, each_line!(lane => halves[cells[lane] / 32]));
                let bits = u32x8::load_array(simd, each_line!(lane => 1 << (cells[lane] % 32)));
                (words & bits).simd_eq(0).select(u32x8::splat(simd, UNREACHED), add)
            })
        });
    }

    #[inline(always)]
    fn read_large(&mut self, codes: &[u32; BLOCK], planes: &Planes) -> Result<(), Stop> {
        let (simd, codes, mut adds) = (self.simd, load(self.simd, codes), *planes);
        self.costs.to_adds(adds.as_flattened_mut(), COST_LIMIT, UNREACHED);
        for (side, adds) in adds.iter().enumerate() {
            let mut rows = load(simd, adds);
            for (row, codes) in rows.iter_mut().zip(codes) {
                *row = self.unless_blocked((codes >> (8 * side as u32)) & 0xff, *row);
            }
            Self::check(rows)?;
            self.read.adds[side] = if side < 2 { rows } else { transpose(simd, rows) };
        }
        if IS_GENERAL {
            let mut floors = *planes;
            self.costs.to_floors(floors.as_flattened_mut(), LEVEL_LIMIT);
            for (side, floors) in floors.iter().enumerate() {
                let rows = load(simd, floors);
                self.read.floors[side] = if side < 2 { rows } else { transpose(simd, rows) };
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn unless_blocked(&self, code: u32x8<S>, add: u32x8<S>) -> u32x8<S> {
        let is_open = code.bitcast::<i32x8<S>>().simd_lt(i32::from(self.costs.barrier));
        is_open.select(add, u32x8::splat(self.simd, UNREACHED))
    }

    /// Checks that large spirits add what this search can take.
    #[inline(always)]
    fn check(adds: Lines<S>) -> Result<(), Stop> {
        let (mut lowest, mut highest) = (adds[0], finite(adds[0]));
        for &line in &adds[1..] {
            (lowest, highest) = (lowest.min(line), highest.max(finite(line)));
        }
        let fits = lowest.simd_ge(u32::from(!IS_GENERAL)) & highest.simd_le(COST_LIMIT);
        if fits.all_true() { Ok(()) } else { Err(Stop::Unsuited) }
    }
}

/// For a table that follows no pattern.
#[inline(always)]
fn look_up<S: Simd>(table: &[u32; 256], codes: &[u32; BLOCK], out: &mut Steps<S>) {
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
