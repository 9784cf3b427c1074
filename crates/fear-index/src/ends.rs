//! A query's starts and goals as nodes of the index, for the best pair and for a table.

use std::collections::HashMap;

use fear_rules::{Fear, Query};
use maze_model::Room;

use crate::{
    Index,
    corners::Closest,
    index::Kind,
    steps::{Id, StepGraph},
};

/// A table takes its goals this many at a time, since it keeps a search's result for each.
pub(crate) const GOALS_AT_ONCE: usize = 1024;

/// A node at which walks begin or end.
#[derive(Clone, Copy)]
pub(crate) struct End {
    pub(crate) node: Id,
    /// What a walk has there. It is 0 for a goal.
    pub(crate) fear: Fear,
    /// The position of its start or goal in the list.
    pub(crate) number: usize,
}

/// A whole walk. The fields are in the order in which they decide between two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub(crate) fear: Fear,
    /// The positions of its ends in their lists.
    pub(crate) goal: usize,
    pub(crate) start: usize,
}

/// The ends of a walk with the least fear, to the first of the goals that have it.
pub(crate) fn closest_pair(
    index: &Index,
    memory: &mut Closest,
    starts: &[(Room, Fear)],
    goals: &[Room],
) -> Option<Pair> {
    let [sources, targets] = nodes(index.steps(), starts, goals);
    let mut closest = match &index.kind {
        Kind::Corners(corners) => memory.pair(corners, &sources, &targets),
        Kind::Regions(regions) => regions.closest_pair(&sources, &targets),
    };
    without_a_step(index.steps(), starts, goals, |pair| lower(&mut closest, pair));
    closest
}

/// The least fear from each start to each goal, with a row for each start.
pub(crate) fn table(index: &Index, query: &Query) -> Vec<Vec<Option<Fear>>> {
    // The light is one more start, and one more goal.
    let starts = Vec::from_iter(
        query.starts_with_fear().chain(query.light().map(|light| (light, query.lit()))),
    );
    let goals = Vec::from_iter(query.goals().iter().copied().chain(query.light()));
    let mut table = vec![vec![None; goals.len()]; starts.len()];
    let mut note = |Pair { fear, goal, start }: Pair| lower(&mut table[start][goal], fear);
    without_a_step(index.steps(), &starts, &goals, &mut note);
    let [sources, targets] = nodes(index.steps(), &starts, &goals);
    match &index.kind {
        Kind::Corners(corners) => corners.all_pairs(&sources, &targets, note),
        Kind::Regions(regions) => regions.all_pairs(&sources, &targets, note),
    }

    let from_light = query.light().and_then(|_| table.pop());
    for row in &mut table {
        if let Some(from_light) = &from_light
            && row.pop().flatten().is_some()
        {
            for (least, lit) in row.iter_mut().zip(from_light) {
                lit.iter().for_each(|&fear| lower(least, fear));
            }
        }
        row.iter_mut().for_each(|fear| _ = fear.take_if(|fear| !query.allows(*fear)));
    }
    table
}

#[inline]
pub(crate) fn lower<T: Copy + Ord>(least: &mut Option<T>, other: T) {
    *least = Some(least.map_or(other, |least| least.min(other)));
}

/// The nodes at which walks from the starts enter the graph, and the goals that are nodes.
fn nodes(steps: &StepGraph, starts: &[(Room, Fear)], goals: &[Room]) -> [Vec<End>; 2] {
    let sources = starts.iter().enumerate().flat_map(|(number, &(room, own))| {
        steps.entries(steps.id(room)).map(move |(_, node, toll)| End {
            node,
            fear: own + toll,
            number,
        })
    });
    let targets = goals.iter().enumerate().map(|(number, &room)| End {
        node: steps.id(room),
        fear: 0,
        number,
    });
    [sources.collect(), targets.filter(|goal| steps.is_node(goal.node)).collect()]
}

/// Tells `note` of the walks to goals that are no nodes. Those can be reached only by starting in them.
fn without_a_step(
    steps: &StepGraph,
    starts: &[(Room, Fear)],
    goals: &[Room],
    mut note: impl FnMut(Pair),
) {
    let mut outsiders: HashMap<Room, Vec<usize>> = HashMap::new();
    for (start, &(room, _)) in starts.iter().enumerate() {
        if !steps.is_node(steps.id(room)) {
            outsiders.entry(room).or_default().push(start);
        }
    }
    for (goal, room) in goals.iter().enumerate() {
        for &start in outsiders.get(room).into_iter().flatten() {
            note(Pair { fear: starts[start].1, goal, start });
        }
    }
}
