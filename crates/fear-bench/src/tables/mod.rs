//! Runs criterion and the binary, and prints tables of ratios.

mod batch;
mod binary;
mod diagonals;
mod games;
mod rasters;
mod table;
mod twins;
mod walkers;

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use fear_bench::plan::{
    AWKWARD, CLIFF_FAMILIES, Group, INDEX_PAIRS, MIXES, PAIRS, Plan, SIDES, TRICKS, VARIABLE,
};
use fear_testkit::samples;
use maze_gen::Family;
use xshell::{Shell, cmd};

use table::Table;

pub(crate) fn run(sh: &Shell, mut plan: Plan) -> Result<()> {
    plan.maps = plan
        .maps
        .map(|folder| folder.canonicalize().with_context(|| folder.display().to_string()))
        .transpose()?;
    if plan.is_quick {
        plan.groups = vec![Group::Grid];
    }
    // A new folder, so that no time comes from an earlier run.
    let folder = tempfile::tempdir()?;
    if plan.groups.iter().any(|group| !matches!(group, Group::Binary | Group::Batch)) {
        run_criterion(sh, &plan, folder.path())?;
    }

    let times = Times(folder.path());
    for group in &plan.groups {
        match group {
            Group::Grid => grid_tables(times, &plan),
            Group::Diagonals => diagonals::tables(times, &plan),
            Group::Cliffs => cliff_table(times),
            Group::Twins => twins::tables(times, &plan),
            Group::Awkward => awkward_table(times),
            Group::Walkers => walkers::table(times, &plan)?,
            Group::Floors => games::floor_table(times, &plan)?,
            Group::Games => games::tables(times, &plan)?,
            Group::Tricks => trick_table(times, &plan),
            Group::Read => read_table(times)?,
            Group::Rasters => rasters::table(sh, times)?,
            Group::Index => index_table(times, &plan),
            Group::IndexSizes => index_size_table(times, &plan),
            Group::Batch => batch::table(sh, folder.path(), &plan)?,
            Group::Binary => binary::table(sh, folder.path())?,
        }
    }
    Ok(())
}

fn run_criterion(sh: &Shell, plan: &Plan, folder: &Path) -> Result<()> {
    let criterion = cmd!(sh, "cargo bench --package fear-bench --features peers --bench peers")
        .env("CRITERION_HOME", folder)
        .env(VARIABLE, serde_json::to_string(plan)?);
    let status = std::process::Command::from(criterion).stdout(std::io::stderr()).status()?;
    ensure!(status.success(), "the benchmarks failed");
    Ok(())
}

/// What criterion has left in a folder.
#[derive(Clone, Copy)]
struct Times<'a>(&'a Path);

impl Times<'_> {
    /// The median, in milliseconds.
    fn get(self, map: &str, name: &str) -> Option<f64> {
        let json =
            fs::read_to_string(self.0.join(format!("{map}/{name}/new/estimates.json"))).ok()?;
        Some(
            serde_json::from_str::<serde_json::Value>(&json).ok()?["median"]["point_estimate"]
                .as_f64()?
                / 1e6,
        )
    }

    /// A figure that the benchmark measured once.
    fn noted(self, map: &str, name: &str) -> Option<f64> {
        fs::read_to_string(self.0.join(format!("{map}-{name}"))).ok()?.parse().ok()
    }

    fn ratio(self, over: &str, under: &str) -> impl Fn(&str) -> Option<f64> {
        move |map| Some(self.get(map, over)? / self.get(map, under)?)
    }
}

fn grid_tables(times: Times<'_>, plan: &Plan) {
    let (mazes, tile_maps): (Vec<String>, Vec<String>) =
        plan.map_names().into_iter().partition(|name| name.parse::<Family>().is_ok());
    for (title, maps) in
        [("mazes", mazes), ("tile maps", tile_maps)].iter().filter(|(_, maps)| !maps.is_empty())
    {
        let table = Table::new(title, maps);
        table.row("field under `sum`, ms", |map| times.get(map, "sum"));
        table.row("times as fast as `pathfinding`", times.ratio("pathfinding", "sum"));
        table.row("times as fast as petgraph", times.ratio("petgraph", "sum"));
        table.row("times as fast as a flat heap", times.ratio("sum-heap", "sum"));
        table.row("route, ms", |map| Some(times.get(map, "route")? / PAIRS as f64));
        table.row("times as fast as `pathfinding`", times.ratio("route-pathfinding", "route"));
        for (title, name) in [
            ("field under `max`, time over `sum`", "max"),
            ("`max` with a light", "light"),
            ("`peak`", "peak"),
            ("`min`", "min"),
            ("`Rule::additive`", "additive"),
            ("`Rule::custom`", "custom"),
            ("`sum` with two powers", "powers"),
            ("`Terrain::new`", "lay-out"),
        ] {
            table.row(title, times.ratio(name, "sum"));
        }
        for (name, rule, _) in MIXES {
            table.row(
                &format!("spirits {}, time over ASCII", name.replace('-', " ")),
                times.ratio(name, rule.name()),
            );
            table.row("times as fast as a flat heap", times.ratio(&format!("{name}-heap"), name));
        }
    }
}

