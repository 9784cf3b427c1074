//! `cargo xtask bench`.

mod tables;

use std::{env, ffi::OsString, process::Command};

use anyhow::{Result, ensure};
use clap::Parser;
use fear_bench::plan::Plan;
use wait4::Wait4;
use xshell::Shell;

/// Followed by a command, this runs that and then prints its peak memory in bytes.
const PEAK_MEMORY: &str = "--peak-memory-of";

fn main() -> Result<()> {
    match &Vec::from_iter(env::args_os())[..] {
        [_, flag, program, arguments @ ..] if flag == PEAK_MEMORY => {
            print_peak_memory(program, arguments)
        }
        _ => tables::run(&Shell::new()?, Plan::parse()),
    }
}

/// A child's peak begins at its parent's, so the parent must be a process that holds no maps.
fn print_peak_memory(program: &OsString, arguments: &[OsString]) -> Result<()> {
    let usage = Command::new(program).args(arguments).spawn()?.wait4()?;
    ensure!(usage.status.success(), "it failed");
    println!("{}", usage.rusage.maxrss);
    Ok(())
}
