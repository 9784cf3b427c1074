//! From a first fault to a verdict with small evidence.

use crate::{
    Failure, JudgeError, Reply, Task, Verdict,
    cause::{self, Growth},
    plan::{self, Kind, Round},
    shrink::shrink,
    solver::Solver,
};

pub(crate) fn diagnose(
    solver: &mut Solver,
    seen: Failure,
    round: &Round,
) -> Result<(Verdict, Option<Failure>), JudgeError> {
    if seen.reply == Reply::Answer(None) && is_always_null(solver, seen.case.call().task)? {
        return Ok((Verdict::NotAttempted, None));
    }
    let mut cases = vec![seen.case.alone(), seen.case.last_object(), seen.case.clone()];
    cases.dedup();
    for case in cases {
        let Some(failure) = solver.confirm(&case)? else { continue };
        // Each try at shrinking a slow one would take the whole time limit.
        let mut failure =
            if failure.verdict() == Verdict::TooSlow { failure } else { shrink(solver, failure)? };
        let verdict = explain(solver, &mut failure, Some(round.kind))?;
        if verdict == Verdict::TooSlow {
            let maze = failure.case.maze();
            let growth = Growth::measure(solver, round, maze.rows() * maze.cols())?;
            failure.growth = growth.times();
            failure.likely_cause = failure.likely_cause.or(growth.cause(solver.is_java()));
        }
        return Ok((verdict, Some(failure)));
    }
    // The fault did not repeat. A timeout is then put down to the machine, and anything else is
    // reported as it was seen.
    Ok(match seen.verdict() {
        Verdict::TooSlow => (Verdict::Pass, None),
        verdict => (verdict, Some(Failure { case: seen.case.alone(), ..seen })),
    })
}

/// Gives the verdict on a failure that can be repeated, and notes its likely cause.
pub(crate) fn explain(
    solver: &mut Solver,
    failure: &mut Failure,
    kind: Option<Kind>,
) -> Result<Verdict, JudgeError> {
    let may_depend =
        matches!(failure.verdict(), Verdict::Wrong | Verdict::Crashed) && !failure.case.is_alone();
    let depends = may_depend && solver.confirm(&failure.case.alone())?.is_none();
    let verdict = if depends { Verdict::DependsOnEarlierCalls } else { failure.verdict() };
    failure.likely_cause = cause::likely(solver, failure, verdict, kind)?;
    Ok(verdict)
}

fn is_always_null(solver: &mut Solver, task: Task) -> Result<bool, JudgeError> {
    solver.stop();
    for visit in plan::with_routes(task) {
        solver.load(&visit)?;
        if solver.ask(visit.calls[0])? != Reply::Answer(None) {
            return Ok(false);
        }
    }
    Ok(true)
}
