use anyhow::{Context, Result};
use xshell::{Shell, cmd};
use xtask::fixtures;

pub(crate) fn run(sh: &Shell, accept: bool) -> Result<()> {
    let test = || {
        let tests = ["snapshot", "generated_files_are_fresh"];
        cmd!(
            sh,
            "cargo test --quiet --no-fail-fast --workspace --test grid --test snapshots --test cli -- {tests...}"
        )
    };
    if accept {
        fixtures::orphaned_snapshots()?.iter().try_for_each(|path| sh.remove_path(path))?;
        test().env("INSTA_UPDATE", "always").run()?;
        eprintln!("Accepted. Read `git diff '*.snap'` before you commit.");
        return Ok(());
    }
    test()
        .env("INSTA_UPDATE", "no")
        .run()
        .context("if the change is right, run `cargo xtask snapshots --accept`")
}
