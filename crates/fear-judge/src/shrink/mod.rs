//! Makes a failing case as small as it will go.

mod edits;

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::{Case, Failure, JudgeError, Verdict, solver::Solver};

const BUDGET: Duration = Duration::from_secs(20);
/// A case with this few rooms is not worth mutating at random.
const FEW_ROOMS: u32 = 9;
const MUTATIONS: usize = 2500;

/// A smaller failure with the same verdict, which a freshly started solver repeats.
pub(crate) fn shrink(solver: &mut Solver, failure: Failure) -> Result<Failure, JudgeError> {
    let verdict = failure.verdict();
    // First all tries share one process, which is far quicker. If the solver's static state makes
    // that result fail to repeat, each try gets a new process.
    for is_afresh in [false, true] {
        let deadline = Instant::now() + BUDGET;
        let mut shrinker =
            Shrinker { solver, case: failure.case.clone(), verdict, is_afresh, deadline };
        shrinker.run()?;
        let case = shrinker.case;
        if let Some(again) = solver.confirm(&case)?.filter(|again| again.verdict() == verdict) {
            return Ok(again);
        }
    }
    Ok(failure)
}

struct Shrinker<'a> {
    solver: &'a mut Solver,
    case: Case,
    verdict: Verdict,
    is_afresh: bool,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<(), JudgeError> {
        self.descend(edits::fewer_calls)?;
        self.descend(edits::fewer_rooms)?;
        // A fault that needs just the right ties survives few cuts. Other mazes of the same size
        // that fail as well may survive more.
        let mut rng = Rng::with_seed(0);
        for _ in 0..MUTATIONS {
            let maze = self.case.maze();
            if maze.rows() * maze.cols() <= FEW_ROOMS || self.is_afresh {
                break;
            } else if self.accept(edits::mutated(&self.case, &mut rng))? {
                self.descend(edits::fewer_rooms)?;
            }
        }
        while self.descend(edits::milder_walls)?
            | self.descend(edits::fewer_rooms)?
            | self.descend(edits::fewer_calls)?
        {}
        Ok(())
    }

    /// Tries each edit in turn, the same one again if it works, until none does.
    fn descend<E: edits::Edit>(
        &mut self,
        edits: impl Fn(&Case) -> Vec<E>,
    ) -> Result<bool, JudgeError> {
        let mut has_shrunk = false;
        let mut list = edits(&self.case);
        let mut index = 0;
        let mut misses = 0;
        while misses < list.len() && Instant::now() < self.deadline {
            index %= list.len();
            if self.accept(list[index].apply(&self.case))? {
                list = edits(&self.case);
                misses = 0;
                has_shrunk = true;
            } else {
                index += 1;
                misses += 1;
            }
        }
        Ok(has_shrunk)
    }

    /// Takes `case` for the current one if it fails in the same way.
    fn accept(&mut self, case: Option<Case>) -> Result<bool, JudgeError> {
        let Some(case) = case.filter(|_| Instant::now() < self.deadline) else { return Ok(false) };
        if self.is_afresh {
            self.solver.stop();
        }
        let is_alike = |failure: Failure| failure.case == case && failure.verdict() == self.verdict;
        let is_accepted = self.solver.try_case(&case)?.is_some_and(is_alike);
        if is_accepted {
            self.case = case;
        }
        Ok(is_accepted)
    }
}
