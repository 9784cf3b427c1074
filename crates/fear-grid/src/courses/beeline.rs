use fear_rules::engine::{Leg, after, legs};
use maze_model::{Heading, Room};

use super::{Found, Problem};
use crate::{edges::Graph, kernels::GiveUp, labels::Walk, lanes::Level};

/// Tries to walk straight from the only start to the first of the nearest goals, by cheapest steps
/// alone. The rule must be additive.
///
/// Such a walk is as cheap as any over open ground, so it is a best one. On open ground it spares the
/// search altogether. `None` means that even such a walk would not be below the cutoff.
pub(crate) fn beeline(problem: &Problem<'_>) -> Result<Option<Found>, GiveUp> {
    let costs = problem.graph.costs;
    let least = costs.scaled(costs.least_add);
    let Some((start, own_level)) = problem.sources().next() else { return Ok(None) };
    let from = problem.query.starts()[0];
    let has_diagonals = costs.moves.corners().is_some();
    let bound = |to: Room| {
        let legs = legs(from, to, has_diagonals);
        let cost = |(side, steps): Leg| least[usize::from(side.is_diagonal())] * Level::from(steps);
        own_level + cost(legs[0]) + cost(legs[1])
    };
    let nearest = problem.goals.iter().copied().min_by_key(|&to| bound(to));
    let Some(to) = nearest.filter(|&to| bound(to) < problem.cutoff) else { return Ok(None) };

    let [(first, mut firsts), (second, mut seconds)] = legs(from, to, has_diagonals);
    let mut room = from;
    let mut sides = Vec::with_capacity((firsts + seconds) as usize);
    let mut take = |side: Heading, most: u32| {
        let steps = cheapest_steps(problem, room, (side, most));
        sides.extend(std::iter::repeat_n(side, steps as usize));
        room = after(room, (side, steps));
        steps
    };
    // It goes in the second heading only where it must.
    while firsts + seconds > 0 {
        firsts -= take(first, firsts);
        let needed = if firsts > 0 { 1 } else { seconds };
        if needed > seconds || take(second, needed) < needed {
            return Err(GiveUp::Obstacle);
        }
        seconds -= needed;
    }
    Ok(Some(Found { level: bound(to), has_first_goal: true, walk: Walk { start, sides } }))
}

/// How many steps of a leg within the map are among the cheapest, up to the first that is not.
#[inline]
fn cheapest_steps(problem: &Problem<'_>, from: Room, (side, most): Leg) -> u32 {
    let Graph { terrain, costs, .. } = problem.graph;
    if problem.is_level_ground() {
        return terrain.open_steps(from, (side, most));
    }
    let least = costs.scaled(costs.least_add)[usize::from(side.is_diagonal())];
    let mut place = terrain.layout.place(from);
    let mut steps = 0;
    while steps < most && problem.graph.cost(place, side).apply(0) == least {
        place = terrain.layout.next(place, side);
        steps += 1;
    }
    steps
}
