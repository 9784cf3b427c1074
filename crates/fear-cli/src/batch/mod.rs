mod decision;
mod indexes;
mod input;
mod ledger;
mod pilot;
mod pool;

use std::{
    io::{self, IsTerminal, Write},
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
use input::Input;
use pool::Pool;

/// The most memory for the indexes and all threads' searches together, so that many cores cannot
/// multiply a huge map.
const MAX_BYTES: u64 = 4 << 30;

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
    /// The grid, and an index where that saves more time than it takes
    Auto,
    /// An index at once, and the grid for what that cannot answer
    Index,
    /// Never an index
    Grid,
    /// The plain searches on petgraph
    Graph,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let mut batch = Batch::new(args, out)?;
    // A reader that has left changes nothing about the lines that were bad.
    batch.serve(Input::new(io::stdin())).or_else(terminal::unless_pipe_closed)?;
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
    let mut pool = Pool::new(engine, Indexes::new(args.engine, args.moving.moves(), scale), scale);
    pool.provide_index(&Query::from_starts([]).with_rule(Rule::Sum));
    Ok(pool)
}

struct Batch<'a> {
    args: &'a Args,
    out: &'a mut dyn Write,
    pool: Option<Pool>,
    /// The round that is being gathered.
    waiting: Vec<Result<Query>>,
    status: Status,
    progress: ProgressBar,
    /// If so, there is no counter, and a spinner shows only while a reply is awaited.
    is_interactive: bool,
}

impl<'a> Batch<'a> {
    fn new(args: &'a Args, out: &'a mut dyn Write) -> Result<Self> {
        let pool = args.maze.as_deref().map(|path| load(path, args)).transpose()?;
        // A counter would get in the way of typed queries, or of replies on the same terminal.
        let is_interactive = io::stdin().is_terminal() || io::stdout().is_terminal();
        let progress = if is_interactive {
            ProgressBar::hidden()
        } else {
            terminal::progress("{spinner} {pos} {msg} {elapsed}", "answered")
        };
        let waiting = Vec::new();
        Ok(Self { args, out, pool, waiting, status: Status::Done, progress, is_interactive })
    }

    fn serve(&mut self, mut input: Input) -> io::Result<()> {
        while input.fill()? {
            if let Some(pool) = &mut self.pool {
                pool.review_indexes(&input);
            }
            // A round takes only lines that have arrived: the caller may be waiting for our reply.
            while self.waiting.len() < self.pool.as_ref().map_or(1, Pool::round_size)
                && let Some(request) = input.pop()
            {
                self.take(request)?;
            }
            self.reply()?;
        }
        Ok(())
    }

    fn take(&mut self, request: Result<Request>) -> io::Result<()> {
        match request {
            Err(error) => self.waiting.push(Err(error)),
            Ok(Request::Blank) => {}
            Ok(Request::Query(query)) => {
                let scale = self.pool.as_ref().map_or(NonZeroU32::MIN, |pool| pool.scale);
                let rule = query.rule().clone().scaled(scale);
                self.waiting.push(Ok(query.with_rule(rule).with_moves(self.args.moving.moves())));
            }
            Ok(Request::New) => self.forget_maze()?,
            Ok(Request::Load(path)) => {
                self.forget_maze()?;
                let loaded = || load(&path, self.args).inspect_err(terminal::report).ok();
                self.pool = self.progress.suspend(loaded);
                if self.pool.is_none() {
                    self.status = Status::Error;
                }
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

#[cfg(test)]
mod tests {
    use clap::Parser;
    use maze_gen::{Family, Recipe};

    use super::*;
    use crate::Command;

    /// The replies, and how many of them came from the indexes for `sum` and for `steps`.
    fn replies(maze: &Path, engine: &str, lines: &str) -> (String, Vec<u64>) {
        let words = ["fear", "batch", maze.to_str().unwrap(), "--engine", engine];
        let Command::Batch(args) = Command::parse_from(words) else { unreachable!() };
        let mut out = Vec::new();
        let mut batch = Batch::new(&args, &mut out).unwrap();
        batch.serve(Input::new(io::Cursor::new(lines.to_owned()))).unwrap();
        let by_index = batch.pool.unwrap().indexes.answered();
        (String::from_utf8(out).unwrap(), by_index)
    }

    #[test]
    fn every_engine_gives_the_same_replies() {
        let maze = Recipe::new(Family::Haunted, 30, 30).generate(1).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, maze.to_text().unwrap()).unwrap();
        let line = |n: usize| {
            let rule = ["sum", "steps", "sum", "max"][n % 4];
            let option = ["", "", " light 3 3", "", " powers 1"][n % 5];
            format!("{rule} {} {} {} 29{option}\n", n % 31, n % 7, n % 29)
        };
        let lines: String = (0..620).map(line).collect();

        let (expected, by_index) = replies(file.path(), "grid", &lines);
        assert!(expected.contains("outside") && expected.lines().count() == 620);
        assert_eq!(by_index, [0, 0]);
        // Of each 620 lines, 600 start inside the maze, and 480 of those have no powers.
        assert_eq!(replies(file.path(), "index", &lines), (expected.clone(), vec![240, 120]));
        for engine in ["auto", "graph"] {
            assert_eq!(replies(file.path(), engine, &lines).0, expected, "{engine}");
        }
    }
}
