//! A* in a few small arrays, for a goal a few steps away. It ends before any kernel is set up.

use maze_model::{Direction, Heading, Room};

use super::{Found, Problem};
use crate::{
    kernels::{GiveUp, manhattan},
    labels::Walk,
    lanes::{Level, NEVER},
    terrain::cells,
};

/// It gives up once it has seen this many rooms.
const MAX_ROOMS: usize = 48;

/// A best walk from the only start to the only goal, if its level is below the cutoff. The rule must be
/// additive, and its costs not derived.
pub(crate) fn hop(problem: &Problem<'_>) -> Result<Option<Found>, GiveUp> {
    let graph = problem.graph;
    let layout = &graph.terrain.layout;
    let Some((start, own_level)) = problem.sources().next() else { return Ok(None) };
    let goal = problem.goals[0];
    let rest = |room: Room| Level::from(graph.costs.least_add) * Level::from(manhattan(room, goal));

    // For each room that has been seen. A key is `NEVER` unless the room is queued.
    let mut rooms = [problem.query.starts()[0]; MAX_ROOMS];
    let mut places = [start; MAX_ROOMS];
    let mut levels = [NEVER; MAX_ROOMS];
    let mut keys = [NEVER; MAX_ROOMS];
    let mut parents = [None; MAX_ROOMS];
    let mut seen = 1;
    levels[0] = own_level;
    keys[0] = own_level + rest(rooms[0]);

    while let Some(at) =
        (0..seen).rev().min_by_key(|&at| keys[at]).filter(|&at| keys[at] < problem.cutoff)
    {
        if rooms[at] == goal {
            let steps =
                std::iter::successors(parents[at], |&(parent, _)| parents[usize::from(parent)]);
            let mut sides =
                Vec::from_iter(steps.map(|(_, side): (u8, Direction)| Heading::from(side)));
            sides.reverse();
            return Ok(Some(Found {
                level: levels[at],
                has_first_goal: true,
                walk: Walk { start, sides },
            }));
        }
        keys[at] = NEVER;
        for side in cells(graph.straight_sides(places[at]).into()).map(|side| Direction::ALL[side])
        {
            let level = graph.plain_cost(places[at], side).apply(levels[at]);
            let place = layout.next(places[at], side);
            let next = places[..seen].iter().position(|&known| known == place).unwrap_or(seen);
            if level < *levels.get(next).ok_or(GiveUp::NoHop)? {
                seen = seen.max(next + 1);
                rooms[next] = layout.room(place);
                places[next] = place;
                levels[next] = level;
                keys[next] = level + rest(rooms[next]);
                parents[next] = Some((at as u8, side));
            }
        }
    }
    Ok(None)
}
