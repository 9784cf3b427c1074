//! One attempt at the hierarchy, with one size of weight.

use super::{
    budget::Budget,
    eliminate::eliminate,
    link::link,
    outline::{Fronts, Outline},
    progress::Progress,
    prune::{Kept, prune},
    threads::Threads,
};
use crate::{
    regions::{
        arc_path::Packing,
        hierarchy::{Directedness, Hierarchy, Weight},
        tree::{Depth, RegionTree},
        weights::Weights,
    },
    steps::StepGraph,
};

pub(super) enum Stop {
    /// Some weight needs more bits.
    Overflow,
    Memory,
}

/// What the stages of an attempt share.
pub(super) struct Job<'a> {
    pub(super) steps: &'a StepGraph,
    pub(super) weights: Weights,
    pub(super) directedness: Directedness,
    pub(super) tree: &'a RegionTree,
    pub(super) outline: &'a Outline,
    pub(super) fronts: &'a Fronts,
    pub(super) instructions: fearless_simd::Level,
    pub(super) budget: Budget,
    pub(super) progress: Progress<'a>,
}

impl<'a> Job<'a> {
    pub(super) fn run<W: Weight>(&self, threads: Threads) -> Result<Hierarchy<W>, Stop> {
        let bytes = self.most_weights(threads) * size_of::<W>() as u64;
        self.budget.take(bytes.try_into().map_err(|_| Stop::Memory)?)?;

        let mut rows = vec![Box::default(); self.tree.regions.len()];
        let mut kept = Kept::default();
        eliminate::<W>(self, 0, &mut rows, threads)?;
        prune(self, 0, &mut rows, (&[], &[]), threads, &mut kept)?;
        let Kept { mut heads, mut weights, counts } = kept;
        u32::try_from(heads.len()).map_err(|_| Stop::Overflow)?;
        heads.shrink_to_fit();
        weights.shrink_to_fit();
        let mut starts = vec![0; counts.len() + 1];
        for (list, count) in counts.into_iter().enumerate() {
            starts[list + 1] = starts[list] + count;
        }
        let depths = self.outline.rooms.iter().map(|&id| self.tree.depth_of[id as usize]).collect();
        let directedness = self.directedness;
        let mut hierarchy = Hierarchy {
            directedness,
            starts,
            heads,
            weights,
            walks: Vec::new(),
            packing: Packing::new(self.steps.walker.moves()),
            depths,
        };
        link(self, &mut hierarchy);
        Ok(hierarchy)
    }

    /// A region's front, and how many of its nodes lie outside the region.
    #[inline]
    pub(super) fn front(&self, region: usize) -> (&'a [Depth], usize) {
        let front = self.fronts.get(region);
        (front, front.len() - self.tree.regions[region].depths().len())
    }

    /// All rows are held at once, beside the matrices on each thread's way from the root.
    fn most_weights(&self, threads: Threads) -> u64 {
        let fronts = (0..self.tree.regions.len()).map(|region| self.front(region));
        let rows: u64 =
            fronts.map(|(front, outside)| (outside..front.len()).sum::<usize>() as u64).sum();
        let widest = self.fronts.lens().max().unwrap_or(0) as u64;
        let matrices = 4 * widest.pow(2) * threads.count().min(8) as u64;
        (rows + matrices) * self.directedness.ways().len() as u64
    }
}
