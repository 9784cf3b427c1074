//! What queries have cost on each engine, and so which engine gets the next one.
//!
//! The grid's time depends on a query's length, and the index's hardly does. So queries are kept in
//! classes by their length, and each class goes to its own faster engine.

use fear_solvers::Query;
use maze_model::Room;

/// Lengths double from one class to the next.
const CLASSES: usize = 24;
/// The slower engine of a class gets this share of the time, in case it has become the faster.
const EXPLORATION: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answerer {
    Grid,
    Index,
}

#[derive(Clone, Default)]
pub(super) struct Ledger([Class; CLASSES]);

/// What some queries would cost, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Forecast {
    pub(super) on_grid: f64,
    /// How much of that an index would save.
    pub(super) saving: f64,
}

#[derive(Clone, Copy, Default)]
struct Class {
    grid: Tally,
    index: Tally,
    /// The queries since [`Ledger::forget_demand`].
    demand: u64,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    queries: u64,
    seconds: f64,
}

impl Ledger {
    pub(super) fn record(&mut self, query: &Query, answerer: Answerer, seconds: f64) {
        let class = &mut self.0[class_of(query)];
        class.demand += 1;
        let tally = class.tally(answerer);
        tally.queries += 1;
        tally.seconds += seconds;
    }

    /// The engine that has been the faster for such queries. An index that is untried is.
    pub(super) fn faster(&self, query: &Query) -> Answerer {
        let Class { grid, index, .. } = self.0[class_of(query)];
        match grid.mean().zip(index.mean()) {
            Some((grid, index)) if grid < index => Answerer::Grid,
            _ => Answerer::Index,
        }
    }

    /// Picks the engine for a query, and books the time that it is expected to take. Do that on a
    /// copy: it spreads a round of queries over the engines before any of their times is known.
    pub(super) fn assign(&mut self, query: &Query) -> Answerer {
        let faster = self.faster(query);
        let slower = if faster == Answerer::Grid { Answerer::Index } else { Answerer::Grid };
        let class = &mut self.0[class_of(query)];
        let explores = class.tally(slower).seconds <= EXPLORATION * class.tally(faster).seconds;
        let answerer = if explores { slower } else { faster };
        // One query is enough to try the grid, which may take a thousand times as long.
        let untried = if answerer == Answerer::Grid { f64::INFINITY } else { 0.0 };
        let expected = class.tally(answerer).mean().unwrap_or(untried);
        self.record(query, answerer, expected);
        answerer
    }

    /// The cost of the `upcoming` queries. If others may follow, they are taken to be those so far
    /// once more. An untried index is taken to need `index_seconds` for each.
    pub(super) fn forecast(
        &self,
        upcoming: &[&Query],
        is_open_ended: bool,
        index_seconds: f64,
    ) -> Forecast {
        let mut counts = self.0.map(|class| if is_open_ended { class.demand } else { 0 });
        for query in upcoming {
            counts[class_of(query)] += 1;
        }
        let mut forecast = Forecast::default();
        for (class, count) in self.0.iter().zip(counts) {
            let on_grid = class.grid.mean().unwrap_or(0.0);
            let on_index = class.index.mean().unwrap_or(index_seconds);
            forecast.on_grid += count as f64 * on_grid;
            forecast.saving += count as f64 * (on_grid - on_index).max(0.0);
        }
        forecast
    }

    /// Keeps the times, but no longer expects the queries so far to come again.
    pub(super) fn forget_demand(&mut self) {
        self.0.iter_mut().for_each(|class| class.demand = 0);
    }

    #[cfg(test)]
    pub(super) fn answered_by_index(&self) -> u64 {
        self.0.iter().map(|class| class.index.queries).sum()
    }
}

impl Class {
    fn tally(&mut self, answerer: Answerer) -> &mut Tally {
        match answerer {
            Answerer::Grid => &mut self.grid,
            Answerer::Index => &mut self.index,
        }
    }
}

impl Tally {
    fn mean(self) -> Option<f64> {
        (self.queries > 0).then(|| self.seconds / self.queries as f64)
    }
}

/// A query of the protocol has one start and one goal.
fn class_of(query: &Query) -> usize {
    let distance =
        |a: Room, b: Room| u64::from(a.row.abs_diff(b.row)) + u64::from(a.col.abs_diff(b.col));
    let start = query.starts()[0];
    let goal = query.goals()[0];
    let length = match query.light() {
        Some(light) => distance(start, light) + distance(light, goal),
        None => distance(start, goal),
    };
    ((length + 1).ilog2() as usize).min(CLASSES - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn query(length: u32) -> Query {
        Query::new(Room::new(0, 0), Room::new(0, length))
    }

    /// The seconds that 100 rounds of 100 queries take, if each engine needs these for one.
    fn run(ledger: &mut Ledger, query: &Query, grid: f64, index: f64) -> f64 {
        let mut total = 0.0;
        for _ in 0..100 {
            let mut copy = ledger.clone();
            for answerer in [(); 100].map(|()| copy.assign(query)) {
                let seconds = if answerer == Answerer::Grid { grid } else { index };
                ledger.record(query, answerer, seconds);
                total += seconds;
            }
        }
        total
    }

    #[test]
    fn far_and_near_queries_each_find_their_faster_engine() {
        let mut ledger = Ledger::default();
        for (length, grid, index) in [(900, 100.0, 1.0), (2, 1.0, 20.0), (900, 100.0, 1.0)] {
            let seconds = run(&mut ledger, &query(length), grid, index);
            assert!(seconds < 1.3 * 10_000.0, "{length}: {seconds}");
        }
    }

    #[test]
    fn one_unlucky_time_does_not_rule_an_engine_out() {
        let mut ledger = Ledger::default();
        ledger.record(&query(2), Answerer::Grid, 100.0);
        run(&mut ledger, &query(2), 1.0, 20.0);
        assert_eq!(ledger.faster(&query(2)), Answerer::Grid);
    }

    #[test]
    fn a_forecast_counts_the_past_only_if_more_may_come() {
        let [near, far] = [2, 900].map(query);
        let mut ledger = Ledger::default();
        ledger.record(&near, Answerer::Grid, 1.0);
        ledger.record(&far, Answerer::Grid, 10.0);
        let upcoming = [&near, &far, &far];
        assert_eq!(
            ledger.forecast(&upcoming, false, 4.0),
            Forecast { on_grid: 21.0, saving: 12.0 }
        );
        assert_eq!(ledger.forecast(&upcoming, true, 4.0), Forecast { on_grid: 32.0, saving: 18.0 });
        ledger.forget_demand();
        assert_eq!(ledger.forecast(&[], true, 4.0), Forecast::default());
    }
}
