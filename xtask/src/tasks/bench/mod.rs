//! Runs criterion and the binary, and prints one table.

mod binary;
mod table;

use std::path::Path;

use anyhow::{Context, Result};
use maze_gen::Family;
use xshell::{Shell, cmd};

use binary::Binary;
pub(crate) use binary::print_peak_memory;
use table::{
    Table,
    Target::{AtLeast, AtMost, Unset},
};

const FAMILIES: [Family; 5] =
    [Family::Open, Family::Dense, Family::Haunted, Family::Perfect, Family::Braided];
const LARGE_SIDE: u32 = 3163;
/// The rooms of the large mazes, over those of the others.
const LARGER_BY: f64 = (LARGE_SIDE * LARGE_SIDE) as f64 / 1e6;

pub(crate) fn run(sh: &Shell) -> Result<()> {
    // A new folder, so that no time comes from an earlier run.
    let folder = tempfile::tempdir()?;
    let criterion = cmd!(sh, "cargo bench --package fear-grid --bench peers")
        .env("CRITERION_HOME", folder.path());
    let status = std::process::Command::from(criterion).stdout(std::io::stderr()).status()?;
    anyhow::ensure!(status.success(), "the benchmarks failed");
    let binary = Binary::build(sh, folder.path())?;

    let time = |family: Family, name: &str| nanoseconds(sh, folder.path(), family, name);
    let ratio = |over: &'static str, under: &'static str| {
        move |family| Ok(time(family, over)? / time(family, under)?)
    };
    let better_peer = |ours: &'static str| {
        move |family| {
            Ok(time(family, "route-dijkstra")?.min(time(family, "route-astar")?)
                / time(family, ours)?)
        }
    };
    let mut table = Table::new();
    table.row("field under `sum`, milliseconds", Unset, |family| Ok(time(family, "sum")? / 1e6))?;
    table.row("times as fast as `pathfinding`", AtLeast(20.0), ratio("pathfinding", "sum"))?;
    table.row("times as fast as petgraph", Unset, ratio("petgraph", "sum"))?;
    table.row("times as fast as a flat binary heap", AtLeast(3.0), ratio("heap", "sum"))?;
    table.row("time over the floor", Unset, ratio("sum", "floor"))?;
    table.row_with_spirits(
        "room to room, times as fast as `pathfinding`",
        AtLeast(20.0),
        better_peer("route"),
    )?;
    table.row_with_spirits(
        "the same, a wall edited before each query",
        Unset,
        better_peer("route-edited"),
    )?;
    table.row("`max`, time over `sum`", AtMost(1.5), ratio("max", "sum"))?;
    table.row("`max` with a light, time over `sum`", AtMost(2.5), ratio("max-light", "sum"))?;
    table.row(
        "scariness to U+10FFFF, time over ASCII",
        AtMost(3.0),
        ratio("sum-unicode", "sum"),
    )?;
    table.row("the same under `max`", Unset, ratio("max-unicode", "max"))?;
    table.row(
        "no route, repeated: times as fast as a field",
        AtLeast(1000.0),
        ratio("sum", "no-route"),
    )?;
    table.row("reading the file, time over a field", AtMost(0.33), ratio("read", "sum"))?;
    table.row("`Grid::new`, time over a field", Unset, ratio("lay-out", "sum"))?;
    table.row("10 million rooms, time per room over 1 million", AtMost(1.5), |family| {
        Ok(ratio("sum-large", "sum")(family)? / LARGER_BY)
    })?;
    table.row("`fear solve`, 10 million rooms, peak bytes a room", AtMost(20.0), |family| {
        Ok(binary.solve(family, LARGE_SIDE)?.1 / (LARGER_BY * 1e6))
    })?;
    table.row("`fear batch`, times as fast on two threads", AtLeast(1.6), |family| {
        binary.batch_speedup(family)
    })?;
    let (seconds, bytes) = binary.solve(Family::Haunted, 10_000)?;
    println!(
        "{table}\nAt the size limit, `haunted` 10,000 x 10,000: {seconds:.1} s and {:.2} GB.",
        bytes / 1e9
    );
    Ok(())
}

/// The fastest sample, since other work on the machine only ever adds time.
fn nanoseconds(sh: &Shell, home: &Path, family: Family, name: &str) -> Result<f64> {
    let samples = sh.read_file(home.join(format!("{family}/{name}/new/sample.json")))?;
    let Samples { iters, times } = serde_json::from_str(&samples)?;
    let each = times.iter().zip(iters).map(|(time, iterations)| time / iterations);
    each.reduce(f64::min).context("criterion wrote no samples")
}

#[derive(serde::Deserialize)]
struct Samples {
    iters: Vec<f64>,
    times: Vec<f64>,
}
