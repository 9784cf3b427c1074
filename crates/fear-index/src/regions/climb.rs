//! The search that climbs the arcs from both ends of a walk, and the walk's expansion into steps.

use std::ops::Range;

use fear_rules::Fear;
use maze_model::Heading;

use super::{
    Regions,
    arc_path::ArcPath,
    hierarchy::{FAR, Hierarchy, Way, Weight},
    tree::{Depth, RegionTree},
    with_hierarchy,
};
use crate::steps::Id;

const ALL_DEPTHS: Range<usize> = 0..usize::MAX;

/// What a climb from one node has found about each of its ancestors, by depth.
#[derive(Clone, Default)]
pub(crate) struct Climb {
    weights: Vec<u64>,
    /// The nodes that it went on from, from the lowest up.
    reached: Vec<u32>,
}

/// The climbs from both ends of a walk.
#[derive(Clone, Default)]
pub(crate) struct Climbs {
    up: Climb,
    down: Climb,
    /// The nodes that they were made for, and what they found.
    latest: Option<([Id; 2], Option<Top>)>,
}

/// Where a best walk stops climbing and begins to descend.
#[derive(Clone, Copy)]
struct Top {
    weight: u64,
    depth: usize,
}

impl Climb {
    /// The weights between a node and all its ancestors.
    pub(crate) fn of(&mut self, index: &Regions, id: Id, way: Way) -> &[u64] {
        self.begin(index, id);
        self.rise(index, id, way, ALL_DEPTHS, |_, _| true);
        &self.weights
    }

    fn begin(&mut self, index: &Regions, id: Id) {
        self.reached.clear();
        self.weights.clear();
        self.weights.resize(index.tree.depth_of[id].into(), FAR);
        self.weights.push(0);
    }

    fn rise(
        &mut self,
        index: &Regions,
        id: Id,
        way: Way,
        depths: Range<usize>,
        goes_on: impl Fn(usize, u64) -> bool,
    ) {
        with_hierarchy!(index, arcs => arcs.climb(&index.tree, id, way, self, depths, goes_on));
    }
}

impl Climbs {
    /// Must be called before it is asked about another index.
    pub(crate) fn forget(&mut self) {
        self.latest = None;
    }

    /// The fear that a best walk between two nodes adds.
    pub(crate) fn fear(&mut self, index: &Regions, [from, to]: [Id; 2]) -> Option<Fear> {
        let weight = self.top(index, [from, to])?.weight;
        Some(index.weights.fear(&index.steps, weight, from, to))
    }

    /// The top of that walk.
    fn top(&mut self, index: &Regions, ends: [Id; 2]) -> Option<Top> {
        if let Some((_, top)) = self.latest.filter(|&(latest, _)| latest == ends) {
            return top;
        }
        let top = self.search(index, ends);
        self.latest = Some((ends, top));
        top
    }

    /// Appends the steps of that walk.
    pub(crate) fn unpack(&mut self, index: &Regions, ends: [Id; 2], sides: &mut Vec<Heading>) {
        if let Some(top) = self.top(index, ends) {
            with_hierarchy!(index, arcs => arcs.unpack([&self.up, &self.down], top.depth, sides));
        }
    }

    fn search(&mut self, index: &Regions, [from, to]: [Id; 2]) -> Option<Top> {
        let shared = index.tree.shared_depth(from, to);
        // If a walk meets the lower bound, climbs that look for nothing longer find it very fast.
        if let Some(bound) = &index.bound {
            let least = bound.between(index.steps.room(from), index.steps.room(to));
            self.up.begin(index, from);
            self.down.begin(index, to);
            self.rise(index, [from, to], ALL_DEPTHS, least);
            if let Some(top) = self.lightest(shared).filter(|top| top.weight == least) {
                return Some(top);
            }
        }
        // Once both climbs have come up to the ancestors that they share, a whole walk is known.
        self.up.begin(index, from);
        self.down.begin(index, to);
        self.up.rise(index, from, Way::Up, shared..usize::MAX, |_, _| true);
        self.down.rise(index, to, Way::Down, shared..usize::MAX, |_, _| true);
        let known = self.lightest(shared).map_or(u64::MAX, |top| top.weight);
        self.rise(index, [from, to], 0..shared, known);
        self.lightest(shared)
    }

