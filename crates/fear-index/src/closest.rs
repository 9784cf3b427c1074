//! Finds the best pair among many starts and goals, by letting them all climb together.
//!
//! The regions are closed from the bottom up, each after its two halves. Only those on one way to
//! the root are open at a time, so a label for each depth is enough. Each node's arcs are read at
//! most once, however many ends lie below it.

use std::{cmp::Reverse, collections::HashMap};

use fear_rules::Fear;
use maze_model::Room;

use crate::{
    Index,
    hierarchy::{Hierarchy, Way, Weight},
    index::with_hierarchy,
    steps::Id,
    tree::{NONE, Region},
};

/// A walk between one end and a node. Among equal values, the earlier end is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    /// A multiple of its fear, as [`Weights::without_steps`](crate::weights::Weights::without_steps) says.
    value: Fear,
    end: usize,
}

const UNREACHED: Label = Label { value: Fear::MAX, end: 0 };

/// A whole walk. The fields are in the order in which they decide between two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    value: Fear,
    /// The positions of its ends in their lists.
    pub(crate) goal: usize,
    pub(crate) start: usize,
}

/// Where a climb begins.
struct Seed {
    region: u32,
    depth: usize,
    way: Way,
    label: Label,
}

/// The ends of a walk with the least fear, to the first of the goals that have it.
pub(crate) fn closest_pair(index: &Index, starts: &[(Room, Fear)], goals: &[Room]) -> Option<Pair> {
    let Index { steps, weights, tree, .. } = index;
    let mut seeds = Vec::with_capacity(starts.len() + goals.len());
    let mut seed = |id: Id, way: Way, value: Fear, end: usize| {
        let label = Label { value, end };
        seeds.push(Seed {
            region: tree.region_of[id],
            depth: tree.depth_of[id].into(),
            way,
            label,
        });
    };
    // A room that is no node can be reached only by starting in it.
    let mut outsiders: HashMap<Id, Label> = HashMap::new();
    let mut best = None;
    for (end, &(room, fear)) in starts.iter().enumerate() {
        let id = steps.id(room);
        for (_, node, toll) in steps.entries(id) {
            seed(
                node,
                Way::Up,
                weights.factor() * (fear + toll) - weights.end_term(steps, node),
                end,
            );
        }
        if !steps.is_node(id) {
            let label = outsiders.entry(id).or_insert(UNREACHED);
            *label = Label { value: weights.factor() * fear, end }.min(*label);
        }
    }
    for (end, id) in goals.iter().map(|&room| steps.id(room)).enumerate() {
        if steps.is_node(id) {
            seed(id, Way::Down, weights.end_term(steps, id), end);
        } else if let Some(&start) = outsiders.get(&id) {
            join(&mut best, start, Label { value: 0, end });
        }
    }
    // In reverse preorder, each region comes after all those below it.
    seeds.sort_unstable_by_key(|seed| Reverse(seed.region));
    with_hierarchy!(index, arcs => Sweep { index, arcs, labels: Default::default(), best }.run(&seeds))
}

struct Sweep<'a, W> {
    index: &'a Index,
    arcs: &'a Hierarchy<W>,
    /// For each way, the label of each open node, by depth.
    labels: [Vec<Label>; 2],
    best: Option<Pair>,
}

impl<W: Weight> Sweep<'_, W> {
    fn run(mut self, seeds: &[Seed]) -> Option<Pair> {
        let regions = &self.index.tree.regions;
        let depths =
            seeds.iter().map(|seed| regions[seed.region as usize].depths().end).fold(0, usize::max);
        self.labels = [vec![UNREACHED; depths], vec![UNREACHED; depths]];
        let mut lowest_open = NONE;
        for seed in seeds {
            // An open region that is no later in preorder lies above the seed, or holds it.
            while lowest_open != NONE && lowest_open > seed.region {
                lowest_open = self.close(regions[lowest_open as usize]);
            }
            lowest_open = seed.region;
            let label = &mut self.labels[seed.way as usize][seed.depth];
            *label = seed.label.min(*label);
        }
        while lowest_open != NONE {
            lowest_open = self.close(regions[lowest_open as usize]);
        }
        self.best
    }

    /// Joins the two labels of each of a region's nodes, and passes them up. Gives its parent.
    fn close(&mut self, region: Region) -> u32 {
        for (offset, depth) in region.depths().enumerate().rev() {
            join(
                &mut self.best,
                self.labels[Way::Up as usize][depth],
                self.labels[Way::Down as usize][depth],
            );
            for (way, labels) in [Way::Up, Way::Down].into_iter().zip(&mut self.labels) {
                let label = std::mem::replace(&mut labels[depth], UNREACHED);
                if label == UNREACHED {
                    continue;
                }
                for (head, weight) in self.arcs.arcs(region.first_node as usize + offset, way) {
                    let value =
                        label.value.saturating_add(self.index.weights.without_steps(weight));
                    labels[head] = Label { value, ..label }.min(labels[head]);
                }
            }
        }
        region.parent
    }
}

fn join(best: &mut Option<Pair>, start: Label, goal: Label) {
    if start != UNREACHED && goal != UNREACHED {
        let value = start.value.saturating_add(goal.value);
        let pair = Pair { value, goal: goal.end, start: start.end };
        *best = Some(best.map_or(pair, |best| best.min(pair)));
    }
}
