//! The fewest turns of a best walk, by trying all walks with no turn, then all with one, and so on.

use std::collections::HashMap;

use fear_rules::{Query, RuleKind};
use maze_model::{Map, Room, Wall};

use crate::{
    brute_force::{Least, Tracing},
    steps::{Exit, enter, exits},
};

#[derive(Clone, Copy)]
struct Walker {
    room: Room,
    fear: i64,
    /// It stays 0 unless the rule is a bottleneck.
    length: i64,
    powers: u64,
}

/// The changes of heading along these rooms.
pub fn count_turns(rooms: &[Room]) -> usize {
    let headings = Vec::from_iter(rooms.windows(2).map(|pair| heading(pair[0], pair[1])));
    headings.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

/// The fewest turns of a walk that ends in `goal` with the `least` fear. Under a bottleneck rule it
/// must have the least length too.
pub(crate) fn fewest_turns(
    map: &dyn Map,
    query: &Query,
    goal: Room,
    least: Least,
) -> Option<usize> {
    let counts_length = query.rule().kind() == RuleKind::Bottleneck;
    let step = |walker: Walker, exit: Exit| {
        Some(Walker {
            room: exit.to,
            fear: enter(query, walker.fear, exit),
            length: if counts_length { walker.length + exit.length } else { 0 },
            powers: walker.powers.checked_sub((exit.wall == Wall::Solid).into())?,
        })
    };
    let is_best = |walker: &Walker| {
        walker.room == goal && walker.fear == least.fear && walker.length <= least.length
    };
    let start =
        |(room, fear): (Room, i64)| Walker { room, fear, length: 0, powers: query.powers() };
    let mut walkers = Vec::from_iter(query.starts_with_fear().map(start));
    let mut earlier: HashMap<Room, Vec<Walker>> = HashMap::new();
    for turns in 0.. {
        let mut arrivals = Vec::new();
        let mut rays = Vec::from_iter(walkers.iter().map(|&walker| (walker, None)));
        while let Some((walker, kept)) = rays.pop() {
            arrivals.push(walker);
            for exit in exits(map, query, Tracing::Forwards, walker.room) {
                let heading = heading(walker.room, exit.to);
                if kept.is_none_or(|kept| kept == heading) {
                    rays.extend(step(walker, exit).map(|next| (next, Some(heading))));
                }
            }
        }
        if arrivals.iter().any(is_best) {
            return Some(turns);
        }
        // A walker need not turn where one that was no worse has turned before.
        arrivals.sort_by_key(|walker| (walker.fear, walker.length));
        arrivals.retain(|new| {
            let earlier = earlier.entry(new.room).or_default();
            let is_no_worse = |old: &Walker| {
                old.fear <= new.fear && old.length <= new.length && old.powers >= new.powers
            };
            let goes_on = !earlier.iter().any(is_no_worse);
            earlier.extend(goes_on.then_some(*new));
            goes_on
        });
        if arrivals.is_empty() {
            break;
        }
        walkers = arrivals;
    }
    None
}

/// What a step or a link adds to the row and to the column.
fn heading(from: Room, to: Room) -> [u32; 2] {
    [to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col)]
}