fn cliff_table(times: Times<'_>) {
    let maps = CLIFF_FAMILIES.map(|family| family.to_string());
    let table = Table::new("ten million rooms", &maps);
    for (title, name) in [
        ("a walled-in goal", "walled-in"),
        ("one step through a wall, with a power", "through-wall"),
        ("five pairs of neighbours under `max`", "neighbours"),
        ("a far goal over the limit", "over-limit"),
        ("the same with a power", "over-limit-power"),
        ("the same, by `Searcher::fear`", "fear-over-limit"),
    ] {
        let [small, _, large] = SIDES.map(|side| format!("{name}-{side}"));
        table.row(&format!("{title}, ms"), |map| times.get(map, &large));
        table.row("time over that on 100,000 rooms", times.ratio(&large, &small));
    }
    table.row(
        "a million rooms, `steps` with 10^9 powers, time over a field",
        times.ratio("many-powers", "one-field"),
    );
}

fn awkward_table(times: Times<'_>) {
    let column = [AWKWARD.to_owned()];
    let table = Table::new("time over that of the twin", &column);
    for (title, name) in [
        ("a field with diagonals on 25 x 2000, over 32 x 2000", "thin"),
        ("no route across an impassable river, asked again, over a solid one", "river"),
        ("the fewest turns under `peak` on 120 x 120, over `sum`", "turns-120"),
        ("the same on 500 x 500", "turns-500"),
        ("a terrain for `Wide` of size 32, over size 2", "wide"),
        ("`approach` with a limit to 5000 goals, over one", "approach"),
        ("a route of three steps, over `pathfinding`", "three-steps"),
        ("the nearest of 5000 goals, over `pathfinding`", "many-goals"),
    ] {
        table.row(title, times.ratio(name, &format!("{name}-twin")));
    }
}

fn trick_table(times: Times<'_>, plan: &Plan) {
    let maps = plan.map_names();
    let table = Table::new("time without a trick, over that with it", &maps);
    for (trick, works) in TRICKS {
        for work in works {
            let name = format!("{trick:?}-{work:?}");
            let without = format!("{name}-without");
            table.row(&format!("{trick:?}: {work:?}"), times.ratio(&without, &name));
        }
    }
}

fn read_table(times: Times<'_>) -> Result<()> {
    let formats = samples::every_format(1)?.map(|(name, ..)| name.to_owned());
    let table = Table::new("time for each byte, over that of `Maze::read`", &formats);
    for (title, side) in [("a million rooms", SIDES[1]), ("ten million", SIDES[2])] {
        let sizes = samples::every_format(side)?.map(|(name, text, _)| (name, text.len() as f64));
        let per_byte = |format: &str, reader: &str| {
            Some(
                times.get(format, &format!("{reader}-{side}"))?
                    / sizes.iter().find(|(name, _)| *name == format)?.1,
            )
        };
        table.row(title, |format| Some(per_byte(format, "read")? / per_byte("walls", "course")?));
        table.row("the same in nanoseconds", |format| Some(per_byte(format, "read")? * 1e6));
    }
    Ok(())
}

fn index_table(times: Times<'_>, plan: &Plan) {
    let maps = plan.map_names();
    let table = Table::new("the index", &maps);
    index_rows(&table, times, "index", "");
    table.row("build, times as fast as `fast_paths`", |map| {
        Some(times.noted(map, "fast-paths-build")? / times.noted(map, "index-build")?)
    });
    table.row(
        "route, times as fast as `fast_paths`",
        times.ratio("fast-paths-route", "index-route"),
    );
}

fn index_size_table(times: Times<'_>, plan: &Plan) {
    let maps = plan.family_names();
    let table = Table::new("the index by size", &maps);
    for side in SIDES {
        let prefix = format!("index-{side}");
        index_rows(&table, times, &prefix, &format!("{side} x {side}: "));
    }
}

fn index_rows(table: &Table<'_>, times: Times<'_>, prefix: &str, heading: &str) {
    table.row(&format!("{heading}build, s"), |map| times.noted(map, &format!("{prefix}-build")));
    for name in ["route", "fear"] {
        table.row(&format!("{name}, µs"), |map| {
            Some(1e3 * times.get(map, &format!("{prefix}-{name}"))? / INDEX_PAIRS as f64)
        });
    }
    let [by_index, by_grid] = ["route", "grid"].map(|name| format!("{prefix}-{name}"));
    table.row("route, times as fast as the grid", times.ratio(&by_grid, &by_index));
    table.row("routes from which it beats the grid", |map| {
        let saved = (times.get(map, &by_grid)? - times.get(map, &by_index)?) / INDEX_PAIRS as f64;
        Some(1e3 * times.noted(map, &format!("{prefix}-build"))? / saved).filter(|_| saved > 0.0)
    });
    for name in ["kept", "peak"] {
        table.row(&format!("bytes a room, {name}"), |map| {
            times.noted(map, &format!("{prefix}-{name}"))
        });
    }
}
