//! The fear from each start to each goal. Each end climbs once, and each pair of climbs is met.

use fear_rules::{Fear, Query};
use maze_model::Room;

use crate::{
    Index,
    climb::Climb,
    hierarchy::{FAR, Way},
    steps::Id,
};

/// The goals are taken this many at a time, since a climb is kept for each.
const GOALS_AT_ONCE: usize = 1024;

pub(crate) fn table(index: &Index, query: &Query) -> Vec<Vec<Option<Fear>>> {
    let mut table = vec![Vec::new(); query.starts().len()];
    let mut climb = Climb::default();
    for goals in query.goals().chunks(GOALS_AT_ONCE) {
        // The light is one more goal, and then one more start.
        let rooms = goals.iter().copied().chain(query.light());
        let with_climb =
            |room: Room| (room, climb.of(index, index.steps.id(room), Way::Down).to_vec());
        let ends = Vec::from_iter(rooms.map(with_climb));
        let from_light =
            query.light().map(|light| fears_from(index, &mut climb, (light, query.lit()), &ends));
        for (row, start) in table.iter_mut().zip(query.starts_with_fear()) {
            let direct = fears_from(index, &mut climb, start, &ends);
            let lit = from_light.as_ref().filter(|_| direct[goals.len()].is_some());
            row.extend((0..goals.len()).map(|goal| {
                let fears = direct[goal].into_iter().chain(lit.and_then(|lit| lit[goal]));
                fears.min().filter(|&fear| query.allows(fear))
            }));
        }
    }
    table
}

/// The least fear in each of `ends`, which come with their climbs, for a walk from one start.
fn fears_from(
    index: &Index,
    climb: &mut Climb,
    (start, own): (Room, Fear),
    ends: &[(Room, Vec<u64>)],
) -> Vec<Option<Fear>> {
    let steps = &index.steps;
    let mut fears = Vec::from_iter(ends.iter().map(|&(end, _)| (end == start).then_some(own)));
    for (_, node, toll) in steps.entries(steps.id(start)) {
        let up = climb.of(index, node, Way::Up);
        for (least, (end, down)) in fears.iter_mut().zip(ends) {
            let end = steps.id(*end);
            let weight = meet(index, [node, end], [up, down]).min().filter(|&weight| weight < FAR);
            let fear =
                weight.map(|weight| own + toll + index.weights.fear(steps, weight, node, end));
            *least = least.iter().copied().chain(fear).min();
        }
    }
    fears
}

/// The weight of the walk between two rooms over each ancestor that they share.
fn meet<'a>(
    index: &Index,
    [from, to]: [Id; 2],
    [up, down]: [&'a [u64]; 2],
) -> impl Iterator<Item = u64> + use<'a> {
    let shared =
        if up.is_empty() || down.is_empty() { 0 } else { index.tree.shared_depth(from, to) };
    up[..shared].iter().zip(down).map(|(up, down)| up + down)
}
