//! The regions that the map is divided into, and the ancestors of each node.

use std::ops::Range;

use crate::steps::Id;

pub(crate) const NONE: u32 = u32::MAX;

/// How many nodes come before a node on the way down from the root. Among a node's ancestors, the
/// depth is enough to tell one from another.
pub(crate) type Depth = u16;

/// Regions and nodes are both numbered in preorder, so a subtree is a range of each.
#[derive(Clone)]
pub(crate) struct RegionTree {
    pub(crate) regions: Vec<Region>,
    /// For each room, its region or [`NONE`], and its depth.
    pub(crate) region_of: Vec<u32>,
    pub(crate) depth_of: Vec<Depth>,
}

/// A part of the map. Its own nodes separate its two halves, or else are all of it.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub(crate) parent: u32,
    pub(crate) first_node: u32,
    pub(crate) first_depth: Depth,
    pub(crate) len: Depth,
}

impl Region {
    #[inline]
    pub(crate) fn depths(self) -> Range<usize> {
        self.first_depth.into()..usize::from(self.first_depth) + usize::from(self.len)
    }
}

impl RegionTree {
    /// A node's region, and then each region above it.
    #[inline]
    pub(crate) fn ancestors(&self, id: Id) -> impl Iterator<Item = Region> {
        let region = |number: u32| self.regions.get(number as usize).copied();
        std::iter::successors(region(self.region_of[id]), move |below| region(below.parent))
    }

    /// How many ancestors two nodes share. Each counts as an ancestor of itself.
    pub(crate) fn shared_depth(&self, a: Id, b: Id) -> usize {
        let mut ours = self.region_of[a];
        let mut theirs = self.region_of[b];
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
