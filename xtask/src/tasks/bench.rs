use std::ffi::OsString;

use anyhow::Result;
use xshell::{Shell, cmd};

/// The benchmarks are a crate of their own, so that no other task waits for their build.
pub(crate) fn run(sh: &Shell, arguments: &[OsString]) -> Result<()> {
    let manifest = xtask::root().join("Cargo.toml");
    // The arguments may hold paths, which start where the user is.
    sh.change_dir(std::env::current_dir()?);
    let cargo = cmd!(
        sh,
        "cargo run --release --manifest-path {manifest} --package fear-bench --features peers"
    );
    Ok(cargo.arg("--").args(arguments).quiet().run()?)
}
