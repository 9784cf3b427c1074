//! Turns a block into vectors of costs, where those are derived: with diagonals, lengths or means.
//!
//! The result has the edges out of each room in all eight headings, already turned to the search's
//! orientation. Which edges exist comes from bit sets, and what they cost from windows of numbers.

use fear_rules::{Rule, engine::map_effects};
use fearless_simd::{mask32x8, prelude::*, u32x8};
use maze_model::{Direction, Heading};

use super::{
    decode::{Decoder, Scratch, exit_costs, floor_levels, floor_number, line_cell},
    kernel::BlockCosts,
    lanes::Lane,
    lines::{Lines, each_line, vectorized},
    window::{ORIGIN, STRIDE, Window, origin_towards, read_steps, read_tiles},
};
use crate::{
    searcher::{
        costs::{Costs, Measure},
        graph::{Graph, Orientation},
        plan::Decoding,
    },
    terrain::{
        diagonals::OpenEdges,
        layout::{BLOCK, SIDE, Shape},
    },
};

/// A number for each heading and cell of a block.
type HeadingPlanes = [[u32; BLOCK]; 8];

/// Scratch space. Each part holds the numbers of passages first, and then what a step through that adds.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Passages {
    /// For each direction, the steps that way. On a tile map, the first holds the tiles instead.
    windows: [Window<u32>; 4],
    /// The block's edges, and their ways back.
    there: HeadingPlanes,
    back: HeadingPlanes,
    /// The fears to which `there`, or else the tiles, raise.
    floors: HeadingPlanes,
}

impl Default for Passages {
    fn default() -> Self {
        let planes = [[0; BLOCK]; 8];
        Self { windows: [[0; _]; 4], there: planes, back: planes, floors: planes }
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

impl<L: Lane> Decoder<'_, L> {
    /// Reads the edges out of each room, for derived costs.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn derive<S: Simd>(&mut self, simd: S, block: usize, orientation: Orientation) {
        let graph = Graph { terrain: self.terrain, costs: self.costs, orientation };
        match self.decoding {
            Decoding::Uniform => derive_uniform(simd, &graph, block, &mut self.scratch.block),
            decoding => derive_varied(simd, &graph, block, decoding, self.scratch),
        }
    }
}

// This and the functions below are not inlined, so that they are compiled once for all kinds of visit.

/// Where all passages cost the same, the bit sets say all.
#[inline(never)]
fn derive_uniform<L: Lane, S: Simd>(
    simd: S,
    graph: &Graph<'_>,
    block: usize,
    out: &mut BlockCosts<L>,
) {
    vectorized!(simd, {
        let costs = graph.costs;
        let open = graph.open_edges(Shape::SQUARE, block, costs.moves.corners()).open;
        let adds = costs.scaled(costs.least_add);
        let is_open = open.iter().fold(u64::MAX, |all, cells| all & cells) == u64::MAX;
        let was_open = std::mem::replace(&mut out.is_open, is_open);
        if !(is_open && was_open) {
            each_line!(side => {
                let add = adds[usize::from(Heading::ALL[side].is_diagonal())] as u32;
                for line in 0..SIDE {
                    let cells = each_line!(lane => line_cell(side, line, lane));
                    out.adds[side][line] = exit_costs::<L, S>(simd, open[side], cells, add);
                }
            });
        }
    });
}

