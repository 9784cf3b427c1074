//! The nearest of many goals, if it is close. Any other course takes time for each goal before it begins.

use super::{Best, Problem};
use crate::{
    kernels::{GiveUp, Search, Stop},
    labels::PathTree,
    lanes::NEVER,
    terrain::{BLOCK, Place},
};

/// A best walk to the first of the best goals, if its level is below the cutoff. The problem must have
/// an [index](Problem::goal_index), and no resets. It gives up once it has tried `budget` steps.
pub(crate) fn nearby<'a>(
    problem: &Problem<'_>,
    search: &mut impl Search<'a>,
    budget: usize,
) -> Result<Option<Best>, Stop> {
    let index = problem.goal_index().ok_or(GiveUp::TooFar)?;
    let layout = &problem.graph.terrain.layout;
    problem.seed(search)?;
    // The goals in the first `blocks` that the search has touched, each with its place in the list.
    let mut near: Vec<(usize, Place)> = Vec::with_capacity(BLOCK);
    let mut blocks = 0;
    let mut work = 0;
    let mut next_look = 0;
    while work <= budget {
        let least_key = search.least_key();
        if work >= next_look || least_key == NEVER {
            let tree = search.tree();
            for earlier in std::mem::replace(&mut blocks, tree.blocks_touched())..blocks {
                let numbers = index.near(layout.corner(tree.block(earlier)));
                near.extend(numbers.map(|number| (number, layout.place(problem.goals[number]))));
            }
            let reached = near
                .iter()
                .filter_map(|&(number, place)| Some((tree.level(place)?, number, place)));
            let best = reached.min().filter(|&(level, ..)| level < problem.cutoff);
            // An earlier goal may still tie, until the least key has passed the level.
            if least_key >= best.map_or(problem.cutoff, |(level, ..)| level + 1) {
                return Ok(best.map(|(level, _, place)| Best {
                    level,
                    forward: tree.node(place),
                    backward: None,
                }));
            }
            next_look = work + near.len();
        }
        problem.check_level(least_key)?;
        work += problem.count(search.advance()?)?;
    }
    Err(GiveUp::TooFar.into())
}
