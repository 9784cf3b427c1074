//! Builds, holds and drops a batch's indexes.

use std::{num::NonZeroU32, time::Instant};

use anyhow::Result;
use fear_grid::Terrain;
use fear_index::{BuildError, Builder, Index};
use fear_rules::{Moves, Query, Rule, RuleKind};

use super::{
    MAX_BYTES, Policy,
    decision::{Action, BuildTime, decide},
    input::Upcoming,
    ledger::{Answerer, Ledger},
    pilot::Pilot,
};
use crate::terminal;

/// The seconds of searching between two decisions. Each looks at all upcoming queries.
const REVIEW_INTERVAL: f64 = 0.01;

/// An index for each additive rule, while it is worth having.
pub(super) struct Indexes {
    policy: Policy,
    moves: Moves,
    slots: Vec<Slot>,
    /// The seconds of searching since the last decision.
    unreviewed: f64,
}

/// All about the index for one rule.
struct Slot {
    rule: Rule,
    index: Option<Index>,
    build_time: BuildTime,
    pilot: Option<Pilot>,
    ledger: Ledger,
    /// The seconds of searching since the index was last the faster engine.
    unaided: f64,
}

impl Indexes {
    pub(super) fn new(policy: Policy, moves: Moves, scale: NonZeroU32) -> Self {
        let additive = Rule::BUILT_IN.iter().filter(|rule| rule.kind() == RuleKind::Additive);
        let slots = additive.map(|rule| Slot {
            rule: rule.clone().scaled(scale),
            index: None,
            build_time: BuildTime::Unknown,
            pilot: None,
            ledger: Ledger::default(),
            unaided: 0.0,
        });
        Self { policy, moves, slots: slots.collect(), unreviewed: 0.0 }
    }

    /// The bytes that they hold.
    pub(super) fn memory(&self) -> u64 {
        self.slots.iter().flat_map(|slot| &slot.index).map(|index| index.memory() as u64).sum()
    }

    /// With the policy `index`, builds the one for `query` unless that has been tried.
    /// `free_memory` is called before a build.
    pub(super) fn provide(&mut self, terrain: &Terrain, query: &Query, free_memory: impl FnOnce()) {
        if self.policy == Policy::Index
            && let Some(number) = self.slot_for(query)
            && self.slots[number].build_time == BuildTime::Unknown
        {
            free_memory();
            self.act(number, Action::Build, terrain);
        }
    }

    /// Whether the policy is `auto`, and it is time for [`Self::review`].
    pub(super) fn is_review_due(&self) -> bool {
        self.policy == Policy::Auto && self.unreviewed >= REVIEW_INTERVAL
    }

    /// Does what [`decide`] says. `free_memory` is called before a build.
    pub(super) fn review(
        &mut self,
        terrain: &Terrain,
        upcoming: &Upcoming<'_>,
        mut free_memory: impl FnMut(),
    ) {
        self.unreviewed = 0.0;
        for number in 0..self.slots.len() {
            let mut queries = upcoming.queries.clone();
            queries.retain(|query| self.slot_for(query) == Some(number));
            loop {
                let slot = &self.slots[number];
                let index_seconds = slot.pilot.map_or(0.0, Pilot::query_seconds);
                let forecast =
                    slot.ledger.forecast(&queries, upcoming.is_open_ended, index_seconds);
                let action = decide(slot.build_time, slot.unaided, forecast);
                match action {
                    Action::Wait => break,
                    Action::Build => free_memory(),
                    Action::Pilot | Action::Drop => {}
                }
                self.act(number, action, terrain);
            }
        }
    }

    /// For each query of a round, the index that is to answer it, or `None` for the grid.
    pub(super) fn assign(&self, queries: &[&Query]) -> Vec<Option<&Index>> {
        let mut ledgers = Vec::from_iter(self.slots.iter().map(|slot| slot.ledger.clone()));
        let assign = |query: &&Query| {
            let number = self.slot_for(query)?;
            let index = self.slots[number].index.as_ref()?;
            let is_chosen =
                self.policy == Policy::Index || ledgers[number].assign(query) == Answerer::Index;
            is_chosen.then_some(index)
        };
        queries.iter().map(assign).collect()
    }

    pub(super) fn record(&mut self, query: &Query, answerer: Answerer, seconds: f64) {
        let Some(number) = self.slot_for(query) else { return };
        let slot = &mut self.slots[number];
        slot.ledger.record(query, answerer, seconds);
        let is_aided = slot.index.is_some() && slot.ledger.faster(query) == Answerer::Index;
        slot.unaided = if is_aided { 0.0 } else { slot.unaided + seconds };
        self.unreviewed += seconds;
    }

    #[cfg(test)]
    pub(super) fn answered(&self) -> Vec<u64> {
        self.slots.iter().map(|slot| slot.ledger.answered_by_index()).collect()
    }

    /// Rules are compared by name, since an upcoming query is not scaled yet.
    fn slot_for(&self, query: &Query) -> Option<usize> {
        let name = (query.powers() == 0).then(|| query.rule().name())?;
        self.slots.iter().position(|slot| slot.rule.name() == name)
    }

    fn act(&mut self, number: usize, action: Action, terrain: &Terrain) {
        let bytes = MAX_BYTES.saturating_sub(self.memory()) as f64;
        let slot = &mut self.slots[number];
        let builder = Builder::new(slot.rule.clone()).with_moves(self.moves);
        let within = |share: f64| builder.with_memory_limit((share * bytes) as usize);
        let done = match action {
            Action::Wait => Ok(()),
            Action::Pilot => Pilot::run(terrain, slot.pilot, within).map(|pilot| {
                slot.build_time = pilot.build_time();
                slot.pilot = Some(pilot);
            }),
            Action::Build => slot.build(within(1.0), terrain),
            Action::Drop => {
                slot.drop_index();
                Ok(())
            }
        };
        if let Err(error) = done {
            slot.build_time = BuildTime::Refused;
            warn(&error);
        }
    }
}

impl Slot {
    fn build(&mut self, builder: Builder<'_>, terrain: &Terrain) -> Result<()> {
        let bar = terminal::progress("{spinner} {msg} {percent}% {elapsed}", "building an index");
        bar.set_length(1000);
        let show = |share: f64| bar.set_position((1000.0 * share) as u64);
        let threads = rayon::current_num_threads();
        let began = Instant::now();
        self.index = Some(builder.with_threads(threads).with_progress(&show).build(terrain)?);
        self.build_time = BuildTime::Took(threads as f64 * began.elapsed().as_secs_f64());
        self.unaided = 0.0;
        Ok(())
    }

    fn drop_index(&mut self) {
        if let BuildTime::Took(seconds) = self.build_time {
            self.build_time = BuildTime::About(seconds);
        }
        self.index = None;
        self.ledger.forget_demand();
    }
}

/// The library's own advice is for programmers: `fear` has no limit to raise.
fn warn(error: &anyhow::Error) {
    let why = match error.downcast_ref() {
        Some(BuildError::Memory(_)) => {
            format!("an index would take the batch past {} GiB", MAX_BYTES >> 30)
        }
        Some(BuildError::TooLarge) => "the map or its costs are too large for an index".into(),
        _ => error.to_string(),
    };
    terminal::note(&format!("warning: the grid answers instead: {why}"));
}
