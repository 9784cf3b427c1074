//! Reads mazes, and writes files whole or not at all.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use maze_model::Maze;

use crate::terminal;

/// Reads a maze from a file, or from standard input for `-`, and prints its warnings.
pub(crate) fn read_maze(path: &Path) -> Result<Maze> {
    let (name, reading) = if path == Path::new("-") {
        let name = "standard input";
        (name.to_owned(), Maze::read(io::stdin().lock()).context(name)?)
    } else {
        (path.display().to_string(), terminal::while_busy("reading", || Maze::open(path))?)
    };
    for warning in reading.warnings {
        terminal::note(&format!("warning: {name}: {warning}"));
    }
    Ok(reading.maze)
}

/// Fails early, before any long work, if [`write()`] is going to refuse.
pub(crate) fn check_free(path: &Path, force: bool) -> Result<()> {
    ensure!(
        force || !path.exists(),
        "{} exists already: add --force to replace it",
        path.display()
    );
    let folder = folder_of(path);
    ensure!(
        folder.is_dir(),
        "cannot write {}: create the folder {} first",
        path.display(),
        folder.display()
    );
    let is_special = path.exists() && !path.is_file();
    ensure!(!is_special, "{} is not a plain file: name another", path.display());
    Ok(())
}

/// Writes beside `path` and then renames, so that no reader ever sees half a file.
pub(crate) fn write(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.prefix(".fear-").tempfile_in(folder_of(path))?;
        file.write_all(bytes)?;
        if force { file.persist(path) } else { file.persist_noclobber(path) }?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
