//! Runs `javac` and `java`.

use std::{
    ffi::OsStr,
    fs,
    path::Path,
    process::Command,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use super::messages::one_line;
use crate::{
    JudgeError,
    solver::{process::Process, temporary_folder},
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
    interrupt: Arc<AtomicBool>,
}

impl Jdk {
    pub(super) fn new(interrupt: &Arc<AtomicBool>) -> Self {
        Self { interrupt: Arc::clone(interrupt) }
    }

    /// Compiles `files` in `folder`, against the classes in `class_path`.
    pub(super) fn compile(
        &self,
        folder: &Path,
        class_path: &Path,
        files: &[impl AsRef<OsStr>],
    ) -> Result<Outcome, JudgeError> {
        let mut javac = tool("javac", JAVAC, folder);
        javac.args(["-sourcepath", ".", "-cp"]).arg(class_path).args(files);
        finish(Process::start(&mut javac, &self.interrupt))
    }

    /// Starts a class of `folder`, which it knows as `..`. The first argument is its name.
    pub(super) fn start(&self, folder: &Path, arguments: &[&str]) -> Result<Process, JudgeError> {
        let own_files = folder.join(OWN_FILES);
        fs::create_dir_all(&own_files)?;
        Process::start(tool("java", JAVA, &own_files).args(arguments), &self.interrupt)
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
        self.compile(folder, Path::new("."), &["Probe.java"])?.map_err(|words| broken(&words))?;
        self.run(folder, &["Probe"])?.map_err(|words| broken(&words))
    }
}

fn tool(program: &str, flags: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(flags.split_whitespace()).current_dir(folder);
    if !folder.as_os_str().is_ascii() {
        // In a locale without UTF-8, the JVM cannot name its own folder.
        command.env("LC_ALL", "C.UTF-8");
    }
    command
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

fn broken(words: &str) -> JudgeError {
    JudgeError::NoJdk(format!(
        "{}; install one, such as OpenJDK 17 (`apt install default-jdk`, \
         `brew install openjdk`), so that `javac` and `java` are on the PATH",
        one_line(words)
    ))
}
