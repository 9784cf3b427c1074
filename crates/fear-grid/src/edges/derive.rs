//! The costs of a block's edges where those are derived: with diagonals, lengths or means. Their
//! passages come from windows of numbers, which reach a room beyond the block.

use fearless_simd::{prelude::*, u32x8};
use maze_model::{Direction, Heading};

use super::{
    Graph, Orientation,
    block::{BlockCosts, Decoding, Scratch, blocked_in},
    costs::Costs,
    sets::OpenEdges,
    window::{ORIGIN, STRIDE, Window, origin_towards, read_steps, read_tiles},
};
use crate::{
    lanes::{Lane, Lines, cells_of, each_line, vectorized},
    terrain::{BLOCK, Codes, SIDE, SOLID, code_at},
};

/// A number for each heading and cell of a block.
type HeadingPlanes = [[u32; BLOCK]; 8];

/// Scratch space. Each part holds the numbers of passages first, and then what a step through that adds.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Passages {
    /// For each direction, the steps that way. On a tile map, the first holds the tiles instead.
    windows: [Window<u32>; 4],
    /// The same steps, numbered in the order of their passages. A closed one is 0, like the mildest.
    ranks: [Window<u32>; 4],
    /// The block's edges, and their ways back.
    there: HeadingPlanes,
    back: HeadingPlanes,
    /// The numbers of `there`, or else of the tiles, which stay numbers.
    floors: HeadingPlanes,
}

impl Default for Passages {
    fn default() -> Self {
        let planes = [[0; BLOCK]; 8];
        Self {
            windows: [[0; _]; 4],
            ranks: [[0; _]; 4],
            there: planes,
            back: planes,
            floors: planes,
        }
    }
}

/// Eight rows of eight numbers, `stride` apart.
#[derive(Clone, Copy)]
struct Rows<'a> {
    numbers: &'a [u32],
    stride: usize,
}

/// The edges in one heading: what they add and raise to, and what their ways back add.
struct Plane<'a> {
    adds: Rows<'a>,
    floors: Rows<'a>,
    backs: Rows<'a>,
    /// The cells that have such an edge, and those whose way back is open.
    open: u64,
    open_back: u64,
}

/// Finds the passage that each edge meets, puts that through the rule, and scales the result.
#[inline(never)]
pub(super) fn read_derived<L: Lane, S: Simd>(
    simd: S,
    graph: &Graph<'_>,
    block: usize,
    decoding: Decoding,
    scratch: &mut Scratch<L>,
) {
    let Graph { terrain, costs, orientation, .. } = *graph;
    let Passages { windows, ranks, there, back, floors } = &mut scratch.passages;
    let floors = floors.as_flattened_mut();
    let has_means = costs.moves.has_mean_costs();
    let reversed = graph.reversed();
    let edges_there = edges(graph, block);
    let edges_back =
        if has_means { reversed.passable_edges(block, costs.moves.corners()) } else { edges_there };

    let is_tiles = decoding == Decoding::Tiles;
    let numbers: &mut [u32] = if is_tiles {
        vectorized!(simd, { read_tiles(terrain, block, &mut windows[0]) });
        &mut windows[0]
    } else {
        vectorized!(simd, {
            let codes = read_steps(terrain, block, windows);
            rank_steps(costs, &codes, windows, ranks);
        });
        find_passages(simd, costs, windows, ranks, orientation, &edges_there, there);
        if has_means {
            find_passages(simd, costs, windows, ranks, reversed.orientation, &edges_back, back);
            costs.price(simd, back.as_flattened_mut());
        }
        there.as_flattened_mut()
    };
    if costs.highest_floor > 0 {
        floors[..numbers.len()].copy_from_slice(numbers);
    }
    costs.price(simd, numbers);

    let mut open = edges_there.open;
    if costs.can_cross_walls() {
        open[..4].copy_from_slice(&graph.crossable_edges(block));
    }
    let backs = if is_tiles { &*numbers } else { back.as_flattened() };
    vectorized!(simd, {
        for &heading in costs.moves.headings() {
            let number = heading as usize;
            // On a tile map, a step meets the tile that it enters.
            let (start, back_start, stride) = match (is_tiles, orientation) {
                (true, Orientation::Forwards) => (origin_towards(heading), ORIGIN, STRIDE),
                (true, Orientation::Backwards) => (ORIGIN, origin_towards(heading), STRIDE),
                (false, _) => (number * BLOCK, number * BLOCK, SIDE),
            };
            let plane = Plane {
                adds: Rows { numbers: &numbers[start..], stride },
                floors: Rows { numbers: &floors[start..], stride },
                backs: Rows { numbers: &backs[back_start..], stride },
                open: open[number],
                open_back: edges_back.open[number],
            };
            plane.put::<L, S>(simd, costs, heading, &mut scratch.block);
        }
    });
}

