//! `cargo xtask`: one module for each task.

mod tasks;

use std::ffi::OsString;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

/// Maintain the workspace
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Write the random fixtures
    Gen,
    /// Check the snapshots, and show any difference
    Snapshots {
        /// Make the present results the snapshots, and remove those of deleted fixtures
        #[arg(long)]
        accept: bool,
    },
    /// Run rustfmt, clippy, cargo check and rustdoc, with warnings denied
    Lint,
    /// Set the engines against each other and the reader against mutated files
    Stress {
        /// For how long
        #[arg(long, default_value_t = 60)]
        seconds: u64,
        /// The seed of the first trial; each later trial takes the next
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Benchmark against the peers, and print the tables of ratios
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Prove that the crates install and work outside the checkout
    Standalone {
        /// Only install the command from the packages
        #[arg(long)]
        quick: bool,
    },
    /// Prove that a dependent crate's debug build runs on a small stack
    DebugBuild {
        /// Build for wasm32-unknown-unknown instead, and run under Node
        #[arg(long)]
        wasm: bool,
    },
}

fn main() -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(xtask::root());
    match Task::parse() {
        Task::Gen => tasks::generate::run(&sh),
        Task::Snapshots { accept } => tasks::snapshots::run(&sh, accept),
        Task::Lint => tasks::lint::run(&sh),
        Task::Stress { seconds, seed } => tasks::stress::run(&sh, seconds, seed),
        Task::Bench { arguments } => tasks::bench::run(&sh, &arguments),
        Task::Standalone { quick } => tasks::standalone::run(&sh, quick),
        Task::DebugBuild { wasm } => tasks::debug_build::run(&sh, wasm),
    }
}
