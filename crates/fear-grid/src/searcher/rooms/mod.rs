//! Dijkstra's search on a queue of rooms. It takes any lawful rule, and is the faster in corridors.

mod bidirectional;
mod frontier;
mod relax;

use fear_rules::{LawMonitor, Query, RuleKind};
use maze_model::{Direction, Passage};

pub(super) use bidirectional::bidirectional;
pub(super) use frontier::Frontier;

use super::{
    labels::{Labels, Level, NEVER, Parent, Stored},
    problem::{Problem, Stop, UpperBound},
};
use crate::terrain::{
    code::{LARGE, code_at},
    layout::{BLOCK, Place, place_at},
};
use relax::Search;

/// Labels the best of the problem's targets, or every room below its cutoff.
///
/// The first pass spreads from the sources, and passes all resets by. The second spreads from the
/// resets that the first one reached. Only a walk's last reset matters, so two passes are enough.
pub(super) fn spread<'a, S: Stored>(
    problem: &Problem<'a>,
    labels: &'a mut Labels<S>,
    frontier: &'a mut Frontier,
) -> Result<(), Stop> {
    let Problem { terrain, costs, .. } = *problem;
    let mut search = Search::new(problem, problem.is_reversed, labels, frontier);
    for &(place, level) in &problem.sources {
        search.seed(place, level, Parent::NONE)?;
    }
    if costs.kind() == RuleKind::Opaque {
        // Only the monitor has a use for the step back, and only if it meets another passage.
        let (mut monitor, tries_back) =
            (LawMonitor::new(&costs.rule), !terrain.census.is_symmetric());
        both_passes(problem, &mut search, tries_back, |level, place, side| {
            costs.level(monitor.step(costs.fear(level), terrain.passage(place, side)))
        })?;
        Ok(monitor.verdict()?)
    } else if terrain.census.has_large() || problem.is_reversed {
        both_passes(problem, &mut search, false, |level, place, side| {
            let (place, side) = problem.step(place, side);
            costs.at(terrain, place, side).apply(level)
        })
    } else {
        both_passes(problem, &mut search, false, |level, place, side| {
            costs.table[usize::from(terrain.code(place, side))].apply(level)
        })
    }
}

fn both_passes<S: Stored>(
    problem: &Problem<'_>,
    search: &mut Search<'_, S>,
    tries_back: bool,
    mut step: impl FnMut(Level, Place, Direction) -> Level,
) -> Result<(), Stop> {
    let (costs, lit) = (problem.costs, problem.costs.level(Query::LIT));
    let mut upper_bound = UpperBound::new(problem);
    // Runs a pass, and gives the level from which on nothing matters.
    let mut run = |search: &mut Search<'_, S>, least_reset: Level| {
        let mut steps = 1;
        loop {
            let floor = search.floor();
            let bound = upper_bound.update(steps, |place| search.labels.level(place));
            // While a reset that matters may lie ahead, no level is too high to go on from.
            let is_dark = problem.light.is_some_and(|light| search.labels.level(light).is_none());
            let may_reset = least_reset < bound || is_dark && lit < bound;
            if floor == NEVER || floor >= bound && !may_reset {
                return Ok::<Level, Stop>(bound);
            }
            steps = search.relax(tries_back, &mut step, |_, _| ())?;
        }
    };
    let bound = run(search, costs.least_reset)?;
    search.begin_second_pass();
    if costs.least_reset < bound {
        seed_spirits(problem, search)?;
    }
    if let Some(light) = problem.light.filter(|&light| search.labels.level(light).is_some()) {
        search.seed(light, lit, Parent::LIGHT)?;
    }
    run(search, NEVER).map(drop)
}

/// Seeds the second pass with the spirits that reset fear. The first pass has reached all it can.
fn seed_spirits<S: Stored>(problem: &Problem<'_>, search: &mut Search<'_, S>) -> Result<(), Stop> {
    let Problem { terrain, costs, .. } = *problem;
    let resets: [Level; 256] = std::array::from_fn(|code| match code as u8 {
        LARGE => 0,
        code @ ..LARGE if terrain.census.has(code) => {
            costs.reset(Passage::with_scariness(code.into()))
        }
        _ => NEVER,
    });
    for earlier in 0..search.labels.len() {
        let block = search.labels.block(earlier);
        let levels = search.labels.get(block).levels;
        for cell in 0..BLOCK {
            // A walker who is at or below the reset already gains nothing from it.
            let Some(level) = levels[cell].reached().filter(|&level| level > costs.least_reset)
            else {
                continue;
            };
            let place = place_at(block, cell);
            for side in Direction::ALL {
                if resets[usize::from(code_at(terrain.codes(place), side))] < level
                    && let reset = costs.reset(terrain.passage(place, side))
                    && reset < level
                {
                    let next = terrain.layout.next(place, side);
                    search.seed(next, reset, Parent::reset_at(side.opposite()))?;
                }
            }
        }
    }
    Ok(())
}
