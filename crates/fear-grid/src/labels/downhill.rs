//! Finds the parents of all rooms at once, after a plain search that has kept none.

use fearless_simd::{dispatch, prelude::*};
use maze_model::{Direction, Heading};

use super::{Labels, tree::Sides};
use crate::{
    edges::{
        Decoder, Graph, ORIGIN, Orientation, STRIDE, Scratch, Window, heading_numbered,
        origin_towards, ring,
    },
    lanes::{Instructions, Lane, Lines, each_line, edge_cell, edge_line, load, store},
    plan::{Decoding, Tricks},
    terrain::{BLOCK, SIDE},
};

/// The number after those of the headings.
const NO_SIDE: u8 = 8;

/// The same sides that going downhill finds room by room, for each block that was touched.
pub(crate) fn all_parents<L: Lane>(
    labels: &Labels<L>,
    graph: &Graph<'_>,
    instructions: Instructions,
) -> Vec<Sides> {
    let mut scratch = Box::<Scratch<L>>::default();
    let decoding = Decoding::new(graph.terrain, graph.costs, Tricks::ALL);
    let decoder = Decoder::new(*graph, decoding, &mut scratch, false);
    let mut finder = ParentFinder { labels, graph, decoder };
    let sides = |(block, _)| dispatch!(instructions, simd => finder.sides(simd, block));
    labels.pages.iter().map(sides).collect()
}

struct ParentFinder<'a, L> {
    labels: &'a Labels<L>,
    graph: &'a Graph<'a>,
    decoder: Decoder<'a, L>,
}

impl<L: Lane> ParentFinder<'_, L> {
    #[cfg_attr(optimized, inline(always))]
    fn sides<S: Simd>(&mut self, simd: S, block: usize) -> Sides {
        let parents = if self.graph.costs.are_derived {
            self.derived_parents(simd, block)
        } else {
            self.straight_parents(simd, block)
        };
        let mut numbers = [L::pack(0); BLOCK];
        store::<L, S>(&parents, &mut numbers);
        let mut sides = [None; BLOCK];
        for (side, number) in sides.iter_mut().zip(numbers) {
            *side = side_numbered(number.unpack() as u8);
        }
        sides
    }

    /// For each room, the number of its parent's heading.
    #[cfg_attr(optimized, inline(always))]
    fn derived_parents<S: Simd>(&mut self, simd: S, block: usize) -> Lines<L, S> {
        // The edge from a room's neighbour to the room is the room's own in the other orientation.
        self.decoder.derive(simd, block, self.graph.reversed().orientation);
        let levels = load(simd, &self.labels.pages.get(block).levels);
        let window = self.levels_around(block);
        let mut parents = [L::Line::splat(simd, L::pack(NO_SIDE.into())); SIDE];
        // The first heading that qualifies wins, so it is marked last.
        for heading in Heading::ALL.into_iter().rev() {
            let adds = &self.decoder.costs().adds[heading as usize];
            let mut adds = each_line!(line => L::Line::load_array_ref(simd, &adds[line]));
            if matches!(heading, Heading::East | Heading::West) {
                adds = L::transpose(simd, adds);
            }
            let mark = L::Line::splat(simd, L::pack(heading as u64));
            each_line!(row => {
                let neighbours = &window[origin_towards(heading) + row * STRIDE..][..SIDE];
                let offers = L::Line::from_slice(simd, neighbours) + adds[row];
                parents[row] = offers.simd_le(levels[row]).select(mark, parents[row]);
            });
        }
        parents
    }

    /// Outside the map they may be those of unrelated rooms.
    #[cfg_attr(optimized, inline(always))]
    fn levels_around(&self, block: usize) -> Window<L> {
        let layout = &self.graph.terrain.layout;
        let pages = &self.labels.pages;
        let mut window = [L::UNREACHED; _];
        for (row, levels) in pages.get(block).levels.chunks_exact(SIDE).enumerate() {
            window[ORIGIN + row * STRIDE..][..SIDE].copy_from_slice(levels);
        }
        for heading in Heading::ALL {
            let (side, other) = heading.directions();
            let next = layout.next_block(block, side);
            let next = other.map_or(next, |other| layout.next_block(next, other));
            match (pages.touched(next), other) {
                (None, _) => {}
                (Some(page), None) => {
                    ring(side).for_each(|(index, cell)| window[index] = page.levels[cell])
                }
                (Some(page), Some(other)) => {
                    let [row, col] = [edge_line(side), edge_line(other)];
                    let index = origin_towards(heading) + row * STRIDE + col;
                    window[index] = page.levels[BLOCK - 1 - (row * SIDE + col)];
                }
            }
        }
        window
    }

    /// [`Self::derived_parents`] for costs that are not derived.
    #[cfg_attr(optimized, inline(always))]
    fn straight_parents<S: Simd>(&mut self, simd: S, block: usize) -> Lines<L, S> {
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
        parents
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
