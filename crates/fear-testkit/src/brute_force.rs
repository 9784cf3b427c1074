//! The reference answer: every (room, fear) state, straight from the rules as the manual states
//! them. It shares no code with the engines, not even the arithmetic of the built-in rules.

use std::collections::{BTreeMap, HashMap, VecDeque};

use fear_rules::{Query, Rule};
use maze_model::{Direction, Map, Passage, Room, Wall};

/// The least fear in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Least {
    /// The fear.
    pub fear: i64,
    /// The fewest steps of a walk that ends with it.
    pub steps: usize,
}

/// The least fear in each room that can be reached, ignoring the query's goals and limit.
///
/// A custom rule must keep fear within a small range, or this does not end.
///
/// # Panics
/// On a rule that it has not been taught.
pub fn least_fears(map: &dyn Map, query: &Query) -> BTreeMap<Room, Least> {
    let (rule, lit) =
        (query.rule(), |room, fear| if query.light() == Some(room) { -1 } else { fear });
    let exits = |room: Room| {
        Direction::ALL.into_iter().filter_map(move |side| {
            let next = room
                .neighbour(side)
                .filter(|next| next.row < map.rows() && next.col < map.cols())?;
            Some((next, map.wall(room, side).unwrap_or(Wall::Solid)))
        })
    };
    // Every room can be reached without repeating one, and again so after the last reset. A walk
    // whose fear passes what two such stretches can gather is therefore never needed.
    let costliest = |room| exits(room).map(|(_, wall)| step(rule, 0, wall)).fold(1, i64::max);
    let start = query.starts_with_fear().map(|(_, fear)| fear).fold(0, i64::max);
    let ceiling = match rule {
        Rule::Custom(_) => i64::MAX,
        _ => start + 2 * map.rooms().map(costliest).sum::<i64>(),
    };

    let mut least: BTreeMap<Room, Least> = BTreeMap::new();
    let mut powers_left: HashMap<(Room, i64), u64> = HashMap::new();
    let starts = query.starts_with_fear();
    let mut todo: VecDeque<_> =
        starts.map(|(room, fear)| (room, lit(room, fear), query.powers(), 0)).collect();
    while let Some((room, fear, powers, steps)) = todo.pop_front() {
        if fear > ceiling || powers_left.get(&(room, fear)).is_some_and(|&left| left >= powers) {
            continue;
        }
        powers_left.insert((room, fear), powers);
        let found = Least { fear, steps };
        least.entry(room).and_modify(|least| *least = found.min(*least)).or_insert(found);
        for (next, wall) in exits(room) {
            if let Some(powers) = powers.checked_sub((wall == Wall::Solid).into()) {
                todo.push_back((next, lit(next, step(rule, fear, wall)), powers, steps + 1));
            }
        }
    }
    least
}

/// A solid wall, crossed by a power, counts as an empty passage.
fn step(rule: &Rule, fear: i64, wall: Wall) -> i64 {
    let scariness =
        if let Wall::Spirit(scariness) = wall { Some(scariness.get().into()) } else { None };
    match (rule, scariness) {
        (Rule::Sum | Rule::Max | Rule::Min, None) | (Rule::Steps, _) => fear + 1,
        (Rule::Peak, None) => fear,
        (Rule::Sum, Some(scariness)) => fear + scariness,
        (Rule::Max | Rule::Peak, Some(scariness)) => fear.max(scariness),
        (Rule::Min, Some(scariness)) => fear.min(scariness),
        (Rule::Additive(_) | Rule::Custom(_), _) => {
            rule.step(fear, wall.passage().unwrap_or(Passage::Empty))
        }
        _ => panic!("the brute force has not been taught the rule {rule}"),
    }
}
