//! Measures the `fear` binary from outside.

use std::{
    env,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use fear_grid::{Grid, Query};
use maze_gen::{Family, Recipe};
use maze_model::{Maze, Room};
use xshell::{Shell, cmd};

use fear_bench::plan::{FAMILIES, SIDES};

use super::Table;
use crate::PEAK_MEMORY;

pub(super) fn table(sh: &Shell, folder: &Path) -> Result<()> {
    let binary = Binary::build(sh, folder)?;
    let maps = FAMILIES.map(|family| family.to_string());
    let side = SIDES[2];
    let table = Table::new("the `fear` command", &maps);
    let bytes_a_room = |map: &str, rows: u32, cols: u32| {
        Ok(binary.solve(map.parse()?, rows, cols)?.1 / f64::from(rows * cols))
    };
    table.try_row("`solve`, ten million rooms, peak bytes a room", |map| {
        bytes_a_room(map, side, side)
    })?;
    table.try_row("`field --counts`, a million rooms in one column, likewise", |map| {
        binary.thin_field(map.parse()?)
    })?;
    table.try_row("`batch`, ten million rooms, peak memory on 16 threads over one", |map| {
        binary.batch_memory(map.parse()?, side)
    })?;
    table.try_row("`batch`, times as fast on two threads", |map| {
        binary.batch_speedup(map.parse()?)
    })?;
    let (seconds, bytes) = binary.solve(Family::Haunted, 10_000, 10_000)?;
    println!(
        "\nAt the size limit, `haunted` 10,000 x 10,000: {seconds:.1} s and {:.2} GB.",
        bytes / 1e9
    );
    Ok(())
}

pub(super) struct Binary<'a> {
    sh: &'a Shell,
    fear: PathBuf,
    pub(super) maze_file: PathBuf,
}

impl<'a> Binary<'a> {
    pub(super) fn build(sh: &'a Shell, folder: &Path) -> Result<Self> {
        cmd!(sh, "cargo build --release --package fear-cli").run()?;
        // This program is a release build too.
        let fear = env::current_exe()?.with_file_name(format!("fear{}", env::consts::EXE_SUFFIX));
        Ok(Self { sh, fear, maze_file: folder.join("maze.txt") })
    }

    /// The seconds and the peak bytes that `fear solve` takes from corner to corner.
    fn solve(&self, family: Family, rows: u32, cols: u32) -> Result<(f64, f64)> {
        // The library searches the other way, which under `sum` must give the same fear.
        let backwards = Query::from_starts([Room::new(rows - 1, cols - 1)]);
        let expected = Grid::new(self.write_maze(family, rows, cols)?)
            .field(&backwards)?
            .fear(Room::new(0, 0));
        let began = Instant::now();
        let (output, bytes) = self.measure(&["solve"], "", 1)?;
        ensure!(
            output.starts_with(&format!("fear {}\n", expected.context("no route")?)),
            "expected {expected:?}, got {output}"
        );
        Ok((began.elapsed().as_secs_f64(), bytes))
    }

    /// The peak bytes a room for a field on the thinnest maze. Under `peak`, there are few fears to count.
    fn thin_field(&self, family: Family) -> Result<f64> {
        self.write_maze(family, Maze::MAX_SIDE, 1)?;
        let (output, bytes) =
            self.measure(&["field", "--counts", "--csv", "--rule", "peak"], "", 1)?;
        ensure!(output.starts_with("fear,rooms\n0,"), "got {output}");
        Ok(bytes / f64::from(Maze::MAX_SIDE))
    }

    /// The peak memory for 16 queries of one step on 16 threads, over that on one.
    fn batch_memory(&self, family: Family, side: u32) -> Result<f64> {
        self.write_maze(family, side, side)?;
        let queries: String =
            (0..16).map(|row| format!("sum {0} 0 {0} 1 powers 1\n", row * 100)).collect();
        let many = self.measure(&["batch"], &queries, 16)?;
        let one = self.measure(&["batch"], &queries, 1)?;
        ensure!(many.0 == one.0, "the answers differ");
        Ok(many.1 / one.1)
    }

    /// The output and the peak bytes of a command on the maze.
    pub(super) fn measure(
        &self,
        arguments: &[&str],
        input: &str,
        threads: u32,
    ) -> Result<(String, f64)> {
        let Self { sh, fear, maze_file } = self;
        let this = env::current_exe()?;
        let command = cmd!(sh, "{this} {PEAK_MEMORY} {fear} {arguments...} {maze_file}");
        let command = command.env("RAYON_NUM_THREADS", threads.to_string());
        let output = command.stdin(input).ignore_stderr().read()?;
        let (output, bytes) = output.rsplit_once('\n').unwrap_or(("", &output));
        Ok((output.to_owned(), bytes.parse()?))
    }

    /// How much sooner two threads than one finish a batch: each the best of three, in turn.
    fn batch_speedup(&self, family: Family) -> Result<f64> {
        let Self { sh, fear, maze_file } = self;
        self.write_maze(family, 1000, 1000)?;
        let mut rng = fastrand::Rng::with_seed(1);
        let count = if family == Family::Open { 100_000 } else { 200 };
        let query =
            |_| format!("sum {}\n", [(); 4].map(|()| rng.u32(..1000).to_string()).join(" "));
        let queries: String = (0..count).map(query).collect();
        let mut best = [f64::MAX; 2];
        let mut first_answers = None;
        for threads in [1, 2].repeat(3) {
            let began = Instant::now();
            let batch = cmd!(sh, "{fear} batch --engine grid {maze_file}")
                .env("RAYON_NUM_THREADS", threads.to_string());
            let answers = batch.stdin(&queries).read()?;
            best[threads - 1] = best[threads - 1].min(began.elapsed().as_secs_f64());
            ensure!(
                *first_answers.get_or_insert_with(|| answers.clone()) == answers,
                "the answers differ"
            );
        }
        Ok(best[0] / best[1])
    }

    fn write_maze(&self, family: Family, rows: u32, cols: u32) -> Result<Maze> {
        eprintln!("running the binary on {family}, {rows} x {cols}");
        let maze = Recipe::new(family, rows, cols).generate(1)?;
        self.sh.write_file(&self.maze_file, maze.to_text()?)?;
        Ok(maze)
    }
}
