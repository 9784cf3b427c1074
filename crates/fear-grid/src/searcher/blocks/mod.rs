//! Label-correcting search on a queue of blocks, with vector instructions. It takes additive rules
//! with costs above 0, and is the faster on open ground.
//!
//! It keeps no parents: with such costs, a walk is found by going downhill.

mod kernel;
mod potential;
mod visit;

use fear_rules::RuleKind;
use fearless_simd::{Simd, dispatch};
use maze_model::Direction;

pub(super) use visit::BlockQueue;

use super::{
    costs::Costs,
    labels::{Labels, Level, NEVER},
    problem::{Problem, Stop, UpperBound, oriented},
};
use crate::terrain::{
    Terrain,
    code::{OUTER, code_at},
    layout::{BLOCK, Place},
};
use kernel::{COST_LIMIT, Decoder};
use potential::Potential;
use visit::{Meeting, Search};

/// The set of vector instructions to use. All sets give the same labels.
pub(super) type Instructions = fearless_simd::Level;

/// Whether to try this search. It may still find large spirits unsuitable, or the map too winding.
pub(super) fn suits(problem: &Problem<'_>) -> bool {
    let Problem { terrain, costs, light, .. } = problem;
    costs.kind() == RuleKind::Additive
        && light.is_none()
        && (costs.adds.0 > 0 && costs.adds.1 < COST_LIMIT)
        && terrain.layout.is_square()
        && (terrain.census.is_open() || costs.barrier == OUTER)
}

/// Labels the best of the problem's targets, or every room below its cutoff.
pub(super) fn spread(
    instructions: Instructions,
    problem: &Problem<'_>,
    labels: &mut Labels<u32>,
    queue: &mut BlockQueue,
) -> Result<(), Stop> {
    let Problem { terrain, is_reversed, sources, .. } = problem;
    let search =
        Search::new(&terrain.layout, (labels, queue), Potential::NONE, *is_reversed, sources)?;
    dispatch!(instructions, simd => spread_with(simd, problem, search))
}

/// The least level at `target` and the place where the two halves of its walk meet, if that level
/// is below the cutoff.
pub(super) fn bidirectional(
    instructions: Instructions,
    problem: &Problem<'_>,
    target: Place,
    [forward_labels, backward_labels]: &mut [Labels<u32>; 2],
    [forward_queue, backward_queue]: &mut [BlockQueue; 2],
) -> Result<Option<(Level, Place)>, Stop> {
    let (layout, is_reversed) = (&problem.terrain.layout, !problem.terrain.census.is_symmetric());
    let [forward, backward] = Potential::both(problem, target);
    let searches = [
        Search::new(layout, (forward_labels, forward_queue), forward, false, &problem.sources)?,
        Search::new(
            layout,
            (backward_labels, backward_queue),
            backward,
            is_reversed,
            &[(target, 0)],
        )?,
    ];
    let best = dispatch!(instructions, simd => meet_with(simd, problem, searches, forward.offset))?;
    Ok(best.place.map(|place| (best.level, place)))
}

/// The steps from `place` back to where its walk began.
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

#[inline(always)]
fn spread_with<S: Simd>(
    simd: S,
    problem: &Problem<'_>,
    mut search: Search<'_>,
) -> Result<(), Stop> {
    let (decoder, mut bound) =
        (Decoder::new(problem.terrain, problem.costs), UpperBound::new(problem));
    loop {
        let (key, block) = search.pop();
        if key == NEVER || key / 2 >= bound.update(BLOCK / 4, |place| search.labels.level(place)) {
            return Ok(());
        }
        search.visit(simd, &decoder, block, None)?;
    }
}

#[inline(always)]
fn meet_with<S: Simd>(
    simd: S,
    problem: &Problem<'_>,
    [mut forward, mut backward]: [Search<'_>; 2],
    offset: u32,
) -> Result<Meeting, Stop> {
    let decoder = Decoder::new(problem.terrain, problem.costs);
    let mut best = Meeting { level: problem.cutoff, place: None };
    let (mut this, mut other) = ((&mut forward, (0, 0)), (&mut backward, (0, 0)));
    (this.1, other.1) = (this.0.pop(), other.0.pop());
    loop {
        // No walk that is still unseen ends below this.
        let ((key, block), (other_key, _)) = (this.1, other.1);
        let floor =
            key.saturating_add(other_key).saturating_sub(2 * Level::from(offset)).div_ceil(2);
        if key == NEVER || other_key == NEVER || floor >= best.level {
            return Ok(best);
        }
        this.0.visit(simd, &decoder, block, Some((other.0.labels, &mut best)))?;
        this.1 = this.0.pop();
        (this, other) = (other, this);
    }
}
