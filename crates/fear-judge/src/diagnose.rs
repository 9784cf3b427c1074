//! From a first fault to a verdict with small evidence.

use crate::{Failure, JudgeError, Reply, Task, Verdict, plan, shrink::shrink, solver::Solver};

pub(crate) fn diagnose(
    solver: &mut Solver,
    seen: Failure,
) -> Result<(Verdict, Option<Failure>), JudgeError> {
    if seen.reply == Reply::Answer(None) && is_always_null(solver, seen.case.call().task)? {
        return Ok((Verdict::NotAttempted, None));
    }
    let mut cases = vec![seen.case.alone(), seen.case.last_object(), seen.case.clone()];
    cases.dedup();
    for case in cases {
        let (verdict, reply) = solver.try_afresh(&case)?;
        let failure = match verdict {
            Verdict::Pass => continue,
            // Each try at shrinking would take the whole time limit.
            Verdict::TooSlow => return Ok((verdict, Some(Failure { case, reply }))),
            _ => shrink(solver, Failure { case, reply }, verdict)?,
        };
        return Ok((self::verdict(solver, &failure)?, Some(failure)));
    }
    // It does not happen again. A delay may be the machine's fault; anything else is the solver's.
    Ok(match seen.reply.verdict(seen.case.answer().fear()) {
        Verdict::TooSlow => (Verdict::Pass, None),
        verdict => (verdict, Some(Failure { case: seen.case.alone(), ..seen })),
    })
}

/// The verdict on a failure that can be repeated.
pub(crate) fn verdict(
    solver: &mut Solver,
    Failure { case, reply }: &Failure,
) -> Result<Verdict, JudgeError> {
    let verdict = reply.verdict(case.answer().fear());
    let may_depend = matches!(verdict, Verdict::Wrong | Verdict::Crashed) && !case.is_alone();
    let depends = may_depend && solver.try_afresh(&case.alone())?.0 == Verdict::Pass;
    Ok(if depends { Verdict::DependsOnEarlierCalls } else { verdict })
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
