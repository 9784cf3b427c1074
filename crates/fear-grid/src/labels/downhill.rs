//! Finds parents after a search that has kept none, since every step adds more than 0.
//!
//! A room's parent is the first neighbour whose level, with the step on top, is no higher than the
//! room's. The neighbour that gave a room its label always qualifies, since labels only fall.
//! The far end of a link counts as the last neighbour.

use fearless_simd::{dispatch, prelude::*};
use maze_model::{Direction, Heading};

use super::{
    Labels,
    pages::Pages,
    tree::{Node, PathTree, Sides},
};
use crate::{
    edges::{
        BlockCosts, Decoder, Decoding, Graph, STRIDE, Scratch, Way, heading_numbered,
        origin_towards, window_of,
    },
    lanes::{Instructions, Lane, Stored, each_line, load, store},
    terrain::{BLOCK, OUTER, SIDE, block_of, cell_of, code_at},
};

/// The number after those of the headings.
const NO_SIDE: u8 = 8;

impl<S: Stored> Labels<S> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn downhill_parent(&self, graph: &Graph<'_>, node: Node) -> Option<(Way, Node)> {
        if graph.costs.are_derived {
            let parent = self.derived_parent(graph, node, graph.costs.moves.headings());
            return parent.or_else(|| self.linked_parent(graph, node));
        }
        let level = self.level(node.place)?;
        let codes = graph.terrain.codes(node.place);
        for side in Direction::ALL {
            let place = graph.terrain.layout.next(node.place, side);
            if code_at(codes, side) != OUTER
                && let Some(lower) = self.level(place).filter(|&lower| lower < level)
                && graph.plain_cost(place, side.opposite()).apply(lower) <= level
            {
                return Some((Way::Step(side.into()), Node { place, ..node }));
            }
        }
        self.linked_parent(graph, node)
    }

    #[cold]
    fn linked_parent(&self, graph: &Graph<'_>, node: Node) -> Option<(Way, Node)> {
        let level = self.level(node.place)?;
        let mut links = graph.reversed().links_from(node.place..=node.place);
        let link = links.find(|link| {
            self.level(link.to).is_some_and(|lower| link.cost.apply(lower) <= level)
        })?;
        Some((Way::Link, Node { place: link.to, ..node }))
    }

    /// The first neighbour on one of these `sides` that qualifies as the parent, for derived costs.
    #[inline(never)]
    pub(super) fn derived_parent(
        &self,
        graph: &Graph<'_>,
        node: Node,
        sides: &[Heading],
    ) -> Option<(Way, Node)> {
        let Graph { terrain, costs, .. } = *graph;
        let level = self.level(node.place)?;
        let least = costs.scaled(costs.least_add);
        sides.iter().find_map(|&side| {
            let place = terrain.layout.next(node.place, side);
            let lower = self.pages.touched(block_of(place))?.levels[cell_of(place)].unpack();
            // The first test is the cheapest, and rules out most neighbours.
            let is_parent = lower + least[usize::from(side.is_diagonal())] <= level
                && terrain.has_neighbour(node.place, side)
                && graph.cost(place, side.opposite()).apply(lower) <= level;
            is_parent.then_some((Way::Step(side), Node { place, ..node }))
        })
    }
}

/// The same parents for all rooms at once.
pub(crate) fn all_parents<L: Lane>(
    labels: &Labels<L>,
    graph: &Graph<'_>,
    decoding: Decoding,
    instructions: Instructions,
) -> Pages<Sides> {
    let mut scratch = Box::<Scratch<L>>::default();
    // The edge from a room's neighbour to the room is the room's own in the other orientation.
    let mut decoder = Decoder::new(graph.reversed(), decoding, &mut scratch);
    let sides = |(block, _)| {
        dispatch!(instructions, simd => {
            decoder.read(simd, block);
            (block, parents_in(simd, labels, graph, block, decoder.costs()))
        })
    };
    Pages::of(graph.terrain.layout.blocks(), labels.pages.iter().map(sides))
}

#[cfg_attr(optimized, inline(always))]
fn parents_in<L: Lane, S: Simd>(
    simd: S,
    labels: &Labels<L>,
    graph: &Graph<'_>,
    block: usize,
    costs: &BlockCosts<L>,
) -> Sides {
    let levels = load(simd, &labels.pages.get(block).levels);
    // Outside the map these may be the levels of unrelated rooms, from which no edge leads.
    let around = window_of(&graph.terrain.layout, block, L::UNREACHED, |block| {
        Some(&labels.pages.touched(block)?.levels)
    });
    let mut parents = [L::Line::splat(simd, L::pack(NO_SIDE.into())); SIDE];
    // The first heading that qualifies wins, so it is marked last.
    for &heading in graph.costs.moves.headings().iter().rev() {
        let mut adds =
            each_line!(line => L::Line::load_array_ref(simd, &costs.adds[heading as usize][line]));
        if matches!(heading, Heading::East | Heading::West) {
            adds = L::transpose(simd, adds);
        }
        let mark = L::Line::splat(simd, L::pack(heading as u64));
        each_line!(row => {
            let neighbours = &around[origin_towards(heading) + row * STRIDE..][..SIDE];
            let offers = L::Line::from_slice(simd, neighbours) + adds[row];
            parents[row] = offers.simd_le(levels[row]).select(mark, parents[row]);
        });
    }
    let mut numbers = [L::pack(0); BLOCK];
    store::<L, S>(&parents, &mut numbers);
    let mut sides = [None; BLOCK];
    for (side, number) in sides.iter_mut().zip(numbers) {
        let number = number.unpack() as u8;
        *side = (number < NO_SIDE).then_some(heading_numbered(number.into()));
    }
    sides
}
