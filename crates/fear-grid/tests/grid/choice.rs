//! Shows a reviewer which plans typical queries get.

use std::fmt::Write;

use fear_grid::{
    Moves, Query, Rule, Searcher, Terrain,
    inspect::{Attempt, Course, Kernel, Powers},
};
use maze_gen::{Family, Recipe, TileFamily};
use maze_model::{Direction, Room, TileMap, Wall};

const SIDE: u32 = 96;
const START: Room = Room::new(10, 20);
const GOAL: Room = Room::new(80, 70);

fn terrains() -> Vec<(&'static str, Terrain)> {
    let maze = |family: Family| {
        Terrain::new(&Recipe::new(family, SIDE, SIDE).generate(1).unwrap()).unwrap()
    };
    let hills = |most: u32| {
        let recipe = Recipe::new(TileFamily::Terrain, SIDE, SIDE).with_scariness(1..=most);
        Terrain::new(&recipe.generate(1).unwrap()).unwrap()
    };
    let tiles = |tile: fn(Room) -> Wall| {
        Terrain::new(&TileMap::from_fn(SIDE, SIDE, tile).unwrap()).unwrap()
    };
    vec![
        ("open ground", maze(Family::Open)),
        (
            "open ground, with one tile of cost u32::MAX",
            tiles(|room| Wall::with_scariness(if room == Room::new(3, 3) { u32::MAX } else { 0 })),
        ),
        (
            "a level with a long wall",
            tiles(|room| if room.row == 50 && room.col > 5 { Wall::Solid } else { Wall::Empty }),
        ),
        (
            "a level with scattered trees",
            tiles(
                |room| {
                    if (room.row * 5 + room.col * 3) % 17 == 0 { Wall::Solid } else { Wall::Empty }
                },
            ),
        ),
        ("hills with costs to 1000", hills(1000)),
        ("hills with costs to 2^31", hills(1 << 31)),
        ("a dense maze", maze(Family::Dense)),
        ("a haunted maze", maze(Family::Haunted)),
        ("a perfect maze", maze(Family::Perfect)),
    ]
}

/// Those without a goal ask for a field.
fn queries() -> Vec<(&'static str, Query)> {
    let route = Query::new(START, GOAL);
    let field = Query::from_starts([START]);
    let neighbours = Direction::ALL.map(|side| GOAL.neighbour(side).unwrap());
    vec![
        ("route", route.clone()),
        ("route to four goals", route.clone().with_goals(neighbours)),
        ("route, a power", route.clone().with_powers(1)),
        ("route, max", route.clone().with_rule(Rule::Max)),
        ("route, peak", route.clone().with_rule(Rule::Peak)),
        ("route, diagonals", route.clone().with_moves(Moves::EIGHT)),
        ("route, a light", route.with_light(Room::new(70, 70))),
        ("field", field.clone()),
        ("field, diagonals", field.clone().with_moves(Moves::EIGHT)),
        ("field, mean costs", field.clone().with_moves(Moves::FOUR.with_mean_costs())),
        ("field, min", field.clone().with_rule(Rule::Min)),
        ("field, custom", field.clone().with_rule(Rule::custom(|fear, _| fear + 1))),
        ("field, a power", field.clone().with_powers(1)),
        ("field, 1000 powers", field.with_light(GOAL).with_powers(1000)),
    ]
}

fn describe((plan, reason): Attempt) -> String {
    let mut text = format!("{:?}", plan.course);
    if !matches!(plan.course, Course::Beeline | Course::Jump | Course::Weave) {
        write!(text, " by {:?}", plan.kernel).unwrap();
        if plan.kernel != Kernel::States {
            write!(text, ", {:?}", plan.width).unwrap();
        }
        if matches!(plan.kernel, Kernel::PlainBlocks | Kernel::GeneralBlocks) {
            write!(text, ", {:?}", plan.decoding).unwrap();
        }
        if plan.heuristic[0] > 0 {
            write!(text, ", heuristic {}", plan.heuristic[0]).unwrap();
        }
    }
    if plan.powers == Powers::Unlimited {
        text += ", unlimited powers";
    }
    if let Some(reason) = reason {
        write!(text, ": gives up for {reason:?}").unwrap();
    }
    text
}

#[test]
fn typical_queries_get_the_plans_in_the_snapshot() {
    let mut report = String::new();
    for (name, terrain) in terrains() {
        writeln!(report, "\n{name}").unwrap();
        for (mut name, query) in queries() {
            let mut searcher = Searcher::logging();
            match query.goals() {
                [] => drop(searcher.field(&terrain, &query).unwrap()),
                _ => drop(searcher.solve(&terrain, &query).unwrap()),
            }
            for attempt in searcher.take_log() {
                writeln!(report, "  {:21}{}", std::mem::take(&mut name), describe(attempt))
                    .unwrap();
            }
        }
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("plans", report);
    });
}

#[test]
fn a_field_on_scaled_fractions_is_searched_by_blocks_at_the_first_try() {
    let mut rng = fastrand::Rng::with_seed(1);
    let cost = |_| Wall::with_scariness(rng.u32(1_000_000..10_000_000));
    let terrain = Terrain::new(&TileMap::from_fn(300, 300, cost).unwrap()).unwrap();
    let query = Query::from_starts([Room::new(150, 150)])
        .with_rule(Rule::Sum.scaled(1_000_000.try_into().unwrap()))
        .with_moves(Moves::EIGHT.with_mean_costs());
    let mut searcher = Searcher::logging();
    searcher.field(&terrain, &query).unwrap();
    let log = searcher.take_log().into_iter().map(|(plan, reason)| (plan.kernel, reason));
    assert_eq!(Vec::from_iter(log), [(Kernel::PlainBlocks, None)]);
}
