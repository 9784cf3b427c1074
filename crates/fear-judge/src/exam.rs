//! Puts rounds of questions to one solver, and keeps a verdict for each task.

use std::collections::BTreeMap;

use fear_grid::Grid;

use crate::{
    Call, Case, Failure, Finding, JudgeError, Reply, Task, Verdict, case::Visit,
    diagnose::diagnose, plan::Round, solver::Solver,
};

pub(crate) struct Exam {
    solver: Solver,
    findings: BTreeMap<Task, Finding>,
    /// All that the running process has been asked.
    history: Vec<Visit>,
    allowance: Allowance,
}

/// How much of the time limit a call is given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Allowance {
    /// A part of it. Diagnosing a timeout repeats the call with all of it, so a solver that hangs
    /// is waited for once instead of twice.
    Brief,
    /// All of it, since the solver has answered a call for which a part was too little.
    Full,
}

/// Where a task stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// It has no fault so far, so its answers are checked.
    Passing,
    /// It has failed, but still answers. It is called to see what that does to the other tasks.
    Answering,
    /// It is not being judged, or gives no answers. It is not called.
    Out,
}

/// The reply that ended a round early.
struct Fault {
    call: Call,
    reply: Reply,
}

impl Exam {
    pub(crate) fn new(solver: Solver, tasks: &[Task]) -> Self {
        let passing =
            |&task| (task, Finding { task, verdict: Verdict::Pass, calls: 0, failure: None });
        Self {
            solver,
            findings: tasks.iter().map(passing).collect(),
            history: Vec::new(),
            allowance: Allowance::Brief,
        }
    }

    pub(crate) fn is_passing(&self, task: Task) -> bool {
        self.standing(task) == Standing::Passing
    }

    pub(crate) fn into_findings(self) -> Vec<Finding> {
        self.findings.into_values().collect()
    }

    /// Asks a round's questions, and diagnoses the first fault.
    pub(crate) fn ask(&mut self, round: &Round) -> Result<(), JudgeError> {
        while let Some(fault) = self.first_fault(round)? {
            let task = fault.call.task;
            let was_cut_short = self.was_cut_short(&fault);
            self.record(fault, round)?;
            if !(was_cut_short && self.is_passing(task)) {
                break;
            }
            // The call only needed more time, so the round begins again.
            self.allowance = Allowance::Full;
        }
        Ok(())
    }

    fn first_fault(&mut self, round: &Round) -> Result<Option<Fault>, JudgeError> {
        for mut visit in round.visits() {
            let mut calls = std::mem::take(&mut visit.calls);
            calls.retain(|call| self.standing(call.task) != Standing::Out);
            let mut grid = Grid::new(visit.maze.clone());
            self.solver.load(&visit)?;
            let index = self.history.len();
            self.history.push(visit);
            for call in calls {
                self.history[index].calls.push(call);
                let reply = match self.allowance {
                    Allowance::Brief => self.solver.ask_briefly(call)?,
                    Allowance::Full => self.solver.ask(call)?,
                };
                let is_fault = if self.is_passing(call.task) {
                    self.findings.entry(call.task).and_modify(|finding| finding.calls += 1);
                    reply != Reply::Answer(call.answer(&mut grid).fear())
                } else {
                    !matches!(reply, Reply::Answer(_))
                };
                if is_fault {
                    return Ok(Some(Fault { call, reply }));
                }
            }
        }
        Ok(None)
    }

    /// Gives the fault's task its verdict, unless it has one, and stops the process.
    fn record(&mut self, fault: Fault, round: &Round) -> Result<(), JudgeError> {
        let was_cut_short = self.was_cut_short(&fault);
        let case = Case::new(std::mem::take(&mut self.history));
        if let Some(case) = case
            && self.is_passing(fault.call.task)
            && let Some(finding) = self.findings.get_mut(&fault.call.task)
        {
            let case = if was_cut_short { case.alone() } else { case };
            (finding.verdict, finding.failure) =
                diagnose(&mut self.solver, Failure::new(case, fault.reply), round)?;
        }
        self.solver.stop();
        Ok(())
    }

    fn was_cut_short(&self, fault: &Fault) -> bool {
        self.allowance == Allowance::Brief && matches!(fault.reply, Reply::Timeout(_))
    }

    fn standing(&self, task: Task) -> Standing {
        match self.findings.get(&task).map(|finding| finding.verdict) {
            Some(Verdict::Pass) => Standing::Passing,
            Some(Verdict::Wrong | Verdict::DependsOnEarlierCalls) => Standing::Answering,
            _ => Standing::Out,
        }
    }
}
