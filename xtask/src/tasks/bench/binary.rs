//! Measures the `fear` binary from outside.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use fear_grid::{Grid, Query};
use maze_gen::{Family, Recipe};
use maze_model::{Maze, Room};
use xshell::{Shell, cmd};

pub(super) struct Binary<'a> {
    sh: &'a Shell,
    fear: PathBuf,
    maze_file: PathBuf,
}

impl<'a> Binary<'a> {
    pub(super) fn build(sh: &'a Shell, folder: &Path) -> Result<Self> {
        cmd!(sh, "cargo build --release --package fear-cli").run()?;
        let fear = crate::tasks::target_dir(sh)?.join("release/fear");
        Ok(Self { sh, fear, maze_file: folder.join("maze.txt") })
    }

    /// The seconds and the peak bytes that `fear solve` takes from corner to corner.
    pub(super) fn solve(&self, family: Family, side: u32) -> Result<(f64, f64)> {
        let Self { sh, fear, maze_file } = self;
        let (maze, xtask) = (self.write_maze(family, side)?, env::current_exe()?);
        // The library searches the other way, which under `sum` must give the same fear.
        let backwards = Query::from_starts([Room::new(side - 1, side - 1)]);
        let expected =
            Grid::new(maze).field(&backwards)?.fear(Room::new(0, 0)).context("no route")?;
        let began = Instant::now();
        let output = cmd!(sh, "{xtask} peak-memory -- {fear} solve {maze_file}").read()?;
        let seconds = began.elapsed().as_secs_f64();
        ensure!(
            output.starts_with(&format!("fear {expected}\n")),
            "expected {expected}, got {output}"
        );
        Ok((seconds, output.lines().last().context("no output")?.parse()?))
    }

    /// How much sooner two threads than one finish a batch: each the best of five, in turn.
    pub(super) fn batch_speedup(&self, family: Family) -> Result<f64> {
        let Self { sh, fear, maze_file } = self;
        self.write_maze(family, 1000)?;
        let mut rng = fastrand::Rng::with_seed(1);
        let count = if family == Family::Open { 200_000 } else { 600 };
        let query =
            |_| format!("sum {}\n", [(); 4].map(|()| rng.u32(..1000).to_string()).join(" "));
        let queries: String = (0..count).map(query).collect();
        let (mut best, mut first_answers) = ([f64::MAX; 2], None);
        for threads in [1, 2].repeat(5) {
            let began = Instant::now();
            let batch =
                cmd!(sh, "{fear} batch {maze_file}").env("RAYON_NUM_THREADS", threads.to_string());
            let answers = batch.stdin(&queries).read()?;
            best[threads - 1] = best[threads - 1].min(began.elapsed().as_secs_f64());
            ensure!(
                *first_answers.get_or_insert_with(|| answers.clone()) == answers,
                "the answers differ"
            );
        }
        Ok(best[0] / best[1])
    }

    fn write_maze(&self, family: Family, side: u32) -> Result<Maze> {
        eprintln!("running the binary on {family}, {side} x {side}");
        let maze = Recipe::new(family, side, side).generate(1)?;
        self.sh.write_file(&self.maze_file, maze.to_text()?)?;
        Ok(maze)
    }
}

/// The system reports one peak for all of a process's children, so this runs in a process of its own.
#[cfg(unix)]
pub(crate) fn print_peak_memory(sh: &Shell, command: &[OsString]) -> Result<()> {
    use nix::sys::resource::{UsageWho, getrusage};

    sh.cmd(&command[0]).args(&command[1..]).quiet().run()?;
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    println!("{}", getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() * unit);
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn print_peak_memory(_: &Shell, _: &[OsString]) -> Result<()> {
    anyhow::bail!("peak memory is measured only on Unix")
}
