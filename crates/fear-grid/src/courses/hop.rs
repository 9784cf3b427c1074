//! A* in a few small arrays, for a goal a few steps away. It ends before any kernel is set up.

use maze_model::{Direction, Heading};

use super::{Found, Problem};
use crate::{
    kernels::{GiveUp, Stop, manhattan},
    labels::Walk,
    lanes::{Level, NEVER},
    terrain::{Place, cells},
};

/// It gives up once it has seen this many rooms.
const MAX_ROOMS: usize = 48;

/// A best walk from the only start to the only goal, if its level is below the cutoff. The rule must be
/// additive, and its costs not derived.
pub(crate) fn hop(problem: &Problem<'_>) -> Result<Option<Found>, Stop> {
    let graph = problem.graph;
    let layout = &graph.terrain.layout;
    let Some((start, own_level)) = problem.sources().next() else { return Ok(None) };
    let goal = problem.goals[0];
    let end = layout.place(goal);
    let rest = |place: Place| {
        Level::from(graph.costs.least_add) * Level::from(manhattan(layout.room(place), goal))
    };

    // For each room that has been seen. A key is `NEVER` unless the room is queued.
    let mut places = [start; MAX_ROOMS];
    let mut levels = [NEVER; MAX_ROOMS];
    let mut keys = [NEVER; MAX_ROOMS];
    let mut parents = [None; MAX_ROOMS];
    let mut seen = 1;
    levels[0] = own_level;
    keys[0] = own_level + rest(start);

    while let Some(at) =
        (0..seen).rev().min_by_key(|&at| keys[at]).filter(|&at| keys[at] < problem.cutoff)
    {
        if places[at] == end {
            let steps = std::iter::successors(parents[at], |&(parent, _): &(u8, _)| {
                parents[usize::from(parent)]
            });
            let walk =
                Walk::new(end, steps.map(|(_, side)| side).collect()).reversed(graph.terrain);
            return Ok(Some(Found { level: levels[at], has_first_goal: true, walk }));
        }
        keys[at] = NEVER;
        problem.count(1)?;
        for side in cells(graph.straight_sides(places[at]).into()).map(|side| Direction::ALL[side])
        {
            let level = graph.plain_cost(places[at], side).apply(levels[at]);
            let place = layout.next(places[at], side);
            let next = places[..seen].iter().position(|&known| known == place).unwrap_or(seen);
            if level < *levels.get(next).ok_or(GiveUp::NoHop)? {
                seen = seen.max(next + 1);
                places[next] = place;
                levels[next] = level;
                keys[next] = level + rest(place);
                parents[next] = Some((at as u8, Heading::from(side.opposite())));
            }
        }
    }
    Ok(None)
}
