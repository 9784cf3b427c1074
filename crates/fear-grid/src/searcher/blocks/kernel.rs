//! Relaxes all the steps inside one block, which is held in vector registers.

use fearless_simd::prelude::*;
use maze_model::Direction;

use super::{
    lanes::Lane,
    lines::{Lines, each_line},
};
use crate::{searcher::graph::Orientation, terrain::layout::SIDE};

/// A number for each step out of a block's rooms: by rows for north and south, else by columns.
pub(super) type Steps<L> = [[[L; SIDE]; SIDE]; 4];

/// What each step out of a block's rooms does.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct BlockCosts<L> {
    pub(super) adds: Steps<L>,
    /// Only a general search reads these.
    pub(super) floors: Steps<L>,
    /// Whether all steps cost the same. A best walk then needs at most one turn.
    pub(super) is_open: bool,
}

/// A block in which no step improves a room.
pub(super) struct Settled<L: Lane, S: Simd> {
    pub(super) rows: Lines<L, S>,
    pub(super) columns: Lines<L, S>,
    /// By rows, from a general search: 0 if the room did not improve, else a number whose lowest three
    /// bits are the direction of its parent.
    pub(super) parents: Lines<L, S>,
}

/// What steps with these costs offer to walkers with these `levels`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn offer<L: Lane, S: Simd, const IS_GENERAL: bool>(
    simd: S,
    levels: L::Line<S>,
    adds: &[L; SIDE],
    floors: &[L; SIDE],
) -> L::Line<S> {
    let added = levels + L::Line::load_array_ref(simd, adds);
    if IS_GENERAL { added.max(L::Line::load_array_ref(simd, floors)) } else { added }
}

/// Relaxes the steps inside a block until none improves a room.
#[cfg_attr(optimized, inline(always))]
pub(super) fn settle<L: Lane, S: Simd, const IS_GENERAL: bool>(
    simd: S,
    mut rows: Lines<L, S>,
    costs: &BlockCosts<L>,
    orientation: Orientation,
) -> Settled<L, S> {
    let mut vertical = Axis::<L, S, IS_GENERAL>::new(simd, costs, Direction::South, orientation);
    let mut horizontal = Axis::<L, S, IS_GENERAL>::new(simd, costs, Direction::East, orientation);
    vertical.sweep(&mut rows, 1);
    let mut columns = L::transpose(simd, rows);
    let mut round = 2;
    // After a sweep, no step along its axis improves anything. So once a sweep along the other axis
    // changes nothing, the block is settled.
    while horizontal.sweep(&mut columns, round) {
        rows = L::transpose(simd, columns);
        if costs.is_open || !vertical.sweep(&mut rows, round + 1) {
            break;
        }
        columns = L::transpose(simd, rows);
        round += 2;
    }
    let mut parents = vertical.parents;
    if IS_GENERAL {
        let others = L::transpose(simd, horizontal.parents);
        parents = each_line!(line => parents[line].max(others[line]));
    }
    Settled { rows, columns, parents }
}

/// The sweeps over a block's rows, or those over its columns.
struct Axis<'a, L: Lane, S: Simd, const IS_GENERAL: bool> {
    simd: S,
    /// The direction from each line to the next.
    onwards: Direction,
    /// The edges from each line to the next, and those back.
    edges: [Edges<'a, L>; 2],
    /// Eight times the round in which a sweep last improved the room, plus the side of its parent.
    /// So of the two axes, the higher number is the later one.
    parents: Lines<L, S>,
}

/// The costs of crossing each of the seven gaps between lines, in one direction.
#[derive(Clone, Copy)]
struct Edges<'a, L> {
    adds: &'a [[L; SIDE]; SIDE - 1],
    floors: &'a [[L; SIDE]; SIDE - 1],
}

impl<'a, L: Lane, S: Simd, const IS_GENERAL: bool> Axis<'a, L, S, IS_GENERAL> {
    #[cfg_attr(optimized, inline(always))]
    fn new(
        simd: S,
        costs: &'a BlockCosts<L>,
        onwards: Direction,
        orientation: Orientation,
    ) -> Self {
        // The last line's steps onwards leave the block, and so do the first line's steps back.
        let [adds @ .., _] = &costs.adds[onwards as usize];
        let [floors @ .., _] = &costs.floors[onwards as usize];
        let there = Edges { adds, floors };
        let [_, adds @ ..] = &costs.adds[onwards.opposite() as usize];
        let [_, floors @ ..] = &costs.floors[onwards.opposite() as usize];
        let back = Edges { adds, floors };
        let edges = match orientation {
            Orientation::Forwards => [there, back],
            Orientation::Backwards => [back, there],
        };
        Self { simd, onwards, edges, parents: [L::Line::splat(simd, L::pack(0)); SIDE] }
    }

    /// Carries levels from each line to the next, in both directions. Tells whether any fell.
    #[cfg_attr(optimized, inline(always))]
    fn sweep(&mut self, lines: &mut Lines<L, S>, round: u32) -> bool {
        let before = *lines;
        // The two directions are separate chains of instructions, so the processor overlaps them.
        each_line!(line => if line + 1 < SIDE {
            self.carry(lines, line, line + 1, round);
            self.carry(lines, SIDE - 1 - line, SIDE - 2 - line, round);
        });
        let zero = L::Line::splat(self.simd, L::pack(0));
        let mut changes = zero;
        each_line!(line => changes |= lines[line] ^ before[line]);
        !changes.simd_eq(zero).all_true()
    }

    #[cfg_attr(optimized, inline(always))]
    fn carry(&mut self, lines: &mut Lines<L, S>, from: usize, to: usize, round: u32) {
        let Edges { adds, floors } = self.edges[usize::from(to < from)];
        let gap = from.min(to);
        let offered = offer::<L, S, IS_GENERAL>(self.simd, lines[from], &adds[gap], &floors[gap]);
        let level = lines[to].min(offered);
        if IS_GENERAL {
            let side = if to < from { self.onwards } else { self.onwards.opposite() };
            let parent = L::Line::splat(self.simd, L::pack((8 * round + side as u32).into()));
            self.parents[to] = level.simd_eq(lines[to]).select(self.parents[to], parent);
        }
        lines[to] = level;
    }
}
