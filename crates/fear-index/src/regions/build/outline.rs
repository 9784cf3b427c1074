//! What only building needs to know about the regions.

use std::ops::Range;

use crate::{
    regions::tree::{Depth, NONE, Region, RegionTree},
    steps::{Id, StepGraph},
};

/// Regions and nodes are both numbered in preorder, so a subtree is a range of each.
pub(super) struct Outline {
    /// The room of each node.
    pub(super) rooms: Vec<u32>,
    /// One for each region.
    pub(super) parts: Vec<Part>,
}

pub(super) struct Part {
    /// How many nodes are the region's own.
    pub(super) own: usize,
    /// One past its last descendant.
    pub(super) end: usize,
}

/// For each region, its front: the depths of the nodes around it, then of its own. They ascend.
pub(super) struct Fronts {
    depths: Vec<Depth>,
    spans: Vec<Range<usize>>,
}

impl Outline {
    /// The two halves of a region, unless it is a leaf.
    #[inline]
    pub(super) fn children(&self, region: usize) -> Option<[usize; 2]> {
        (region + 1 < self.parts[region].end).then(|| [region + 1, self.parts[region + 1].end])
    }

    /// The rooms of a region's own nodes.
    pub(super) fn rooms(&self, region: Region) -> impl Iterator<Item = Id> {
        self.rooms[region.first_node as usize..][..region.len.into()].iter().map(|&id| id as Id)
    }

    /// `None` if it would be too deep.
    pub(super) fn tree(&self, rooms: usize) -> Option<RegionTree> {
        let root = Region { parent: NONE, first_node: 0, first_depth: 0, len: 0 };
        let mut tree = RegionTree {
            regions: vec![root; self.parts.len()],
            region_of: vec![NONE; rooms],
            depth_of: vec![0; rooms],
        };
        let mut first_node = 0;
        for (number, part) in self.parts.iter().enumerate() {
            let region =
                Region { first_node, len: part.own.try_into().ok()?, ..tree.regions[number] };
            let end = region.first_depth.checked_add(region.len)?;
            for (depth, id) in (region.first_depth..end).zip(self.rooms(region)) {
                tree.region_of[id] = number as u32;
                tree.depth_of[id] = depth;
            }
            for child in self.children(number).into_iter().flatten() {
                tree.regions[child] = Region { parent: number as u32, first_depth: end, ..root };
            }
            tree.regions[number] = region;
            first_node += u32::from(region.len);
        }
        Some(tree)
    }

    /// The nodes around a region are those above it that its halves or its own nodes have links to.
    pub(super) fn fronts(&self, steps: &StepGraph, tree: &RegionTree) -> Fronts {
        let mut fronts = Fronts { depths: Vec::new(), spans: vec![0..0; self.parts.len()] };
        let mut around = Vec::new();
        for (number, &region) in tree.regions.iter().enumerate().rev() {
            for child in self.children(number).into_iter().flatten() {
                around.extend_from_slice(fronts.get(child));
            }
            for id in self.rooms(region) {
                let sides =
                    steps.headings.iter().copied().filter(|&side| steps.is_linked(id, side));
                around.extend(sides.map(|side| tree.depth_of[steps.next(id, side)]));
            }
            around.retain(|&depth| depth < region.first_depth);
            around.sort();
            around.dedup();
            let start = fronts.depths.len();
            fronts.depths.append(&mut around);
            fronts.depths.extend(region.first_depth..region.first_depth + region.len);
            fronts.spans[number] = start..fronts.depths.len();
        }
        fronts
    }
}

impl Fronts {
    #[inline]
    pub(super) fn get(&self, region: usize) -> &[Depth] {
        &self.depths[self.spans[region].clone()]
    }

    pub(super) fn lens(&self) -> impl Iterator<Item = usize> {
        self.spans.iter().map(Range::len)
    }
}
