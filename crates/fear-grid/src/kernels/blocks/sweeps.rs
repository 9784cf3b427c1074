//! Relaxes all the steps inside one block, which is held in vector registers.

use fearless_simd::prelude::*;
use maze_model::{Direction, Heading};

use crate::{
    edges::BlockCosts,
    lanes::{Lane, Lines, each_line},
    terrain::SIDE,
};

/// A block in which no step improves a room.
pub(crate) struct Settled<L: Lane, S: Simd> {
    pub(crate) rows: Lines<L, S>,
    pub(super) columns: Lines<L, S>,
    /// By rows, from a general search: 0 if the room did not improve, else a number whose lowest three
    /// bits are the heading of its parent.
    pub(crate) parents: Lines<L, S>,
}

/// What steps with these costs offer to walkers with these `levels`.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn offer<L: Lane, S: Simd, const IS_GENERAL: bool>(
    simd: S,
    levels: L::Line<S>,
    adds: &[L; SIDE],
    floors: &[L; SIDE],
) -> L::Line<S> {
    let added = levels + L::Line::load_array_ref(simd, adds);
    if IS_GENERAL { added.max(L::Line::load_array_ref(simd, floors)) } else { added }
}

/// Moves each offer to the next lane up or down. That of the last lane is dropped.
#[cfg_attr(optimized, inline(always))]
pub(super) fn shift_lanes<L: Lane, S: Simd>(offers: L::Line<S>, by: i32) -> L::Line<S> {
    // `shift_elements_left` and its twin inline a slide for every distance, and so overflow a small
    // stack in an unoptimised build.
    let padding = L::Line::splat(offers.token(), L::UNREACHED);
    if by > 0 { padding.slide::<{ SIDE - 1 }>(offers) } else { offers.slide::<1>(padding) }
}

/// The two diagonals that go partly in this direction.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn diagonals(side: Direction) -> [Heading; 2] {
    match side {
        Direction::North => [Heading::NorthWest, Heading::NorthEast],
        Direction::South => [Heading::SouthWest, Heading::SouthEast],
        Direction::East => [Heading::NorthEast, Heading::SouthEast],
        Direction::West => [Heading::NorthWest, Heading::SouthWest],
    }
}

/// Relaxes the steps inside a block until none improves a room.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn settle<L: Lane, S: Simd, const IS_GENERAL: bool, const HAS_DIAGONALS: bool>(
    simd: S,
    mut rows: Lines<L, S>,
    costs: &BlockCosts<L>,
) -> Settled<L, S> {
    let mut vertical = Axis::<L, S, IS_GENERAL, HAS_DIAGONALS>::new(simd, costs, Direction::South);
    let mut horizontal = Axis::<L, S, IS_GENERAL, false>::new(simd, costs, Direction::East);
    vertical.sweep(&mut rows, 1);
    let mut columns = L::transpose(simd, rows);
    let mut round = 2;
    // After a sweep, no straight step along its axis improves anything. So once a sweep along the
    // other axis changes nothing, the block is settled. But diagonals can zigzag up and down, so
    // with them only a vertical sweep can show that.
    while horizontal.sweep(&mut columns, round) || HAS_DIAGONALS {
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

/// The sweeps over a block's rows, or those over its columns. The diagonal steps all go from row to
/// row.
struct Axis<'a, L: Lane, S: Simd, const IS_GENERAL: bool, const HAS_DIAGONALS: bool> {
    simd: S,
    costs: &'a BlockCosts<L>,
    /// The direction from each line to the next.
    onwards: Direction,
    /// Eight times the round in which a sweep last improved the room, plus the side of its parent.
    /// So of the two axes, the higher number is the later one.
    parents: Lines<L, S>,
}

impl<'a, L: Lane, S: Simd, const IS_GENERAL: bool, const HAS_DIAGONALS: bool>
    Axis<'a, L, S, IS_GENERAL, HAS_DIAGONALS>
{
    #[cfg_attr(optimized, inline(always))]
    fn new(simd: S, costs: &'a BlockCosts<L>, onwards: Direction) -> Self {
        Self { simd, costs, onwards, parents: [L::Line::splat(simd, L::pack(0)); SIDE] }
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
        let side = if to < from { self.onwards.opposite() } else { self.onwards };
        let mut level = self.lower(lines[to], lines[from], [from, to], side.into(), round);
        if HAS_DIAGONALS {
            each_line!(index => {
                level = self.lower(level, lines[from], [from, to], diagonals(side)[index], round);
            }; 0 1);
        }
        lines[to] = level;
    }

    /// The lesser of a line's `old` levels, and what steps in this heading offer it from the `levels`
    /// of the line before.
    #[cfg_attr(optimized, inline(always))]
    fn lower(
        &mut self,
        old: L::Line<S>,
        levels: L::Line<S>,
        [from, to]: [usize; 2],
        heading: Heading,
        round: u32,
    ) -> L::Line<S> {
        let adds = &self.costs.adds[heading as usize][from];
        let floors = &self.costs.floors[heading as usize][from];
        let mut offered = offer::<L, S, IS_GENERAL>(self.simd, levels, adds, floors);
        if HAS_DIAGONALS && heading.is_diagonal() {
            offered = shift_lanes::<L, S>(offered, heading.offset().1);
        }
        let new = old.min(offered);
        if IS_GENERAL {
            let parent = L::pack((8 * round + heading.opposite() as u32).into());
            let parent = L::Line::splat(self.simd, parent);
            self.parents[to] = new.simd_eq(old).select(self.parents[to], parent);
        }
        new
    }
}
