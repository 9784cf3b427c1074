//! The reference answer: every (room, fear) state, straight from the rules as the manual states
//! them. It shares no code with the engines, not even the arithmetic.

use std::collections::{BTreeMap, HashMap, VecDeque};

use fear_solvers::{Query, Rule};
use maze_model::{Direction, Maze, Room, Wall};

/// The least fear in each room that can be reached, ignoring the query's goals and limit.
///
/// # Panics
/// On a rule that it has not been taught.
pub fn least_fears(maze: &Maze, query: &Query) -> BTreeMap<Room, i64> {
    // Every room can be reached without repeating one, and the light again so. A walk whose fear
    // passes what one such stretch can gather is therefore never needed.
    let scariness = maze.inner_walls().map(|(_, _, wall)| match wall {
        Wall::Spirit(scariness) => i64::from(scariness.get()),
        _ => 1,
    });
    let ceiling: i64 = 2 * scariness.sum::<i64>();
    let lit = |room: Room, fear: i64| if query.light() == Some(room) { -1 } else { fear };

    let mut powers_left: HashMap<(Room, i64), u64> = HashMap::new();
    let mut todo: VecDeque<_> =
        query.starts().iter().map(|&room| (room, lit(room, 0), query.powers())).collect();
    while let Some((room, fear, powers)) = todo.pop_front() {
        if fear > ceiling || powers_left.get(&(room, fear)).is_some_and(|&left| left >= powers) {
            continue;
        }
        powers_left.insert((room, fear), powers);
        for side in Direction::ALL {
            let Some(next) = room.neighbour(side).filter(|&next| maze.contains(next)) else {
                continue;
            };
            let (fear, powers) = match maze.wall(room, side) {
                Some(Wall::Empty) => (fear + 1, powers),
                Some(Wall::Spirit(s)) => (past_spirit(query.rule(), fear, s.get().into()), powers),
                _ if powers > 0 => (fear + 1, powers - 1),
                _ => continue,
            };
            todo.push_back((next, lit(next, fear), powers));
        }
    }
    let mut least = BTreeMap::new();
    for (room, fear) in powers_left.into_keys() {
        least.entry(room).and_modify(|least: &mut i64| *least = fear.min(*least)).or_insert(fear);
    }
    least
}

fn past_spirit(rule: &Rule, fear: i64, scariness: i64) -> i64 {
    match rule {
        Rule::Sum => fear + scariness,
        Rule::Max => fear.max(scariness),
        Rule::Min => fear.min(scariness),
        Rule::Steps => fear + 1,
        _ => panic!("the brute force has not been taught the rule {rule}"),
    }
}