/// Finds the passage that each edge meets, puts that through the rule, and scales the result.
#[inline(never)]
fn derive_varied<L: Lane, S: Simd>(
    simd: S,
    graph: &Graph<'_>,
    block: usize,
    decoding: Decoding,
    scratch: &mut Scratch<L>,
) {
    let Graph { terrain, costs, orientation } = *graph;
    let Passages { windows, there, back, floors } = &mut scratch.passages;
    let floors = floors.as_flattened_mut();
    let has_means = costs.moves.has_mean_costs();
    let reversed = Graph { orientation: orientation.opposite(), ..*graph };
    let edges_there = edges(graph, block);
    let edges_back =
        if has_means { reversed.passable_edges(block, costs.moves.corners()) } else { edges_there };

    let is_tiles = decoding == Decoding::Tiles;
    let numbers: &mut [u32] = if is_tiles {
        vectorized!(simd, { read_tiles(terrain, block, &mut windows[0]) });
        &mut windows[0]
    } else {
        vectorized!(simd, { read_steps(terrain, block, windows) });
        mildest_last_steps(simd, costs, windows, orientation, &edges_there, there);
        if has_means {
            mildest_last_steps(simd, costs, windows, reversed.orientation, &edges_back, back);
            price(simd, costs, back.as_flattened_mut());
        }
        there.as_flattened_mut()
    };
    if costs.highest_floor > 0 {
        let floors = &mut floors[..numbers.len()];
        floors.copy_from_slice(numbers);
        find_floors(simd, costs, floors);
    }
    price(simd, costs, numbers);

    let mut open = edges_there.open;
    if costs.can_cross_walls() {
        open[..4].copy_from_slice(&graph.crossable_edges(block));
    }
    let backs = if is_tiles { &*numbers } else { back.as_flattened() };
    vectorized!(simd, {
        for heading in Heading::ALL {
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
    graph.open_edges(Shape::SQUARE, block, graph.costs.moves.corners())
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
            let fears = self.floors.load(simd);
            let floors = each_line!(row => floor_levels::<L, S>(costs, fears[row]));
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
        // In a measure of length, a passage that adds nothing is one that is too scary.
        let is_too_scary = own.simd_lt(u32::from(costs.blocks_passages));
        let blocked = !cells_of(own.simd, self.open, row) | is_too_scary;
        adds | L::extend_sign(blocked.to_vector()) & L::Line::splat(own.simd, L::UNREACHED)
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

/// The lanes of one row that are in a set of cells.
#[cfg_attr(optimized, inline(always))]
fn cells_of<S: Simd>(simd: S, cells: u64, row: usize) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, cells >> (row * SIDE))
}

/// The scariness that each edge of a block meets, given that of the straight steps in and around it.
#[inline(never)]
fn mildest_last_steps<S: Simd>(
    simd: S,
    costs: &Costs,
    windows: &[Window<u32>; 4],
    orientation: Orientation,
    edges: &OpenEdges,
    planes: &mut HeadingPlanes,
) {
    let steps = |side: Direction, start: usize| Rows {
        numbers: &windows[side as usize][start..],
        stride: STRIDE,
    };
    // The last step of the way round by the neighbour on one side. Backwards, it comes from there.
    let last_step = |by: Direction, onwards: Direction| match orientation {
        Orientation::Forwards => steps(onwards, origin_towards(by.into())),
        Orientation::Backwards => steps(by.opposite(), origin_towards(by.into())),
    };
    vectorized!(simd, {
        for (heading, plane) in Heading::ALL.into_iter().zip(planes) {
            let rows = match (heading.directions(), orientation) {
                ((side, None), Orientation::Forwards) => steps(side, ORIGIN).load(simd),
                ((side, None), Orientation::Backwards) => last_step(side, side).load(simd),
                ((vertical, Some(horizontal)), _) => {
                    let [first, second] = edges.ways[heading as usize];
                    let a = last_step(vertical, horizontal).load(simd);
                    let b = last_step(horizontal, vertical).load(simd);
                    // Where neither way allows the step, this is still a passage that the rule knows.
                    each_line!(row => {
                        let mildest = choose(second, row, (a[row] - costs.zero).min(b[row] - costs.zero) + costs.zero, a[row]);
                        choose(first, row, mildest, b[row])
                    })
                }
            };
            super::lines::store::<u32, S>(&rows, plane);
        }
    });
}

/// Replaces each number with what a step through it adds, before lengths and means.
#[inline(never)]
fn price<S: Simd>(simd: S, costs: &Costs, numbers: &mut [u32]) {
    let passage = costs.numbered();
    // A user's cost function is slower than the table.
    if !matches!(costs.rule, Rule::Additive(_)) && costs.measure == Measure::Fear {
        vectorized!(simd, { map_effects(&costs.rule, numbers, passage, |effect| effect.add) });
    } else {
        for number in numbers {
            *number = costs.of(passage(*number)).add as u32;
        }
    }
}

/// Replaces each number with its [`floor_number`].
#[inline(never)]
fn find_floors<S: Simd>(simd: S, costs: &Costs, numbers: &mut [u32]) {
    vectorized!(simd, { map_effects(&costs.rule, numbers, costs.numbered(), floor_number) });
}
