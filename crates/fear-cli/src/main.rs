#![doc = include_str!("../README.md")]

mod batch;
mod decimal;
mod draw;
mod engine;
mod field;
mod files;
mod generate;
mod judge;
mod link;
mod moving;
mod options;
mod query;
mod remarks;
mod room_list;
mod show;
mod signals;
mod solve;
mod source;
mod terminal;
mod trace;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::{CommandFactory, Parser};

/// Find the least frightening way through a haunted maze
#[derive(Parser)]
#[command(
    name = "fear",
    version,
    after_help = "Exit status: 0 done, 1 no route or a fault found, 2 any error"
)]
enum Command {
    Solve(solve::Args),
    Batch(batch::Args),
    Field(field::Args),
    Gen(generate::Args),
    Draw(draw::Args),
    Judge(judge::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  fear completions bash > ~/.local/share/bash-completion/completions/fear"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the licence of the font in pictures, DejaVu Sans
    Licences,
}

/// How a command ended, from best to worst. The number is its exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// No route, or a fault found.
    Negative = 1,
    Error = 2,
}

fn main() -> ExitCode {
    let status = run(Command::parse()).unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Done;
        }
        terminal::report(&error);
        Status::Error
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status> {
    let out = &mut BufWriter::new(io::stdout().lock());
    let status = match command {
        Command::Solve(args) => solve::run(&args, out)?,
        Command::Batch(args) => batch::run(&args, out)?,
        Command::Field(args) => field::run(&args, out)?,
        Command::Gen(args) => generate::run(&args, out)?,
        Command::Draw(args) => draw::run(&args, out)?,
        Command::Judge(args) => judge::run(&args, out)?,
        Command::Licences => {
            out.write_all(maze_render::FONT_LICENCE.as_bytes())?;
            Status::Done
        }
        Command::Completions { shell } => {
            // Through memory, because clap panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "fear", &mut script);
            out.write_all(&script)?;
            Status::Done
        }
    };
    // A reader that has left changes nothing about what was found.
    out.flush().or_else(terminal::unless_pipe_closed)?;
    Ok(status)
}
