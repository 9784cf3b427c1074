//! Finds the parents of all rooms at once, after a plain search that has kept none.

use fearless_simd::{dispatch, prelude::*};
use maze_model::{Direction, Heading};

use super::{
    Instructions,
    decode::{Decoder, Scratch},
    lanes::Lane,
    lines::{Lines, each_line, edge_cell, edge_line, load, store},
};
use crate::{
    searcher::{
        graph::{Graph, Orientation, heading_numbered},
        labels::Labels,
        plan::Decoding,
        tree::Sides,
        tricks::Tricks,
    },
    terrain::layout::{BLOCK, SIDE},
};

/// The number after those of the headings.
const NO_SIDE: u8 = 8;

/// The same sides that going downhill finds room by room, for each block that was touched.
pub(super) fn all_parents<L: Lane>(labels: &Labels<L>, graph: &Graph<'_>) -> Vec<Sides> {
    let mut scratch = Box::<Scratch<L>>::default();
    let decoding = Decoding::new(graph.costs, Tricks::ALL);
    let decoder = Decoder::new(graph.terrain, graph.costs, decoding, &mut scratch);
    let mut finder = Finder { labels, graph, decoder };
    let instructions = Instructions::new();
    let sides = |(block, _)| dispatch!(instructions, simd => finder.sides(simd, block));
    labels.pages.iter().map(sides).collect()
}

struct Finder<'a, L> {
    labels: &'a Labels<L>,
    graph: &'a Graph<'a>,
    decoder: Decoder<'a, L, false>,
}

impl<L: Lane> Finder<'_, L> {
    #[cfg_attr(optimized, inline(always))]
    fn sides<S: Simd>(&mut self, simd: S, block: usize) -> Sides {
        self.decoder.read(simd, block);
        let rows = load(simd, &self.labels.pages.get(block).levels);
        let columns = L::transpose(simd, rows);
        // The first direction that qualifies wins, so it is marked last.
        let mut parents = [L::Line::splat(simd, L::pack(NO_SIDE.into())); SIDE];
        self.mark(simd, block, Direction::West, &columns, &mut parents);
        self.mark(simd, block, Direction::East, &columns, &mut parents);
        parents = L::transpose(simd, parents);
        self.mark(simd, block, Direction::South, &rows, &mut parents);
        self.mark(simd, block, Direction::North, &rows, &mut parents);

        let mut numbers = [L::pack(0); BLOCK];
        store::<L, S>(&parents, &mut numbers);
        let mut sides = [None; BLOCK];
        for (side, number) in sides.iter_mut().zip(numbers) {
            *side = side_numbered(number.unpack() as u8);
        }
        sides
    }

    /// Marks the rooms whose neighbour on `side` qualifies as their parent.
    #[cfg_attr(optimized, inline(always))]
    fn mark<S: Simd>(
        &self,
        simd: S,
        block: usize,
        side: Direction,
        levels: &Lines<L, S>,
        parents: &mut Lines<L, S>,
    ) {
        let adds = &self.decoder.costs().adds;
        let is_forwards = self.graph.orientation == Orientation::Forwards;
        let is_before = matches!(side, Direction::North | Direction::West);
        let mark = L::Line::splat(simd, L::pack(side as u64));
        let from_outside = self.offers_from_outside(simd, block, side);
        each_line!(line => {
            let offers = if line == edge_line(side) {
                from_outside
            } else {
                let next = if is_before { line.wrapping_sub(1) } else { line + 1 } % SIDE;
                let (side, from) = if is_forwards { (side.opposite(), next) } else { (side, line) };
                levels[next] + L::Line::load_array_ref(simd, &adds[side as usize][from])
            };
            parents[line] = offers.simd_le(levels[line]).select(mark, parents[line]);
        });
    }

    /// What the next block offers to the rooms on one side of `block`.
    #[cfg_attr(optimized, inline(always))]
    fn offers_from_outside<S: Simd>(&self, simd: S, block: usize, side: Direction) -> L::Line<S> {
        let next = self.graph.terrain.layout.next_block(block, side);
        let Some(page) = self.labels.pages.touched(next) else {
            return L::Line::splat(simd, L::HIGHEST);
        };
        let back = side.opposite();
        let levels = each_line!(lane => page.levels[edge_cell(back, lane)]);
        let adds = match self.graph.orientation {
            Orientation::Forwards => self.decoder.edge(simd, next, back)[0],
            Orientation::Backwards => self.decoder.costs().adds[side as usize][edge_line(side)],
        };
        L::Line::load_array(simd, levels) + L::Line::load_array(simd, adds)
    }
}

#[cfg_attr(optimized, inline(always))]
fn side_numbered(number: u8) -> Option<Heading> {
    (number < NO_SIDE).then_some(heading_numbered(number.into()))
}
