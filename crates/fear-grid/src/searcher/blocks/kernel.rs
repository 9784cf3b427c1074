//! One block in eight vector registers: reading its costs, and relaxing all its steps.

use fearless_simd::{i32x8, prelude::*, u32x8};
use maze_model::{Direction, Passage};

use crate::{
    searcher::{
        costs::{Cost, Costs},
        labels::Stored,
        problem::Stop,
    },
    terrain::{
        Terrain,
        code::code_at,
        layout::{BLOCK, SIDE},
    },
};

/// The level of an unreached room, and the cost of a blocked step.
pub(super) const UNREACHED: u32 = u32::UNREACHED;
/// Costs must be below this, and above 0.
pub(super) const COST_LIMIT: u32 = 1 << 24;
/// While levels are below this, two of them and a cost on each add up to less than [`UNREACHED`].
const LEVEL_LIMIT: u32 = (1 << 30) - 2 * COST_LIMIT;

/// A block as its eight rows, or as its eight columns.
pub(super) type Lines<S> = [u32x8<S>; SIDE];

/// The cost of each step out of a block's rooms: by rows for north and south, else by columns.
pub(super) type BlockCosts<S> = [Lines<S>; 4];

/// Reads blocks' costs under one rule.
pub(super) struct Decoder<'a> {
    terrain: &'a Terrain,
    costs: &'a Costs,
    table: [u32; 256],
}

impl<'a> Decoder<'a> {
    pub(super) fn new(terrain: &'a Terrain, costs: &'a Costs) -> Self {
        Self { terrain, costs, table: costs.table.map(lane) }
    }

    #[inline(always)]
    pub(super) fn block<S: Simd>(&self, simd: S, block: usize) -> Result<BlockCosts<S>, Stop> {
        let codes = &self.terrain.blocks[block].0;
        let mut costs = [[u32x8::splat(simd, 0); SIDE]; 4];
        let large = &self.terrain.large[block];
        if large.is_none() && !self.costs.adds_code {
            let mut planes = [[0; BLOCK]; 4];
            for (cell, &codes) in codes.iter().enumerate() {
                let [north, south, east, west] =
                    codes.to_le_bytes().map(|code| self.table[usize::from(code)]);
                let turned = cell % SIDE * SIDE + cell / SIDE;
                (planes[0][cell], planes[1][cell]) = (north, south);
                (planes[2][turned], planes[3][turned]) = (east, west);
            }
            for side in 0..4 {
                costs[side] = load(simd, &planes[side]);
            }
            return Ok(costs);
        }

        let rows = load(simd, codes);
        let columns = transpose(rows);
        let (least, most) = self.costs.adds;
        let (mut lowest, mut highest) = (u32x8::splat(simd, 1), u32x8::splat(simd, 0));
        for side in 0..4 {
            let codes = if side < 2 { &rows } else { &columns };
            let adds = large.as_ref().map(
                #[inline(always)]
                |planes| {
                    let mut adds = planes[side];
                    for add in &mut adds {
                        let cost = self.costs.of(Passage::with_scariness(*add));
                        *add = if cost.is_blocked() { UNREACHED } else { cost.add.min(COST_LIMIT) };
                    }
                    if side < 2 { load(simd, &adds) } else { transpose(load(simd, &adds)) }
                },
            );
            for line in 0..SIDE {
                let code = (codes[line] >> (8 * side as u32)) & 0xff;
                let add = match &adds {
                    Some(adds) => adds[line],
                    None => code.max(least).min(most),
                };
                let is_open = code.bitcast::<i32x8<S>>().simd_lt(i32::from(self.costs.barrier));
                let cost = is_open.select(add, u32x8::splat(simd, UNREACHED));
                costs[side][line] = cost;
                if adds.is_some() {
                    (lowest, highest) = (lowest.min(cost), highest.max(finite(cost)));
                }
            }
        }
        if large.is_some() && (lowest.reduce_min() == 0 || highest.reduce_max() > COST_LIMIT) {
            return Err(Stop::Unsuited);
        }
        Ok(costs)
    }

    /// The costs of the steps that leave `block` on one side.
    #[inline(always)]
    pub(super) fn edge<S: Simd>(
        &self,
        simd: S,
        block: usize,
        side: Direction,
    ) -> Result<u32x8<S>, Stop> {
        if self.terrain.large[block].is_some() {
            return Ok(self.block(simd, block)?[side as usize][edge_line(side)]);
        }
        let codes = &self.terrain.blocks[block].0;
        Ok(u32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| self.table[usize::from(code_at(codes[edge_cell(side, lane)], side))],
        ))
    }
}

