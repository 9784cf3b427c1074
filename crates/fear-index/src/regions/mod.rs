//! The index for any map: a contraction hierarchy on all its rooms, ranked by nested dissection.

mod arc_path;
mod bound;
mod build;
mod climb;
mod closest;
mod hierarchy;
mod table;
mod tree;
mod weights;

use crate::steps::StepGraph;
use bound::LowerBound;
pub(crate) use climb::Climbs;
use hierarchy::Hierarchy;
use tree::RegionTree;
use weights::Weights;

#[derive(Clone)]
pub(crate) struct Regions {
    pub(crate) steps: StepGraph,
    weights: Weights,
    bound: Option<LowerBound>,
    tree: RegionTree,
    hierarchy: AnyHierarchy,
}

/// Weights have 32 bits if those are enough.
#[derive(Clone)]
enum AnyHierarchy {
    Narrow(Hierarchy<u32>),
    Wide(Hierarchy<u64>),
}

/// Evaluates `$work` with the hierarchy of `$index`, whichever size its weights have.
macro_rules! with_hierarchy {
    ($index:expr, $hierarchy:ident => $work:expr) => {
        match &$index.hierarchy {
            $crate::regions::AnyHierarchy::Narrow($hierarchy) => $work,
            $crate::regions::AnyHierarchy::Wide($hierarchy) => $work,
        }
    };
}
use with_hierarchy;

impl Regions {
    /// The bytes that it holds beside its steps.
    pub(crate) fn memory(&self) -> usize {
        self.bound.as_ref().map_or(0, LowerBound::memory)
            + self.tree.memory()
            + with_hierarchy!(self, arcs => arcs.memory())
    }
}