#[inline(never)]
fn edges(graph: &Graph<'_>, block: usize) -> OpenEdges {
    graph.open_edges(block, graph.costs.moves.corners())
}

impl Rows<'_> {
    #[cfg_attr(optimized, inline(always))]
    fn load<S: Simd>(self, simd: S) -> Lines<u32, S> {
        let numbers = &self.numbers[..(SIDE - 1) * self.stride + SIDE];
        each_line!(row => u32x8::from_slice(simd, &numbers[row * self.stride..][..SIDE]))
    }
}

impl Plane<'_> {
    /// Counts in the means and the length, and stores the costs as the kernel reads them.
    #[cfg_attr(optimized, inline(always))]
    fn put<L: Lane, S: Simd>(
        &self,
        simd: S,
        costs: &Costs,
        heading: Heading,
        block: &mut BlockCosts<L>,
    ) {
        let own = self.adds.load(simd);
        let mut adds = each_line!(row => L::widen(own[row]));
        if costs.moves.has_mean_costs() {
            let mut backs = self.backs.load(simd);
            if self.open_back != u64::MAX {
                backs = each_line!(row => choose(self.open_back, row, backs[row], own[row]));
            }
            adds = each_line!(row => add_back::<L, S>(adds[row], backs[row]));
        }
        let length = costs.moves.lengths()[usize::from(heading.is_diagonal())];
        adds = L::scale(adds, length);

        if self.open != u64::MAX || costs.blocks_passages {
            adds = each_line!(row => self.block_closed::<L, S>(costs, row, own[row], adds[row]));
        }
        store::<L, S>(simd, adds, heading, &mut block.adds[heading as usize]);
        if costs.highest_floor > 0 {
            let numbers = self.floors.load(simd);
            let floors = each_line!(row => costs.floors::<L, S>(numbers[row]));
            store::<L, S>(simd, floors, heading, &mut block.floors[heading as usize]);
        }
    }

    /// One row of `adds`, in which the edges that cannot be taken are blocked. `own` is what their
    /// passages add.
    #[cfg_attr(optimized, inline(always))]
    fn block_closed<L: Lane, S: Simd>(
        &self,
        costs: &Costs,
        row: usize,
        own: u32x8<S>,
        adds: L::Line<S>,
    ) -> L::Line<S> {
        let closed = !cells_of(own.simd, self.open, row) | costs.is_too_scary(own);
        blocked_in::<L, S>(closed, adds)
    }
}

#[cfg_attr(optimized, inline(always))]
fn store<L: Lane, S: Simd>(
    simd: S,
    rows: Lines<L, S>,
    heading: Heading,
    out: &mut [[L; SIDE]; SIDE],
) {
    let by_columns = matches!(heading, Heading::East | Heading::West);
    let lines = if by_columns { L::transpose(simd, rows) } else { rows };
    each_line!(line => lines[line].store_array(&mut out[line]));
}

// The work on each row is a function of its own, since eight copies of it in an unoptimised build
// have more local variables than WebAssembly allows.

#[cfg_attr(optimized, inline(always))]
fn add_back<L: Lane, S: Simd>(adds: L::Line<S>, backs: u32x8<S>) -> L::Line<S> {
    adds + L::widen(backs)
}

/// One row of numbers: from `inside` for the cells in a set, and from `outside` for the others.
#[cfg_attr(optimized, inline(always))]
fn choose<S: Simd>(cells: u64, row: usize, inside: u32x8<S>, outside: u32x8<S>) -> u32x8<S> {
    cells_of(inside.simd, cells, row).select(inside, outside)
}

