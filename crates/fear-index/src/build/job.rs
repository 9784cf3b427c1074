//! One attempt at the hierarchy, with its threads, its memory and its progress.

use std::{
    panic,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    thread,
};

use super::{
    Builder,
    eliminate::eliminate,
    link::link,
    outline::{Fronts, Outline},
    prune::{Kept, prune},
};
use crate::{
    hierarchy::{Directedness, Hierarchy, Weight},
    steps::Steps,
    tree::{Depth, Tree},
    weights::Weights,
};

pub(super) enum Stop {
    /// Some weight needs more bits.
    Overflow,
    Memory,
}

/// An attempt with one size of weight.
pub(super) struct Job<'a> {
    builder: &'a Builder<'a>,
    pub(super) steps: &'a Steps,
    pub(super) weights: Weights,
    pub(super) tree: &'a Tree,
    pub(super) outline: &'a Outline,
    fronts: &'a Fronts,
    pub(super) directedness: Directedness,
    pub(super) instructions: fearless_simd::Level,
    bytes: AtomicUsize,
    work_done: AtomicU64,
    work: u64,
}

impl<'a> Job<'a> {
    pub(super) fn new(
        builder: &'a Builder<'a>,
        steps: &'a Steps,
        weights: Weights,
        tree: &'a Tree,
        outline: &'a Outline,
        fronts: &'a Fronts,
        bytes: usize,
    ) -> Self {
        // Each region is worked on twice, and linking takes about as long as one of those.
        let work = 3 * fronts.lens().map(|len| (len as u64).pow(2)).sum::<u64>();
        Self {
            builder,
            steps,
            weights,
            tree,
            outline,
            fronts,
            directedness: weights.directedness(),
            instructions: fearless_simd::Level::new(),
            bytes: bytes.into(),
            work_done: 0.into(),
            work,
        }
    }

    pub(super) fn run<W: Weight>(&self) -> Result<Hierarchy<W>, Stop> {
        // All rows are held at once, beside the matrices on each thread's way from the root.
        let fronts = (0..self.tree.regions.len()).map(|region| self.front(region));
        let rows: u64 = fronts
            .clone()
            .map(|(front, outside)| (outside..front.len()).sum::<usize>() as u64)
            .sum();
        let widest = fronts.map(|(front, _)| front.len() as u64).max().unwrap_or(0);
        let weights = (rows + 4 * widest.pow(2) * self.builder.threads.min(8) as u64)
            * self.directedness.ways().len() as u64;
        self.account((weights * size_of::<W>() as u64).try_into().map_err(|_| Stop::Memory)?, 0)?;

        let (mut rows, mut kept) = (vec![Box::default(); self.tree.regions.len()], Kept::default());
        eliminate::<W>(self, 0, &mut rows, self.builder.threads)?;
        prune(self, 0, &mut rows, (&[], &[]), self.builder.threads, &mut kept)?;
        let Kept { mut heads, mut weights, counts } = kept;
        u32::try_from(heads.len()).map_err(|_| Stop::Overflow)?;
        heads.shrink_to_fit();
        weights.shrink_to_fit();
        let mut starts = vec![0; counts.len() + 1];
        for (list, count) in counts.into_iter().enumerate() {
            starts[list + 1] = starts[list] + count;
        }
        let depths = self.outline.rooms.iter().map(|&id| self.tree.depth_of[id as usize]).collect();
        let mut hierarchy = Hierarchy {
            directedness: self.directedness,
            starts,
            heads,
            weights,
            walks: Vec::new(),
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

    /// Runs `work` on two halves, each with its subtree's part of `below`, side by side if there are
    /// threads.
    pub(super) fn both<T: Send, R: Send>(
        [first, second]: [usize; 2],
        below: &mut [T],
        threads: usize,
        work: impl Fn(usize, &mut [T], usize) -> Result<R, Stop> + Sync,
    ) -> Result<[R; 2], Stop> {
        let (left, right) = below.split_at_mut(second - first);
        if threads == 1 {
            return Ok([work(first, left, 1)?, work(second, right, 1)?]);
        }
        thread::scope(|scope| {
            let other = scope.spawn(|| work(second, right, threads / 2));
            let ours = work(first, left, threads - threads / 2);
            Ok([ours?, other.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?])
        })
    }

    /// Counts bytes that are taken and freed, and checks the limit.
    pub(super) fn account(&self, taken: usize, freed: usize) -> Result<(), Stop> {
        let bytes = self.bytes.fetch_add(taken, Relaxed).saturating_add(taken);
        self.bytes.fetch_sub(freed, Relaxed);
        if bytes > self.builder.memory_limit { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Counts a region as done, and reports each time another thousandth of the work is.
    pub(super) fn report(&self, region: usize) {
        let (work, tick) = ((self.fronts.get(region).len() as u64).pow(2), self.work / 1000 + 1);
        let before = self.work_done.fetch_add(work, Relaxed);
        if before / tick != (before + work) / tick {
            (self.builder.progress)((before + work) as f64 / self.work as f64);
        }
    }
}
