//! Speaks the line protocol to the solver under test.

mod java;
mod process;

use std::{
    ffi::OsString,
    fs,
    path::PathBuf,
    process::Command,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use tempfile::TempDir;

use crate::{
    Call, Case, JudgeError, Reply, Verdict,
    case::{self, Visit},
};
use process::{Heard, Process};

/// A solver to be judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Submission {
    /// A folder of Java sources, as the course hands it out. It is never written to.
    Java(PathBuf),
    /// A program that speaks the line protocol, and its arguments. No shell reads them.
    Command(OsString, Vec<OsString>),
}

pub(crate) struct Solver {
    /// Before `folder`, so that it is killed before its files are removed.
    process: Option<Process>,
    command: Command,
    folder: TempDir,
    /// Lines that need no reply, and go out with the next call.
    unsent: String,
    /// Mazes get new names, in case the solver remembers files by name.
    mazes: usize,
    /// Maze files that the solver has surely read once it replies again.
    unread: Vec<PathBuf>,
    loaded: Option<PathBuf>,
    time_limit: Duration,
    interrupt: Arc<AtomicBool>,
}

impl Solver {
    pub(crate) fn prepare(
        submission: &Submission,
        time_limit: Duration,
        interrupt: Arc<AtomicBool>,
    ) -> Result<Self, JudgeError> {
        let folder = tempfile::Builder::new().prefix("fear-judge-").tempdir()?;
        let command = match submission {
            Submission::Java(sources) => java::compile(sources, folder.path(), &interrupt)?,
            Submission::Command(program, arguments) => {
                let mut command = Command::new(program);
                command.args(arguments);
                command
            }
        };
        let (unsent, unread) = Default::default();
        Ok(Self {
            process: None,
            command,
            folder,
            unsent,
            mazes: 0,
            unread,
            loaded: None,
            time_limit,
            interrupt,
        })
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
        self.unsent += &format!("{new}load {}\n", path.display());
        self.unread.extend(self.loaded.replace(path));
        Ok(())
    }

    pub(crate) fn ask(&mut self, call: Call) -> Result<Reply, JudgeError> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&mut self.command, &self.interrupt)?,
        };
        process.send(format!("{}{call}\n", std::mem::take(&mut self.unsent)));
        let reply = match process.listen(self.time_limit)? {
            Heard::Line(line) => parse_reply(line.trim()),
            Heard::TooMuch(text) => Reply::BadOutput(text),
            Heard::Nothing => Reply::Timeout(self.time_limit),
            Heard::End => Reply::Crash(process.last_words()?),
        };
        // After anything but an answer, its replies can no longer be trusted to line up.
        self.process = matches!(reply, Reply::Answer(_)).then_some(process);
        self.unread.drain(..).try_for_each(fs::remove_file)?;
        Ok(reply)
    }

    /// Judges a case's last call. If the solver breaks down before it, that counts as a pass.
    pub(crate) fn try_case(&mut self, case: &Case) -> Result<(Verdict, Reply), JudgeError> {
        let mut reply = Reply::Answer(None);
        for visit in case.visits() {
            self.load(visit)?;
            for &call in &visit.calls {
                if !matches!(reply, Reply::Answer(_)) {
                    self.stop();
                    return Ok((Verdict::Pass, reply));
                }
                reply = self.ask(call)?;
            }
        }
        Ok((reply.verdict(case.answer().fear()), reply))
    }

    /// [`Self::try_case`] in a new process.
    pub(crate) fn try_afresh(&mut self, case: &Case) -> Result<(Verdict, Reply), JudgeError> {
        self.stop();
        self.try_case(case)
    }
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
