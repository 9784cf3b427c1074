//! A snapshot for every fixture, and nothing stale.

use std::fmt::Write;

use anyhow::Result;
use fear_index::Builder;
use fear_rules::RuleKind;
use fear_solvers::{
    Answer, Corners, Moves, Query, Rule, bonus_search, bonus_search_with_light, path_search, solve,
};
use fear_testkit::StepMap;
use fear_trials::cross_check::{Engines, Oracle};
use maze_gen::{Family, Recipe};
use maze_io::{MapFile, MapReader};
use maze_model::{AnyMap, Link, Map, Passage, Room, Wall};
use maze_render::Scene;
use xtask::fixtures;

/// The rooms named in the fixture's note, or else the file's own ends and the top right.
fn rooms(text: &str, file: &MapFile) -> [Room; 3] {
    let words = Vec::from_iter(text.split_whitespace());
    let (starts, goals) = file.ends().unwrap();
    [("from", starts[0]), ("to", goals[0]), ("light", Room::new(0, file.map.cols() - 1))].map(
        |(key, default)| {
            words
                .windows(2)
                .filter(|pair| pair[0] == key)
                .find_map(|pair| pair[1].parse().ok())
                .unwrap_or(default)
        },
    )
}

/// The fixture's map with each `link` of its note, and in which each `closed` step is solid in that direction.
fn with_notes(text: &str, file: &MapFile) -> StepMap {
    let mut map = StepMap::copy(&file.map);
    for step in text.lines().filter_map(|line| line.strip_prefix("closed ")) {
        let (from, to) = step.split_once(' ').unwrap();
        let (from, to): (Room, Room) = (from.parse().unwrap(), to.parse().unwrap());
        map.set(from, from.direction_to(to).unwrap(), Wall::Solid);
    }
    for link in text.lines().filter_map(|line| line.strip_prefix("link ")) {
        let [from, to, cost] = Vec::from_iter(link.split(' '))[..] else { panic!("{link}") };
        let passage = Passage::with_cost(cost.parse().unwrap());
        map.links.push(Link { from: from.parse().unwrap(), to: to.parse().unwrap(), passage });
    }
    map
}

/// A route as compass letters.
fn compass(answer: &Answer) -> String {
    let steps = answer.route().map_or(&[][..], |route| route.steps());
    let sides = steps.windows(2).map(|pair| pair[0].room.direction_to(pair[1].room));
    sides.map(|side| side.map_or('»', |side| ['N', 'S', 'E', 'W'][side as usize])).collect()
}

fn report(text: &str) -> Result<String> {
    let file = MapReader::new().read(text.as_bytes())?;
    let [start, goal, light] = rooms(text, &file);
    let map = with_notes(text, &file);
    let graph = map.to_digraph()?;
    let mut engines = Engines::new(&map)?;
    let character = |room| file.character(room);
    let scene = match &file.map {
        AnyMap::Maze(maze) => Scene::new(maze),
        AnyMap::Tiles(tiles) => Scene::of_tiles(tiles).with_characters(&character),
    };
    let plain = Query::new(start, goal);
    let mut out = format!("from {start} to {goal}, light {light}\n{}", scene.to_text());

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
        let drawing =
            scene.with_query(&plain.clone().with_light(light)).with_route(&route).to_text();
        let fears: Vec<_> = route.steps().iter().map(|step| step.fear.to_string()).collect();
        writeln!(out, "\n{name}: fear {}\n{drawing}{}", route.fear(), fears.join(" "))?;
    }

    // A table in which mild spirits are free, and a rule in which each spirit adds a quarter on top.
    let own = [
        Rule::additive(
            |passage| if passage.scariness() == 0 { 2 } else { passage.scariness() / 3 % 9 },
        ),
        Rule::custom(|fear, passage| {
            Rule::Max
                .step(fear + fear.max(0) / 4 * i64::from(passage.scariness() > 0), passage)
                .min(999)
        }),
    ];
    writeln!(out, "\nrule      light  powers  fear  route by graph; by grid, if it differs")?;
    for rule in Rule::BUILT_IN.iter().chain(&own) {
        for (light, powers) in [(None, 0), (Some(light), 0), (None, 2), (Some(light), 2)] {
            let query = plain.clone().with_rule(rule.clone()).with_light(light).with_powers(powers);
            // So that no wrong answer can be accepted.
            engines.check(&query, Oracle::BruteForce)?;
            let answers =
                [solve(&graph, &query)?, engines.searcher.solve(&engines.terrain, &query)?];
            let fear = answers[0].fear().map_or("none".into(), |fear| fear.to_string());
            let mut routes: Vec<_> = answers.iter().map(compass).collect();
            routes.dedup();
            let lit = if light.is_some() { "yes" } else { "no" };
            writeln!(
                out,
                "{}",
                format!("{rule:8}  {lit:5}  {powers:6}  {fear:>4}  {}", routes.join("; "))
                    .trim_end()
            )?;
        }
    }
    report_moves(&mut out, &mut engines, &plain)?;
    report_diagonal_route(&mut out, &mut engines, scene, &plain.with_moves(Moves::EIGHT))?;
    Ok(out)
}

