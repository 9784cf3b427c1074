use std::{fmt, time::Duration};

use fear_solvers::Fear;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{Case, Cause, Task};

/// What the judge found for one task. It serialises as in `fear judge --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The task.
    pub task: Task,
    /// The verdict.
    pub verdict: Verdict,
    /// How many calls were checked, up to the first fault.
    pub calls: usize,
    /// The evidence, unless the verdict is "pass" or "not attempted".
    pub failure: Option<Failure>,
}

/// A case, and the solver's faulty reply to its last call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What was asked.
    pub case: Case,
    /// What came back.
    pub reply: Reply,
    /// A common mistake that fits the evidence. It is a guess.
    pub likely_cause: Option<Cause>,
    /// For "too slow", the time that a call took on smaller mazes of the same kind, by their rooms.
    pub growth: Vec<(u32, Duration)>,
}

/// How a solver did at a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every answer was right.
    Pass,
    /// An answer was wrong.
    Wrong,
    /// A call failed that is answered rightly when it comes first.
    DependsOnEarlierCalls,
    /// A call ran out of time or memory.
    TooSlow,
    /// A call threw, or ended the process.
    Crashed,
    /// A reply was neither a number nor `null`.
    BadOutput,
    /// The reply was always `null`, also where routes exist.
    NotAttempted,
}

/// What came back from a call. Its text is the solver's own, control characters included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// A number, or `null`.
    Answer(Option<Fear>),
    /// An exception or the end of the process, with its last words.
    Crash(String),
    /// Anything else on standard output.
    BadOutput(String),
    /// Nothing within this time.
    Timeout(Duration),
    /// Java's heap ran out.
    OutOfMemory,
}

impl Failure {
    pub(crate) fn new(case: Case, reply: Reply) -> Self {
        Self { case, reply, likely_cause: None, growth: Vec::new() }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.reply.verdict(self.case.answer().fear())
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let failure = self.failure.as_ref().map(|Failure { case, reply, likely_cause, growth }| {
            let answer = case.answer();
            let steps = answer.route().into_iter().flat_map(|route| route.steps());
            json!({
                "case": case.to_file(),
                "given": reply.to_string(),
                "right": answer.fear(),
                "route": Vec::from_iter(steps.map(|step| json!({"row": step.room.row, "col": step.room.col, "fear": step.fear}))),
                "likely_cause": likely_cause.map(|cause| cause.to_string()),
                "growth": Vec::from_iter(growth.iter().map(|(rooms, time)| json!({"rooms": rooms, "seconds": time.as_secs_f64()}))),
            })
        });
        json!({"task": self.task.name(), "verdict": self.verdict.to_string(), "calls": self.calls, "failure": failure}).serialize(serializer)
    }
}

impl Reply {
    /// The verdict on this reply to a call that stands alone.
    pub(crate) fn verdict(&self, right: Option<Fear>) -> Verdict {
        match self {
            Self::Answer(fear) if *fear == right => Verdict::Pass,
            Self::Answer(_) => Verdict::Wrong,
            Self::Crash(_) => Verdict::Crashed,
            Self::BadOutput(_) => Verdict::BadOutput,
            Self::Timeout(_) | Self::OutOfMemory => Verdict::TooSlow,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Wrong => "wrong",
            Self::DependsOnEarlierCalls => "depends on earlier calls",
            Self::TooSlow => "too slow",
            Self::Crashed => "crashed",
            Self::BadOutput => "bad output",
            Self::NotAttempted => "not attempted",
        })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(Some(fear)) => write!(f, "{fear}"),
            Self::Answer(None) => f.write_str("null"),
            Self::Crash(words) => write!(f, "a crash: {words}"),
            Self::BadOutput(text) => write!(f, "{text:?}, not one line with a number or null"),
            Self::Timeout(limit) => write!(f, "no answer within {limit:?}"),
            Self::OutOfMemory => f.write_str("no answer before the heap ran out"),
        }
    }
}
