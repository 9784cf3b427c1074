//! The tables of stairs, cheap tiles, waypoints and the work limit.

use anyhow::Result;
use fear_bench::plan::{CHEAP_TILES, PAIRS, Plan, TWIN_SIDES, WAYS, WORK_LIMITS};

use super::{Table, Times};

pub(super) fn floor_table(times: Times<'_>, plan: &Plan) -> Result<()> {
    let maps = plan.floor_names()?;
    let table = Table::new("four floors with 32 stairs", &maps);
    for (ways, _) in WAYS {
        let name = &format!("floors-{ways}");
        table.row(&format!("a route with {ways} ways, µs"), |map| {
            Some(1e3 * times.get(map, name)? / PAIRS as f64)
        });
        table.row(
            "times as fast as `pathfinding`",
            times.ratio(&format!("{name}-pathfinding"), name),
        );
    }
    Ok(())
}

pub(super) fn tables(times: Times<'_>, plan: &Plan) -> Result<()> {
    let maps = plan.level_names()?;
    for (ways, _) in WAYS {
        let table = Table::new(&format!("levels, with {ways} ways"), &maps);
        let cheap = |name: &str| format!("cheap-{ways}-{name}");
        for name in CHEAP_TILES.map(|count| count.to_string()).into_iter().chain(["road".into()]) {
            let own = &cheap(&name);
            table.row(
                &format!("cheap tiles: {name}, time over the search by blocks without"),
                times.ratio(own, &cheap("none")),
            );
            table.row(
                "over a search that does not know where they are",
                times.ratio(own, &format!("{own}-unaware")),
            );
        }
        let name = &format!("waypoints-{ways}");
        table.row(
            "waypoints, time over the search by blocks",
            times.ratio(name, &format!("{name}-search")),
        );
        table.row("their legs are shorter by, %", |map| {
            times.noted(map, &format!("{name}-percent"))
        });
    }
    let sides = TWIN_SIDES.map(|side| side.to_string());
    let table = Table::new("cut short on `dense`, by its side", &sides);
    for call in ["solve", "approach"] {
        for limit in WORK_LIMITS {
            table.row(&format!("`{call}` within {limit} rooms, µs"), |side| {
                Some(1e3 * times.get(side, &format!("{call}-within-{limit}"))?)
            });
        }
    }
    Ok(())
}
