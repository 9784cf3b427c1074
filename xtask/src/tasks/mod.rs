pub(crate) mod bench;
pub(crate) mod debug_build;
pub(crate) mod generate;
pub(crate) mod lint;
pub(crate) mod snapshots;
pub(crate) mod standalone;
pub(crate) mod stress;

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Where cargo builds the workspace.
fn target_dir(sh: &Shell) -> Result<PathBuf> {
    let metadata = cmd!(sh, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo names no target directory")?.into())
}
