//! Finds the files of the JDK, which a confined process must be allowed to read.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
};

use super::messages::no_jdk;
use crate::JudgeError;

pub(super) struct Installation {
    /// The folder of `javac` and `java` themselves. Those on the `PATH` may be scripts, such as a
    /// version manager's, which could not run confined.
    pub(super) bin: PathBuf,
    pub(super) files: Vec<PathBuf>,
}

impl Installation {
    /// Asks the `javac` on the `PATH`. It is not confined for this, and sees no submission.
    pub(super) fn find(interrupt: &AtomicBool) -> Result<Self, JudgeError> {
        let output = Command::new("javac")
            .args(["-J-XshowSettings:properties", "-version"])
            .output()
            .map_err(|error| no_jdk(&format!("cannot start `javac`: {error}")))?;
        if interrupt.load(Ordering::Relaxed) {
            return Err(JudgeError::Interrupted);
        }
        let words = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
        let home = words.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
        let home = home.ok_or_else(|| no_jdk(&words))?;
        // Java 8 names the runtime within its JDK.
        let home = Path::new(home.strip_suffix("/jre").unwrap_or(home));

        let mut files = vec![home.to_owned()];
        add_linked_files(home, &mut files);
        // conda keeps the JDK's libraries beside it.
        files.extend(home.parent().filter(|_| home.ends_with("lib/jvm")).map(Path::to_owned));
        Ok(Self { bin: home.join("bin"), files })
    }
}

/// Distributions keep a JDK's settings in `/etc`, and link to them.
fn add_linked_files(folder: &Path, files: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.file_type() {
            Ok(kind) if kind.is_symlink() => files.push(entry.path()),
            Ok(kind) if kind.is_dir() => add_linked_files(&entry.path(), files),
            _ => {}
        }
    }
}
