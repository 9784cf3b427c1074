//! Decides when `--engine auto` builds an index, and which queries it then gets.
//!
//! This is the ski-rental problem. The grid answers until the time that an index would have saved
//! equals the estimate of its build. With a right estimate, that takes at most twice as long as the
//! better engine. Which engine is the faster depends on distance, so times are kept by that.

use fear_rules::Query;
use maze_model::Room;

use super::estimate::Estimate;

/// Distances double from one class to the next, up to the largest map.
const CLASSES: usize = 23;
/// The slower engine gets this share of the time, so that one unlucky timing cannot rule it out.
const SECOND_CHANCE: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answerer {
    Grid,
    Index,
}

/// The times of one rule's queries: for each class of distance, on each engine.
#[derive(Default)]
pub(super) struct Rental([[Tally; 2]; CLASSES]);

#[derive(Clone, Copy, Default)]
struct Tally {
    queries: f64,
    seconds: f64,
}

impl Rental {
    pub(super) fn record(&mut self, query: &Query, answerer: Answerer, seconds: f64) {
        let tally = &mut self.0[class_of(query)][answerer as usize];
        tally.queries += 1.0;
        tally.seconds += seconds;
    }

    /// Whether an index would have paid for its build by now.
    pub(super) fn is_due(&self, index: Estimate) -> bool {
        let saving = |[grid, _]: &[Tally; 2]| (grid.seconds - grid.queries * index.query).max(0.0);
        self.0.iter().map(saving).sum::<f64>() > index.build
    }

    /// The engine for a query, once there is an index.
    pub(super) fn choose(&self, query: &Query) -> Answerer {
        let [grid, index] = self.0[class_of(query)];
        if index.is_owed_a_turn(grid) {
            Answerer::Index
        } else if grid.is_owed_a_turn(index) || grid.mean() < index.mean() {
            Answerer::Grid
        } else {
            Answerer::Index
        }
    }

    #[cfg(test)]
    pub(super) fn answered_by_index(&self) -> u64 {
        self.0.iter().map(|[_, index]| index.queries as u64).sum()
    }
}

impl Tally {
    /// Whether this engine is untried, or has had less than its second chance beside the `other`.
    fn is_owed_a_turn(self, other: Self) -> bool {
        self.seconds <= SECOND_CHANCE * other.seconds
    }

    fn mean(self) -> f64 {
        self.seconds / self.queries
    }
}

/// A query of the protocol has one start and one goal. They may still prove to be outside the map.
fn class_of(query: &Query) -> usize {
    let start = query.starts()[0];
    let from_start =
        |end: Room| u64::from(start.row.abs_diff(end.row)) + u64::from(start.col.abs_diff(end.col));
    let distance = from_start(query.goals()[0]) + query.light().map_or(0, from_start);
    ((distance + 1).ilog2() as usize).min(CLASSES - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const INDEX: Estimate = Estimate { build: 1000.0, query: 1.0 };
    const NEAR: u32 = 2;
    const FAR: u32 = 900;

    fn query(distance: u32) -> Query {
        Query::new(Room::new(0, 0), Room::new(0, distance))
    }

    /// The time for runs of queries. Each run has its count, its distance and its time on the grid.
    fn seconds(mut rental: Rental, runs: &[(u32, u32, f64)]) -> f64 {
        let mut has_index = false;
        let mut total = 0.0;
        for &(count, distance, on_grid) in runs {
            let query = query(distance);
            for _ in 0..count {
                has_index |= rental.is_due(INDEX);
                let answerer = if has_index { rental.choose(&query) } else { Answerer::Grid };
                let seconds = if answerer == Answerer::Grid { on_grid } else { INDEX.query };
                rental.record(&query, answerer, seconds);
                total += seconds;
            }
        }
        if has_index { total + INDEX.build } else { total }
    }

    #[test]
    fn a_batch_of_any_length_takes_at_most_twice_as_long_as_the_better_engine() {
        for count in 1..500 {
            let queries = f64::from(count);
            let better = (10.0 * queries).min(INDEX.build + queries);
            assert!(seconds(Rental::default(), &[(count, FAR, 10.0)]) <= 2.0 * better, "{count}");
        }
    }

    #[test]
    fn near_queries_build_no_index_and_are_not_slowed_by_one() {
        let near = (80_000, NEAR, 0.125);
        let far = (500, FAR, 10.0);
        assert_eq!(seconds(Rental::default(), &[near]), 10_000.0);
        let after_far =
            seconds(Rental::default(), &[far, near]) - seconds(Rental::default(), &[far]);
        assert!(after_far < 10_300.0, "{after_far}");
    }

    #[test]
    fn one_unlucky_time_does_not_rule_the_grid_out() {
        let mut rental = Rental::default();
        rental.record(&query(NEAR), Answerer::Grid, 2000.0);
        assert!(seconds(rental, &[(1_000_000, NEAR, 0.125)]) < 300_000.0);
    }
}
