//! Bidirectional search, for additive and bottleneck rules.
//!
//! One search runs forwards from the starts and one backwards from the goals, by turns. Whenever
//! one labels a room that the other has labelled, the two levels join to a whole walk. A walk that
//! has not been seen yet still has a room in each queue, so it is no better than the two least keys
//! joined. Once those reach the best walk seen, that walk is the best of all.

use fear_rules::RuleKind;

use super::{Best, Problem};
use crate::{
    kernels::{Join, Meeting, Search, Stop},
    labels::{Node, PathTree},
    lanes::{Level, NEVER},
};

/// A best walk to a goal, if its level is below the cutoff. A room's two keys must add up to its
/// walk and `offset`. `share` gives the work that is due to the search from the goals, from the other's.
pub(crate) fn meet<'a, S: Search<'a>>(
    problem: &Problem<'_>,
    [forward, backward]: &mut [S; 2],
    offset: Level,
    share: impl Fn(usize) -> usize,
) -> Result<Option<Best>, Stop> {
    let join = if problem.graph.costs.kind == RuleKind::Bottleneck { Join::Max } else { Join::Sum };
    let mut best = Meeting { join, level: problem.cutoff, lower_bound: 0, nodes: None, turn: 0 };
    problem.seed(forward)?;
    for place in problem.targets() {
        backward.seed(place, 0)?;
        if let Some(level) = forward.tree().level(place).filter(|&level| level < best.level) {
            best.improve(level, forward.tree().node(place), backward.tree().node(place));
        }
    }

    let mut least_keys = [forward.least_key(), backward.least_key()];
    let mut work = [0, 0];
    while !least_keys.contains(&NEVER) {
        best.lower_bound = join.apply(least_keys[0], least_keys[1]).saturating_sub(offset);
        if best.lower_bound >= best.level {
            break;
        }
        problem.check_level(best.lower_bound)?;
        best.turn = usize::from(work[1] < share(work[0]));
        let (this, other) =
            if best.turn == 0 { (&mut *forward, &*backward) } else { (&mut *backward, &*forward) };
        work[best.turn] += problem.count(this.advance_towards(other, &mut best)?)?;
        least_keys[best.turn] = this.least_key();
    }
    let walk = |[forward, backward]: [Node; 2]| Best {
        level: best.level,
        forward,
        backward: Some(backward),
    };
    Ok(best.nodes.map(walk))
}
