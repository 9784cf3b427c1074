//! Writes cases and reports, under names that are still free.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use super::{
    Row,
    report::{self, Medium, Style},
};
use crate::{files, terminal};

/// Saves each failing case and its maze.
pub(super) fn cases(folder: &Path, row: &Row) -> Result<()> {
    for finding in row.result.iter().flatten() {
        let Some(failure) = &finding.failure else { continue };
        let stem = free_stem(folder, row, finding.task.name(), &[".json".into(), ".txt".into()])?;
        let [case, maze] = ["json", "txt"].map(|ending| folder.join(format!("{stem}.{ending}")));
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

/// Writes a report, and beside it each maze that is too large to stand in it.
pub(super) fn report(folder: &Path, row: &Row, style: Style<'_>) -> Result<()> {
    let mazes = report::large_mazes(row);
    let mut endings = Vec::from_iter((1..=mazes.len()).map(|number| format!("-maze-{number}.txt")));
    endings.push(".txt".into());
    let stem = free_stem(folder, row, "report", &endings)?;
    let names = endings.iter().map(|ending| format!("{stem}{ending}"));
    let files = Vec::from_iter(mazes.into_iter().zip(names));
    for (maze, name) in &files {
        files::write(&folder.join(name), maze.to_text()?.as_bytes(), false)?;
    }
    let text = report::text(row, Style { medium: Medium::File(&files), ..style });
    let text = format!("{}\n\n{text}", maze_render::escape(&row.name));
    files::write(&folder.join(format!("{stem}.txt")), text.as_bytes(), false)
}

/// A file name that is free in `folder` with each of the `endings`.
fn free_stem(folder: &Path, row: &Row, topic: &str, endings: &[String]) -> Result<String> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    // The last words of a path or a command are the ones that tell submissions apart.
    let words: Vec<&str> =
        row.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words[words.len().saturating_sub(3)..]
        .iter()
        .flat_map(|word| word.chars().take(20).chain(['-']))
        .collect();
    let mut stems = [format!("{name}{topic}")]
        .into_iter()
        .chain((2..).map(|number: u64| format!("{name}{topic}-{number}")));
    let is_taken = |stem: &str, ending: &str| {
        folder.join(format!("{stem}{ending}")).symlink_metadata().is_ok()
    };
    stems.find(|stem| !endings.iter().any(|ending| is_taken(stem, ending))).context("no free name")
}
