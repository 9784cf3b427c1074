//! Writes cases and reports, under names that are still free.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::Row;
use crate::{files, terminal};

/// Saves each failing case and its maze.
pub(super) fn cases(folder: &Path, row: &Row) -> Result<()> {
    for finding in row.result.iter().flatten() {
        let Some(failure) = &finding.failure else { continue };
        let [case, maze] = free_paths(folder, row, finding.task.name(), ["json", "txt"])?;
        files::write(&case, failure.case.to_json().as_bytes(), false)?;
        files::write(&maze, failure.case.maze().to_text()?.as_bytes(), false)?;
        terminal::note(&format!(
            "saved {} for --replay, and its maze {}",
            case.display(),
            maze.display()
        ));
    }
    Ok(())
}

pub(super) fn report(folder: &Path, row: &Row, text: &str) -> Result<()> {
    let [path] = free_paths(folder, row, "report", ["txt"])?;
    files::write(&path, text.as_bytes(), false)
}

fn free_paths<const N: usize>(
    folder: &Path,
    row: &Row,
    topic: &str,
    endings: [&str; N],
) -> Result<[PathBuf; N]> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    // The end of a path or a command says the most about it.
    let words: Vec<&str> =
        row.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words[words.len().saturating_sub(3)..]
        .iter()
        .flat_map(|word| word.chars().take(20).chain(['-']))
        .collect();
    let stems = [format!("{name}{topic}")]
        .into_iter()
        .chain((2..).map(|number: u64| format!("{name}{topic}-{number}")));
    let mut paths = stems.map(|stem| endings.map(|ending| folder.join(format!("{stem}.{ending}"))));
    paths
        .find(|paths| !paths.iter().any(|path| path.exists() || path.is_symlink()))
        .context("no free name")
}
