//! Decides when `--engine auto` builds an index, and when it lets one go.
//!
//! With the queries in sight, an index is built if it will save what it costs. Without any, the
//! forecast is the past once more. That is the classic answer to the ski-rental problem, and at worst
//! takes twice as long as the better choice. All times are seconds of one processor.

use super::ledger::Forecast;

/// A batch that has searched for less than this is too short to measure anything for.
const FIRST_PILOT: f64 = 0.02;
/// A forecast is trusted once the searches behind it have taken this share of the build. The first
/// few include the cost of fresh memory, and would overstate the rest.
const EVIDENCE: f64 = 0.1;
/// An index is dropped after it has been of no use for this many times its build.
const PATIENCE: f64 = 4.0;

/// What is known about the time that an index takes to build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BuildTime {
    Unknown,
    /// From a small pilot.
    AtLeast(f64),
    /// From the last pilot, or from an index that was dropped.
    About(f64),
    /// The index is there, and took this.
    Took(f64),
    /// No index can be built.
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Wait,
    /// Time an index of a part of the map, larger than the last.
    Pilot,
    Build,
    Drop,
}

/// `unaided` is the time spent searching since an index was last the faster engine.
pub(super) fn decide(build: BuildTime, unaided: f64, forecast: Forecast) -> Action {
    let pays = |gain: f64, cost: f64| gain >= cost && unaided >= EVIDENCE * cost;
    match build {
        BuildTime::Unknown if unaided >= FIRST_PILOT => Action::Pilot,
        // A small pilot says little about an index's queries, so they are taken to be free.
        BuildTime::AtLeast(cost) if pays(forecast.on_grid, cost) => Action::Pilot,
        BuildTime::About(cost) if pays(forecast.saving, cost) => Action::Build,
        BuildTime::Took(cost) if unaided >= PATIENCE * cost => Action::Drop,
        _ => Action::Wait,
    }
}

#[cfg(test)]
mod tests {
    use super::{BuildTime::*, *};

    #[test]
    fn each_step_waits_until_it_pays() {
        for (build, unaided, on_grid, saving, action) in [
            (Unknown, 0.001, 99.0, 99.0, Action::Wait),
            (Unknown, 0.1, 0.0, 0.0, Action::Pilot),
            (AtLeast(2.0), 1.0, 1.0, 1.0, Action::Wait),
            (AtLeast(2.0), 1.0, 3.0, 0.0, Action::Pilot),
            (AtLeast(2.0), 0.1, 99.0, 99.0, Action::Wait),
            (About(6.0), 1.0, 9.0, 8.0, Action::Build),
            (About(6.0), 0.1, 99.0, 99.0, Action::Wait),
            // On a cost raster the index is no faster than the grid.
            (About(6.0), 99.0, 99.0, 0.0, Action::Wait),
            // The batch is nearly over.
            (About(6.0), 99.0, 1.0, 1.0, Action::Wait),
            (Took(6.0), 7.0, 0.0, 0.0, Action::Wait),
            (Took(6.0), 25.0, 0.0, 0.0, Action::Drop),
            (Refused, 99.0, 99.0, 99.0, Action::Wait),
        ] {
            let forecast = Forecast { on_grid, saving };
            assert_eq!(
                decide(build, unaided, forecast),
                action,
                "{build:?} {unaided} {forecast:?}"
            );
        }
    }

    /// The time for queries that take 1 on the grid and 0.1 on an index that takes 100 to build,
    /// over that of the better engine.
    fn ratio(queries: u32, are_in_sight: bool) -> f64 {
        let builds_after = |&done: &u32| {
            let expected = f64::from(if are_in_sight { queries - done } else { done });
            let forecast = Forecast { on_grid: expected, saving: 0.9 * expected };
            decide(About(100.0), done.into(), forecast) == Action::Build
        };
        let with_index = |from: u32| f64::from(from) + 100.0 + 0.1 * f64::from(queries - from);
        let taken = (0..queries).find(builds_after).map_or(queries.into(), with_index);
        taken / with_index(0).min(queries.into())
    }

    #[test]
    fn a_batch_of_any_length_is_close_to_the_better_engine() {
        for queries in 1..1000 {
            assert!(ratio(queries, true) < 1.15 && ratio(queries, false) < 2.0, "{queries}");
        }
    }
}
