//! The arcs between nodes and their ancestors.

use std::ops::{Add, Range};

use super::{
    arc_path::{ArcPath, Packing},
    tree::Depth,
};

/// Far above any weight, and safe to add two of.
pub(crate) const FAR: u64 = <u64 as Weight>::INFINITE;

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

/// Which way walks go along a list of arcs. In an undirected graph, one list serves both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Up = 0,
    Down = 1,
}

impl Way {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Up { Self::Down } else { Self::Up }
    }
}

/// Whether a walk and its reverse can differ in weight. If so, each node has two lists of arcs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directedness {
    Undirected,
    Directed,
}

impl Directedness {
    /// The ways that have a list of their own.
    #[inline]
    pub(crate) fn ways(self) -> &'static [Way] {
        match self {
            Self::Undirected => &[Way::Up],
            Self::Directed => &[Way::Up, Way::Down],
        }
    }
}

/// An arc is a best walk between a node and one of its ancestors, through lower nodes only.
#[derive(Clone)]
pub(crate) struct Hierarchy<W> {
    pub(crate) directedness: Directedness,
    /// Where each list of arcs starts, and where the last ends. Each goes from light to heavy.
    pub(crate) starts: Vec<u32>,
    /// For each arc, its ancestor.
    pub(crate) heads: Vec<Depth>,
    pub(crate) weights: Vec<W>,
    pub(crate) walks: Vec<ArcPath>,
    pub(crate) packing: Packing,
    /// For each node, its own depth.
    pub(crate) depths: Vec<Depth>,
}

impl<W: Weight> Hierarchy<W> {
    #[inline]
    pub(crate) fn list(&self, node: usize, way: Way) -> Range<usize> {
        let index = match self.directedness {
            Directedness::Undirected => node,
            Directedness::Directed => 2 * node + way as usize,
        };
        self.starts[index] as usize..self.starts[index + 1] as usize
    }

    /// The head and the weight of each arc in a list.
    #[inline]
    pub(crate) fn arcs(&self, node: usize, way: Way) -> impl Iterator<Item = (usize, u64)> {
        let list = self.list(node, way);
        let arcs = self.heads[list.clone()].iter().zip(&self.weights[list]);
        arcs.map(|(&head, &weight)| (head.into(), weight.into()))
    }

    /// The walk of an arc that is known to be there.
    #[inline]
    pub(crate) fn walk(&self, node: usize, way: Way, head: Depth) -> ArcPath {
        let start = self.list(node, way).start;
        self.walks[start + self.heads[start..].iter().take_while(|&&other| other != head).count()]
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.starts[..])
            + size_of_val(&self.heads[..])
            + size_of_val(&self.weights[..])
            + size_of_val(&self.walks[..])
            + size_of_val(&self.depths[..])
    }
}
