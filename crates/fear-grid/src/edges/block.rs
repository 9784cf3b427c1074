//! The costs of all edges of a block, as vectors.
//!
//! Which edges exist comes from bit sets, and what they cost from the numbers of their passages. The
//! result is already turned to the graph's orientation, so no kernel knows of that.

use fearless_simd::{mask32x8, prelude::*, u8x32, u32x8};
use maze_model::{Direction, Heading};

use super::{
    Graph, Orientation,
    derive::{Passages, read_derived},
    window::line_of_steps,
};
use crate::{
    lanes::{Lane, cells_of, each_line, each_side, edge_line, load, vectorized},
    terrain::{Number, SIDE, SOLID, ZERO, ZERO_NUMBER, shift, transpose_cells},
};

/// A number for each heading and room of a block: by columns for east and west, else by rows.
type EdgeTable<L> = [[[L; SIDE]; SIDE]; 8];

/// What each edge out of a block's rooms does, in the headings of the query's moves.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct BlockCosts<L> {
    /// An edge that does not exist adds `L::UNREACHED`.
    pub(crate) adds: EdgeTable<L>,
    pub(crate) floors: EdgeTable<L>,
    /// Whether all edges exist, and all passages cost the same. A best walk then needs at most one turn.
    pub(crate) is_open: bool,
}

/// Where the numbers of a block's passages come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decoding {
    /// None are needed, since all passages cost the same.
    Uniform,
    /// For costs that are not derived: from each step.
    Plain,
    /// For derived costs: from the tile in each room.
    Tiles,
    /// For derived costs: from each straight step in and around the block.
    Steps,
}

/// What a decoder writes. It is too large to set up afresh for each short search.
#[derive(Clone)]
// In this order, `lines` is aligned as `block` is.
#[repr(C)]
pub(crate) struct Scratch<L> {
    pub(super) block: BlockCosts<L>,
    /// For each direction, the numbers of a block's edges, between two lines that are spare.
    lines: [[[Number; SIDE]; SIDE + 2]; 4],
    pub(super) passages: Passages,
}

impl<L: Lane> Default for Scratch<L> {
    fn default() -> Self {
        let zeros = [[[L::pack(0); SIDE]; SIDE]; 8];
        let block = BlockCosts { adds: zeros, floors: zeros, is_open: false };
        Self { block, lines: [[[0; SIDE]; _]; 4], passages: Passages::default() }
    }
}

/// Reads the blocks of one graph.
pub(crate) struct Decoder<'a, L> {
    graph: Graph<'a>,
    decoding: Decoding,
    scratch: &'a mut Scratch<L>,
}

impl<'a, L: Lane> Decoder<'a, L> {
    pub(crate) fn new(graph: Graph<'a>, decoding: Decoding, scratch: &'a mut Scratch<L>) -> Self {
        scratch.block.is_open = false;
        Self { graph, decoding, scratch }
    }

    /// Where no passage has a floor, a read writes none. Whoever looks at floors calls this first.
    pub(crate) fn clear_floors(&mut self) {
        let headings = self.graph.costs.moves.headings().len();
        self.scratch.block.floors[..headings].as_flattened_mut().fill([L::pack(0); SIDE]);
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn read<S: Simd>(&mut self, simd: S, block: usize) {
        // None of these is inlined, so that each is compiled once for all kinds of visit.
        let Self { graph, scratch, .. } = self;
        let costs = graph.costs;
        let add = match (self.decoding, costs.common) {
            (Decoding::Uniform, _) => Some(costs.least_add),
            (_, Some((rank, add))) if graph.terrain.is_far_from_blocks_below(block, rank) => {
                Some(add)
            }
            _ => None,
        };
        scratch.block.is_open &= add.is_some();
        match (add, costs.moves.corners()) {
            (Some(add), None) => {
                read_uniform::<L, S, 4>(simd, graph, block, add, &mut scratch.block)
            }
            (Some(add), _) => read_uniform::<L, S, 8>(simd, graph, block, add, &mut scratch.block),
            _ if self.decoding == Decoding::Plain => read_plain(simd, graph, block, scratch),
            _ => read_derived(simd, graph, block, self.decoding, scratch),
        }
    }

    /// The block that was read last.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn costs(&self) -> &BlockCosts<L> {
        &self.scratch.block
    }
}

#[inline(never)]
fn read_uniform<L: Lane, S: Simd, const HEADINGS: usize>(
    simd: S,
    graph: &Graph<'_>,
    block: usize,
    add: u32,
    out: &mut BlockCosts<L>,
) {
    vectorized!(simd, {
        let costs = graph.costs;
        let open = graph.open_edges(block, costs.moves.corners().filter(|_| HEADINGS == 8)).open;
        let is_open = open[..HEADINGS].iter().fold(u64::MAX, |all, cells| all & cells) == u64::MAX;
        let was_open = std::mem::replace(&mut out.is_open, is_open);
        if !(is_open && was_open) {
            let adds = costs.scaled(add);
            each_line!(side => if side < HEADINGS {
                let add = u32x8::splat(simd, adds[usize::from(Heading::ALL[side].is_diagonal())] as u32);
                let closed = outside(open[side], side);
                for line in 0..SIDE {
                    let closed = cells_of(simd, closed, line);
                    blocked_in::<L, S>(closed, L::widen(add)).store_array(&mut out.adds[side][line]);
                }
            });
        }
    });
}

