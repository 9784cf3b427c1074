use anyhow::{Context, Result};
use xshell::{Shell, cmd};
use xtask::fixtures;

pub(crate) fn run(sh: &Shell, accept: bool) -> Result<()> {
    let test = || cmd!(sh, "cargo test --quiet --package xtask --test snapshots");
    if accept {
        fixtures::orphaned_snapshots()?.iter().try_for_each(|path| sh.remove_path(path))?;
        test().env("INSTA_UPDATE", "always").run()?;
        eprintln!("Accepted. Read `git diff xtask/snapshots` before you commit.");
        return Ok(());
    }
    test()
        .env("INSTA_UPDATE", "no")
        .run()
        .context("if the change is right, run `cargo xtask snapshots --accept`")
}
