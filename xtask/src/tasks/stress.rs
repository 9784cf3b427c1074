use anyhow::Result;
use xshell::{Shell, cmd};

pub(crate) fn run(sh: &Shell, seconds: u64, seed: u64) -> Result<()> {
    let numbers = [seconds, seed].map(|number| number.to_string());
    Ok(cmd!(sh, "cargo test --quiet --workspace --test stress -- {numbers...}").quiet().run()?)
}
