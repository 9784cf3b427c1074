//! The shortcuts, the search that climbs them, and their expansion into steps.

use std::ops::{Add, Range};

use maze_model::Direction;

use crate::{
    steps::Id,
    tree::{Depth, Tree},
};

/// Far above any weight, and safe to add two of.
pub(crate) const FAR: u64 = <u64 as Weight>::INFINITE;
/// A node is checked against this many of its lightest arcs before its own are followed.
const STALL_CHECKS: usize = 8;
/// Marks a [half](Hierarchy::halves) that is a single step, whose direction is in the lowest bits.
pub(crate) const STEP: u32 = u32::MAX - 3;

/// An unsigned integer whose top bit stays clear, so that two can be added.
pub(crate) trait Weight:
    Copy + Ord + Add<Output = Self> + Default + Into<u64> + TryFrom<u64> + Send + Sync
{
    const INFINITE: Self;
}

impl Weight for u32 {
    const INFINITE: Self = Self::MAX / 2;
}

impl Weight for u64 {
    const INFINITE: Self = Self::MAX / 2;
}

/// A best walk between a node and one of its ancestors, through lower nodes only.
#[derive(Clone, Copy)]
pub(crate) struct Arc<W> {
    pub(crate) weight: W,
    /// The ancestor.
    pub(crate) head: Depth,
    /// What to add to the number of its first half, to get that of its second.
    pub(crate) to_second_half: i16,
}

/// Which way walks go along a list of arcs. In an undirected graph, one list serves both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Up = 0,
    Down = 1,
}

#[derive(Clone)]
pub(crate) struct Hierarchy<W> {
    /// The lists for each node: 2 if the graph is directed, else 1.
    pub(crate) lists: usize,
    /// Where each list starts in `arcs`, and where the last ends. Each list goes from light to heavy.
    pub(crate) starts: Vec<u32>,
    pub(crate) arcs: Vec<Arc<W>>,
    /// For each arc, its first half: the arc down to a lower node, from which the second leads up again.
    pub(crate) halves: Vec<u32>,
}

/// What a climb from one node has found about each of its ancestors, by depth.
#[derive(Clone, Default)]
pub(crate) struct Climb {
    pub(crate) weights: Vec<u64>,
    /// The nodes whose arcs were followed, each with its depth, from the lowest up.
    followed: Vec<(usize, usize)>,
}

impl<W: Weight> Hierarchy<W> {
    #[inline]
    pub(crate) fn list(&self, node: usize, way: Way) -> Range<usize> {
        let index = node * self.lists + way as usize * (self.lists - 1);
        self.starts[index] as usize..self.starts[index + 1] as usize
    }

    /// Finds the weights from the room `id` up to its ancestors, or from them down to it. They are
    /// exact for every ancestor that is the top of a best walk.
    pub(crate) fn climb(&self, tree: &Tree, id: Id, way: Way, climb: &mut Climb) {
        let (own_depth, back) =
            (usize::from(tree.depth_of[id]), if way == Way::Up { Way::Down } else { Way::Up });
        let Climb { weights, followed } = climb;
        followed.clear();
        weights.clear();
        weights.resize(own_depth + 1, FAR);
        weights[own_depth] = 0;
        // Arcs lead only to lesser depths, so this order needs no queue.
        for region in tree.ancestors(id) {
            let depths = region.depths();
            for depth in (depths.start..depths.end.min(own_depth + 1)).rev() {
                let (weight, node) =
                    (weights[depth], region.first_node as usize + depth - depths.start);
                if weight == FAR {
                    continue;
                }
                // Stall on demand: no best walk climbs through a node that is nearer by way of a higher one.
                let mut lightest = self.arcs[self.list(node, back)].iter().take(STALL_CHECKS);
                if lightest.any(|arc| weights[usize::from(arc.head)] + arc.weight.into() < weight) {
                    continue;
                }
                followed.push((node, depth));
                for arc in &self.arcs[self.list(node, way)] {
                    let head = &mut weights[usize::from(arc.head)];
                    *head = (weight + arc.weight.into()).min(*head);
                }
            }
        }
    }

    /// Appends the steps of the walk that goes up one climb to the ancestor at depth `top`, and
    /// down the other.
    pub(crate) fn unpack(&self, [up, down]: &[Climb; 2], top: usize, sides: &mut Vec<Direction>) {
        let is_undirected = self.lists == 1;
        // Each arc with whether it is walked against its direction, the next one last.
        let mut stack: Vec<(usize, bool)> =
            self.arcs_from(down, Way::Down, top).map(|arc| (arc, is_undirected)).collect();
        stack.reverse();
        stack.extend(self.arcs_from(up, Way::Up, top).map(|arc| (arc, false)));
        while let Some((mut arc, mut is_reversed)) = stack.pop() {
            while self.halves[arc] < STEP {
                let first = self.halves[arc] as usize;
                let second = first.wrapping_add_signed(self.arcs[arc].to_second_half.into());
                stack.push((if is_reversed { first } else { second }, false));
                (arc, is_reversed) = (if is_reversed { second } else { first }, is_undirected);
            }
            // Flipping the lowest bit of a direction gives its opposite.
            sides.push(Direction::ALL[(self.halves[arc] % 4) as usize ^ usize::from(is_reversed)]);
        }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.arcs[..]) + size_of_val(&self.halves[..])
    }

    /// The arcs by which a climb reached depth `top`, from there downwards.
    fn arcs_from(&self, climb: &Climb, way: Way, mut top: usize) -> impl Iterator<Item = usize> {
        let Climb { weights, followed } = climb;
        followed.iter().rev().filter_map(move |&(node, depth)| {
            let missing = weights[top].checked_sub(weights[depth]).filter(|_| depth > top)?;
            let list = self.list(node, way);
            let first = list.start
                + self.arcs[list.clone()].partition_point(|arc| arc.weight.into() < missing);
            let mut equals =
                (first..list.end).take_while(|&arc| self.arcs[arc].weight.into() == missing);
            equals.find(|&arc| usize::from(self.arcs[arc].head) == top).inspect(|_| top = depth)
        })
    }
}
