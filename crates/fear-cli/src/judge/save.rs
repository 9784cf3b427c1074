use std::{fs, path::Path};

use anyhow::{Context, Result};

use super::Row;
use crate::{files, terminal};

/// Saves each failing case and its maze, under names that are still free.
pub(super) fn save(folder: &Path, row: &Row) -> Result<()> {
    // The end of a path or a command says the most about it.
    let words: Vec<&str> =
        row.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words[words.len().saturating_sub(3)..]
        .iter()
        .flat_map(|word| word.chars().take(20).chain(['-']))
        .collect();
    for finding in row.result.iter().flatten() {
        let Some(failure) = &finding.failure else { continue };
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let stem = format!("{name}{}", finding.task.name());
        let stems =
            [stem.clone()].into_iter().chain((2..).map(|number: u64| format!("{stem}-{number}")));
        let mut paths =
            stems.map(|stem| ["json", "txt"].map(|ending| folder.join(format!("{stem}.{ending}"))));
        let [case, maze] =
            paths.find(|paths| !paths.iter().any(|path| path.exists())).context("no free name")?;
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