/// Numbers the steps in the order of their passages, so that vectors can compare them.
#[cfg_attr(optimized, inline(always))]
fn rank_steps(
    costs: &Costs,
    codes: &Window<Codes>,
    windows: &[Window<u32>; 4],
    ranks: &mut [Window<u32>; 4],
) {
    for side in Direction::ALL {
        let steps = codes.iter().zip(&windows[side as usize]);
        for (rank, (&codes, number)) in ranks[side as usize].iter_mut().zip(steps) {
            *rank = if code_at(codes, side) < SOLID { number.wrapping_sub(costs.zero) } else { 0 };
        }
    }
    if costs.impassable.is_some() {
        for (rank, &number) in ranks.as_flattened_mut().iter_mut().zip(windows.as_flattened()) {
            *rank = if costs.of_number(number).is_blocked() { 0 } else { *rank };
        }
    }
}

/// The number of the passage that each edge of a block meets, given the straight steps in and around it.
#[inline(never)]
fn find_passages<S: Simd>(
    simd: S,
    costs: &Costs,
    windows: &[Window<u32>; 4],
    ranks: &[Window<u32>; 4],
    orientation: Orientation,
    edges: &OpenEdges,
    planes: &mut HeadingPlanes,
) {
    vectorized!(simd, {
        for (heading, plane) in Heading::ALL.into_iter().zip(planes) {
            // Where the step of the first cell's edge begins and ends, and which way it goes.
            let (from, to, step) = match orientation {
                Orientation::Forwards => (ORIGIN, origin_towards(heading), heading),
                Orientation::Backwards => (origin_towards(heading), ORIGIN, heading.opposite()),
            };
            let rows = match step.directions() {
                (side, None) => steps(simd, windows, side, from),
                (vertical, Some(horizontal)) => {
                    let by_vertical = ways_round(simd, ranks, [from, to], [vertical, horizontal]);
                    let by_horizontal = ways_round(simd, ranks, [from, to], [horizontal, vertical]);
                    // Backwards, the way by the room above or below this one begins sideways.
                    let [mut vertical_allows, mut horizontal_allows] = edges.ways[heading as usize];
                    if orientation == Orientation::Backwards {
                        std::mem::swap(&mut vertical_allows, &mut horizontal_allows);
                    }
                    // Where neither way allows the step, this is still a passage that the rule knows.
                    each_line!(row => {
                        let [a, b] = [by_vertical[row], by_horizontal[row]];
                        let mildest = choose(horizontal_allows, row, a.min(b), a);
                        choose(vertical_allows, row, mildest, b) + costs.zero
                    })
                }
            };
            crate::lanes::store::<u32, S>(&rows, plane);
        }
    });
}

/// [`way_round`](fear_rules::engine::way_round) for a block's diagonals, in ranks. The first of them
/// leads between these two places of the window, by steps in these two directions.
#[cfg_attr(optimized, inline(always))]
fn ways_round<S: Simd>(
    simd: S,
    ranks: &[Window<u32>; 4],
    [from, to]: [usize; 2],
    [first, last]: [Direction; 2],
) -> Lines<u32, S> {
    let firsts = steps(simd, ranks, first, from);
    let lasts = steps(simd, ranks, last, from + origin_towards(first.into()) - ORIGIN);
    let reversed = steps(simd, ranks, last.opposite(), to);
    each_line!(row => scarier_step(firsts[row], lasts[row], reversed[row]))
}

#[cfg_attr(optimized, inline(always))]
fn scarier_step<S: Simd>(first: u32x8<S>, last: u32x8<S>, last_reversed: u32x8<S>) -> u32x8<S> {
    first.simd_gt(last.max(last_reversed)).select(first, last)
}

/// The steps in one direction out of eight rows of a window, from `start` on.
#[cfg_attr(optimized, inline(always))]
fn steps<S: Simd>(
    simd: S,
    windows: &[Window<u32>; 4],
    side: Direction,
    start: usize,
) -> Lines<u32, S> {
    Rows { numbers: &windows[side as usize][start..], stride: STRIDE }.load(simd)
}
