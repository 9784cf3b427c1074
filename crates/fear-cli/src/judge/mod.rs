mod class;
mod report;
mod save;
mod table;

use std::{
    ffi::OsString, fs, io::Write, num::NonZeroUsize, path::PathBuf, sync::atomic::Ordering, thread,
    time::Duration,
};

use anyhow::{Context, Result};
use clap::ArgGroup;
use fear_judge::{Case, Confinement, Finding, Judge, JudgeError, Submission, Task, Verdict};

use crate::{
    Status,
    options::{Format, one_of},
    signals, terminal,
};
use report::{Medium, Style};
use table::Table;

/// Find the smallest maze that breaks a solver
///
/// This runs the code that it is given. On Linux, Java is confined to its own files. Where it cannot
/// be, one submission runs with your rights, and several are refused. A command is never confined.
#[derive(clap::Args)]
#[command(
    override_usage = "fear judge [OPTIONS] --java <PATH>...\n       fear judge [OPTIONS] -- <COMMAND>...",
    group = ArgGroup::new("solver").required(true).args(["java", "command"]),
    after_help = "\
Examples:
  fear judge --java 'problem set 7'
  fear judge --java class/* --csv
  fear judge --task sum --save failures -- python3 solver.py"
)]
pub(crate) struct Args {
    /// Java submissions: each a file, or a folder or zip that holds MazeSolver.java
    #[arg(long, value_name = "PATH", num_args = 1..)]
    java: Vec<PathBuf>,
    /// Use the Maze, Room and IMazeSolver in this folder in place of each submission's
    #[arg(long, value_name = "DIR", requires = "java")]
    starter: Option<PathBuf>,
    /// Run Java submissions with your rights, so that they can read and change your files
    #[arg(long)]
    unconfined: bool,
    /// Judge this many submissions side by side [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Judge only these tasks [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(Task::ALL, |task| task.name()))]
    task: Vec<Task>,
    /// The seed of the mazes and calls
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The time for each call, loading included
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Save each failing case and its maze in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Write a report for each submission in this folder, to hand back
    #[arg(long, value_name = "DIR")]
    reports: Option<PathBuf>,
    /// Ask only this saved case
    #[arg(long, value_name = "FILE", conflicts_with_all = ["task", "seed"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    /// A solver that speaks the line protocol of `fear batch`
    #[arg(last = true)]
    command: Vec<OsString>,
}

/// One submission, and how it did.
struct Row {
    name: String,
    result: Result<Vec<Finding>, JudgeError>,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let case = args
        .replay
        .as_ref()
        .map(|path| {
            let read = || anyhow::Ok(Case::from_json(&fs::read_to_string(path)?)?);
            read().with_context(|| path.display().to_string())
        })
        .transpose()?;
    let tasks: Vec<Task> = Task::ALL
        .iter()
        .copied()
        .filter(|task| match &case {
            Some(case) => case.call().task() == *task,
            None => args.task.is_empty() || args.task.contains(task),
        })
        .collect();
    let interrupt = signals::interrupt_flag()?;
    let judge = Judge::default()
        .with_seed(args.seed)
        .with_tasks(&tasks)
        .with_time_limit(args.time_limit)
        .with_confinement(args.confinement())
        .with_interrupt(interrupt.clone());
    let judge = args.starter.iter().fold(judge, Judge::with_starter);
    let ask = |submission: &Submission, progress: &dyn Fn(usize, usize)| match &case {
        Some(case) => judge.replay(submission, case).map(|finding| vec![finding]),
        None => judge.run(submission, progress),
    };

    let submissions = submissions(args);
    let is_class = submissions.len() > 1;
    let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let table = Table::new(&submissions, &tasks, args.format.csv);
    let mut rows = Vec::new();
    let mut first_error = Ok(());
    class::judge_all(&submissions, jobs, &ask, |row| {
        let is_fatal = |error: &JudgeError| {
            matches!(
                error,
                JudgeError::Interrupted
                    | JudgeError::CannotConfine
                    | JudgeError::NoJdk(_)
                    | JudgeError::NoStarter(_)
            ) || !is_class && !error.is_fault()
        };
        let done = match row.result {
            Err(error) if is_fatal(&error) => {
                interrupt.store(true, Ordering::Relaxed);
                Err(error.into())
            }
            _ => {
                let text = match (&args.format, is_class) {
                    (Format { json: true, .. }, _) => String::new(),
                    (Format { csv: true, .. }, _) | (_, true) => table.line(&row, rows.is_empty()),
                    _ => report::text(&row, args.style()),
                };
                // The verdicts are printed even if nothing can be saved.
                let done = print(out, &text).and(keep(args, &row, is_class));
                rows.push(row);
                done
            }
        };
        // Report the first error, but replace `Interrupted` with the error that caused it.
        let is_interruption =
            |error: &anyhow::Error| matches!(error.downcast_ref(), Some(JudgeError::Interrupted));
        if done.is_err() && first_error.as_ref().err().is_none_or(is_interruption) {
            first_error = done;
        }
    });

    if args.format.json && !rows.is_empty() {
        print(out, &table::json(&rows, args.seed))?;
    }
    match (is_class && !rows.is_empty()).then(|| table::summary(&rows, submissions.len())) {
        Some(summary) if args.format.json || args.format.csv => terminal::note(&summary),
        Some(summary) => print(out, &format!("\n{summary}\n"))?,
        None => {}
    }
    first_error.map(|()| rows.iter().map(Row::status).fold(Status::Done, Status::max))
}

/// Goes on if the pipe has closed, so that the exit status still tells of a fault.
fn print(out: &mut dyn Write, text: &str) -> Result<()> {
    Ok(out
        .write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .or_else(terminal::unless_pipe_closed)?)
}

/// Writes the files that were asked for, and says what a table's row has no room for.
fn keep(args: &Args, row: &Row, is_class: bool) -> Result<()> {
    if let Err(error) = &row.result
        && is_class
        && !matches!(error, JudgeError::Compile(_))
    {
        terminal::note(&format!("error: {}: {error}", row.name));
    }
    if let Some(folder) = &args.reports {
        save::report(folder, row, args.style())?;
    }
    args.save.as_ref().map_or(Ok(()), |folder| save::cases(folder, row))
}

fn submissions(args: &Args) -> Vec<(String, Submission)> {
    let folders = args
        .java
        .iter()
        .map(|folder| (folder.display().to_string(), Submission::Java(folder.clone())));
    let command = args.command.split_first().map(|(program, arguments)| {
        let name = args.command.join(" ".as_ref()).to_string_lossy().into_owned();
        (name, Submission::Command(program.clone(), arguments.to_vec()))
    });
    folders.chain(command).collect()
}

impl Args {
    /// One submission is likely to be the user's own, and several are other people's.
    fn confinement(&self) -> Confinement {
        match self.java.len() {
            _ if self.unconfined => Confinement::Off,
            0 | 1 => Confinement::IfPossible,
            _ => Confinement::Required,
        }
    }

    fn style(&self) -> Style<'static> {
        Style {
            is_java: !self.java.is_empty(),
            is_replay: self.replay.is_some(),
            medium: Medium::StandardOutput,
        }
    }
}

impl Row {
    fn status(&self) -> Status {
        match &self.result {
            Ok(findings) if findings.iter().all(|finding| finding.verdict == Verdict::Pass) => {
                Status::Done
            }
            Err(error) if !error.is_fault() => Status::Error,
            _ => Status::Negative,
        }
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}
