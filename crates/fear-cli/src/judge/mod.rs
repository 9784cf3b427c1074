mod report;
mod save;
mod table;

use std::{
    ffi::OsString,
    fs,
    io::Write,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result};
use clap::ArgGroup;
use fear_judge::{Case, Finding, Judge, JudgeError, Submission, Task, Verdict};

use crate::{
    Status,
    options::{Format, one_of},
    terminal,
};

/// Find the smallest maze that breaks a solver
///
/// This runs the code that it is given, with your rights. It is no sandbox.
#[derive(clap::Args)]
#[command(
    override_usage = "fear judge [OPTIONS] --java <DIR>...\n       fear judge [OPTIONS] -- <COMMAND>...",
    group = ArgGroup::new("solver").required(true).args(["java", "command"]),
    after_help = "\
Examples:
  fear judge --java 'problem set 7'
  fear judge --java class/* --csv
  fear judge --task sum --save failures -- python3 solver.py"
)]
pub(crate) struct Args {
    /// Folders that hold MazeSolver.java and its classes, directly or in src
    #[arg(long, value_name = "DIR", num_args = 1..)]
    java: Vec<PathBuf>,
    /// Judge only these tasks [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(Task::ALL, |task| task.name()))]
    task: Vec<Task>,
    /// The seed of the mazes and calls
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The time for each call, start-up and loading included
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Save each failing case and its maze in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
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
    let interrupt = Arc::new(AtomicBool::new(false));
    let judge = Judge::default()
        .with_seed(args.seed)
        .with_tasks(&tasks)
        .with_time_limit(args.time_limit)
        .with_interrupt(Arc::clone(&interrupt));
    ctrlc::set_handler(move || interrupt.store(true, Ordering::Relaxed))?;

    let submissions = submissions(args);
    let is_class = submissions.len() > 1;
    let mut rows = Vec::new();
    for (name, submission) in submissions {
        let bar = terminal::progress("{spinner} {bar:30} {elapsed} {wide_msg}", &name);
        let result = match &case {
            Some(case) => judge.replay(&submission, case).map(|finding| vec![finding]),
            None => judge.run(&submission, |done, total| {
                bar.update(|state| {
                    state.set_len(total as u64);
                    state.set_pos(done as u64);
                })
            }),
        };
        drop(bar);
        match result {
            Ok(_) | Err(JudgeError::Compile(_)) => {}
            Err(error @ (JudgeError::Interrupted | JudgeError::NoJdk(_))) => {
                return Err(error.into());
            }
            Err(error) if !is_class => return Err(error.into()),
            Err(ref error) => terminal::note(&format!("error: {name}: {error}")),
        }
        rows.push(Row { name, result });
    }

    // The verdicts are printed even if the cases cannot be saved.
    let saved =
        args.save.as_ref().map(|folder| rows.iter().try_for_each(|row| save::save(folder, row)));
    match &rows[..] {
        _ if args.format.json => table::write_json(out, &rows, args.seed)?,
        _ if args.format.csv => table::write_csv(out, &rows, &tasks)?,
        [row] => report::write(out, row, !args.java.is_empty())?,
        _ => table::write_text(out, &rows, &tasks)?,
    }
    saved.transpose()?;
    Ok(rows.iter().map(Row::status).fold(Status::Done, Status::max))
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

impl Row {
    fn status(&self) -> Status {
        match &self.result {
            Ok(findings) if findings.iter().all(|finding| finding.verdict == Verdict::Pass) => {
                Status::Done
            }
            Ok(_) | Err(JudgeError::Compile(_)) => Status::Negative,
            Err(_) => Status::Error,
        }
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}
