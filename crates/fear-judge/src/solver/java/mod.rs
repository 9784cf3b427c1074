//! Turns Java sources into a program that speaks the line protocol.

mod gather;
mod installation;
mod jdk;
mod messages;
mod select;
mod source;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use super::process::{Heard, Process};
use crate::{Confinement, JudgeError};
use installation::Installation;
use jdk::{Jdk, TOOL_TIME_LIMIT};
use source::Source;

const DRIVER: &str = "FearJudgeDriver";
/// The maze on which a submission's own `Maze` and `Room` are tried.
const SAMPLE: &str = "#######\n# a   #\n#!### #\n#   ~ #\n#######\n";
/// How the driver begins the line on which it says what those classes got wrong.
const MISREAD: &str = "misread: ";

/// A compiled submission, with our driver around it.
pub(super) struct Driver {
    jdk: Jdk,
    folder: PathBuf,
    main_class: String,
}

impl Driver {
    pub(super) fn compile(
        submission: &Path,
        starter: Option<&Path>,
        confinement: Confinement,
        folder: &Path,
        interrupt: &Arc<AtomicBool>,
    ) -> Result<Self, JudgeError> {
        let is_confined = confinement.applies()?;
        let select::Selection { mut sources, stand_ins } = select::select(submission, starter)?;
        let main_class = match sources[0].package.as_str() {
            "" => DRIVER.into(),
            package => format!("{package}.{DRIVER}"),
        };
        let installation = is_confined.then(|| Installation::find(interrupt)).transpose()?;
        let driver =
            Self { jdk: Jdk::new(installation, interrupt), folder: folder.into(), main_class };
        sources.push(
            Source::new(format!("{DRIVER}.java").into(), include_str!("FearJudgeDriver.java"))
                .beside(&sources[0]),
        );
        let files = write_all(&sources, folder)?;
        if let Err(words) = driver.jdk.compile(folder, Path::new("."), &files)? {
            driver.jdk.check()?;
            return Err(JudgeError::Compile(messages::without_driver(&words)));
        }
        if !stand_ins.is_empty() {
            driver.check_members(&sources[0], &stand_ins)?;
            driver.check_reading()?;
        }
        for class in stand_ins.iter().flat_map(|stand_in| &stand_in.public_type) {
            driver.drop_interfaces(class, &sources, &files)?;
        }
        Ok(driver)
    }

    /// Waits until the driver says that it is ready.
    pub(super) fn start(&self) -> Result<Process, JudgeError> {
        let words = match self.jdk.start(&self.folder, &[&self.main_class]) {
            Ok(mut process) => match process.listen(TOOL_TIME_LIMIT)?.0 {
                Heard::Line(line) if line == "ready\n" => return Ok(process),
                Heard::Line(words) | Heard::TooMuch(words) => words,
                Heard::Nothing | Heard::End => process.finish(Duration::from_secs(1))?.1,
            },
            Err(error) => error.to_string(),
        };
        self.jdk.check()?;
        Err(JudgeError::Load(messages::one_line(&words)))
    }

    /// Compiles the solver against our `Maze` and `Room`, as an upload does against the course's. The
    /// other classes stay as they were compiled, since they may be the course's too.
    fn check_members(&self, solver: &Source, stand_ins: &[Source]) -> Result<(), JudgeError> {
        // No Java package has this name.
        let upload = self.folder.join("as-uploaded");
        let files = write_all(stand_ins.iter().chain([solver]), &upload)?;
        let words = self.jdk.compile(&upload, Path::new(".."), &files)?.err().unwrap_or_default();
        let members = messages::missing_members(&words);
        if members.is_empty() { Ok(()) } else { Err(JudgeError::AddedMembers(members)) }
    }

    /// Compiles the submission's own `Maze` or `Room` again without its interfaces, of which the
    /// course's have none. A `PriorityQueue` asks for `Comparable` only when it runs, so no compiler
    /// can tell whether the solver relies on that. `files` are those of `sources`.
    fn drop_interfaces(
        &self,
        class: &str,
        sources: &[Source],
        files: &[PathBuf],
    ) -> Result<(), JudgeError> {
        let declared = sources.iter().zip(files).find(|(source, _)| source.declares(class));
        let Some((source, file)) = declared else { return Ok(()) };
        let Some(text) = source.without_interfaces(class) else { return Ok(()) };
        fs::write(self.folder.join(file), text)?;
        let compile = |file| self.jdk.compile(&self.folder, Path::new("."), &[file]);
        // If the class needs them for itself, it stays as it was.
        if compile(file)?.is_ok() && compile(&files[0])?.is_err() {
            return Err(JudgeError::AddedMembers(vec![format!("`implements` on {class}")]));
        }
        Ok(())
    }

    /// Has the driver try the submission's own `Maze` and `Room` on a sample.
    fn check_reading(&self) -> Result<(), JudgeError> {
        fs::write(self.folder.join("sample.txt"), SAMPLE)?;
        let outcome = self.jdk.run(&self.folder, &[&self.main_class, "../sample.txt"])?;
        let words = outcome.err().unwrap_or_default();
        match words.lines().find_map(|line| line.strip_prefix(MISREAD)) {
            Some(what) => Err(JudgeError::Misread(what.into())),
            None => Ok(()),
        }
    }
}

/// Asks the driver how many characters it has discarded.
pub(super) fn printed(driver: &mut Process) -> Result<u64, JudgeError> {
    driver.send("printed\n".into());
    let Heard::Line(count) = driver.listen(Duration::from_secs(5))?.0 else { return Ok(0) };
    Ok(count.trim().parse().unwrap_or(0))
}

fn write_all<'a>(
    sources: impl IntoIterator<Item = &'a Source>,
    folder: &Path,
) -> Result<Vec<PathBuf>, JudgeError> {
    sources.into_iter().map(|source| write(source, folder)).collect()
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
