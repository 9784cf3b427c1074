use fear_rules::engine::{Leg, legs};
use maze_model::{Heading, Room};

use super::{Found, Problem};
use crate::{edges::Graph, kernels::GiveUp, labels::Walk, lanes::Level};

/// Tries to walk straight from the only start to the first of the nearest goals, by cheapest steps
/// alone. The rule must be additive.
///
/// Such a walk is as cheap as any over open ground, so it is a best one. On open ground it spares the
/// search altogether. `None` means that even such a walk would not be below the cutoff.
pub(crate) fn beeline(problem: &Problem<'_>) -> Result<Option<Found>, GiveUp> {
    let Graph { terrain, costs, .. } = problem.graph;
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

    let mut legs = legs(from, to, has_diagonals);
    let steps = legs[0].1 + legs[1].1;
    let mut place = start;
    let mut sides = Vec::with_capacity(steps as usize);
    for _ in 0..steps {
        let is_cheapest = |side: Heading| {
            problem.graph.cost(place, side).apply(0) == least[usize::from(side.is_diagonal())]
        };
        let leg = legs.iter_mut().find(|(side, left)| *left > 0 && is_cheapest(*side));
        let (side, left) = leg.ok_or(GiveUp::Obstacle)?;
        *left -= 1;
        sides.push(*side);
        place = terrain.layout.next(place, *side);
    }
    Ok(Some(Found { level: bound(to), has_first_goal: true, walk: Walk { start, sides } }))
}
