//! The search that climbs the arcs from both ends of a walk, and the walk's expansion into steps.

use maze_model::Heading;

use crate::{
    Index,
    hierarchy::{FAR, Hierarchy, Way, Weight},
    index::with_hierarchy,
    steps::Id,
    tree::{Depth, Tree},
    walk::Walk,
};

/// What a climb from one node has found about each of its ancestors, by depth.
#[derive(Clone, Default)]
pub(crate) struct Climb {
    pub(crate) weights: Vec<u64>,
    /// The nodes that it reached, from the lowest up.
    reached: Vec<u32>,
    /// The room that it began in, if it belongs to the current query.
    pub(crate) room: Option<Id>,
}

impl Climb {
    /// The weights between a room and its ancestors. There are none for a room that is no node.
    pub(crate) fn of(&mut self, index: &Index, id: Id, way: Way) -> &[u64] {
        if self.room.replace(id) != Some(id) {
            match index.steps.is_node(id) {
                true => with_hierarchy!(index, arcs => arcs.climb(&index.tree, id, way, self)),
                false => self.weights.clear(),
            }
        }
        &self.weights
    }
}

impl<W: Weight> Hierarchy<W> {
    /// Finds the weights from the room `id` up to its ancestors, or from them down to it. They are
    /// exact for every ancestor that is the top of a best walk.
    fn climb(&self, tree: &Tree, id: Id, way: Way, climb: &mut Climb) {
        let Climb { weights, reached, .. } = climb;
        let own_depth = usize::from(tree.depth_of[id]);
        reached.clear();
        weights.clear();
        weights.resize(own_depth, FAR);
        weights.push(0);
        let weights = &mut weights[..];
        // Arcs lead only to lesser depths, so this order needs no queue.
        for region in tree.ancestors(id) {
            let depths = region.depths();
            for depth in (depths.start..depths.end.min(own_depth + 1)).rev() {
                let (weight, node) =
                    (weights[depth], region.first_node as usize + depth - depths.start);
                if weight < FAR {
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
    pub(crate) fn unpack(&self, [up, down]: &[Climb; 2], top: usize, sides: &mut Vec<Heading>) {
        // Each arc with the depths that it is walked from and to, the next one last.
        let mut stack: Vec<(Walk, Depth, Depth)> = Vec::with_capacity(64);
        stack.extend(self.arcs_from(down, Way::Down, top));
        stack.reverse();
        stack.extend(self.arcs_from(up, Way::Up, top).map(|(walk, high, low)| (walk, low, high)));
        while let Some((mut walk, from, mut to)) = stack.pop() {
            while let Some(middle) = walk.middle() {
                stack.push((self.walk(middle, Way::Up, to), self.depths[middle], to));
                (walk, to) = (self.walk(middle, Way::Down, from), self.depths[middle]);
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
        Climb { weights, reached, .. }: &Climb,
        way: Way,
        mut top: usize,
    ) -> impl Iterator<Item = (Walk, Depth, Depth)> {
        reached.iter().rev().filter_map(move |&node| {
            let (depth, list) =
                (usize::from(self.depths[node as usize]), self.list(node as usize, way));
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
