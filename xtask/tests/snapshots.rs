//! A snapshot for every fixture, and nothing stale.

use std::fmt::Write;

use fear_grid::Grid;
use fear_solvers::{
    Answer, Query, Rule, bonus_search, bonus_search_with_light, path_search, solve,
};
use maze_model::{Maze, Room};
use maze_render::Scene;
use xtask::{
    cross_check::{Engines, Oracle},
    fixtures, picture,
};

/// The rooms named in the fixture's note, or else three corners.
fn rooms(text: &str, maze: &Maze) -> [Room; 3] {
    let (bottom, right) = (maze.rows() - 1, maze.cols() - 1);
    let words: Vec<_> = text
        .lines()
        .filter(|line| line.starts_with("from "))
        .flat_map(str::split_whitespace)
        .collect();
    [("from", 0, 0), ("to", bottom, right), ("light", 0, right)].map(|(key, row, col)| {
        words
            .chunks(2)
            .find(|pair| pair[0] == key)
            .map_or(Room::new(row, col), |pair| pair[1].parse().unwrap())
    })
}

/// A route as compass letters.
fn compass(answer: &Answer) -> String {
    let steps = answer.route().map_or(&[][..], |route| route.steps());
    let sides = steps.windows(2).map(|pair| pair[0].room.direction_to(pair[1].room).unwrap());
    sides.map(|side| ['N', 'S', 'E', 'W'][side as usize]).collect()
}

fn report(text: &str) -> Result<String, Box<dyn std::error::Error>> {
    let maze: Maze = text.parse()?;
    let [start, goal, light] = rooms(text, &maze);
    let (graph, mut grid) = (maze.to_graph(), Grid::new(maze.clone()));
    let plain = Query::new(start, goal);
    let mut out = format!("from {start} to {goal}, light {light}\n{}", Scene::new(&maze).to_text());

    for (name, light, route) in [
        ("path_search", None, path_search(&graph, start, goal)?),
        ("bonus_search", None, bonus_search(&graph, start, goal)?),
        (
            "bonus_search_with_light",
            Some(light),
            bonus_search_with_light(&graph, start, goal, light)?,
        ),
    ] {
        let Some(route) = route else {
            writeln!(out, "\n{name}: no route")?;
            continue;
        };
        let drawing = Scene::new(&maze)
            .with_query(&plain.clone().with_light(light))
            .with_route(&route)
            .to_text();
        let fears: Vec<_> = route.steps().iter().map(|step| step.fear.to_string()).collect();
        writeln!(out, "\n{name}: fear {}\n{drawing}{}", route.fear(), fears.join(" "))?;
    }

    writeln!(out, "\nrule   light  powers  fear  route by graph; by grid, if it differs")?;
    for rule in Rule::BUILT_IN {
        for (light, powers) in [(None, 0), (Some(light), 0), (None, 2), (Some(light), 2)] {
            let query = plain.clone().with_rule(rule.clone()).with_light(light).with_powers(powers);
            // So that no wrong answer can be accepted.
            Engines::new(&maze)?.check(&query, Oracle::BruteForce)?;
            let answers = [solve(&graph, &query)?, grid.solve(&query)?];
            let fear = answers[0].fear().map_or("none".into(), |fear| fear.to_string());
            let mut routes: Vec<_> = answers.iter().map(compass).collect();
            routes.dedup();
            let lit = if light.is_some() { "yes" } else { "no" };
            writeln!(
                out,
                "{}",
                format!("{rule:5}  {lit:5}  {powers:6}  {fear:>4}  {}", routes.join("; "))
                    .trim_end()
            )?;
        }
    }
    Ok(out)
}

#[test]
fn every_fixture_matches_its_snapshot() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(fixtures::snapshots());
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // Each in a thread of its own, so that one difference does not hide the next.
    std::thread::scope(|scope| {
        for (name, text) in fixtures::on_disk().unwrap() {
            let (settings, report) = (settings.clone(), report(&text).unwrap());
            scope.spawn(move || settings.bind(|| insta::assert_snapshot!(name, report)));
        }
    });
}

#[test]
fn no_snapshot_has_lost_its_fixture() {
    let orphans = fixtures::orphaned_snapshots().unwrap();
    assert!(orphans.is_empty(), "run `cargo xtask snapshots --accept` to remove {orphans:?}");
}

#[test]
fn generated_files_are_fresh() {
    let mut on_disk = fixtures::on_disk().unwrap();
    on_disk.retain(|name, _| name.starts_with(fixtures::GENERATED));
    assert_eq!(on_disk, fixtures::generated().unwrap(), "run `cargo xtask gen`");
    let drawn = std::fs::read_to_string(xtask::root().join(picture::PATH)).unwrap();
    assert!(drawn == picture::svg().unwrap(), "run `cargo xtask gen` to redraw {}", picture::PATH);
}
