//! Speaks the line protocol to the solver under test.

mod clock;
mod java;
mod process;
mod program;
mod sandbox;

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use tempfile::TempDir;

use crate::{
    Call, Case, Failure, JudgeError, Reply, Verdict,
    case::{self, Visit},
};
use process::{Heard, Process};
use program::Program;
pub use sandbox::Confinement;

/// A brief call gets the time limit divided by this.
const BRIEF: u32 = 10;

/// A solver to be judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Submission {
    /// A Java file, or a folder or a zip that holds the solver at any depth. It is never written to.
    Java(PathBuf),
    /// A program that speaks the line protocol, and its arguments. No shell reads them.
    Command(OsString, Vec<OsString>),
}

pub(crate) struct Solver {
    /// Before `folder`, so that it is killed before its files are removed.
    process: Option<Process>,
    program: Program,
    folder: TempDir,
    /// Lines that need no reply, and go out with the next call.
    unsent: String,
    /// Mazes get new names, in case the solver remembers files by name.
    mazes: usize,
    /// Earlier maze files. They are removed after the next reply, when the solver has read them.
    old_mazes: Vec<PathBuf>,
    loaded: Option<PathBuf>,
    time_limit: Duration,
    interrupt: Arc<AtomicBool>,
}

impl Solver {
    pub(crate) fn prepare(
        submission: &Submission,
        starter: Option<&Path>,
        confinement: Confinement,
        time_limit: Duration,
        interrupt: Arc<AtomicBool>,
    ) -> Result<Self, JudgeError> {
        let folder = temporary_folder()?;
        let program =
            Program::prepare(submission, starter, confinement, folder.path(), &interrupt)?;
        Ok(Self {
            process: None,
            program,
            folder,
            unsent: String::new(),
            mazes: 0,
            old_mazes: Vec::new(),
            loaded: None,
            time_limit,
            interrupt,
        })
    }

    pub(crate) fn is_java(&self) -> bool {
        matches!(self.program, Program::Java(_))
    }

    pub(crate) fn time_limit(&self) -> Duration {
        self.time_limit
    }

    /// About how many characters the running process has printed, besides its replies.
    pub(crate) fn printed(&mut self) -> Result<u64, JudgeError> {
        self.process.as_mut().map_or(Ok(0), |process| self.program.printed(process))
    }

    /// Kills the process. The next call starts another.
    pub(crate) fn stop(&mut self) {
        self.process = None;
        self.unsent.clear();
    }

    pub(crate) fn load(&mut self, visit: &Visit) -> Result<(), JudgeError> {
        self.mazes += 1;
        let path = self.folder.path().join(format!("maze-{}.txt", self.mazes));
        fs::write(&path, case::text(&visit.maze))?;
        let new = if visit.is_new { "new\n" } else { "" };
        self.unsent += &format!("{new}load {}\n", self.program.maze_name(&path).display());
        self.old_mazes.extend(self.loaded.replace(path));
        Ok(())
    }

    pub(crate) fn ask(&mut self, call: Call) -> Result<Reply, JudgeError> {
        Ok(self.ask_within(call, self.time_limit)?.0)
    }

    /// Asks with only a part of the time limit, unless a command has yet to start.
    pub(crate) fn ask_briefly(&mut self, call: Call) -> Result<Reply, JudgeError> {
        let is_warm = self.program.starts_ready() || self.process.is_some();
        let limit = if is_warm { self.time_limit / BRIEF } else { self.time_limit };
        Ok(self.ask_within(call, limit)?.0)
    }

    /// Asks a case. It fails at its last call if that is wrong, or at any call that gets no answer.
    pub(crate) fn try_case(&mut self, case: &Case) -> Result<Option<Failure>, JudgeError> {
        let mut reply = Reply::Answer(None);
        for (number, visit) in case.visits().iter().enumerate() {
            self.load(visit)?;
            for (index, &call) in visit.calls.iter().enumerate() {
                reply = self.ask(call)?;
                if !matches!(reply, Reply::Answer(_)) {
                    return Ok(Some(Failure::new(case.up_to(number, index), reply)));
                }
            }
        }
        Ok((reply.verdict(case.answer().fear()) != Verdict::Pass)
            .then(|| Failure::new(case.clone(), reply)))
    }

    /// [`Self::try_case`] in a new process. Output after the last reply means that the solver writes
    /// more than one line for a call, which is a failure.
    pub(crate) fn confirm(&mut self, case: &Case) -> Result<Option<Failure>, JudgeError> {
        self.stop();
        let failure = self.try_case(case)?;
        let Some(process) = &mut self.process else { return Ok(failure) };
        let Some(extra) = self.program.stray_output(process)? else { return Ok(failure) };
        self.stop();
        let given = failure.map_or(Reply::Answer(case.answer().fear()), |failure| failure.reply);
        Ok(Some(Failure::new(case.clone(), Reply::BadOutput(format!("{given}\n{extra}")))))
    }

    /// Gives the time too. After anything but an answer, the process is stopped.
    pub(crate) fn ask_within(
        &mut self,
        call: Call,
        limit: Duration,
    ) -> Result<(Reply, Duration), JudgeError> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.program.start(&self.interrupt)?,
        };
        process.send(format!("{}{call}\n", std::mem::take(&mut self.unsent)));
        let (heard, time) = process.listen(limit)?;
        let reply = match heard {
            Heard::Line(line) => parse_reply(line.trim()),
            Heard::TooMuch(text) => Reply::BadOutput(text),
            Heard::Nothing => Reply::Timeout(limit),
            Heard::End => Reply::Crash(process.last_words()?),
        };
        // After anything but an answer, its replies can no longer be trusted to line up.
        self.process = matches!(reply, Reply::Answer(_)).then_some(process);
        self.old_mazes.drain(..).try_for_each(fs::remove_file)?;
        Ok((reply, time))
    }
}

fn temporary_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("fear-judge-").tempdir()
}

fn parse_reply(line: &str) -> Reply {
    match (line.parse(), line.strip_prefix("error:").map(str::trim)) {
        (Ok(fear), _) => Reply::Answer(Some(fear)),
        _ if line == "null" => Reply::Answer(None),
        (_, Some(words)) if words.starts_with("java.lang.OutOfMemoryError") => Reply::OutOfMemory,
        (_, Some(words)) => Reply::Crash(words.to_owned()),
        _ => Reply::BadOutput(line.to_owned()),
    }
}
