//! Runs `javac` and `java`.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use super::{
    installation::Installation,
    messages::{no_jdk, one_line},
};
use crate::{
    JudgeError,
    solver::{
        process::Process,
        sandbox::{Grants, Writable},
        temporary_folder,
    },
};

/// The time that javac has, and that the JVM has to start.
pub(super) const TOOL_TIME_LIMIT: Duration = Duration::from_secs(120);
/// javac must speak English, since we read its messages. Annotation processors would be code that
/// runs in it.
const JAVAC: &str = "-J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Dfile.encoding=UTF-8 \
                     -J-Duser.language=en -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 5 -d .";
/// The JVM writes no files outside its folder, and its own warnings stay off the replies. Java 8
/// knows no `-Xlog`, and must ignore it.
const JAVA: &str = "-Xmx1g -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisplayVMOutputToStderr \
                    -XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp ..";
/// The JVM runs in this folder, within that of its classes. No Java package has this name.
const OWN_FILES: &str = "own-files";
const PROBE: &str = "public class Probe { public static void main(String[] args) {} }";

/// How a tool ended. The error is what it said on failing.
pub(super) type Outcome = Result<(), String>;

pub(super) struct Jdk {
    /// With this the tools are confined. Without, they are taken from the `PATH` as they are.
    installation: Option<Installation>,
    interrupt: Arc<AtomicBool>,
}

impl Jdk {
    pub(super) fn new(installation: Option<Installation>, interrupt: &Arc<AtomicBool>) -> Self {
        Self { installation, interrupt: Arc::clone(interrupt) }
    }

    /// Compiles `files` in `folder`, against the classes at `class_path` from there.
    pub(super) fn compile(
        &self,
        folder: &Path,
        class_path: &Path,
        files: &[impl AsRef<OsStr>],
    ) -> Result<Outcome, JudgeError> {
        let mut javac = self.tool("javac", JAVAC, folder);
        javac.args(["-sourcepath", ".", "-cp"]).arg(class_path).args(files);
        finish(self.spawn(&mut javac, folder.join(class_path), Writable::Tree(folder.into())))
    }

    /// Starts a class of `folder`, which it knows as `..`. The first argument is its name.
    pub(super) fn start(&self, folder: &Path, arguments: &[&str]) -> Result<Process, JudgeError> {
        let own_files = folder.join(OWN_FILES);
        fs::create_dir_all(&own_files)?;
        let mut java = self.tool("java", JAVA, &own_files);
        self.spawn(java.args(arguments), folder.into(), Writable::Files(own_files))
    }

    /// Like [`Self::start`], but waits for the end.
    pub(super) fn run(&self, folder: &Path, arguments: &[&str]) -> Result<Outcome, JudgeError> {
        finish(self.start(folder, arguments))
    }

    /// Fails unless a class of ours compiles and runs, in a folder that no submission has touched.
    /// Nothing else shows that the machine is at fault, which ends the run for a whole class.
    pub(super) fn check(&self) -> Result<(), JudgeError> {
        let folder = temporary_folder()?;
        let folder = folder.path();
        fs::write(folder.join("Probe.java"), PROBE)?;
        let compiled = self.compile(folder, Path::new("."), &["Probe.java"])?;
        let outcome = if compiled.is_ok() { self.run(folder, &["Probe"])? } else { compiled };
        outcome.map_err(|words| match self.installation {
            Some(_) => JudgeError::NoJdk(format!(
                "confined, it fails with the words: {}; if it works otherwise, --unconfined runs it with your rights",
                one_line(&words)
            )),
            None => no_jdk(&words),
        })
    }

    fn tool(&self, name: &str, flags: &str, folder: &Path) -> Command {
        let bin = self.installation.as_ref().map_or(Path::new(""), |found| &found.bin);
        let mut command = Command::new(bin.join(name));
        command.args(flags.split_whitespace()).current_dir(folder);
        if !folder.as_os_str().is_ascii() {
            // In a locale without UTF-8, the JVM cannot name its own folder.
            command.env("LC_ALL", "C.UTF-8");
        }
        command
    }

    fn spawn(
        &self,
        tool: &mut Command,
        classes: PathBuf,
        writable: Writable,
    ) -> Result<Process, JudgeError> {
        let grants = self.installation.as_ref().map(|installation| Grants {
            readable: [&installation.files[..], &[classes]].concat(),
            writable,
        });
        Process::start(tool, grants.as_ref(), &self.interrupt)
    }
}

/// Even the failure to start is an outcome, since a submission's names are among the arguments.
fn finish(started: Result<Process, JudgeError>) -> Result<Outcome, JudgeError> {
    let mut process = match started {
        Ok(process) => process,
        Err(error) => return Ok(Err(error.to_string())),
    };
    Ok(match process.finish(TOOL_TIME_LIMIT)? {
        (Some(status), _) if status.success() => Ok(()),
        (Some(_), words) => Err(words),
        (None, _) => Err(format!("no result within {TOOL_TIME_LIMIT:?}")),
    })
}
