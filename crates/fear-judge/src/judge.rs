use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use crate::{
    Case, Confinement, Finding, JudgeError, Submission, Task, Verdict, diagnose, exam::Exam, plan,
    solver::Solver,
};

/// After this long on one task, a solver is spared the rest of its small mazes.
const TIME_FOR_SMALL_MAZES: Duration = Duration::from_secs(120);

/// How to judge. **It runs the code that it is given**: see [`Confinement`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Judge {
    seed: u64,
    tasks: Vec<Task>,
    time_limit: Duration,
    interrupt: Arc<AtomicBool>,
    starter: Option<PathBuf>,
    confinement: Confinement,
}

impl Default for Judge {
    /// Every task, seed 1, ten seconds a call, and confinement if possible.
    fn default() -> Self {
        let time_limit = Duration::from_secs(10);
        Self {
            seed: 1,
            tasks: Task::ALL.to_vec(),
            time_limit,
            interrupt: Arc::default(),
            starter: None,
            confinement: Confinement::default(),
        }
    }
}

impl Judge {
    /// With the questions of this seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Only these tasks. The others are never called.
    pub fn with_tasks(self, tasks: &[Task]) -> Self {
        Self { tasks: tasks.to_vec(), ..self }
    }

    /// With this long for each call, including any loading before it, and a command's start-up.
    /// On Linux, time spent waiting for a processor does not count.
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Uses the `Maze`, `Room` and `IMazeSolver` in this folder in place of each Java submission's.
    pub fn with_starter(self, folder: impl Into<PathBuf>) -> Self {
        Self { starter: Some(folder.into()), ..self }
    }

    /// Whether Java submissions are confined. For a class, make it [`Confinement::Required`].
    pub fn with_confinement(self, confinement: Confinement) -> Self {
        Self { confinement, ..self }
    }

    /// Ends with [`JudgeError::Interrupted`], leaving nothing behind, once `flag` is raised.
    pub fn with_interrupt(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: flag, ..self }
    }

    /// Judges each task. `progress` is told how many rounds are done, and of how many.
    ///
    /// ```no_run
    /// # use fear_judge::{Judge, Submission, Verdict};
    /// let solver = Submission::Command("python3".into(), vec!["solver.py".into()]);
    /// let findings = Judge::default().run(&solver, |done, total| eprint!("\r{done} of {total}"))?;
    /// assert!(findings.iter().all(|finding| finding.verdict == Verdict::Pass));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the submission cannot be compiled or started, or the run is interrupted.
    pub fn run(
        &self,
        submission: &Submission,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Vec<Finding>, JudgeError> {
        let mut exam = Exam::new(self.prepare(submission)?, &self.tasks);
        let rounds = plan::rounds(self.seed, &self.tasks);
        let mut spent: BTreeMap<Task, Duration> = BTreeMap::new();
        for (done, round) in rounds.iter().enumerate() {
            progress(done, rounds.len());
            let spent = spent.entry(round.task).or_default();
            let is_spared = *spent > TIME_FOR_SMALL_MAZES && round.is_one_of_many();
            if exam.is_passing(round.task) && !is_spared {
                let began = Instant::now();
                exam.ask(round)?;
                *spent += began.elapsed();
            }
        }
        Ok(exam.into_findings())
    }

    /// Asks just one case, such as a saved one. A breakdown before its last call is a failure too.
    ///
    /// ```no_run
    /// # use fear_judge::{Case, Judge, Submission};
    /// let case = Case::from_json(&std::fs::read_to_string("failures/ps7-sum.json")?)?;
    /// let finding = Judge::default().replay(&Submission::Java("ps7".into()), &case)?;
    /// println!("{}", finding.verdict);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Judge::run`].
    pub fn replay(&self, submission: &Submission, case: &Case) -> Result<Finding, JudgeError> {
        let mut solver = self.prepare(submission)?;
        let mut failure = solver.confirm(case)?;
        let verdict = match &mut failure {
            Some(failure) => diagnose::explain(&mut solver, failure, None)?,
            None => Verdict::Pass,
        };
        Ok(Finding { task: case.call().task, verdict, calls: 1, failure })
    }

    fn prepare(&self, submission: &Submission) -> Result<Solver, JudgeError> {
        Solver::prepare(
            submission,
            self.starter.as_deref(),
            self.confinement,
            self.time_limit,
            Arc::clone(&self.interrupt),
        )
    }
}
