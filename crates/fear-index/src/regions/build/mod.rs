//! Builds the regions: dissect, rank, eliminate upwards, prune downwards, and link.

mod budget;
mod dissect;
mod eliminate;
mod job;
mod link;
mod matrix;
mod outline;
mod progress;
mod prune;
mod rank;
mod threads;
mod traffic;

use super::{AnyHierarchy, Regions, bound::LowerBound, weights::Weights};
use crate::{BuildError, Builder, steps::StepGraph};
use budget::Budget;
use job::{Job, Stop};
use progress::Progress;
use threads::Threads;

impl Regions {
    /// `fixed_bytes` of the builder's memory limit are taken already.
    pub(crate) fn build(
        steps: StepGraph,
        builder: &Builder<'_>,
        fixed_bytes: usize,
    ) -> Result<Self, BuildError> {
        let weights = Weights::new(&steps)?;
        let mut outline = dissect::dissect(&steps);
        rank::rank(&mut outline, &steps, weights);
        let tree = outline.tree(steps.rooms()).ok_or(BuildError::TooLarge)?;
        let fronts = outline.fronts(&steps, &tree);
        let job = || Job {
            steps: &steps,
            weights,
            directedness: weights.directedness(),
            tree: &tree,
            outline: &outline,
            fronts: &fronts,
            instructions: fearless_simd::Level::new(),
            budget: Budget::new(fixed_bytes, builder.memory_limit),
            progress: Progress::new(&fronts, builder.progress),
        };
        let threads = Threads::new(builder.threads);
        let hierarchy = match job().run(threads) {
            Err(Stop::Overflow) => job().run(threads).map(AnyHierarchy::Wide),
            narrow => narrow.map(AnyHierarchy::Narrow),
        };
        let hierarchy = hierarchy.map_err(|stop| match stop {
            Stop::Overflow => BuildError::TooLarge,
            Stop::Memory => BuildError::Memory(builder.memory_limit),
        })?;
        let bound = LowerBound::new(&steps, weights, &outline.rooms);
        Ok(Self { steps, weights, bound, tree, hierarchy })
    }
}
