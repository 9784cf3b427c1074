//! The table of the way from array to array.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fear_bench::friction::{FLAGS, Friction, SIDES};
use fear_grid::{Room, Searcher};
use xshell::Shell;

use super::{Table, Times, binary::Binary};

/// The command's time is the median of so many runs.
const RUNS: usize = 9;

pub(super) fn table(sh: &Shell, times: Times<'_>) -> Result<()> {
    let binary = Binary::build(sh, times.0)?;
    let names = SIDES.map(|side| side.to_string());
    let runs =
        SIDES.into_iter().map(|side| run_command(sh, &binary, side)).collect::<Result<Vec<_>>>()?;
    let run = |name: &str| Some(runs[names.iter().position(|own| own == name)?]);
    let table = Table::new("rooms a side", &names);
    table.row("the search, ms", |side| times.get(side, "raster-search"));
    table.row(
        "times as fast as without vectors",
        times.ratio("raster-search-by-rooms", "raster-search"),
    );
    table.row("the whole command, over its search", |side| {
        Some(run(side)?.milliseconds / times.get(side, "raster-search")?)
    });
    table.row("peak bytes a room", |side| Some(run(side)?.bytes_a_room));
    Ok(())
}

#[derive(Clone, Copy)]
struct Run {
    milliseconds: f64,
    bytes_a_room: f64,
}

fn run_command(sh: &Shell, binary: &Binary<'_>, side: u32) -> Result<Run> {
    let Friction { npy, terrain, query } = Friction::new(side)?;
    sh.write_file(&binary.maze_file, npy)?;
    let output = binary.maze_file.with_extension("npy");
    let start = query.starts()[0].to_string();
    let name = output.to_string_lossy();
    let arguments = [&["field", "--from", &start, "-o", &name], &FLAGS[..]].concat();
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        sh.remove_path(&output)?;
        let began = Instant::now();
        let (_, bytes) = binary.measure(&arguments, "", 1)?;
        let milliseconds = 1e3 * began.elapsed().as_secs_f64();
        runs.push(Run { milliseconds, bytes_a_room: bytes / f64::from(side * side) });
    }
    let corner = Searcher::new().field(&terrain, &query)?.fear(Room::new(side - 1, side - 1));
    let expected = corner.context("no route")? as f64 / query.unit().get() as f64;
    ensure!(
        sh.read_binary_file(&output)?.ends_with(&expected.to_le_bytes()),
        "the last fear is not {expected}"
    );
    runs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    Ok(runs[RUNS / 2])
}
