//! A search by jumps from the starts. A flood from the goals runs beside it, in case they are shut in.

use fear_rules::SearchError;

use super::{Found, Problem, Wanted, reach::VISITS_FOR_A_HUT};
use crate::{
    kernels::{Flood, JumpSearch, Jumps},
    labels::Walk,
    terrain::{block_of, cell_of},
};

/// The flood begins after this much [work](JumpSearch::work), with the visits for a hut. It then gets
/// one for each so much more, which is about a thirtieth of the time.
const WORK_BEFORE_THE_FLOOD: usize = 512;
const WORK_PER_VISIT: usize = 200;

/// A best walk to a goal, if its level is below the cutoff. The rule must be additive, and the ground
/// [level](Problem::is_level_ground).
pub(crate) fn jump(
    problem: &Problem<'_>,
    memory: &mut Jumps,
    flood: &mut Flood,
) -> Result<Option<Found>, SearchError> {
    let layout = &problem.graph.terrain.layout;
    let mut search = JumpSearch::new(problem.graph, problem.goals, memory);
    for (place, level) in problem.sources() {
        search.seed(layout.room(place), level);
    }
    let mut best = None;
    let mut bound = problem.cutoff;
    let mut visits: usize = 0;
    let mut next_visit = WORK_BEFORE_THE_FLOOD;
    while let Some(point) = search.pop(bound) {
        if problem.goals.contains(&point.room) {
            best = Some(point);
            bound = point.level;
            continue;
        }
        problem.count(search.expand(&point, problem.work.left()))?;
        while search.work >= next_visit {
            if visits == 0 {
                flood.start(layout, problem.goals, &[]);
            }
            if flood.visit(&problem.graph.reversed(), None).is_some() {
                visits += 1;
                next_visit += if visits < VISITS_FOR_A_HUT { 0 } else { WORK_PER_VISIT };
            } else if problem
                .sources()
                .any(|(place, _)| flood.has_any((block_of(place), 1 << cell_of(place))))
            {
                next_visit = usize::MAX;
            } else {
                return Ok(None);
            }
        }
    }
    let Some(best) = best else { return Ok(None) };
    let walk = if problem.wanted == Wanted::Walk { search.walk(best) } else { Walk::default() };
    problem.count(walk.sides.len())?;
    Ok(Some(Found { level: best.level, has_first_goal: false, walk }))
}
