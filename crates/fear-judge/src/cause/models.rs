//! Solvers that each make one common mistake.

use std::collections::{BTreeSet, HashMap, HashSet};

use fear_solvers::{Fear, Rule};
use maze_model::{Direction, Map, Maze, Passage, Room};

use super::Cause;
use crate::Call;

/// The mistakes whose answers do not depend on how a solver breaks ties.
pub(super) const REPEATABLE: [Cause; 11] = [
    Cause::EmptyIsFree,
    Cause::SpiritAddsOneMore,
    Cause::SumForMax,
    Cause::SumTestedMaxStored,
    Cause::SettledWhenQueued,
    Cause::LightSubtracts,
    Cause::LightIsZero,
    Cause::LightCutOff,
    Cause::LightIgnored,
    Cause::LightForced,
    Cause::NoWayBack,
];

type Fears = HashMap<Room, Fear>;

/// What a solver with this mistake answers.
pub(super) fn answer(mistake: Cause, maze: &Maze, call: Call) -> Option<Fear> {
    let dark = search(mistake, maze, call, (call.start, 0), Fears::new());
    let direct = dark.get(&call.goal).copied();
    let Some(light) = call.light else { return direct };
    let lit = match (mistake, dark.get(&light)) {
        (Cause::LightIgnored, _) => return direct,
        (Cause::LightSubtracts, Some(fear)) => fear - 1,
        (Cause::LightIsZero, Some(_)) => 0,
        (Cause::LightCutOff, _) | (_, Some(_)) => -1,
        (_, None) => return direct,
    };
    // Rooms that were settled before the light keep their fear, if they cannot be visited again.
    let is_closed =
        |&(_, fear): &(Room, Fear)| mistake == Cause::NoWayBack && dark.get(&light) > Some(&fear);
    let closed =
        dark.clone().into_iter().filter(is_closed).map(|(room, _)| (room, Fear::MIN)).collect();
    let onward = search(mistake, maze, call, (light, lit), closed)
        .get(&call.goal)
        .copied()
        .filter(|&fear| fear != Fear::MIN);
    if mistake == Cause::LightForced { onward } else { direct.into_iter().chain(onward).min() }
}

/// All that a solver may answer whose queue compares fears that change while they are in it. That
/// depends on the order in which it tries the four sides, and on whether it queues a room again.
pub(super) fn answers_with_changing_keys(
    maze: &Maze,
    call: Call,
) -> impl Iterator<Item = Option<Fear>> {
    let orders =
        (0..256).map(|digits| [0, 2, 4, 6].map(|shift| Direction::ALL[digits >> shift & 3]));
    let orders = orders.filter(|sides| HashSet::from(*sides).len() == 4);
    orders.flat_map(|sides| [(sides, false), (sides, true)]).map(move |habits| {
        let dark = search_with_changing_keys(maze, call, (call.start, 0), habits);
        let light = call.light.filter(|light| dark.contains_key(light));
        let lit = light.map(|light| search_with_changing_keys(maze, call, (light, -1), habits));
        [Some(dark), lit].into_iter().filter_map(|fears| fears?.get(&call.goal).copied()).min()
    })
}

fn exits(maze: &Maze, room: Room, sides: [Direction; 4]) -> impl Iterator<Item = (Room, Passage)> {
    let steps = sides.into_iter().filter_map(move |side| maze.step(room, side));
    steps.filter_map(|(next, wall)| Some((next, wall.passage()?)))
}

fn search(
    mistake: Cause,
    maze: &Maze,
    call: Call,
    (start, fear): (Room, Fear),
    mut fears: Fears,
) -> Fears {
    let mut queue = BTreeSet::from([(fear, start)]);
    fears.insert(start, fear);
    while let Some((fear, room)) = queue.pop_first() {
        for (next, passage) in exits(maze, room, Direction::ALL) {
            let stored = match (mistake, passage) {
                (Cause::EmptyIsFree, Passage::Empty) => fear,
                (Cause::SpiritAddsOneMore, Passage::Spirit(_)) => {
                    call.rule().step(fear, passage) + 1
                }
                (Cause::SumForMax, _) => Rule::Sum.step(fear, passage),
                _ => call.rule().step(fear, passage),
            };
            let tested = if mistake == Cause::SumTestedMaxStored {
                Rule::Sum.step(fear, passage)
            } else {
                stored
            };
            if fears
                .get(&next)
                .is_none_or(|&known| tested < known && mistake != Cause::SettledWhenQueued)
            {
                fears.insert(next, stored);
                queue.insert((stored, next));
            }
        }
    }
    fears
}

/// Dijkstra's search on a binary heap that sifts as Java's does.
fn search_with_changing_keys(
    maze: &Maze,
    call: Call,
    (start, fear): (Room, Fear),
    (sides, queues_again): ([Direction; 4], bool),
) -> Fears {
    let (mut fears, mut heap, mut settled) =
        (Fears::from([(start, fear)]), vec![start], HashSet::new());
    while !heap.is_empty() {
        let (room, mut at) = (heap.swap_remove(0), 0);
        while let Some(child) =
            (2 * at + 1..heap.len().min(2 * at + 3)).min_by_key(|&child| fears[&heap[child]])
            && fears[&heap[child]] < fears[&heap[at]]
        {
            heap.swap(std::mem::replace(&mut at, child), child);
        }
        if !settled.insert(room) {
            continue;
        }
        for (next, passage) in exits(maze, room, sides).filter(|(next, _)| !settled.contains(next))
        {
            let offer = call.rule().step(fears[&room], passage);
            if fears.get(&next).is_none_or(|&known| offer < known)
                && (fears.insert(next, offer).is_none() || queues_again)
            {
                let mut at = heap.len();
                heap.push(next);
                while at > 0 && offer < fears[&heap[(at - 1) / 2]] {
                    heap.swap(at, (at - 1) / 2);
                    at = (at - 1) / 2;
                }
            }
        }
    }
    fears
}
