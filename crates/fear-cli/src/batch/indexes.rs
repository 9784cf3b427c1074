//! Decides when a batch gets an index.
//!
//! This is the ski-rental problem. Building once the grid has cost as much as the build is never
//! more than twice as slow as the better choice, however many queries follow.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use fear_index::{Builder, Index};
use fear_solvers::{Fear, Query, Rule};

use super::Policy;
use crate::{engine::Engine, terminal};

/// The queries over which the two engines' speeds are compared.
const TRIAL: u64 = 256;

/// An index for each additive rule, once it is worth having.
pub(super) struct Indexes {
    policy: Policy,
    slots: [Slot; 2],
}

struct Slot {
    rule: Rule,
    index: Option<Index>,
    /// Whether building has been tried.
    is_decided: bool,
    by_grid: Account,
    by_index: Account,
}

#[derive(Default)]
struct Account {
    queries: AtomicU64,
    nanoseconds: AtomicU64,
}

impl Indexes {
    pub(super) fn new(policy: Policy) -> Self {
        let slot = |rule: Rule| Slot {
            rule,
            index: None,
            is_decided: false,
            by_grid: Account::default(),
            by_index: Account::default(),
        };
        Self { policy, slots: [Rule::Sum, Rule::Steps].map(slot) }
    }

    /// Builds or drops whatever is due. With the policy `index`, that is the index for `wanted`.
    pub(super) fn prepare(&mut self, engine: &Engine, wanted: &Rule) {
        let Some(terrain) = engine.terrain() else { return };
        for slot in &mut self.slots {
            let is_due = match self.policy {
                Policy::Index => *wanted == slot.rule,
                Policy::Auto => {
                    slot.by_grid.nanoseconds.load(Relaxed) as f64
                        >= build_nanoseconds(engine.rooms())
                }
                Policy::Grid | Policy::Graph => false,
            };
            if is_due && !std::mem::replace(&mut slot.is_decided, true) {
                let bar =
                    terminal::progress("{spinner} {msg} {percent}% {elapsed}", "building an index");
                bar.set_length(1000);
                let show = |share: f64| bar.set_position((1000.0 * share) as u64);
                let builder =
                    Builder::new(slot.rule.clone()).with_threads(rayon::current_num_threads());
                match builder.with_progress(&show).build(terrain) {
                    Ok(index) => slot.index = Some(index),
                    Err(error) if self.policy == Policy::Index => bar.suspend(|| {
                        terminal::note(&format!("warning: the grid answers instead: {error}"))
                    }),
                    Err(_) => {}
                }
            }
            // On open ground, or between near rooms, the grid is the faster.
            if self.policy == Policy::Auto
                && slot.by_index.queries.load(Relaxed) >= TRIAL
                && slot.by_index.mean() > slot.by_grid.mean()
            {
                slot.index = None;
            }
        }
    }

    /// Answers from an index if there is one that can, and else through `by_grid`.
    pub(super) fn fear<E>(
        &self,
        query: &Query,
        by_grid: impl FnOnce() -> Result<Option<Fear>, E>,
    ) -> Result<Option<Fear>, E> {
        let Some(slot) =
            self.slots.iter().find(|slot| slot.rule == *query.rule() && query.powers() == 0)
        else {
            return by_grid();
        };
        let answer = slot.index.as_ref().and_then(|index| {
            slot.by_index.charge(|| fear_index::Searcher::new().fear(index, query)).ok()
        });
        answer.map_or_else(|| slot.by_grid.charge(by_grid), Ok)
    }
}

impl Account {
    fn charge<T>(&self, work: impl FnOnce() -> T) -> T {
        let (began, result) = (Instant::now(), work());
        self.nanoseconds.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
        self.queries.fetch_add(1, Relaxed);
        result
    }

    fn mean(&self) -> u64 {
        self.nanoseconds.load(Relaxed) / self.queries.load(Relaxed).max(1)
    }
}

/// About what one core takes to build an index, fitted to `cargo xtask bench index`.
fn build_nanoseconds(rooms: usize) -> f64 {
    rooms as f64 * (2000.0 + 3.0 * (rooms as f64).sqrt())
}
