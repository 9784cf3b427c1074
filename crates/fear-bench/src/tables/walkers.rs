//! The table of the options for games.

use anyhow::Result;
use fear_bench::plan::{PAIRS, Plan};

use super::{Table, Times};

/// The title of each row, and the two times whose ratio it is.
const RATIOS: [(&str, &str, &str); 9] = [
    ("nearest approach to a sealed hut, over the route to that room", "nearest", "nearest-twin"),
    ("500 avoided rooms, over a plain route", "avoided", "plain"),
    ("a route past impassable lakes, over one past solid ones", "impassable", "solid"),
    ("the same for a field", "impassable-field", "solid-field"),
    ("straight ties, over a plain route", "straight", "plain"),
    ("fewest turns, over a plain route", "turns", "plain"),
    ("a field and every room's source, over the field alone", "sources", "field"),
    ("the same, over the field and every room's fear", "sources", "fears"),
    ("a flow field for a squad within 30 rooms, over the whole field", "squad", "squad-twin"),
];

pub(super) fn table(times: Times<'_>, plan: &Plan) -> Result<()> {
    let maps = Vec::from_iter(plan.walker_maps()?.into_iter().map(|(name, _)| name));
    for ways in ["four", "eight"] {
        let name = |name: &str| format!("walkers-{ways}-{name}");
        let table = Table::new(&format!("time with {ways} ways"), &maps);
        table.row("a plain route, µs", |map| {
            Some(1e3 * times.get(map, &name("plain"))? / PAIRS as f64)
        });
        for (title, over, under) in RATIOS {
            table.row(title, times.ratio(&name(over), &name(under)));
        }
        table.row("a route with the fewest turns, over a field", |map| {
            Some(times.ratio(&name("turns"), &name("field"))(map)? / PAIRS as f64)
        });
    }
    let table = Table::new("a 2 x 2 walker's terrain", &maps);
    table.row("editing a tile and reading it again, µs", |map| {
        Some(1e3 * times.get(map, "reread")?)
    });
    table.row("over that on 64 x 64 rooms", times.ratio("reread", "reread-small"));
    Ok(())
}
