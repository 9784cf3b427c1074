//! Relaxes all the steps inside one block, which is held in eight vector registers.

use fearless_simd::{prelude::*, u32x8};

use maze_model::Direction;

use super::lines::{Lines, each_line, transpose};
use crate::{
    searcher::{labels::Stored, plan::GiveUp},
    terrain::layout::SIDE,
};

/// The level of an unreached room, and the cost of a blocked step.
pub(super) const UNREACHED: u32 = u32::UNREACHED;
/// What a step adds must be below this.
pub(crate) const COST_LIMIT: u32 = 1 << 24;
/// While levels are below this, two of them and a cost on each add up to less than [`UNREACHED`].
pub(super) const LEVEL_LIMIT: u32 = (1 << 30) - 2 * COST_LIMIT;

/// A number for each step out of a block's rooms: by rows for north and south, else by columns.
pub(super) type Steps = [[[u32; SIDE]; SIDE]; 4];

/// What each step out of a block's rooms does.
#[repr(align(64))]
pub(super) struct BlockCosts {
    pub(super) adds: Steps,
    /// Only a general search reads these.
    pub(super) floors: Steps,
}

/// A block in which no step improves a room.
pub(super) struct Settled<S: Simd> {
    pub(super) rows: Lines<S>,
    pub(super) columns: Lines<S>,
    /// By rows, from a general search: 0 if the room did not improve, else a number whose lowest two
    /// bits are the direction of its parent.
    pub(super) parents: Lines<S>,
}

impl BlockCosts {
    #[inline(always)]
    pub(super) fn uniform(add: u32) -> Self {
        Self { adds: [[[add; SIDE]; SIDE]; 4], floors: [[[0; SIDE]; SIDE]; 4] }
    }

    /// What the steps out of one line offer to walkers with these `levels`.
    #[inline(always)]
    pub(super) fn offer<S: Simd, const IS_GENERAL: bool>(
        &self,
        levels: u32x8<S>,
        side: Direction,
        line: usize,
    ) -> u32x8<S> {
        let added = levels + u32x8::load_array(levels.simd, self.adds[side as usize][line]);
        if IS_GENERAL {
            added.max(u32x8::load_array(levels.simd, self.floors[side as usize][line]))
        } else {
            added
        }
    }
}

/// Relaxes the steps inside a block until none improves a room.
///
/// If `is_open`, all steps must cost the same. A best walk then needs at most one turn.
#[inline(always)]
pub(super) fn settle<S: Simd, const IS_GENERAL: bool, const IS_REVERSED: bool>(
    simd: S,
    mut rows: Lines<S>,
    costs: &BlockCosts,
    is_open: bool,
) -> Result<Settled<S>, GiveUp> {
    let mut vertical = Axis::<S, IS_GENERAL, IS_REVERSED>::new(simd, Direction::South);
    let mut horizontal = Axis::<S, IS_GENERAL, IS_REVERSED>::new(simd, Direction::East);
    vertical.sweep(&mut rows, costs, 1);
    let (mut columns, mut round) = (transpose(simd, rows), 2);
    // After a sweep, no step along its axis improves anything. So once a sweep along the other axis
    // changes nothing, the block is settled.
    while horizontal.sweep(&mut columns, costs, round) {
        rows = transpose(simd, columns);
        if is_open || !vertical.sweep(&mut rows, costs, round + 1) {
            break;
        }
        (columns, round) = (transpose(simd, rows), round + 2);
    }
    let mut parents = vertical.parents;
    if IS_GENERAL {
        let others = transpose(simd, horizontal.parents);
        parents = each_line!(line => parents[line].max(others[line]));
    }
    let mut highest = u32x8::splat(simd, 0);
    each_line!(line => highest = highest.max(finite(rows[line])));
    if highest.simd_le(LEVEL_LIMIT).all_true() {
        Ok(Settled { rows, columns, parents })
    } else {
        Err(GiveUp::Lanes)
    }
}

/// The sweeps over a block's rows, or those over its columns.
struct Axis<S: Simd, const IS_GENERAL: bool, const IS_REVERSED: bool> {
    simd: S,
    /// The direction from each line to the next.
    onwards: Direction,
    /// Four times the round in which a sweep last improved the room, plus the side of its parent.
    /// So of the two axes, the higher number is the later one.
    parents: Lines<S>,
}

impl<S: Simd, const IS_GENERAL: bool, const IS_REVERSED: bool> Axis<S, IS_GENERAL, IS_REVERSED> {
    #[inline(always)]
    fn new(simd: S, onwards: Direction) -> Self {
        Self { simd, onwards, parents: [u32x8::splat(simd, 0); SIDE] }
    }

    /// Carries levels from each line to the next, in both directions. Tells whether any fell.
    #[inline(always)]
    fn sweep(&mut self, lines: &mut Lines<S>, costs: &BlockCosts, round: u32) -> bool {
        let before = *lines;
        // The two directions are separate chains of instructions, so the processor overlaps them.
        each_line!(line => if line + 1 < SIDE {
            self.carry(lines, costs, (line, line + 1), self.onwards, round);
            self.carry(lines, costs, (SIDE - 1 - line, SIDE - 2 - line), self.onwards.opposite(), round);
        });
        let mut changes = u32x8::splat(self.simd, 0);
        each_line!(line => changes |= lines[line] ^ before[line]);
        !changes.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn carry(
        &mut self,
        lines: &mut Lines<S>,
        costs: &BlockCosts,
        (from, to): (usize, usize),
        side: Direction,
        round: u32,
    ) {
        let (step_side, step_line) = if IS_REVERSED { (side.opposite(), to) } else { (side, from) };
        let level = lines[to].min(costs.offer::<S, IS_GENERAL>(lines[from], step_side, step_line));
        if IS_GENERAL {
            let parent = u32x8::splat(self.simd, 4 * round + side.opposite() as u32);
            self.parents[to] = level.simd_eq(lines[to]).select(self.parents[to], parent);
        }
        lines[to] = level;
    }
}

/// Each lane plus one, but 0 where it is [`UNREACHED`].
#[inline(always)]
pub(super) fn finite<S: Simd>(lanes: u32x8<S>) -> u32x8<S> {
    (lanes + 1) & UNREACHED
}
