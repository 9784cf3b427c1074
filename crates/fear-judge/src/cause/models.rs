//! Solvers that each make one common mistake.

use std::collections::{BTreeSet, HashMap};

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

pub(super) type Fears = HashMap<Room, Fear>;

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

pub(super) fn exits(
    maze: &Maze,
    room: Room,
    sides: [Direction; 4],
) -> impl Iterator<Item = (Room, Passage)> {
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