/// A route as arrows.
fn arrows(answer: &Answer) -> String {
    let steps = answer.route().map_or(&[][..], |route| route.steps());
    let sides = steps.windows(2).map(|pair| pair[0].room.heading_to(pair[1].room));
    sides
        .map(|side| {
            side.map_or('»', |side| ['↑', '↓', '→', '←', '↗', '↙', '↖', '↘'][side as usize])
        })
        .collect()
}

/// The fear of a query, and each engine's route that differs from the one before.
fn fear_and_routes(engines: &mut Engines, query: &Query) -> Result<String> {
    engines.check(query, Oracle::BruteForce)?;
    let mut answers = vec![
        solve(&engines.map.to_digraph()?, query)?,
        engines.searcher.solve(&engines.terrain, query)?,
    ];
    if query.rule().kind() == RuleKind::Additive
        && query.powers() == 0
        && engines.map.links.is_empty()
    {
        let index =
            Builder::new(query.rule().clone()).with_moves(query.moves()).build(&engines.map)?;
        answers.push(fear_index::Searcher::new().solve(&index, query)?);
    }
    let fear =
        answers[0].fear().map_or("none".into(), |fear| query.unit().display(fear).to_string());
    let mut routes = Vec::from_iter(answers.iter().map(arrows));
    routes.dedup();
    Ok(format!("{fear:>11}  {}", routes.join("; ")).trim_end().to_owned())
}

fn report_moves(out: &mut String, engines: &mut Engines, plain: &Query) -> Result<()> {
    writeln!(
        out,
        "\ncorners  rule  option         fear  route by graph; by grid and by index, if they differ"
    )?;
    for corners in [None].into_iter().chain(Corners::ALL.iter().copied().map(Some)) {
        let moves = corners.map_or(Moves::FOUR, Moves::eight);
        let query = plain.clone().with_moves(moves);
        for (option, query) in [
            ("", query.clone()),
            ("mean", query.clone().with_moves(moves.with_mean_costs())),
            ("powers", query.clone().with_powers(2)),
            ("", query.with_rule(Rule::Peak)),
        ] {
            let name = corners.map_or("four", Corners::name);
            writeln!(
                out,
                "{name:7}  {:4}  {option:6}  {}",
                query.rule(),
                fear_and_routes(engines, &query)?
            )?;
        }
    }
    Ok(())
}

/// The grid's field and its route, and the routes once the middle room of that one is solid.
fn report_diagonal_route(
    out: &mut String,
    engines: &mut Engines,
    scene: Scene<'_>,
    query: &Query,
) -> Result<()> {
    writeln!(out, "\nthe field with diagonals, in whole numbers")?;
    let field = engines.searcher.field(&engines.terrain, query)?;
    let fear = |room| {
        field.fear(room).map_or(".".into(), |fear| format!("{:.0}", query.unit().display(fear)))
    };
    let fears = Vec::from_iter(engines.map.rooms().map(fear));
    let width = fears.iter().map(String::len).max().unwrap();
    for row in fears.chunks(engines.map.cols() as usize) {
        writeln!(
            out,
            "{}",
            Vec::from_iter(row.iter().map(|fear| format!("{fear:>width$}"))).join(" ")
        )?;
    }
    let Some(route) = field.route(query.goals()[0]) else { return Ok(()) };
    write!(out, "{}", scene.with_query(query).with_route(&route).to_text())?;

    let middle = route.steps()[route.steps().len() / 2].room;
    engines.set_tile(middle, Wall::Solid)?;
    engines.rebuild()?;
    Ok(writeln!(
        out,
        "\nwith {middle} made solid: {}",
        fear_and_routes(engines, query)?.trim_start()
    )?)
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
            let settings = settings.clone();
            let report = report(&text).unwrap();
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
}

/// Insta would put a header above the picture, so this follows its variable by hand.
#[test]
fn the_readmes_picture_matches_its_snapshot() -> Result<()> {
    let maze = Recipe::new(Family::Braided, 4, 12).generate(3)?;
    let query = Query::new(Room::new(0, 0), Room::new(3, 9))
        .with_rule(Rule::Max)
        .with_light(Room::new(1, 11));
    let answer = solve(&maze.to_graph(), &query)?;
    let svg = Scene::new(&maze).with_query(&query).with_route(answer.route()).to_svg()?;
    let path = xtask::root().join("crates/maze-render/example.svg");
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(&path, &svg)?;
    }
    assert!(std::fs::read_to_string(&path)? == svg, "{} has changed", path.display());
    Ok(())
}
