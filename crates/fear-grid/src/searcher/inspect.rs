//! Shows and forces a searcher's choices, for this workspace's tests and benchmarks. It may change
//! in any release.

use fear_rules::Query;

use super::{Searcher, workspace::Buffers};
use crate::{
    courses::{Problem, Work},
    edges::{Costs, Graph, Measure, Orientation},
    labels::PathTree,
    terrain::Terrain,
};
pub use crate::{
    edges::Decoding,
    kernels::GiveUp,
    lanes::Instructions,
    plan::{Course, Kernel, Plan, Powers, Shares, Trick, Tricks, Width},
};

/// A plan that was tried, and why it gave up if it did.
pub type Attempt = (Plan, Option<GiveUp>);

/// The first plan that a valid query gets, for any set of tricks. One without goals asks for a field.
pub fn planner<'a>(terrain: &'a Terrain, query: &'a Query) -> impl Fn(Tricks) -> Plan + 'a {
    let costs = Costs::new(terrain, query, Measure::Fear);
    move |tricks| {
        // Obstacles play no part in a plan.
        let graph =
            Graph { terrain, costs: &costs, obstacles: None, orientation: Orientation::Forwards };
        Plan::new(&Problem::new(graph, query, &Work::new(None)), tricks)
    }
}

#[doc(hidden)]
impl Searcher {
    /// A searcher that plans without `trick`.
    pub fn without(trick: Trick) -> Self {
        let mut searcher = Self::new();
        searcher.set_tricks(Tricks::ALL.without(trick));
        searcher
    }

    /// A searcher that keeps a log of its plans.
    pub fn logging() -> Self {
        let mut searcher = Self::new();
        searcher.workspace.log = Some(Vec::new());
        searcher
    }

    /// Plans with only these tricks from now on.
    pub fn set_tricks(&mut self, tricks: Tricks) {
        self.workspace.tricks = tricks;
    }

    /// Searches with these vector instructions from now on.
    pub fn set_instructions(&mut self, instructions: Instructions) {
        self.workspace.instructions = instructions;
    }

    /// The plans since the last call. The searcher must be [logging](Self::logging).
    pub fn take_log(&mut self) -> Vec<Attempt> {
        self.workspace.log.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The pages of all kinds that the latest searches needed.
    pub fn pages(&self) -> usize {
        let in_trees =
            self.workspace.buffers.iter().map(|Buffers { narrow, wide, full, states }| {
                let trees: [&dyn PathTree; 4] =
                    [&narrow.labels, &wide.labels, &full.labels, &states.settled];
                trees.map(PathTree::blocks_touched).iter().sum::<usize>()
            });
        let in_floods = self.workspace.reach.floods.iter().map(|flood| flood.blocks().len());
        in_trees.chain(in_floods).sum::<usize>() + self.workspace.jumps.numbers.len()
    }
}
