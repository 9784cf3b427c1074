//! The reference answer: a breadth-first search over (room, fear, powers left), straight from the
//! rules as the manual states them. It shares no code with the engines, not even the arithmetic of
//! the built-in rules.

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
/// It visits every (room, fear) state, so it is only for small maps with mild spirits. A custom rule
/// must keep fear within a small range, or this does not end.
///
/// # Panics
/// On a rule that it has not been taught.
pub fn least_fears(map: &dyn Map, query: &Query) -> BTreeMap<Room, Least> {
    // Every room can be reached without repeating one, and again so after the last reset. A walk
    // whose fear passes what two such stretches can gather is therefore never needed.
    let rule = query.rule();
    let costliest = |room| exits(map, room).map(|(_, wall)| step(rule, 0, wall)).fold(1, i64::max);
    let start = query.starts_with_fear().map(|(_, fear)| fear).fold(0, i64::max);
    let ceiling = match rule {
        Rule::Custom(_) => i64::MAX,
        _ => start + 2 * map.rooms().map(costliest).sum::<i64>(),
    };
    let mut powers_left: HashMap<(Room, i64), u64> = HashMap::new();
    explore(map, query, |room, fear, powers| {
        let is_known = powers_left.get(&(room, fear)).is_some_and(|&left| left >= powers);
        let goes_on = fear <= ceiling && !is_known;
        if goes_on {
            powers_left.insert((room, fear), powers);
        }
        goes_on
    })
}

/// [`least_fears`] for maps of thousands of rooms, with any spirits.
///
/// It drops a walker if an earlier one in the same room had no more fear and no fewer powers. So
/// the rule must keep the order of two fears, as all built-in rules do.
///
/// # Panics
/// On a rule that it has not been taught.
pub fn least_fears_pruned(map: &dyn Map, query: &Query) -> BTreeMap<Room, Least> {
    let mut walkers: HashMap<Room, Vec<(i64, u64)>> = HashMap::new();
    explore(map, query, |room, fear, powers| {
        let earlier = walkers.entry(room).or_default();
        let goes_on = !earlier.iter().any(|&(had, left)| had <= fear && left >= powers);
        if goes_on {
            earlier.retain(|&(had, left)| had < fear || left > powers);
            earlier.push((fear, powers));
        }
        goes_on
    })
}

/// The fear after a step through `wall` into `room`.
pub(crate) fn enter(query: &Query, fear: i64, wall: Wall, room: Room) -> i64 {
    if query.light() == Some(room) { -1 } else { step(query.rule(), fear, wall) }
}

/// Each neighbour of `room`, with the wall on the way there.
pub(crate) fn exits(map: &dyn Map, room: Room) -> impl Iterator<Item = (Room, Wall)> {
    Direction::ALL.into_iter().filter_map(move |side| {
        let next =
            room.neighbour(side).filter(|next| next.row < map.rows() && next.col < map.cols())?;
        Some((next, map.wall(room, side).unwrap_or(Wall::Solid)))
    })
}

/// Follows all walks in order of their steps, for as long as `goes_on` accepts their room, fear and
/// powers left.
fn explore(
    map: &dyn Map,
    query: &Query,
    mut goes_on: impl FnMut(Room, i64, u64) -> bool,
) -> BTreeMap<Room, Least> {
    let mut least: BTreeMap<Room, Least> = BTreeMap::new();
    let starts = query.starts_with_fear().map(|(room, own)| {
        let fear = if query.light() == Some(room) { -1 } else { own };
        (room, fear, query.powers(), 0)
    });
    let mut todo: VecDeque<_> = starts.collect();
    while let Some((room, fear, powers, steps)) = todo.pop_front() {
        if !goes_on(room, fear, powers) {
            continue;
        }
        let found = Least { fear, steps };
        least.entry(room).and_modify(|least| *least = found.min(*least)).or_insert(found);
        for (next, wall) in exits(map, room) {
            if let Some(powers) = powers.checked_sub((wall == Wall::Solid).into()) {
                todo.push_back((next, enter(query, fear, wall, next), powers, steps + 1));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random;

    #[test]
    fn pruning_changes_no_fear_and_no_count_of_steps() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (rows, cols) = (rng.u32(1..=4), rng.u32(1..=6));
            let map = random::map(rng, rows, cols, 1..=9).unwrap();
            let rule = random::rule(rng, 60);
            let query = random::query(rng, &*map, rule, 9);
            assert_eq!(least_fears_pruned(&*map, &query), least_fears(&*map, &query), "{query:?}");
        }
    }
}