#[inline(never)]
fn read_plain<L: Lane, S: Simd>(
    simd: S,
    graph: &Graph<'_>,
    block: usize,
    scratch: &mut Scratch<L>,
) {
    let Scratch { block: out, lines, .. } = scratch;
    let costs = graph.costs;
    vectorized!(simd, {
        let mut open = [0; 4];
        if costs.can_cross_walls() {
            open = graph.crossable_edges(block);
        } else {
            open.copy_from_slice(&graph.open_edges(block, None).open[..4]);
        }
        read_numbers(simd, graph, block, open, lines);
        if costs.highest_floor > 0 {
            for (numbers, floors) in lines.iter().zip(&mut out.floors) {
                for (numbers, floors) in numbers[1..].iter().zip(floors) {
                    costs.floors::<L, S>(u32x8::load_array_ref(simd, numbers)).store_array(floors);
                }
            }
        }
        let formula = costs
            .formula_for(simd, lines.iter_mut().map(|lines| lines[1..=SIDE].as_flattened_mut()));
        each_side!(side => {
            let closed = outside(open[side], side);
            for line in 0..SIDE {
                let adds = formula.adds(u32x8::load_array_ref(simd, &lines[side][1 + line]));
                let closed = cells_of(simd, closed, line) | costs.is_too_scary(adds);
                blocked_in::<L, S>(closed, L::widen(adds)).store_array(&mut out.adds[side][line]);
            }
        });
    });
}

/// Writes the numbers of a block's straight edges, of which these are `open`.
#[cfg_attr(optimized, inline(always))]
fn read_numbers<S: Simd>(
    simd: S,
    graph: &Graph<'_>,
    block: usize,
    open: [u64; 4],
    lines: &mut [[[Number; SIDE]; SIDE + 2]; 4],
) {
    let terrain = graph.terrain;
    let is_backwards = graph.orientation == Orientation::Backwards;
    // Backwards, a step is the edge of the room that it enters, in the opposite direction. The steps
    // that leave the block then land in a spare line.
    let plane = |side: usize| side ^ usize::from(is_backwards);
    let first = |side: usize| match Direction::ALL[side] {
        _ if !is_backwards => 1,
        Direction::North | Direction::West => 0,
        Direction::South | Direction::East => 2,
    };
    if let Some(planes) = &terrain.large[block] {
        for (side, numbers) in planes.iter().enumerate() {
            lines[plane(side)][first(side)..][..SIDE].as_flattened_mut().copy_from_slice(numbers);
        }
    } else {
        let codes = load(simd, &terrain.blocks[block].0);
        let rows = each_line!(row => without_walls(codes[row]));
        let columns = u32::transpose(simd, rows);
        each_side!(side => {
            let codes = if side < 2 { &rows } else { &columns };
            for (out, &codes) in lines[plane(side)][first(side)..][..SIDE].iter_mut().zip(codes) {
                ((codes >> (8 * side as u32)) & 0xff).store_array(out);
            }
        });
        if graph.costs.zero != 0 {
            for code in lines.as_flattened_mut().as_flattened_mut() {
                *code = if *code == ZERO.into() { ZERO_NUMBER } else { *code };
            }
        }
    }
    if is_backwards {
        each_side!(number => {
            let side = Direction::ALL[number];
            let back = side.opposite();
            let next = terrain.layout.next_block(block, side);
            let is_entered = shift(open[number], side).1 != 0;
            lines[number][1 + edge_line(side)] = match is_entered {
                true => line_of_steps(terrain, next, back, edge_line(back)),
                false => [0; SIDE],
            };
        });
    }
}

/// The codes of eight rooms, with that of an empty passage for each solid wall.
#[cfg_attr(optimized, inline(always))]
fn without_walls<S: Simd>(codes: u32x8<S>) -> u32x8<S> {
    let codes: u8x32<S> = codes.bitcast();
    codes.simd_ge(SOLID).select(u8x32::splat(codes.simd, 0), codes).bitcast()
}

/// The cells that are not in a set, in the order of one heading's lines in an [`EdgeTable`].
#[cfg_attr(optimized, inline(always))]
fn outside(cells: u64, side: usize) -> u64 {
    !if matches!(side, 2 | 3) { transpose_cells(cells) } else { cells }
}

/// A line of `adds`, without the edges in some lanes.
#[cfg_attr(optimized, inline(always))]
pub(super) fn blocked_in<L: Lane, S: Simd>(lanes: mask32x8<S>, adds: L::Line<S>) -> L::Line<S> {
    adds | L::extend_sign(lanes.to_vector()) & L::Line::<S>::splat(adds.token(), L::UNREACHED)
}
