//! The table of `fear batch --engine auto` beside the better of the grid and the index.

use std::{path::Path, time::Instant};

use anyhow::{Result, ensure};
use fastrand::Rng;
use fear_bench::plan::Plan;
use maze_model::{AnyMap, Map, Room, Wall};
use xshell::Shell;

use super::{Table, binary::Binary};

const SIDE: u32 = 512;
const MAPS: [&str; 4] = ["haunted", "perfect", "cave", "terrain"];
/// The far queries of a batch, and the near ones that follow them.
const BATCHES: [(usize, usize); 6] =
    [(100, 0), (900, 0), (3000, 0), (10_000, 0), (2500, 200_000), (0, 1_000_000)];
/// A time is the best of so many runs.
const RUNS: usize = 2;

#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    bytes: f64,
}

pub(super) fn table(sh: &Shell, folder: &Path, plan: &Plan) -> Result<()> {
    let binary = Binary::build(sh, folder)?;
    let maps = MAPS.map(String::from);
    let mut results = Vec::new();
    for (far, near) in BATCHES {
        let on_map = |map: &String| {
            let map = plan.map(map, SIDE)?;
            let queries = queries(&map, far, near);
            let text = match map {
                AnyMap::Maze(maze) => maze.to_text()?,
                AnyMap::Tiles(tiles) => tiles.to_string(),
            };
            sh.write_file(&binary.maze_file, text)?;
            auto_and_better(&binary, &queries)
        };
        results.push(maps.iter().map(on_map).collect::<Result<Vec<_>>>()?);
    }
    let table = Table::new("`auto` over the better engine", &maps);
    for ((far, near), runs) in BATCHES.into_iter().zip(results) {
        let runs = |map: &str| Some(runs[MAPS.iter().position(|&name| name == map)?]);
        table.row(&format!("{far} far queries, then {near} near: time"), |map| {
            runs(map).map(|[auto, better]| auto.seconds / better.seconds)
        });
        table.row("peak memory", |map| runs(map).map(|[auto, better]| auto.bytes / better.bytes));
    }
    Ok(())
}

fn queries(map: &AnyMap, far: usize, near: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let line = |number: usize| {
        // The command refuses a start on a solid tile.
        let [row, col, to_row, to_col] = loop {
            let numbers = [(); 4].map(|()| rng.u32(..SIDE - 3));
            let start = Room::new(numbers[0], numbers[1]);
            if map.as_tiles().is_none_or(|tiles| tiles.tile(start) != Some(Wall::Solid)) {
                break numbers;
            }
        };
        if number < far {
            format!("sum {row} {col} {to_row} {to_col}\n")
        } else {
            format!("sum {row} {col} {} {}\n", row + to_row % 4, col + to_col % 4)
        }
    };
    (0..far + near).map(line).collect()
}

/// Runs each engine on one thread, and checks that they agree.
fn auto_and_better(binary: &Binary<'_>, queries: &str) -> Result<[Run; 2]> {
    let mut best = [Run { seconds: f64::MAX, bytes: 0.0 }; 3];
    let mut first_replies = None;
    for _ in 0..RUNS {
        for (engine, best) in ["auto", "grid", "index"].into_iter().zip(&mut best) {
            let began = Instant::now();
            let (replies, bytes) = binary.measure(&["batch", "--engine", engine], queries, 1)?;
            *best = Run { seconds: best.seconds.min(began.elapsed().as_secs_f64()), bytes };
            ensure!(
                *first_replies.get_or_insert_with(|| replies.clone()) == replies,
                "{engine} differs"
            );
        }
    }
    let [auto, grid, index] = best;
    Ok([auto, if grid.seconds < index.seconds { grid } else { index }])
}
