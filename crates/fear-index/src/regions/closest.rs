//! Finds the best pair among many starts and goals, by letting them all climb together.
//!
//! The regions are closed from the bottom up, each after its two halves. Only those on one way to
//! the root are open at a time, so a label for each depth is enough. Each node's arcs are read at
//! most once, however many ends lie below it.

use std::cmp::Reverse;

use fear_rules::Fear;

use super::{
    Regions,
    hierarchy::{Hierarchy, Way, Weight},
    tree::{NONE, Region},
    with_hierarchy,
};
use crate::ends::{End, Pair};

/// A walk between one end and a node. Among equal values, the earlier end is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    /// A multiple of its fear, as [`Weights::without_steps`](super::weights::Weights::without_steps) says.
    value: Fear,
    end: usize,
}

const UNREACHED: Label = Label { value: Fear::MAX, end: 0 };

/// Where a climb begins.
struct Seed {
    region: u32,
    depth: usize,
    way: Way,
    label: Label,
}

impl Regions {
    /// The ends of a walk with the least fear, to the first of the goals that have it.
    pub(crate) fn closest_pair(&self, starts: &[End], goals: &[End]) -> Option<Pair> {
        let Self { steps, weights, tree, .. } = self;
        let seed = |end: &End, way: Way, value: Fear| Seed {
            region: tree.region_of[end.node],
            depth: tree.depth_of[end.node].into(),
            way,
            label: Label { value, end: end.number },
        };
        let end_term = |end: &End| weights.end_term(steps, end.node);
        let ups = starts
            .iter()
            .map(|end| seed(end, Way::Up, weights.factor() * end.fear - end_term(end)));
        let downs = goals.iter().map(|end| seed(end, Way::Down, end_term(end)));
        let mut seeds = Vec::from_iter(ups.chain(downs));
        // In reverse preorder, each region comes after all those below it.
        seeds.sort_unstable_by_key(|seed| Reverse(seed.region));
        let best = with_hierarchy!(self, arcs => Sweep { index: self, arcs, labels: Default::default(), best: None }.run(&seeds));
        best.map(|best| Pair { fear: best.fear / weights.factor(), ..best })
    }
}

struct Sweep<'a, W> {
    index: &'a Regions,
    arcs: &'a Hierarchy<W>,
    /// For each way, the label of each open node, by depth.
    labels: [Vec<Label>; 2],
    /// It has a label's value in place of its fear.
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
        let pair = Pair { fear: value, goal: goal.end, start: start.end };
        *best = Some(best.map_or(pair, |best| best.min(pair)));
    }
}
