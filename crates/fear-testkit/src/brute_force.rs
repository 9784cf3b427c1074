//! The reference answer: a search over (room, fear, powers left), in order of the walks' lengths.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, HashMap},
};

use fear_rules::{Query, Rule};
use maze_model::{Map, Room, Wall};

pub use crate::steps::Tracing;
use crate::steps::{enter, exits, lit, pass};

/// The least fear in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Least {
    /// The fear.
    pub fear: i64,
    /// The least length of a walk that ends with it.
    pub length: i64,
}

/// The least fear in each room that can be reached, ignoring the query's limit. Its goals only
/// say which avoided rooms may be entered.
///
/// It visits every (room, fear) state, so it is only for small maps, mild spirits and short lengths.
/// A custom rule must keep fear within a small range, or this does not end.
///
/// # Panics
/// On a rule that it has not been taught.
pub fn least_fears(map: &dyn Map, query: &Query, tracing: Tracing) -> BTreeMap<Room, Least> {
    // Every room can be reached without repeating one, and again so after the last reset. A walk
    // whose fear passes what two such stretches can gather is therefore never needed.
    let costliest = |room: Room| {
        exits(map, query, tracing, room)
            .into_iter()
            .map(|exit| pass(query, 0, exit))
            .fold(1, i64::max)
    };
    let start = query.starts_with_fear().map(|(_, fear)| fear).fold(0, i64::max);
    let ceiling = match query.rule() {
        Rule::Custom(_) => i64::MAX,
        _ => start + 2 * map.rooms().map(costliest).sum::<i64>(),
    };
    let mut powers_left: HashMap<(Room, i64), u64> = HashMap::new();
    explore(map, query, tracing, |room, fear, powers| {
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
pub fn least_fears_pruned(map: &dyn Map, query: &Query, tracing: Tracing) -> BTreeMap<Room, Least> {
    let mut walkers: HashMap<Room, Vec<(i64, u64)>> = HashMap::new();
    explore(map, query, tracing, |room, fear, powers| {
        let earlier = walkers.entry(room).or_default();
        let goes_on = !earlier.iter().any(|&(had, left)| had <= fear && left >= powers);
        if goes_on {
            earlier.retain(|&(had, left)| had < fear || left > powers);
            earlier.push((fear, powers));
        }
        goes_on
    })
}

/// Whether the query's walker can leave `room` and cannot enter it, avoided rooms aside.
pub fn is_unenterable(map: &dyn Map, query: &Query, room: Room) -> bool {
    let query = &query.clone().with_avoided([]);
    let has_step = |tracing: Tracing| {
        exits(map, query, tracing, room)
            .iter()
            .any(|exit| exit.wall != Wall::Solid || query.powers() > 0)
    };
    has_step(Tracing::Forwards) && !has_step(Tracing::Backwards)
}

/// Follows all walks in order of their length, for as long as `goes_on` accepts their room, fear and
/// powers left.
fn explore(
    map: &dyn Map,
    query: &Query,
    tracing: Tracing,
    mut goes_on: impl FnMut(Room, i64, u64) -> bool,
) -> BTreeMap<Room, Least> {
    let mut least: BTreeMap<Room, Least> = BTreeMap::new();
    let mut known_exits = HashMap::new();
    let starts = query.starts_with_fear().map(|(room, own)| {
        let fear = if query.light() == Some(room) { lit(query) } else { own };
        Reverse((0, fear, room, query.powers()))
    });
    let mut todo: BinaryHeap<_> = starts.collect();
    while let Some(Reverse((length, fear, room, powers))) = todo.pop() {
        let must_end = length > 0 && query.avoided().contains(&room);
        if !must_end && !goes_on(room, fear, powers) {
            continue;
        }
        let found = Least { fear, length };
        least.entry(room).and_modify(|least| *least = found.min(*least)).or_insert(found);
        if must_end {
            continue;
        }
        for &exit in &*known_exits.entry(room).or_insert_with(|| exits(map, query, tracing, room)) {
            if let Some(powers) = powers.checked_sub((exit.wall == Wall::Solid).into()) {
                todo.push(Reverse((
                    length + exit.length,
                    enter(query, fear, exit),
                    exit.to,
                    powers,
                )));
            }
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random;

    #[test]
    fn pruning_changes_no_fear_and_no_length() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (rows, cols) = (rng.u32(1..=4), rng.u32(1..=6));
            let map = random::map(rng, rows, cols, 1..=9).unwrap();
            let rule = random::rule(rng, 60);
            let query = random::query(rng, &*map, rule, 9);
            if query.unit().get() < 10 {
                let pruned = least_fears_pruned(&*map, &query, Tracing::Forwards);
                assert_eq!(pruned, least_fears(&*map, &query, Tracing::Forwards), "{query:?}");
            }
        }
    }
}
