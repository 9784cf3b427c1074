use maze_model::{Direction, Room};

use super::{labels::Level, plan::GiveUp, problem::Problem, walk::Walk};

/// Tries to walk straight from the only start to the first of the nearest goals, by cheapest steps
/// alone. The rule must be additive.
///
/// Such a walk meets the Manhattan lower bound, so it is a best one. On open ground it spares the
/// search altogether. `None` means that the lower bound is not below the cutoff.
pub(super) fn beeline(problem: &Problem<'_>) -> Result<Option<(Level, Walk)>, GiveUp> {
    let Problem { terrain, costs, .. } = *problem;
    let least = Level::from(costs.least_add);
    let Some((start, own_level)) = problem.sources().next() else { return Ok(None) };
    let from = problem.query.starts()[0];
    let bound = |to: Room| own_level + least * Level::from(manhattan(from, to));
    let nearest = problem.goals.iter().copied().min_by_key(|&to| bound(to));
    let Some(to) = nearest.filter(|&to| bound(to) < problem.cutoff) else { return Ok(None) };

    let vertical = if to.row < from.row { Direction::North } else { Direction::South };
    let horizontal = if to.col < from.col { Direction::West } else { Direction::East };
    let mut legs = [(vertical, from.row.abs_diff(to.row)), (horizontal, from.col.abs_diff(to.col))];
    let mut place = start;
    let mut sides = Vec::with_capacity(manhattan(from, to) as usize);
    for _ in 0..manhattan(from, to) {
        let is_cheapest = |side: Direction| costs.at(terrain, place, side).apply(0) == least;
        let leg = legs.iter_mut().find(|(side, left)| *left > 0 && is_cheapest(*side));
        let (side, left) = leg.ok_or(GiveUp::Obstacle)?;
        *left -= 1;
        sides.push(*side);
        place = terrain.layout.next(place, *side);
    }
    Ok(Some((bound(to), Walk { start, sides })))
}

pub(super) fn manhattan(a: Room, b: Room) -> u32 {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}