/// Turns a block's costs into those of the same steps followed backwards. The steps that leave the
/// block come out blocked, since their costs belong to its neighbours.
#[inline(always)]
pub(super) fn reverse<S: Simd>(simd: S, costs: &BlockCosts<S>) -> BlockCosts<S> {
    let mut reversed = [[u32x8::splat(simd, UNREACHED); SIDE]; 4];
    for (down, up) in [(Direction::South, Direction::North), (Direction::East, Direction::West)] {
        for line in 1..SIDE {
            reversed[down as usize][line - 1] = costs[up as usize][line];
            reversed[up as usize][line] = costs[down as usize][line - 1];
        }
    }
    reversed
}

/// Relaxes the steps inside a block until none improves a room. Gives its rows and its columns.
#[inline(always)]
pub(super) fn settle<S: Simd>(
    mut rows: Lines<S>,
    [north, south, east, west]: &BlockCosts<S>,
) -> Result<[Lines<S>; 2], Stop> {
    sweep(&mut rows, south, north);
    let mut columns = transpose(rows);
    // After a sweep, no step along its axis improves anything. So once a sweep along the other axis
    // changes nothing, the block is settled.
    while sweep(&mut columns, east, west) {
        rows = transpose(columns);
        if !sweep(&mut rows, south, north) {
            break;
        }
        columns = transpose(rows);
    }
    let mut highest = finite(rows[0]);
    for &row in &rows[1..] {
        highest = highest.max(finite(row));
    }
    if highest.simd_le(LEVEL_LIMIT).all_true() { Ok([rows, columns]) } else { Err(Stop::Unsuited) }
}

/// Carries levels from each line to the next, in both directions. Tells whether any fell.
#[inline(always)]
fn sweep<S: Simd>(lines: &mut Lines<S>, onwards: &Lines<S>, back: &Lines<S>) -> bool {
    let before = *lines;
    // The two directions are separate chains of instructions, so the processor overlaps them.
    for (from, to) in (0..SIDE - 1).map(|line| (line, line + 1)) {
        lines[to] = lines[to].min(lines[from] + onwards[from]);
        let (from, to) = (SIDE - 1 - from, SIDE - 1 - to);
        lines[to] = lines[to].min(lines[from] + back[from]);
    }
    let mut changes = lines[0] ^ before[0];
    for line in 1..SIDE {
        changes |= lines[line] ^ before[line];
    }
    !changes.simd_eq(0).all_true()
}

#[inline(always)]
fn transpose<S: Simd>(mut lines: Lines<S>) -> Lines<S> {
    for _ in 0..SIDE.ilog2() {
        let before = lines;
        for line in 0..SIDE / 2 {
            (lines[2 * line], lines[2 * line + 1]) =
                before[line].interleave(before[line + SIDE / 2]);
        }
    }
    lines
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, cells: &[u32; BLOCK]) -> Lines<S> {
    let mut rows = [u32x8::splat(simd, 0); SIDE];
    for (row, cells) in rows.iter_mut().zip(cells.as_chunks().0) {
        *row = u32x8::load_array_ref(simd, cells);
    }
    rows
}

#[inline(always)]
pub(super) fn store<S: Simd>(rows: &Lines<S>, cells: &mut [u32; BLOCK]) {
    for (row, cells) in rows.iter().zip(cells.as_chunks_mut().0) {
        row.store_array(cells);
    }
}

/// Which row or column lies on this side of a block.
#[inline(always)]
pub(super) fn edge_line(side: Direction) -> usize {
    if matches!(side, Direction::North | Direction::West) { 0 } else { SIDE - 1 }
}

/// The cell of one lane of that row or column.
#[inline(always)]
pub(super) fn edge_cell(side: Direction, lane: usize) -> usize {
    match side {
        Direction::North | Direction::South => edge_line(side) * SIDE + lane,
        Direction::East | Direction::West => lane * SIDE + edge_line(side),
    }
}

/// Each lane plus one, but 0 where it is [`UNREACHED`].
#[inline(always)]
fn finite<S: Simd>(lanes: u32x8<S>) -> u32x8<S> {
    (lanes + 1) & UNREACHED
}

fn lane(cost: Cost) -> u32 {
    if cost.is_blocked() { UNREACHED } else { cost.add }
}
