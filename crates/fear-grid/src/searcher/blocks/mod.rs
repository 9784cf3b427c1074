//! Label-correcting search on a queue of blocks, with vector instructions. It is the faster on any
//! map that has loops.
//!
//! A *plain* search has only steps that add more than 0. It keeps no parents, because a walk can be
//! found by going downhill. A *general* search takes any rule that is not opaque, and keeps parents.

mod bidirectional;
mod decode;
mod kernel;
mod lines;
mod potential;
mod queue;
mod visit;

use fear_rules::RuleKind;
use fearless_simd::{Simd, dispatch};
use maze_model::Direction;

pub(super) use bidirectional::bidirectional;
pub(super) use queue::BlockQueue;

use super::{
    costs::Costs,
    labels::{Labels, Level, NEVER, Parent, Pass},
    passes::{Spread, both_passes},
    problem::{Problem, Stop, oriented},
};
use crate::terrain::{
    Terrain,
    code::{OUTER, code_at},
    layout::{BLOCK, Place},
};
use decode::Decoder;
use kernel::COST_LIMIT;
use potential::Potential;
use queue::Ties;
use visit::Search;

// The links for each 100 rooms from which a plain and a general search beat the search by rooms.
const BRAIDED: i64 = 94;
const OPEN: i64 = 120;

/// The set of vector instructions to use. All sets give the same labels.
pub(super) type Instructions = fearless_simd::Level;

/// Whether to try a plain search. It may still find that it is slow, that levels do not fit, or
/// that a large spirit adds 0.
pub(super) fn suits_plain(problem: &Problem<'_>) -> bool {
    let Problem { costs, light, .. } = problem;
    let is_plain = costs.kind() == RuleKind::Additive && light.is_none() && costs.adds.0 > 0;
    is_plain && suits(problem, BRAIDED)
}

/// Whether to try a general search.
pub(super) fn suits_general(problem: &Problem<'_>) -> bool {
    // Resets start walks all over the map, which fills blocks even in a tree of corridors.
    // And large spirits slow the search by rooms more than this one.
    let links = match (problem.costs.least_reset, problem.terrain.census.has_large()) {
        (NEVER, false) => OPEN,
        (NEVER, true) => BRAIDED,
        _ => 0,
    };
    problem.costs.kind() != RuleKind::Opaque && suits(problem, links)
}

fn suits(&Problem { terrain, costs, .. }: &Problem<'_>, links_percent: i64) -> bool {
    let fills_blocks = terrain.census.has_links(links_percent) || costs.barrier == OUTER;
    fills_blocks && costs.adds.1 < COST_LIMIT && terrain.layout.is_square()
}

/// Labels the best of the problem's targets, or every room below its cutoff.
pub(super) fn spread<const IS_GENERAL: bool>(
    instructions: Instructions,
    problem: &Problem<'_>,
    labels: &mut Labels<u32>,
    queue: &mut BlockQueue,
) -> Result<(), Stop> {
    let Problem { terrain, costs, is_reversed, .. } = *problem;
    let search = Search::new(&terrain.layout, labels, queue, Potential::NONE, is_reversed);
    dispatch!(instructions, simd => {
        let decoder = Decoder::<_, IS_GENERAL>::new(simd, terrain, costs);
        both_passes(problem, &mut OneWay { simd, search, decoder, block: 0 })
    })
}

/// The steps from `place` back to where its walk began, after a plain search.
///
/// Each goes to a neighbour whose level, with the step on top, is no higher. The neighbour that gave
/// a room its label always qualifies, since labels only fall.
pub(super) fn trail(
    terrain: &Terrain,
    costs: &Costs,
    labels: &Labels<u32>,
    is_reversed: bool,
    mut place: Place,
) -> impl Iterator<Item = Direction> {
    let mut level = labels.level(place).unwrap_or(0);
    std::iter::from_fn(move || {
        let codes = terrain.codes(place);
        Direction::ALL.into_iter().find(|&side| {
            let next = terrain.layout.next(place, side);
            let lower = (code_at(codes, side) != OUTER).then(|| labels.level(next)).flatten();
            let Some(lower) = lower.filter(|&lower| lower < level) else { return false };
            let (from, towards) = oriented(terrain, !is_reversed, place, side);
            let is_parent = costs.at(terrain, from, towards).apply(lower) <= level;
            if is_parent {
                (place, level) = (next, lower);
            }
            is_parent
        })
    })
}

/// A search from the sources alone.
struct OneWay<'a, S: Simd, const IS_GENERAL: bool> {
    simd: S,
    search: Search<'a>,
    decoder: Decoder<'a, S, IS_GENERAL>,
    /// The block at the floor.
    block: usize,
}

impl<S: Simd, const IS_GENERAL: bool> Spread for OneWay<'_, S, IS_GENERAL> {
    type Stored = u32;

    fn labels(&self) -> &Labels<u32> {
        self.search.labels
    }

    fn seed(&mut self, place: Place, level: Level, parent: Parent) -> Result<(), Stop> {
        self.search.seed(place, level, parent)
    }

    #[inline]
    fn floor(&mut self) -> Level {
        let ties = if IS_GENERAL { Ties::BreadthFirst } else { Ties::DepthFirst };
        let Some((key, block)) = self.search.queue.pop(ties) else { return NEVER };
        self.block = block;
        (key / 2).into()
    }

    #[inline]
    fn advance(&mut self) -> Result<usize, Stop> {
        let Self { simd, search, decoder, block } = self;
        simd.vectorize(
            #[inline(always)]
            || search.visit(*simd, decoder, *block, |_, _| ()),
        )?;
        Ok(BLOCK)
    }

    fn begin_second_pass(&mut self) {
        self.search.queue.clear();
        self.search.pass = Pass::Second;
    }
}
