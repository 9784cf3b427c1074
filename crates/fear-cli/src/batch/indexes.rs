//! Builds and holds a batch's indexes.

use std::num::NonZeroU32;

use fear_grid::{Map, Terrain};
use fear_index::{BuildError, Builder, Index};
use fear_rules::{Moves, Query, Rule, RuleKind};

use super::{
    MAX_BYTES, Policy,
    estimate::Estimate,
    rental::{Answerer, Rental},
};
use crate::terminal;

/// A slot for each additive rule, unless the policy allows no index.
pub(super) struct Indexes {
    policy: Policy,
    moves: Moves,
    slots: Vec<Slot>,
}

struct Slot {
    rule: Rule,
    state: State,
    rental: Rental,
}

enum State {
    Unbuilt(Estimate),
    Built(Box<Index>),
    Refused,
}

impl Indexes {
    pub(super) fn new(
        policy: Policy,
        terrain: Option<&Terrain>,
        moves: Moves,
        scale: NonZeroU32,
    ) -> Self {
        // An index takes no links. Only a user who has asked for one is told so.
        let terrain = terrain.filter(|terrain| {
            policy == Policy::Index || policy == Policy::Auto && terrain.links().is_empty()
        });
        let additive = Rule::BUILT_IN.iter().filter(|rule| rule.kind() == RuleKind::Additive);
        let slots = additive.filter_map(|rule| {
            let state = State::Unbuilt(Estimate::new(terrain?, rule, moves));
            Some(Slot { rule: rule.clone().scaled(scale), state, rental: Rental::default() })
        });
        Self { policy, moves, slots: slots.collect() }
    }

    /// The bytes that they hold.
    pub(super) fn memory(&self) -> u64 {
        self.slots.iter().filter_map(Slot::index).map(|index| index.memory() as u64).sum()
    }

    /// Builds each index that is due and that one of `queries` can use. `free_memory` is called first.
    pub(super) fn provide(
        &mut self,
        terrain: &Terrain,
        queries: &[Query],
        mut free_memory: impl FnMut(),
    ) {
        for number in 0..self.slots.len() {
            let slot = &self.slots[number];
            if let State::Unbuilt(estimate) = slot.state
                && (self.policy == Policy::Index || slot.rental.is_due(estimate))
                && queries.iter().any(|query| slot.serves(query))
            {
                free_memory();
                self.slots[number].state = self.build(terrain, &slot.rule);
            }
        }
    }

    /// The index that is to answer `query`, or `None` for the grid.
    pub(super) fn choose(&self, query: &Query) -> Option<&Index> {
        let slot = self.slots.iter().find(|slot| slot.serves(query))?;
        slot.index().filter(|_| {
            self.policy == Policy::Index || slot.rental.choose(query) == Answerer::Index
        })
    }

    pub(super) fn record(&mut self, query: &Query, answerer: Answerer, seconds: f64) {
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.serves(query)) {
            slot.rental.record(query, answerer, seconds);
        }
    }

    #[cfg(test)]
    pub(super) fn answered(&self) -> Vec<u64> {
        self.slots.iter().map(|slot| slot.rental.answered_by_index()).collect()
    }

    fn build(&self, terrain: &Terrain, rule: &Rule) -> State {
        let bar = terminal::progress("{spinner} {msg} {percent}% {elapsed}", "building an index");
        bar.set_length(1000);
        let show = |share: f64| bar.set_position((1000.0 * share) as u64);
        let bytes = MAX_BYTES.saturating_sub(self.memory());
        let built = Builder::new(rule.clone())
            .with_moves(self.moves)
            .with_memory_limit(bytes.try_into().unwrap_or(usize::MAX))
            .with_threads(rayon::current_num_threads())
            .with_progress(&show)
            .build(terrain);
        bar.finish_and_clear();
        built.inspect_err(warn).map_or(State::Refused, |index| State::Built(index.into()))
    }
}

impl Slot {
    fn serves(&self, query: &Query) -> bool {
        *query.rule() == self.rule && query.powers() == 0
    }

    fn index(&self) -> Option<&Index> {
        if let State::Built(index) = &self.state { Some(index) } else { None }
    }
}

/// The library's own advice is for programmers: `fear` has no limit to raise.
fn warn(error: &BuildError) {
    let why = match error {
        BuildError::Memory(_) => {
            format!("an index would take the batch past {} GiB", MAX_BYTES >> 30)
        }
        BuildError::TooLarge => "the map or its costs are too large for an index".into(),
        BuildError::Links => "an index takes no links".into(),
        _ => error.to_string(),
    };
    terminal::note(&format!("warning: the grid answers instead: {why}"));
}

#[cfg(test)]
mod tests {
    use maze_model::{Maze, Room, Wall};

    use super::*;

    #[test]
    fn auto_builds_only_the_index_that_has_fallen_due() {
        let terrain = Terrain::new(&Maze::new(9, 9, Wall::Empty).unwrap()).unwrap();
        let mut indexes = Indexes::new(Policy::Auto, Some(&terrain), Moves::FOUR, NonZeroU32::MIN);
        let sum = Query::new(Room::new(0, 0), Room::new(8, 8));
        let queries = [sum.clone(), sum.clone().with_rule(Rule::Steps), sum.clone().with_powers(1)];
        for (seconds, expected) in [(0.0, [false; 3]), (1.0, [true, false, false])] {
            indexes.record(&sum, Answerer::Grid, seconds);
            indexes.provide(&terrain, &queries, || ());
            assert_eq!(queries.each_ref().map(|query| indexes.choose(query).is_some()), expected);
        }
    }
}