    /// Goes on from those ancestors at these depths through which a walk could weigh at most `most`.
    fn rise(&mut self, index: &Regions, [from, to]: [Id; 2], depths: Range<usize>, most: u64) {
        for (climb, id, other, way) in
            [(&mut self.up, from, to, Way::Up), (&mut self.down, to, from, Way::Down)]
        {
            let other = index.steps.room(other);
            let rest = |node: usize| {
                index.bound.as_ref().map_or(0, |bound| bound.between(bound.room(node), other))
            };
            climb.rise(index, id, way, depths.clone(), |node, weight| weight + rest(node) <= most);
        }
    }

    fn lightest(&self, shared: usize) -> Option<Top> {
        let weights =
            || self.up.weights[..shared].iter().zip(&self.down.weights).map(|(up, down)| up + down);
        let weight = weights().min().filter(|&weight| weight < FAR)?;
        Some(Top { weight, depth: weights().position(|other| other == weight)? })
    }
}

impl<W: Weight> Hierarchy<W> {
    /// Follows the arcs of the ancestors of the room `id` that lie at these `depths`, if `goes_on`
    /// accepts the node and its weight. Those below must have had their turn.
    fn climb(
        &self,
        tree: &RegionTree,
        id: Id,
        way: Way,
        climb: &mut Climb,
        depths: Range<usize>,
        goes_on: impl Fn(usize, u64) -> bool,
    ) {
        let Climb { weights, reached } = climb;
        let weights = &mut weights[..];
        let end = depths.end.min(weights.len());
        // Arcs lead only to lesser depths, so this order needs no queue.
        for region in tree.ancestors(id).take_while(|region| region.depths().end > depths.start) {
            let own = region.depths();
            for depth in (own.start.max(depths.start)..own.end.min(end)).rev() {
                let weight = weights[depth];
                let node = region.first_node as usize + depth - own.start;
                if weight < FAR && goes_on(node, weight) {
                    reached.push(node as u32);
                    for (head, arc) in self.arcs(node, way) {
                        weights[head] = weights[head].min(weight + arc);
                    }
                }
            }
        }
    }

    /// Appends the steps of the walk that goes up one climb to the ancestor at depth `top`, and
    /// down the other.
    fn unpack(&self, [up, down]: [&Climb; 2], top: usize, sides: &mut Vec<Heading>) {
        // Each arc with the depths that it is walked from and to, the next one last.
        let mut stack: Vec<(ArcPath, Depth, Depth)> = Vec::with_capacity(64);
        stack.extend(self.arcs_from(down, Way::Down, top));
        stack.reverse();
        stack.extend(self.arcs_from(up, Way::Up, top).map(|(walk, high, low)| (walk, low, high)));
        while let Some((mut walk, from, mut to)) = stack.pop() {
            while let Some(middle) = walk.middle() {
                stack.push((self.walk(middle, Way::Up, to), self.depths[middle], to));
                walk = self.walk(middle, Way::Down, from);
                to = self.depths[middle];
            }
            sides.extend(self.packing.sides(if from > to {
                walk
            } else {
                self.packing.reversed(walk)
            }));
        }
    }

    /// The arcs by which a climb reached depth `top`, from there downwards, each with its higher and
    /// its lower end.
    fn arcs_from(
        &self,
        Climb { weights, reached }: &Climb,
        way: Way,
        mut top: usize,
    ) -> impl Iterator<Item = (ArcPath, Depth, Depth)> {
        reached.iter().rev().filter_map(move |&node| {
            let depth = usize::from(self.depths[node as usize]);
            let list = self.list(node as usize, way);
            let heaviest = (*self.weights[list.clone()].last()?).into();
            let missing = weights[top].wrapping_sub(weights[depth]);
            if missing > heaviest {
                return None;
            }
            let lighter = self.weights[list.clone()].partition_point(|&arc| arc.into() < missing);
            let arc = (list.start + lighter..list.end)
                .take_while(|&arc| self.weights[arc].into() == missing)
                .find(|&arc| usize::from(self.heads[arc]) == top)?;
            top = depth;
            Some((self.walks[arc], self.heads[arc], depth as Depth))
        })
    }
}
