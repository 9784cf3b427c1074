mod estimate;
mod indexes;
mod input;
mod pool;
mod rental;

use std::{
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use fear_judge::Request;
use fear_solvers::{Query, Rule};
use indicatif::ProgressBar;
use maze_render::escape;

use crate::{
    Status,
    engine::{Engine, Kind},
    link,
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
    /// The grid, and an index once that would have saved the time that it takes to build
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
    let links = link::links(&args.moving.links, &file)?;
    let engine = Engine::new(kind, &file.map, &links, args.moving.size)?;
    // Only a tile map can have a wall that was guessed. Any other is dropped to free its memory.
    let file = Some(file).filter(|file| file.format == maze_io::Format::Tiles);
    let indexes = Indexes::new(args.engine, engine.terrain(), args.moving.moves(), scale);
    let mut pool = Pool::new(engine, file, indexes, scale);
    pool.provide_indexes(&[Query::from_starts([]).with_rule(Rule::Sum.scaled(scale))]);
    Ok(pool)
}

struct Batch<'a> {
    args: &'a Args,
    out: &'a mut dyn Write,
    pool: Option<Pool>,
    /// The queries that have no reply yet. They have been checked for the pool's map.
    waiting: Vec<Query>,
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

    fn serve(&mut self, mut input: Input<impl Read>) -> io::Result<()> {
        while let Some(request) = input.next()? {
            self.take(request)?;
            // Never wait for input with a reply owed: the caller may be waiting for that.
            if !input.has_line() {
                self.reply()?;
            }
        }
        Ok(())
    }

    fn take(&mut self, request: Result<Request>) -> io::Result<()> {
        match request {
            Err(error) => self.refuse(&error)?,
            Ok(Request::Blank) => {}
            Ok(Request::Query(query)) => match self.prepare(query) {
                Ok(query) => self.waiting.push(query),
                Err(error) => self.refuse(&error)?,
            },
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

    /// The query as the loaded map and the flags make it.
    fn prepare(&self, query: Query) -> Result<Query> {
        let pool = self.pool.as_ref().context("no maze is loaded: send `load PATH` first")?;
        let rule = query.rule().clone().scaled(pool.scale);
        let query = query.with_rule(rule).with_moves(self.args.moving.moves());
        pool.check(&query)?;
        Ok(query)
    }

    /// Replies to a bad line, after those before it.
    fn refuse(&mut self, error: &anyhow::Error) -> io::Result<()> {
        self.status = Status::Error;
        self.reply()?;
        self.write_error(error)
    }

    /// Replies to all waiting queries.
    fn reply(&mut self) -> io::Result<()> {
        let queries = std::mem::take(&mut self.waiting);
        let mut rest = &queries[..];
        while !rest.is_empty()
            && let Some(pool) = &mut self.pool
        {
            let answers = if self.is_interactive {
                terminal::while_busy("searching", || pool.solve_some(rest))
            } else {
                pool.solve_some(rest)
            };
            self.progress.inc(answers.len() as u64);
            for (answer, query) in answers.iter().zip(rest) {
                match answer {
                    Ok(Some(fear)) => writeln!(self.out, "{}", query.unit().display(*fear))?,
                    Ok(None) => writeln!(self.out, "null")?,
                    Err(error) => self.write_error(error)?,
                }
            }
            self.out.flush()?;
            rest = &rest[answers.len()..];
        }
        Ok(())
    }

    fn write_error(&mut self, error: &anyhow::Error) -> io::Result<()> {
        self.status = Status::Error;
        writeln!(self.out, "error: {}", escape(&format!("{error:#}")))?;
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
        batch.serve(Input::new(lines.as_bytes())).unwrap();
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
        let far_outside = "sum 0 0 4294967295 4294967295\n".to_owned();
        let lines: String = (0..620).map(line).chain([far_outside]).collect();

        let (expected, by_index) = replies(file.path(), "grid", &lines);
        assert!(expected.contains("outside") && expected.lines().count() == 621);
        assert!(by_index.is_empty());
        // Of the first 620 lines, 600 start inside the maze, and 480 of those have no powers.
        assert_eq!(replies(file.path(), "index", &lines), (expected.clone(), vec![240, 120]));
        for engine in ["auto", "graph"] {
            assert_eq!(replies(file.path(), engine, &lines).0, expected, "{engine}");
        }
    }
}
