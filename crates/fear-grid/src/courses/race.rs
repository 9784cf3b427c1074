//! A search from both ends under a monotone rule, whose steps may both add and raise.
//!
//! The rest of a walk takes a level `x` to `max(x + a, b)`. That is two numbers, so the search from
//! the goals keeps each room's Pareto front of them, and is slow. But if a goal lies behind a scary
//! spirit, it learns so at once, where the search from the starts would flood all that lies lower.
//! No walk that is still to be found is below either queue's least key.

use super::{
    Best, Problem,
    spread::{EarlierGoals, UpperBound, best_goal},
};
use crate::{
    kernels::{Search, StateSearch, Stop},
    labels::PathTree,
    lanes::NEVER,
};

/// A best walk to a goal, if its level is below the cutoff. `share` gives the work that is due to
/// the search from the goals, from the other's.
pub(crate) fn race<'a>(
    problem: &Problem<'_>,
    forward: &mut impl Search<'a>,
    backward: &mut StateSearch<'_>,
    share: impl Fn(usize) -> usize,
) -> Result<Option<Best>, Stop> {
    problem.seed(forward)?;
    for place in problem.targets() {
        backward.seed(place, 0)?;
    }
    let mut upper_bound = UpperBound::new(problem, EarlierGoals::Ignore);
    let mut bound = upper_bound.update(problem.goals.len(), forward.tree());
    let mut joined = None;
    let mut least_keys = [forward.least_key(), backward.least_key()];
    let mut work = [0, 0];
    while least_keys[0].max(least_keys[1]) < bound {
        if work[1] >= share(work[0]) {
            let steps = problem.count(forward.advance()?)?;
            work[0] += steps;
            least_keys[0] = forward.least_key();
            bound = bound.min(upper_bound.update(steps, forward.tree()));
            continue;
        }
        let (steps, rest) = backward.advance_back();
        work[1] += problem.count(steps)?;
        least_keys[1] = backward.least_key();
        let Some(rest) = rest else { continue };
        let place = rest.node.place;
        let level = forward.tree().level(place).map_or(NEVER, |level| rest.apply(level));
        if level < bound {
            bound = level;
            joined = Some(Best {
                level,
                forward: forward.tree().node(place),
                backward: Some(rest.node),
            });
        }
    }
    Ok(best_goal(problem, forward.tree()).into_iter().chain(joined).min_by_key(|best| best.level))
}
