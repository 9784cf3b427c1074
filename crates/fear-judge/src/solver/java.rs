//! Turns a folder of Java sources into a command that speaks the line protocol.

use std::{
    fs, io,
    path::Path,
    process::Command,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use super::process::Process;
use crate::JudgeError;

const DRIVER: &str = "FearJudgeDriver";
const TOOL_TIME_LIMIT: Duration = Duration::from_secs(120);
/// How deep helper packages may be nested.
const MAX_DEPTH: u32 = 4;

pub(super) fn compile(
    submission: &Path,
    folder: &Path,
    interrupt: &Arc<AtomicBool>,
) -> Result<Command, JudgeError> {
    let sources = [submission.to_owned(), submission.join("src")]
        .into_iter()
        .find(|sources| sources.join("MazeSolver.java").is_file());
    let sources = sources.ok_or_else(|| JudgeError::NoSources(submission.to_owned()))?;
    copy_sources(&sources, folder, MAX_DEPTH)?;
    fs::write(folder.join(format!("{DRIVER}.java")), include_str!("FearJudgeDriver.java"))?;

    // Given only the driver, javac compiles just the files that it leads to.
    let flags = "-J-XX:-UsePerfData -J-Dfile.encoding=UTF-8 -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 5 -cp .";
    if let Err(words) = run(tool("javac", flags, folder).arg(format!("{DRIVER}.java")), interrupt)?
    {
        run(&mut tool("javac", "-version", folder), interrupt)?.map_err(JudgeError::NoJdk)?;
        return Err(JudgeError::Compile(words));
    }
    // The JVM writes no files outside `folder`, and its own warnings stay off the replies.
    let flags = "-Xmx1g -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisplayVMOutputToStderr \
                 -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp .";
    let mut java = tool("java", flags, folder);
    java.arg(DRIVER);
    // Without input the driver runs none of the submission, so a failure here is not its fault.
    run(&mut java, interrupt)?.map_err(JudgeError::NoJdk)?;
    Ok(java)
}

fn tool(program: &str, flags: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(flags.split_whitespace()).current_dir(folder);
    command
}

/// Runs a tool of the JDK to its end. The inner error is what it said on failing.
fn run(
    command: &mut Command,
    interrupt: &Arc<AtomicBool>,
) -> Result<Result<(), String>, JudgeError> {
    let mut process =
        Process::start(command, interrupt).map_err(|error| JudgeError::NoJdk(error.to_string()))?;
    Ok(match process.finish(TOOL_TIME_LIMIT)? {
        (Some(status), _) if status.success() => Ok(()),
        (Some(_), words) => Err(words),
        (None, _) => Err(format!("no result within {TOOL_TIME_LIMIT:?}")),
    })
}

/// Copies as clean UTF-8, since javac refuses a byte-order mark or a stray byte in a comment.
fn copy_sources(from: &Path, to: &Path, depth: u32) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name());
        let is_source =
            path.extension().is_some_and(|ending| ending == "java") && name != "module-info.java";
        let may_be_package =
            name.to_str().is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'));
        if is_source && path.is_file() {
            let bytes = fs::read(&path)?;
            fs::create_dir_all(to)?;
            fs::write(
                to.join(name),
                String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'),
            )?;
        } else if depth > 0 && may_be_package && entry.file_type()?.is_dir() {
            copy_sources(&path, &to.join(name), depth - 1)?;
        }
    }
    Ok(())
}
