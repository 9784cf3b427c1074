//! The tables of awkward queries beside their twins.

use fear_bench::plan::{COSTLY_TILES, FAR_ROUTES, NEAR_ROUTES, Plan, TWIN_SIDES};

use super::{Table, Times};

/// A title, a benchmark, its twin, and the routes in one run.
const ROUTES: [(&str, &str, &str, usize); 5] = [
    ("a target's four neighbours as goals", "four-goals", "one-goal", FAR_ROUTES),
    ("`peak`, a goal listed twice", "peak-goal-twice", "peak-goal-once", FAR_ROUTES),
    ("a power, a neighbour that costs a million", "costly-neighbour", "cheap-neighbour", 1),
    ("`max`, neighbours, one empty passage", "max-empty-passage", "max", NEAR_ROUTES),
    ("`max`, neighbours, a limit", "max-limit", "max", NEAR_ROUTES),
];

/// A title, and a benchmark whose twin is a plain field.
const FIELDS: [(&str, &str); 5] = [
    ("`max` with a light and a million powers, time over a field", "powers-light"),
    ("`peak` with a million powers", "powers-peak"),
    ("costs from 1 to 2^31", "wide-costs"),
    ("a field and `into_owned`", "owned-field"),
    ("`Terrain::new`", "lay-out"),
];

pub(super) fn tables(times: Times<'_>, plan: &Plan) {
    let maps = plan.family_names();
    for side in TWIN_SIDES {
        let sized = |map: &str| format!("{map}-{side}");
        let table = Table::new(&format!("{side} x {side}"), &maps);
        let ratio_row = |title: &str, over: &str, under: &str| {
            table.row(title, |map| times.ratio(over, under)(&sized(map)));
        };
        let route_rows = |title: &str, name: &str, twin: &str, routes: usize| {
            let time = |map: &str| Some(times.get(&sized(map), name)? / routes as f64);
            table.row(&format!("{title}, ms"), time);
            ratio_row("time over its twin", name, twin);
        };
        for cost in COSTLY_TILES {
            for place in ["aside", "in-the-way"] {
                let title = format!("a tile of cost {cost} {}", place.replace('-', " "));
                route_rows(&title, &format!("{cost}-{place}"), "open-ground", FAR_ROUTES);
            }
        }
        for (title, name, twin, routes) in ROUTES {
            route_rows(title, name, twin, routes);
        }
        ratio_row("three steps, times as fast as A*", "three-steps-pathfinding", "three-steps");
        for (title, name) in FIELDS {
            ratio_row(title, name, "field");
        }
        table.row("a refusal, peak memory over the limit", |map| {
            times.noted(&sized(map), "refusal")
        });
    }
}
