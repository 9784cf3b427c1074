//! The mazes in `fixtures/`.

use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::Result;
use maze_gen::{Family, Recipe};

/// Fixtures whose name starts with this belong to `cargo xtask gen`.
pub const GENERATED: &str = "random-";

/// The file of the fixture with this name.
pub fn path(name: &str) -> PathBuf {
    crate::root().join("fixtures").join(format!("{name}.txt"))
}

/// The text of each fixture on disk, by name.
///
/// # Errors
/// If the folder cannot be read.
pub fn on_disk() -> Result<BTreeMap<String, String>> {
    let mut fixtures = BTreeMap::new();
    for entry in fs::read_dir(crate::root().join("fixtures"))? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt")) {
            fixtures.insert(name.to_owned(), fs::read_to_string(&path)?);
        }
    }
    Ok(fixtures)
}

/// The text that each generated fixture should have, by name.
///
/// # Errors
/// If a recipe is unusable.
pub fn generated() -> Result<BTreeMap<String, String>> {
    let fixtures = Family::ALL.iter().map(|&family| {
        Ok((format!("{GENERATED}{family}"), Recipe::new(family, 5, 8).generate(1)?.to_text()?))
    });
    fixtures.collect()
}

/// The folder of the snapshots, one for each fixture.
pub fn snapshots() -> PathBuf {
    crate::root().join("xtask/snapshots")
}

/// The snapshots whose fixture is gone.
///
/// # Errors
/// If the folder cannot be read.
pub fn orphaned_snapshots() -> Result<Vec<PathBuf>> {
    let mut orphans = Vec::new();
    for entry in fs::read_dir(snapshots())? {
        let snapshot = entry?.path();
        let name = snapshot.file_name().and_then(|name| name.to_str()?.strip_suffix(".snap"));
        if name.is_some_and(|name| !path(name).exists()) {
            orphans.push(snapshot);
        }
    }
    Ok(orphans)
}
