use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::outline::Fronts;

/// Tells the user what share of a build is done. A region's work is about the square of its front.
pub(super) struct Progress<'a> {
    report: &'a (dyn Fn(f64) + Sync),
    done: AtomicU64,
    total: u64,
}

impl<'a> Progress<'a> {
    pub(super) fn new(fronts: &Fronts, report: &'a (dyn Fn(f64) + Sync)) -> Self {
        // Each region is worked on twice, and linking takes about as long as one of those.
        let total = 3 * fronts.lens().map(work).sum::<u64>();
        Self { report, done: 0.into(), total }
    }

    /// Counts a region with a front of this length, and reports at each thousandth of the work.
    pub(super) fn count(&self, front: usize) {
        let tick = self.total / 1000 + 1;
        let before = self.done.fetch_add(work(front), Relaxed);
        let after = before + work(front);
        if before / tick != after / tick {
            (self.report)(after as f64 / self.total as f64);
        }
    }
}

fn work(front: usize) -> u64 {
    (front as u64).pow(2)
}
