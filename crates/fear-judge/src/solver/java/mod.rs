//! Turns Java sources into a command that speaks the line protocol.

mod gather;
mod messages;
mod select;
mod source;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use super::process::{Heard, Process};
use crate::JudgeError;
use source::Source;

/// The time that javac has, and that the JVM has to start.
const TOOL_TIME_LIMIT: Duration = Duration::from_secs(120);
const DRIVER: &str = "FearJudgeDriver";
/// javac must speak English, since we read its messages.
const JAVAC: &str = "-J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Dfile.encoding=UTF-8 \
                     -J-Duser.language=en -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 5 -d .";
/// The JVM writes no files outside its folder, and its own warnings stay off the replies. Java 8
/// knows no `-Xlog`, and must ignore it.
const JAVA: &str = "-Xmx1g -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisplayVMOutputToStderr \
                    -XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp .";
/// The maze on which a submission's own `Maze` and `Room` are tried.
const SAMPLE: &str = "#######\n# a   #\n#!### #\n#   ~ #\n#######\n";
/// How the driver begins the line on which it says what those classes got wrong.
const MISREAD: &str = "misread: ";

pub(super) fn compile(
    submission: &Path,
    starter: Option<&Path>,
    folder: &Path,
    interrupt: &Arc<AtomicBool>,
) -> Result<Command, JudgeError> {
    let select::Selection { mut sources, stand_ins } = select::select(submission, starter)?;
    let package = &sources[0].package;
    let main_class = if package.is_empty() { DRIVER.into() } else { format!("{package}.{DRIVER}") };
    sources.push(
        Source::new(format!("{DRIVER}.java").into(), include_str!("FearJudgeDriver.java"))
            .beside(&sources[0]),
    );
    let files =
        sources.iter().map(|source| write(source, folder)).collect::<Result<Vec<_>, _>>()?;

    if let Err(words) = run(tool("javac", JAVAC, folder).args(["-cp", "."]).args(files), interrupt)?
    {
        // It is the submission's fault only if javac can compile anything here.
        let probe = write(&Source::new("Probe.java".into(), "class Probe {}"), folder)?;
        run(tool("javac", JAVAC, folder).arg(probe), interrupt)?
            .map_err(|words| broken_jdk(&words))?;
        return Err(JudgeError::Compile(messages::without_driver(&words)));
    }
    if !stand_ins.is_empty() {
        check_members(&sources[0], &stand_ins, folder, interrupt)?;
        check_reading(&main_class, folder, interrupt)?;
    }
    let mut java = tool("java", JAVA, folder);
    java.arg(main_class);
    Ok(java)
}

/// Starts the driver. It says that it is ready before it runs any of the submission, so a failure
/// up to then is the machine's.
pub(super) fn start(
    driver: &mut Command,
    interrupt: &Arc<AtomicBool>,
) -> Result<Process, JudgeError> {
    let mut process = Process::start(driver, interrupt).map_err(missing_jdk)?;
    match process.listen(TOOL_TIME_LIMIT)?.0 {
        Heard::Line(line) if line == "ready\n" => Ok(process),
        Heard::Line(words) | Heard::TooMuch(words) => Err(broken_jdk(&words)),
        Heard::Nothing | Heard::End => Err(broken_jdk(&process.last_words()?)),
    }
}

/// Asks the driver how many characters it has discarded.
pub(super) fn printed(driver: &mut Process) -> Result<u64, JudgeError> {
    driver.send("printed\n".into());
    let Heard::Line(count) = driver.listen(Duration::from_secs(5))?.0 else { return Ok(0) };
    Ok(count.trim().parse().unwrap_or(0))
}

/// Compiles the solver against our `Maze` and `Room`, as an upload does against the course's. The
/// other classes stay as they were compiled, since they may be the course's too.
fn check_members(
    solver: &Source,
    stand_ins: &[Source],
    folder: &Path,
    interrupt: &Arc<AtomicBool>,
) -> Result<(), JudgeError> {
    // No Java package has this name.
    let upload = folder.join("as-uploaded");
    let mut javac = tool("javac", JAVAC, &upload);
    javac.args(["-cp", "..", "-sourcepath", "."]);
    for source in stand_ins.iter().chain([solver]) {
        javac.arg(write(source, &upload)?);
    }
    let words = run(&mut javac, interrupt)?.err().unwrap_or_default();
    let members = messages::missing_members(&words);
    if members.is_empty() { Ok(()) } else { Err(JudgeError::AddedMembers(members)) }
}

/// Has the driver try the submission's own `Maze` and `Room` on a sample.
fn check_reading(
    main_class: &str,
    folder: &Path,
    interrupt: &Arc<AtomicBool>,
) -> Result<(), JudgeError> {
    fs::write(folder.join("sample.txt"), SAMPLE)?;
    let outcome = run(tool("java", JAVA, folder).args([main_class, "sample.txt"]), interrupt)?;
    let words = outcome.err().unwrap_or_default();
    match words.lines().find_map(|line| line.strip_prefix(MISREAD)) {
        Some(what) => Err(JudgeError::Misread(what.into())),
        None => Ok(()),
    }
}

/// Writes a source under the name that javac wants for it, and gives that.
fn write(source: &Source, folder: &Path) -> Result<PathBuf, JudgeError> {
    let stem = source.path.file_stem().and_then(|stem| stem.to_str());
    let plain = stem.filter(|stem| stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
    let name = source
        .public_type
        .as_deref()
        .or(plain)
        .or(source.top_level_types.first().map(String::as_str));
    let mut path = PathBuf::from(format!("{}.java", name.unwrap_or("MazeSolver")));
    while folder.join(&path).exists() {
        path = Path::new("other").join(path);
    }
    fs::create_dir_all(folder.join(&path).parent().unwrap_or(folder))?;
    fs::write(folder.join(&path), &source.text)?;
    Ok(path)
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

/// Runs a tool of the JDK to its end. The inner error is what it said on failing.
fn run(
    command: &mut Command,
    interrupt: &Arc<AtomicBool>,
) -> Result<Result<(), String>, JudgeError> {
    let mut process = Process::start(command, interrupt).map_err(missing_jdk)?;
    Ok(match process.finish(TOOL_TIME_LIMIT)? {
        (Some(status), _) if status.success() => Ok(()),
        (Some(_), words) => Err(words),
        (None, _) => Err(format!("no result within {TOOL_TIME_LIMIT:?}")),
    })
}

fn missing_jdk(error: JudgeError) -> JudgeError {
    JudgeError::NoJdk(format!(
        "{error}; install one, such as OpenJDK 17 (`apt install default-jdk`, \
         `brew install openjdk`), so that `javac` and `java` are on the PATH"
    ))
}

/// A tool of the JDK is there, but failed with these words before it did any work.
fn broken_jdk(words: &str) -> JudgeError {
    let lines: Vec<&str> = words.lines().filter(|line| !line.trim().is_empty()).collect();
    JudgeError::NoJdk(format!("it fails with the words: {}", lines.join("; ")))
}
