//! Times a slow solver on ever larger mazes, and tells which cause fits those times.

use std::{ops::RangeInclusive, time::Duration};

use super::Cause;
use crate::{
    JudgeError, Reply,
    case::Visit,
    plan::{BOXED_SIDE, Kind, Round},
    solver::Solver,
};

/// Shorter times are mostly noise, and show no growth.
const LEAST_TIME: Duration = Duration::from_millis(20);
/// The exponents of the time in the rooms that scans and sweeps give. Scanning a queue as long as
/// the maze's side gives 1.5, and scanning all rooms gives 2, or more once they outgrow the caches.
const POLYNOMIAL: RangeInclusive<f64> = 1.35..=3.0;
/// How far a time may be from what the smaller mazes predict, as a factor.
const TOLERANCE: f64 = 4.0;
/// A few lines for each step stay below this many characters a room.
const HEAVY_PRINTING: u64 = 1000;

/// How a solver did on mazes like the one that it was too slow for.
pub(crate) struct Growth {
    kind: Kind,
    /// The mazes that it answered, smallest first.
    answered: Vec<Sample>,
    /// The first that it did not answer, with the time that it was given.
    unanswered: Sample,
}

/// The slowest call on one maze.
#[derive(Clone, Copy)]
struct Sample {
    rooms: u32,
    time: Duration,
    /// The characters that it printed besides its reply.
    printed: u64,
}

impl Growth {
    /// `rooms` are those of the maze in `round` that got no answer within the time limit.
    pub(crate) fn measure(
        solver: &mut Solver,
        round: &Round,
        rooms: u32,
    ) -> Result<Self, JudgeError> {
        let limit = solver.time_limit();
        let mut growth = Self {
            kind: round.kind,
            answered: Vec::new(),
            unanswered: Sample { rooms, time: limit, printed: 0 },
        };
        // The smallest maze comes twice: the first time only starts the solver and warms it up.
        if let Some(smallest) = round.smaller().next() {
            Sample::take(solver, &smallest, limit)?;
        }
        for visit in round.smaller() {
            let Some(sample) = Sample::take(solver, &visit, limit / 2)? else {
                let rooms = visit.maze.rows() * visit.maze.cols();
                growth.unanswered = Sample { rooms, time: limit / 2, printed: 0 };
                break;
            };
            growth.answered.push(sample);
            // The trend is clear by now, and the next maze would be a long wait.
            if sample.time > limit / 10 {
                break;
            }
        }
        Ok(growth)
    }

    /// The time on each maze that was answered, by its rooms.
    pub(crate) fn times(&self) -> Vec<(u32, Duration)> {
        self.answered.iter().map(|sample| (sample.rooms, sample.time)).collect()
    }

    /// The cause that would give these times, if one would.
    pub(crate) fn cause(&self, is_java: bool) -> Option<Cause> {
        let last = self.answered.last()?;
        let exponent = self.exponent();
        if matches!(self.kind, Kind::Ties(_)) && exponent > Some(*POLYNOMIAL.end()) {
            Some(Cause::ExpandsTies)
        } else if last.printed > HEAVY_PRINTING * u64::from(last.rooms) {
            Some(Cause::HeavyPrinting)
        } else if exponent.is_some_and(|power| POLYNOMIAL.contains(&power) && self.explains(power))
        {
            Some(Cause::Quadratic)
        } else if is_java && last.rooms == BOXED_SIDE.pow(2) && self.has_jump() {
            Some(Cause::BoxedComparison)
        } else {
            None
        }
    }

    /// The power of the rooms with which the time grows, over the last three mazes.
    fn exponent(&self) -> Option<f64> {
        let [.., small, _, large] = self.answered[..] else { return None };
        let time_ratio = large.time.div_duration_f64(small.time);
        (large.time >= LEAST_TIME).then(|| time_ratio.log(large.rooms_over(small)))
    }

    /// Whether growing with this exponent would have used up the time on the unanswered maze.
    fn explains(&self, exponent: f64) -> bool {
        self.answered.last().is_some_and(|&last| {
            let predicted =
                last.time.as_secs_f64() * self.unanswered.rooms_over(last).powf(exponent);
            TOLERANCE * predicted >= self.unanswered.time.as_secs_f64()
        })
    }

    fn has_jump(&self) -> bool {
        !self.explains(*POLYNOMIAL.end())
    }
}

impl Sample {
    /// `None` if a call gets no answer within `limit`.
    fn take(
        solver: &mut Solver,
        visit: &Visit,
        limit: Duration,
    ) -> Result<Option<Self>, JudgeError> {
        let rooms = visit.maze.rows() * visit.maze.cols();
        let mut samples = Vec::new();
        solver.load(visit)?;
        for &call in &visit.calls {
            let printed_before = solver.printed()?;
            let (Reply::Answer(_), time) = solver.ask_within(call, limit)? else { return Ok(None) };
            let printed = solver.printed()?.saturating_sub(printed_before);
            samples.push(Self { rooms, time, printed });
        }
        Ok(samples.into_iter().max_by_key(|sample| sample.time))
    }

    fn rooms_over(self, other: Self) -> f64 {
        f64::from(self.rooms) / f64::from(other.rooms)
    }
}

#[cfg(test)]
mod tests {
    use maze_gen::Family;

    use super::*;

    const LARGE: Kind = Kind::Large(Family::Snake, 500);

    /// Milliseconds by the maze's side. The last maze got no answer in that time.
    fn growth(kind: Kind, times: [(u32, u64); 4], printed: u64) -> Growth {
        let [samples @ .., unanswered] = times.map(|(side, milliseconds)| Sample {
            rooms: side * side,
            time: Duration::from_millis(milliseconds),
            printed,
        });
        Growth { kind, answered: samples.into(), unanswered }
    }

    #[test]
    fn a_cause_is_named_only_where_the_times_fit_it() {
        for (kind, times, cause) in [
            (LARGE, [(128, 200), (140, 290), (200, 1200), (500, 10_000)], Some(Cause::Quadratic)),
            (LARGE, [(200, 200), (280, 550), (400, 1600), (500, 10_000)], Some(Cause::Quadratic)),
            (LARGE, [(70, 5), (100, 10), (128, 17), (140, 5000)], Some(Cause::BoxedComparison)),
            (Kind::Ties(18), [(10, 4), (12, 50), (14, 700), (16, 5000)], Some(Cause::ExpandsTies)),
            // Linear, and merely slow.
            (LARGE, [(128, 450), (140, 540), (200, 1100), (500, 10_000)], None),
            // Quadratic, but far too quick to explain the timeout.
            (LARGE, [(128, 5), (140, 7), (200, 30), (280, 5000)], None),
            // A sudden hang.
            (LARGE, [(35, 1), (50, 2), (70, 4), (100, 5000)], None),
            (Kind::Ties(14), [(6, 1), (8, 1), (10, 1), (12, 5000)], None),
        ] {
            assert_eq!(growth(kind, times, 0).cause(true), cause, "{times:?}");
        }
    }

    #[test]
    fn only_java_has_boxed_integers() {
        let jump = growth(LARGE, [(70, 5), (100, 10), (128, 17), (140, 5000)], 0);
        assert_eq!(jump.cause(false), None);
    }

    #[test]
    fn heavy_printing_comes_before_the_growth_that_it_causes() {
        let times = [(50, 80), (70, 300), (100, 1250), (200, 10_000)];
        assert_eq!(growth(LARGE, times, 300_000_000).cause(true), Some(Cause::HeavyPrinting));
        assert_eq!(growth(LARGE, times, 1_000_000).cause(true), Some(Cause::Quadratic));
    }
}
