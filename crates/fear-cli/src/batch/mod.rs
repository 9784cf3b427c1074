mod indexes;
mod pool;
mod request;

use std::{
    io::{self, BufReader, IsTerminal, Write},
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use fear_judge::Request;
use fear_solvers::{Query, Rule, Unit};
use indicatif::ProgressBar;
use maze_render::escape;

use crate::{
    Status,
    engine::{Engine, Kind},
    moving::Moving,
    source::Source,
    terminal,
};
use indexes::Indexes;
use pool::Pool;

/// Enough to keep threads evenly busy, and few enough that replies keep coming.
const QUERIES_PER_THREAD: usize = 64;

/// Answer queries from standard input, one line each
#[derive(clap::Args)]
#[command(after_help = "\
Lines:
  RULE FROM_ROW FROM_COL TO_ROW TO_COL [light ROW COL] [powers K]
              answered by a number, null, or error: ...
  load PATH   use this maze from now on; no reply
  new         forget the maze; no reply

Example:
  echo 'sum 0 1 0 5' | fear batch maze.txt")]
pub(crate) struct Args {
    /// The maze file, unless a `load` line names one
    maze: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// How to answer; all give the same fears
    #[arg(long, value_enum, default_value = "auto")]
    engine: Policy,
    #[command(flatten)]
    moving: Moving,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Policy {
    /// The grid, until its queries have cost about what an index will
    Auto,
    /// An index at once, and the grid for what that cannot answer
    Index,
    /// Never an index
    Grid,
    /// The plain searches on petgraph
    Graph,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let pool = args.maze.as_deref().map(|path| load(path, args)).transpose()?;
    // A counter would get in the way of typed queries, or of replies on the same terminal.
    let is_interactive = io::stdin().is_terminal() || io::stdout().is_terminal();
    let progress = if is_interactive {
        ProgressBar::hidden()
    } else {
        terminal::progress("{spinner} {pos} {msg} {elapsed}", "answered")
    };
    let mut batch =
        Batch { out, pool, waiting: Vec::new(), status: Status::Done, progress, is_interactive };
    // A reader that has left changes nothing about the lines that were bad.
    batch.serve(args).or_else(terminal::unless_pipe_closed)?;
    Ok(batch.status)
}

fn load(path: &Path, args: &Args) -> Result<Pool> {
    ensure!(path != Path::new(""), "`load` needs the path of a maze file");
    ensure!(
        path != Path::new("-"),
        "standard input carries the queries, so the maze must be a file"
    );
    let kind = if args.engine == Policy::Graph { Kind::Graph } else { Kind::Grid };
    let file = args.source.read(path)?;
    let scale = file.scale;
    let engine = Engine::new(kind, &file.map, args.moving.size)?;
    drop(file);
    let mut indexes = Indexes::new(args.engine, args.moving.moves(), scale, &engine);
    indexes.prepare(&engine, &Rule::Sum.scaled(scale));
    Ok(Pool::new(engine, indexes, scale))
}

struct Batch<'a> {
    out: &'a mut dyn Write,
    pool: Option<Pool>,
    waiting: Vec<Result<Query>>,
    status: Status,
    progress: ProgressBar,
    /// If so, there is no counter, and a spinner shows only while a reply is awaited.
    is_interactive: bool,
}

impl Batch<'_> {
    fn serve(&mut self, args: &Args) -> io::Result<()> {
        let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
        while let Some(request) = request::read(&mut input)? {
            match request {
                Err(error) => self.waiting.push(Err(error)),
                Ok(Request::Blank) => {}
                Ok(Request::Query(query)) => {
                    let scale = self.pool.as_ref().map_or(NonZeroU32::MIN, |pool| pool.scale);
                    let rule = query.rule().clone().scaled(scale);
                    self.waiting.push(Ok(query.with_rule(rule).with_moves(args.moving.moves())));
                }
                Ok(Request::New) => self.forget_maze()?,
                Ok(Request::Load(path)) => {
                    self.forget_maze()?;
                    self.pool = self.progress.suspend(|| {
                        load(&path, args).map_err(|error| terminal::report(&error)).ok()
                    });
                    if self.pool.is_none() {
                        self.status = Status::Error;
                    }
                }
            }
            // Queries wait for company only while it has arrived already: the caller may be waiting too.
            let is_full = self.waiting.len() >= QUERIES_PER_THREAD * rayon::current_num_threads();
            if is_full || !input.buffer().contains(&b'\n') {
                self.reply()?;
            }
        }
        Ok(())
    }

    fn forget_maze(&mut self) -> io::Result<()> {
        self.reply()?;
        self.pool = None;
        Ok(())
    }

    fn reply(&mut self) -> io::Result<()> {
        let queries = std::mem::take(&mut self.waiting);
        let no_maze = |query: Result<Query>| {
            query.and(Err(anyhow!("no maze is loaded: send `load PATH` first")))
        };
        let units = Vec::from_iter(
            queries.iter().map(|query| query.as_ref().map_or(Unit::ONE, Query::unit)),
        );
        let answers = match &mut self.pool {
            Some(pool) if self.is_interactive => {
                terminal::while_busy("searching", || pool.solve(queries))
            }
            Some(pool) => pool.solve(queries),
            None => queries.into_iter().map(no_maze).collect(),
        };
        self.progress.inc(answers.len() as u64);
        if answers.iter().any(Result::is_err) {
            self.status = Status::Error;
        }
        for (answer, unit) in answers.into_iter().zip(units) {
            match answer {
                Ok(Some(fear)) => writeln!(self.out, "{}", unit.display(fear))?,
                Ok(None) => writeln!(self.out, "null")?,
                Err(error) => writeln!(self.out, "error: {}", escape(&format!("{error:#}")))?,
            }
        }
        self.out.flush()
    }
}
