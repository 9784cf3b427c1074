//! The two kinds of solver, and all in which they differ.

use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use super::{
    Confinement, Submission, java,
    process::{Heard, Process},
};
use crate::JudgeError;

/// How long to listen for further output after the reply that is judged.
const STRAY_OUTPUT_WAIT: Duration = Duration::from_millis(150);

/// What is run to get a process that speaks the line protocol.
pub(super) enum Program {
    /// Our driver, around a Java class. The driver does the speaking.
    Java(java::Driver),
    /// The user's own command, whose mistakes may be in the speaking too.
    Command(Command),
}

impl Program {
    /// Compiles the submission into `folder`, if it needs that.
    pub(super) fn prepare(
        submission: &Submission,
        starter: Option<&Path>,
        confinement: Confinement,
        folder: &Path,
        interrupt: &Arc<AtomicBool>,
    ) -> Result<Self, JudgeError> {
        match submission {
            Submission::Java(sources) => {
                java::Driver::compile(sources, starter, confinement, folder, interrupt)
                    .map(Self::Java)
            }
            Submission::Command(program, arguments) => {
                let mut command = Command::new(program);
                command.args(arguments);
                Ok(Self::Command(command))
            }
        }
    }

    pub(super) fn start(&mut self, interrupt: &Arc<AtomicBool>) -> Result<Process, JudgeError> {
        match self {
            Self::Java(driver) => driver.start(),
            Self::Command(command) => Process::start(command, None, interrupt),
        }
    }

    /// Whether [`Self::start`] waits until the process is ready. If not, the first call includes
    /// its start-up.
    pub(super) fn starts_ready(&self) -> bool {
        matches!(self, Self::Java(_))
    }

    /// How to name a maze file in the solver's folder. The JVM runs in a folder within that, and
    /// may be unable to spell its path.
    pub(super) fn maze_name(&self, path: &Path) -> PathBuf {
        match self {
            Self::Java(_) => Path::new("..").join(path.file_name().unwrap_or_default()),
            Self::Command(_) => path.into(),
        }
    }

    /// About how many characters the process has printed, besides its replies.
    pub(super) fn printed(&self, process: &mut Process) -> Result<u64, JudgeError> {
        match self {
            Self::Java(_) => java::printed(process),
            Self::Command(_) => Ok(process.error_bytes()),
        }
    }

    /// What the process writes after its reply, if anything. The driver never does.
    pub(super) fn stray_output(&self, process: &mut Process) -> Result<Option<String>, JudgeError> {
        match self {
            Self::Java(_) => Ok(None),
            Self::Command(_) => Ok(match process.listen(STRAY_OUTPUT_WAIT)?.0 {
                Heard::Line(text) | Heard::TooMuch(text) => Some(text),
                Heard::Nothing | Heard::End => None,
            }),
        }
    }
}
