//! Among the best walks under an additive rule, one with the fewest turns.
//!
//! A step is *tight* if its cost is the difference between the levels at its ends, and a walk is a best
//! one just if all its steps are. So this is a breadth-first search back from the goal along tight
//! steps, in which a whole straight leg counts as one move.

use std::collections::VecDeque;

use maze_model::{Heading, Room};

use super::Problem;
use crate::{
    labels::{Blank, Pages, PathTree, Walk},
    terrain::{BLOCK, Layout, Place, block_of, cell_of, has},
};

/// How the search first came to a room: after how many legs, and in which heading.
#[derive(Clone, Copy)]
struct Arrival {
    legs: u32,
    heading: Heading,
}

impl Blank for [Arrival; BLOCK] {
    const BLANK: Self = [Arrival { legs: u32::MAX, heading: Heading::North }; BLOCK];
}

/// `tree` must have the final level of each room on a best walk to `goal`.
pub(crate) fn fewest_turns(problem: &Problem<'_>, goal: Room, tree: &dyn PathTree) -> Option<Walk> {
    let back = problem.graph.reversed();
    let layout = &back.terrain.layout;
    let mut roots = Pages::<u64>::of(layout.blocks(), []);
    for (place, _) in problem.sources().filter(|&(place, own)| tree.level(place) == Some(own)) {
        *roots.get_mut(block_of(place)) |= 1 << cell_of(place);
    }
    let least = back.costs.scaled(back.costs.least_add);
    let goal = layout.place(goal);
    let mut arrivals = Pages::<[Arrival; BLOCK]>::of(layout.blocks(), []);
    arrivals.at_mut(goal).legs = 0;
    let mut queue = VecDeque::from([(goal, tree.level(goal)?, 0)]);
    let mut start = has(*roots.get(block_of(goal)), goal).then_some(goal);

    while start.is_none() {
        let (corner, corner_level, legs) = queue.pop_front()?;
        for &heading in back.costs.moves.headings() {
            let mut place = corner;
            let mut level = corner_level;
            // A room that fewer legs reach sends out its own, so this leg ends there.
            while back.terrain.has_neighbour(place, heading)
                && let next = layout.next(place, heading)
                && arrivals.at(next).legs > legs
                && let Some(lower) = tree.level(next)
                && lower + least[usize::from(heading.is_diagonal())] <= level
                && back.cost(place, heading).apply(lower) == level
            {
                let arrival = arrivals.at_mut(next);
                if arrival.legs == u32::MAX {
                    *arrival = Arrival { legs: legs + 1, heading };
                    queue.push_back((next, lower, legs + 1));
                    start = start.or(has(*roots.get(block_of(next)), next).then_some(next));
                }
                place = next;
                level = lower;
            }
        }
    }
    start.map(|start| retrace(layout, &arrivals, start))
}

/// Follows each leg back to the first room that has fewer.
fn retrace(layout: &Layout, arrivals: &Pages<[Arrival; BLOCK]>, start: Place) -> Walk {
    let mut sides = Vec::new();
    let mut place = start;
    let mut leg = arrivals.at(start);
    while leg.legs > 0 {
        sides.push(leg.heading.opposite());
        place = layout.next(place, leg.heading.opposite());
        if arrivals.at(place).legs < leg.legs {
            leg = arrivals.at(place);
        }
    }
    Walk::new(start, sides)
}
