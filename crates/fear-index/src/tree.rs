//! Nested dissection: the map is halved by a line of rooms, and so is each half, down to a few rooms.

use std::{cmp::Reverse, ops::Range};

use maze_model::{Direction, Room};

use crate::{
    steps::{Id, Steps},
    traffic::traffic,
};

/// A rectangle with at most this many rooms is not divided.
const LEAF_ROOMS: u32 = 12;
pub(crate) const NONE: u32 = u32::MAX;

/// How many rooms come before a node on the way down from the root. Among a node's ancestors, the
/// depth is enough to tell one from another.
pub(crate) type Depth = u16;

/// Regions and nodes are both numbered in preorder, so a subtree is a range of each.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    pub(crate) regions: Vec<Region>,
    /// For each room, its region or [`NONE`], and its depth.
    pub(crate) region_of: Vec<u32>,
    pub(crate) depth_of: Vec<Depth>,
}

/// A rectangle of the map. Its own nodes are its separator: the line that halves it, or else all of it.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub(crate) parent: u32,
    pub(crate) first_node: u32,
    first_depth: Depth,
    len: Depth,
}

/// What only building needs to know about the tree.
#[derive(Default)]
pub(crate) struct Outline {
    /// The room of each node.
    pub(crate) rooms: Vec<u32>,
    /// For each region, one past its last descendant.
    pub(crate) ends: Vec<usize>,
    /// For each region, its front: the depths of the nodes around it, then of its own. They ascend.
    pub(crate) fronts: Vec<Box<[Depth]>>,
}

/// Rows, and columns.
type Rectangle = [Range<u32>; 2];

impl Region {
    #[inline]
    pub(crate) fn depths(self) -> Range<usize> {
        self.first_depth.into()..usize::from(self.first_depth) + usize::from(self.len)
    }
}

impl Tree {
    /// `None` if the tree is too deep.
    pub(crate) fn new(steps: &Steps) -> Option<(Self, Outline)> {
        let is_node: Vec<bool> =
            (0..steps.rows as usize * steps.cols as usize).map(|id| steps.is_node(id)).collect();
        let tree = Self {
            regions: Vec::new(),
            region_of: vec![NONE; is_node.len()],
            depth_of: vec![0; is_node.len()],
        };
        let mut dissection = Dissection {
            steps,
            traffic: traffic(steps, &is_node),
            is_node,
            tree,
            outline: Outline::default(),
        };
        dissection.divide([0..steps.rows, 0..steps.cols], NONE, 0)?;
        dissection.tree.regions.shrink_to_fit();
        Some((dissection.tree, dissection.outline))
    }

    /// A node's region, and then each region above it.
    #[inline]
    pub(crate) fn ancestors(&self, id: Id) -> impl Iterator<Item = Region> {
        let region = |number: u32| self.regions.get(number as usize).copied();
        std::iter::successors(region(self.region_of[id]), move |below| region(below.parent))
    }

    /// How many ancestors two nodes share. Each counts as an ancestor of itself.
    pub(crate) fn shared_depth(&self, a: Id, b: Id) -> usize {
        let (mut ours, mut theirs) = (self.region_of[a], self.region_of[b]);
        while ours != theirs {
            // In preorder, the later of two regions is never above the other.
            let later = if ours > theirs { &mut ours } else { &mut theirs };
            *later = self.regions[*later as usize].parent;
        }
        self.regions[ours as usize]
            .depths()
            .end
            .min(usize::from(self.depth_of[a].min(self.depth_of[b])) + 1)
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.regions[..])
            + size_of_val(&self.region_of[..])
            + size_of_val(&self.depth_of[..])
    }
}

impl Outline {
    pub(crate) fn children(&self, region: usize) -> impl Iterator<Item = usize> {
        let inside = move |child: usize| (child < self.ends[region]).then_some(child);
        std::iter::successors(inside(region + 1), move |&child| inside(self.ends[child]))
    }
}

struct Dissection<'a> {
    steps: &'a Steps,
    is_node: Vec<bool>,
    traffic: Vec<u32>,
    tree: Tree,
    outline: Outline,
}

impl Dissection<'_> {
    fn divide(&mut self, area: Rectangle, parent: u32, first_depth: Depth) -> Option<()> {
        if parent != NONE && self.nodes(&area).next().is_none() {
            return Some(());
        }
        let axis = usize::from(area[1].len() > area[0].len());
        let part = |range: Range<u32>| {
            if axis == 0 { [range, area[1].clone()] } else { [area[0].clone(), range] }
        };
        let Range { start, end } = area[axis].clone();
        // Of the lines near the middle, the one with the fewest nodes.
        let (middle, reach) = (start.midpoint(end), (end - start) / 8);
        let rank = |&at: &u32| (self.nodes(&part(at..at + 1)).count(), at.abs_diff(middle));
        let is_leaf = (area[0].len() * area[1].len()) as u32 <= LEAF_ROOMS;
        let line = (middle - reach..=middle + reach).filter(|_| !is_leaf).min_by_key(rank);

        let (number, first_node) = (self.tree.regions.len(), self.outline.rooms.len());
        let mut nodes: Vec<Id> =
            self.nodes(&line.map_or(area.clone(), |at| part(at..at + 1))).collect();
        let len = Depth::try_from(nodes.len()).ok()?;
        let end_depth = first_depth.checked_add(len)?;
        // Rooms that many best walks pass go on top, so that few arcs are needed.
        nodes.sort_by_key(|&id| Reverse(self.traffic[id]));
        for (depth, id) in (first_depth..end_depth).zip(nodes) {
            (self.tree.region_of[id], self.tree.depth_of[id]) = (number as u32, depth);
            self.outline.rooms.push(id as u32);
        }
        self.tree.regions.push(Region { parent, first_node: first_node as u32, first_depth, len });
        self.outline
            .fronts
            .push(self.boundary(&area).into_iter().chain(first_depth..end_depth).collect());
        self.outline.ends.push(0);
        for half in line.into_iter().flat_map(|at| [start..at, at + 1..end]) {
            self.divide(part(half), number as u32, end_depth)?;
        }
        self.outline.ends[number] = self.tree.regions.len();
        Some(())
    }

    fn nodes(&self, [rows, cols]: &Rectangle) -> impl Iterator<Item = Id> {
        let ids = rows
            .clone()
            .flat_map(move |row| cols.clone().map(move |col| self.steps.id(Room::new(row, col))));
        ids.filter(|&id| self.is_node[id])
    }

    /// The depths of the nodes outside `area` that have a step into it or from it, in ascending order.
    fn boundary(&self, [rows, cols]: &Rectangle) -> Vec<Depth> {
        let edges = [
            (Direction::North, [rows.start..rows.start + 1, cols.clone()]),
            (Direction::South, [rows.end - 1..rows.end, cols.clone()]),
            (Direction::East, [rows.clone(), cols.end - 1..cols.end]),
            (Direction::West, [rows.clone(), cols.start..cols.start + 1]),
        ];
        let mut depths = Vec::new();
        for (side, edge) in edges {
            for (id, next) in self.nodes(&edge).map(|id| (id, self.steps.next(id, side))) {
                if (self.steps.is_open(id, side) || self.steps.is_open(next, side.opposite()))
                    && self.is_node[next]
                {
                    depths.push(self.tree.depth_of[next]);
                }
            }
        }
        depths.sort_unstable();
        depths
    }
}
