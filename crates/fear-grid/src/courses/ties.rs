//! Among goals with the least fear, the first in the list wins.
//!
//! A search from both ends stops at whichever of them it meets first. To make it see them all, it
//! would have to follow every walk that ties, which floods open ground. It is cheaper to search
//! again for just the earlier goals.

use fear_rules::SearchError;
use maze_model::Room;

use super::{Found, Problem};
use crate::labels::Walk;

/// A best walk to the first of the best goals, if its level is below the cutoff. `find` gives a best
/// walk to any of them.
pub(crate) fn first_best(
    problem: &Problem<'_>,
    mut find: impl FnMut(&Problem<'_>) -> Result<Option<Found>, SearchError>,
) -> Result<Option<Walk>, SearchError> {
    let Some(found) = find(problem)? else { return Ok(None) };
    let ties = Problem { cutoff: found.level + 1, ..*problem };
    let is_settled = found.has_first_goal || problem.goals.len() == 1;
    let mut walk = found.walk;
    let mut earlier = if is_settled { &[] } else { goals_before(problem, problem.goals, &walk) };

    // Usually none of them ties, which one search shows. If very many do, halving them at every
    // other search keeps the number of searches logarithmic.
    let mut halves = false;
    while !earlier.is_empty() {
        let count = if halves { earlier.len().div_ceil(2) } else { earlier.len() };
        let (goals, rest) = earlier.split_at(count);
        earlier = match find(&Problem { goals, ..ties })? {
            Some(found) => {
                walk = found.walk;
                goals_before(problem, goals, &walk)
            }
            None => rest,
        };
        halves = !halves;
    }
    Ok(Some(walk))
}

fn goals_before<'a>(problem: &Problem<'_>, goals: &'a [Room], walk: &Walk) -> &'a [Room] {
    let end = problem.graph.terrain.layout.room(walk.end(problem.graph.terrain));
    &goals[..goals.iter().take_while(|&&goal| goal != end).count()]
}
