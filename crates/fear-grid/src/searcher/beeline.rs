use maze_model::Direction;

use super::{labels::Level, plan::GiveUp, problem::Problem, walk::Walk};

/// Tries to walk straight at the goal by cheapest steps alone, under an additive rule.
///
/// Such a walk meets the Manhattan lower bound, so it is a best one. On open ground it spares the
/// search altogether.
pub(super) fn beeline(problem: &Problem<'_>) -> Result<(Level, Walk), GiveUp> {
    let Problem { terrain, costs, .. } = *problem;
    let mut sources = problem.sources();
    let (Some((start, mut level)), None) = (sources.next(), sources.next()) else {
        return Err(GiveUp::Obstacle);
    };
    let target = terrain.layout.place(problem.goals[0]);
    let (from, to) = (terrain.layout.room(start), terrain.layout.room(target));
    let mut legs = [
        (
            if to.row < from.row { Direction::North } else { Direction::South },
            from.row.abs_diff(to.row),
        ),
        (
            if to.col < from.col { Direction::West } else { Direction::East },
            from.col.abs_diff(to.col),
        ),
    ];
    let (mut place, mut sides, least) = (start, Vec::new(), Level::from(costs.least_add));
    while place != target {
        let is_cheapest = |side: Direction| costs.at(terrain, place, side).apply(0) == least;
        let (side, left) = legs
            .iter_mut()
            .find(|(side, left)| *left > 0 && is_cheapest(*side))
            .ok_or(GiveUp::Obstacle)?;
        *left -= 1;
        sides.push(*side);
        (place, level) = (terrain.layout.next(place, *side), level + least);
    }
    Ok((level, Walk { start, sides }))
}
