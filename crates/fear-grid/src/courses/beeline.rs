//! Walks from the only start to the first of the nearest goals that are as short as any over open ground,
//! by cheapest steps alone. Under an additive rule such a walk is a best one, and spares the search.

use fear_rules::{
    SearchError,
    engine::{Leg, after, legs},
};
use maze_model::{Heading, Room};

use super::{Found, Problem};
use crate::{
    edges::Graph,
    kernels::{GiveUp, Stop},
    labels::{Pages, Walk},
    lanes::Level,
    terrain::{block_of, cell_of, has},
};

/// A weaving walk gives up after this many dead ends, and one more for every other step.
const DEAD_ENDS: usize = 16;

/// Walks straight: in the second leg's heading only where it must. `None` means that even a walk over
/// open ground would not be below the cutoff.
pub(crate) fn beeline(problem: &Problem<'_>) -> Result<Option<Found>, Stop> {
    let Some((mut found, legs)) = aim(problem)? else { return Ok(None) };
    let [(first, mut firsts), (second, mut seconds)] = legs;
    let mut room = problem.query.starts()[0];
    let sides = &mut found.walk.sides;
    let mut take = |side: Heading, most: u32| {
        let steps = cheapest_steps(problem, room, (side, most));
        sides.resize(sides.len() + steps as usize, side);
        room = after(room, (side, steps));
        steps
    };
    while firsts + seconds > 0 {
        firsts -= take(first, firsts);
        let needed = if firsts > 0 { 1 } else { seconds };
        if needed > seconds || take(second, needed) < needed {
            return Err(GiveUp::Obstacle.into());
        }
        seconds -= needed;
    }
    Ok(Some(found))
}

/// Weaves between scattered obstacles, by a depth-first search. It prefers the leg that has more steps
/// left, which keeps the most ways open. The ground must be [level](Problem::is_level_ground).
pub(crate) fn weave(
    problem: &Problem<'_>,
    dead_ends: &mut Pages<u64>,
) -> Result<Option<Found>, Stop> {
    let Some((mut found, mut legs)) = aim(problem)? else { return Ok(None) };
    let terrain = problem.graph.terrain;
    let Walk { start: mut place, ref mut sides, .. } = found.walk;
    let total = (legs[0].1 + legs[1].1) as usize;
    let mut budget = DEAD_ENDS + total / 2;
    dead_ends.reset(terrain.layout.blocks());
    while sides.len() < total {
        let [first_leads_on, second_leads_on] = legs.map(|(side, left)| {
            let next = terrain.layout.next(place, side);
            left > 0 && terrain.is_open(place, side) && !has(*dead_ends.get(block_of(next)), next)
        });
        if first_leads_on | second_leads_on {
            let takes_second = !first_leads_on | second_leads_on & (legs[1].1 > legs[0].1);
            let (side, left) = &mut legs[usize::from(takes_second)];
            *left -= 1;
            sides.push(*side);
            place = terrain.layout.next(place, *side);
        } else {
            budget = budget.checked_sub(1).ok_or(GiveUp::DeadEnds)?;
            *dead_ends.get_mut(block_of(place)) |= 1 << cell_of(place);
            let side = sides.pop().ok_or(GiveUp::DeadEnds)?;
            legs[usize::from(side == legs[1].0)].1 += 1;
            place = terrain.layout.next(place, side.opposite());
        }
    }
    Ok(Some(found))
}

/// The walk without its steps, and the legs that those must add up to; `None` if it is not below the cutoff.
#[inline]
fn aim(problem: &Problem<'_>) -> Result<Option<(Found, [Leg; 2])>, SearchError> {
    let costs = problem.graph.costs;
    let least = costs.scaled(costs.least_add);
    let Some((start, own_level)) = problem.sources().next() else { return Ok(None) };
    let legs_to = |&to: &Room| legs(problem.query.starts()[0], to, costs.moves.corners().is_some());
    let cost = |(side, steps): Leg| least[usize::from(side.is_diagonal())] * Level::from(steps);
    let level = |&[first, second]: &[Leg; 2]| own_level + cost(first) + cost(second);
    let nearest = problem.goals.iter().map(legs_to).min_by_key(level);
    let Some(legs) = nearest.filter(|legs| level(legs) < problem.cutoff) else { return Ok(None) };
    let sides = Vec::with_capacity(problem.count((legs[0].1 + legs[1].1) as usize)?);
    Ok(Some((
        Found { level: level(&legs), has_first_goal: true, walk: Walk::new(start, sides) },
        legs,
    )))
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
