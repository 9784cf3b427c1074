//! The tables for eight ways.

use fear_bench::plan::Plan;

use super::{Times, table::Table};

pub(super) fn tables(times: Times<'_>, plan: &Plan) {
    let checked = |map: &str| times.noted(map, "diagonals-checked");
    let (published, others): (Vec<String>, Vec<String>) =
        plan.map_names().into_iter().partition(|map| checked(map).is_some());
    let time = |map: &str, name: &str| times.get(&format!("{map}-diagonals"), name);
    let ratio = |over: &'static str, under: &'static str| {
        move |map: &str| Some(time(map, over)? / time(map, under)?)
    };
    let each = |name: &'static str| {
        move |map: &str| Some(1e3 * time(map, name)? / times.noted(map, "diagonals-routes")?)
    };

    for (title, maps) in [("eight ways, with scenarios", &published), ("eight ways", &others)] {
        if maps.is_empty() {
            continue;
        }
        let table = Table::new(title, maps);
        table.row("field, ms", |map| time(map, "sum"));
        table.row("times as fast as `pathfinding`", ratio("pathfinding", "sum"));
        table.row("route, µs", each("route"));
        table.row("times as fast as its A*", ratio("route-astar", "route"));
        table.row("times as fast as its fastest search", ratio("route-pathfinding", "route"));
        table.row(
            "with free corners, times as fast as `grid_pathfinding`",
            ratio("free-route-peer", "free-route"),
        );
        table.row("route from the index, µs", each("index-route"));
        table.row("times as fast as A*", ratio("route-astar", "index-route"));
        table.row("four ways: route, µs", each("four-route"));
        table.row("times as fast as A*", ratio("four-astar", "four-route"));
        table.row("four ways: route from the index, µs", each("four-index"));
        table.row("times as fast as A*", ratio("four-astar", "four-index"));
    }
    let total = |name: &str| published.iter().filter_map(|map| times.noted(map, name)).sum::<f64>();
    if !published.is_empty() {
        println!(
            "\nThe grid and the index both gave all {} published lengths.",
            total("diagonals-checked")
        );
        println!(
            "Of {} routes of `grid_pathfinding`, {} were longer than the best.",
            total("diagonals-routes"),
            total("diagonals-peer-longer")
        );
    }
}
