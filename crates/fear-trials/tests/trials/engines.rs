//! The engines against the brute force, and against each other.

use std::collections::BTreeMap;

use fastrand::Rng;
use fear_grid::{Searcher, Terrain};
use fear_rules::engine::MAX_FEAR;
use fear_solvers::{Amount, Corners, Moves, Query, Rule, SearchError};
use fear_testkit::StepMap;
use fear_trials::{
    cross_check::{Engines, Oracle},
    level_ground, links, readers, searches, sight, work_limit,
};
use maze_model::{
    Direction::{East, North, South, West},
    Map, Maze, Room, TileMap, Wall,
};

const FOUR: [Wall; 4] =
    [Wall::Solid, Wall::Empty, Wall::with_scariness(1), Wall::with_scariness(3)];
const THREE: [Wall; 3] = [Wall::Solid, Wall::Empty, Wall::with_scariness(2)];

/// Every word of this length over the alphabet, each as a function that gives its next letter.
fn every_word(length: u32, alphabet: &[Wall]) -> impl Iterator<Item = impl FnMut() -> Wall> {
    (0..alphabet.len().pow(length)).map(move |mut digits| {
        move || {
            let letter = alphabet[digits % alphabet.len()];
            digits /= alphabet.len();
            letter
        }
    })
}

fn check_all(map: &dyn Map, pairs: &[(Room, Room)], lights: &[Option<Room>], powers: &[u64]) {
    let own = [
        Rule::additive(|passage| [2, 0, 0, 1][passage.scariness() as usize]),
        Rule::custom(|fear, passage| {
            (fear + fear.max(0) / 2 + i64::from(passage.scariness())).min(12)
        }),
    ];
    let mut engines = Engines::new(map).unwrap();
    for rule in Rule::BUILT_IN.iter().chain(&own) {
        for (&light, &powers) in
            lights.iter().flat_map(|light| powers.iter().map(move |k| (light, k)))
        {
            for &(start, goal) in pairs {
                let query = Query::new(start, goal)
                    .with_rule(rule.clone())
                    .with_light(light)
                    .with_powers(powers);
                engines.check(&query, Oracle::BruteForce).unwrap();
            }
        }
    }
}

/// Every query from the first two rooms. The others are their mirror images on some other map.
fn check_every_query(map: &dyn Map) {
    let pairs: Vec<_> =
        map.rooms().take(2).flat_map(|a| map.rooms().map(move |b| (a, b))).collect();
    let lights: Vec<_> = map.rooms().map(Some).chain([None]).collect();
    check_all(map, &pairs, &lights, &[0, 1, 2]);
}

#[test]
fn every_maze_of_up_to_four_rooms() {
    for (rows, cols) in [(1, 1), (1, 2), (3, 1), (1, 4), (2, 2)] {
        for mut wall in every_word(2 * rows * cols - rows - cols, &FOUR) {
            check_every_query(&Maze::from_fn(rows, cols, |_, _| wall()).unwrap());
        }
    }
}

#[test]
fn every_tile_map_of_up_to_four_rooms() {
    for (rows, cols) in [(1, 1), (3, 1), (1, 4), (2, 2)] {
        for mut tile in every_word(rows * cols, &THREE) {
            check_every_query(&TileMap::from_fn(rows, cols, |_| tile()).unwrap());
        }
    }
}

#[test]
fn every_one_way_map_of_up_to_four_rooms() {
    let corner = Room::new(0, 0);
    let far = Room::new(1, 1);
    for (rows, cols, steps) in [(1, 3, 4), (2, 2, 8)] {
        let blank = TileMap::new(rows, cols, Wall::Empty).unwrap();
        for mut wall in every_word(steps, &THREE) {
            let map = StepMap::from_fn(rows, cols, |room, side| {
                blank.step(room, side).map_or(Wall::Empty, |_| wall())
            });
            match rows {
                1 => check_every_query(&map),
                _ => check_all(&map, &[(corner, far)], &[None, Some(Room::new(0, 1))], &[0]),
            }
        }
    }
}

#[test]
fn every_square_of_one_way_steps_under_each_corner_rule() {
    // The steps of both ways round from the top left, and the last steps of both ways back.
    let thrown =
        [(0, 0, East), (0, 0, South), (0, 1, South), (1, 0, East), (0, 1, West), (1, 0, North)];
    let rules =
        [Rule::Sum, Rule::Peak, Rule::Min, Rule::additive(|passage| 5 - passage.scariness())];
    for mut wall in every_word(6, &THREE) {
        let mut map = StepMap::from_fn(2, 2, |_, _| Wall::with_scariness(1));
        thrown.into_iter().for_each(|(row, col, side)| map.set(Room::new(row, col), side, wall()));
        let mut engines = Engines::new(&map).unwrap();
        for (&corners, rule) in Corners::ALL.iter().flat_map(|a| rules.iter().map(move |b| (a, b)))
        {
            let moves = Moves::eight(corners);
            for (moves, powers) in
                [(moves, 0), (moves.with_mean_costs(), 0), (moves.with_mean_costs(), 1)]
            {
                let query = Query::new(Room::new(0, 0), Room::new(1, 1)).with_rule(rule.clone());
                engines
                    .check(&query.with_moves(moves).with_powers(powers), Oracle::BruteForce)
                    .unwrap();
            }
        }
    }
}

#[test]
fn a_fear_that_would_overflow_is_an_error_and_one_just_below_is_exact() {
    let step = 2000 * i64::from(u32::MAX);
    let last = 20_000;
    let own = MAX_FEAR / 2;
    let steps = ((MAX_FEAR - own) / step) as u32;
    let moves = Moves::EIGHT.with_lengths(1000, 1000).unwrap().with_mean_costs();
    let road = TileMap::new(1, steps + last, Wall::with_scariness(u32::MAX)).unwrap();
    let to = |col| {
        Query::from_starts_with_fear([(Room::new(0, 0), Amount::in_units(own))])
            .with_goals([Room::new(0, col)])
            .with_moves(moves)
    };
    let terrain = &Terrain::new(&road).unwrap();
    let mut searcher = Searcher::new();
    let graph = road.to_digraph().unwrap();
    let exact = Ok(Some(own + step * i64::from(steps)));
    let far = to(steps + last - 1);
    for (query, expected) in [
        (to(steps), exact),
        (to(steps + 1), Err(SearchError::Overflow)),
        (far.clone().with_limit(0.0), Ok(None)),
        (to(steps).with_light(far.goals()[0]), Err(SearchError::Overflow)),
    ] {
        assert_eq!(searcher.solve(terrain, &query).map(|answer| answer.fear()), expected);
        assert_eq!(fear_solvers::solve(&graph, &query).map(|answer| answer.fear()), expected);
    }
    assert_eq!(searcher.field(terrain, &far).err(), Some(SearchError::Overflow));
    assert_eq!(fear_solvers::field(&graph, &far).err(), Some(SearchError::Overflow));
    let index = fear_index::Builder::new(Rule::Sum).with_moves(moves).build(&road).unwrap();
    assert_eq!(fear_index::Searcher::new().fear(&index, &far), Err(SearchError::Overflow));
}

#[test]
fn every_maze_of_six_rooms() {
    for mut wall in every_word(7, &THREE) {
        let maze = Maze::from_fn(2, 3, |_, _| wall()).unwrap();
        check_all(
            &maze,
            &[(Room::new(0, 0), Room::new(1, 1))],
            &[None, Some(Room::new(0, 2))],
            &[0, 1],
        );
    }
}

#[test]
fn random_maps_against_the_brute_force() {
    let mut rng = Rng::with_seed(1);
    (0..1500).for_each(|_| searches::against_brute_force(&mut rng).unwrap());
}

#[test]
fn edited_maps_engine_against_engine() {
    let mut rng = Rng::with_seed(2);
    (0..60).for_each(|_| searches::engine_against_engine(&mut rng, 24).unwrap());
    (0..2).for_each(|_| searches::engine_against_engine(&mut rng, 100).unwrap());
}

#[test]
fn jumps_on_edited_maps_of_one_cost() {
    let mut rng = Rng::with_seed(4);
    (0..300).for_each(|_| level_ground::jumps(&mut rng).unwrap());
}

#[test]
fn hub_labels_on_maps_of_one_cost() {
    let mut rng = Rng::with_seed(5);
    (0..300).for_each(|_| level_ground::labels(&mut rng).unwrap());
}

#[test]
fn links_between_neighbours() {
    let mut rng = Rng::with_seed(6);
    (0..1500).for_each(|_| links::beside_steps(&mut rng).unwrap());
}

#[test]
fn the_heuristic_with_links_and_cheap_tiles() {
    let mut rng = Rng::with_seed(7);
    let guided = (0..200).filter(|_| links::shortcuts(&mut rng).unwrap()).count();
    assert!(guided > 100, "{guided}");
}

#[test]
fn a_work_limit_changes_no_answer_and_only_the_grid_takes_one() {
    let mut rng = Rng::with_seed(8);
    let cut_short: usize = (0..400).map(|_| work_limit::against_no_limit(&mut rng).unwrap()).sum();
    assert!((300..1300).contains(&cut_short), "{cut_short}");

    let maze = Maze::new(2, 2, Wall::Empty).unwrap();
    let query = &Query::new(Room::new(0, 0), Room::new(1, 1)).with_work_limit(99);
    let graph = &maze.to_graph();
    let index = fear_index::Index::new(&maze, Rule::Sum).unwrap();
    for error in [
        fear_solvers::solve(graph, query).err(),
        fear_solvers::solve_exhaustively(graph, query, 0..=9).err(),
        fear_solvers::field(graph, query).err(),
        fear_index::Searcher::new().solve(&index, query).err(),
    ] {
        assert_eq!(error, Some(SearchError::UncountedWork));
    }
}

#[test]
fn sight_and_waypoints_against_exact_geometry() {
    let mut rng = Rng::with_seed(9);
    let left_out: usize = (0..1500).map(|_| sight::against_geometry(&mut rng).unwrap()).sum();
    assert!(left_out > 3000, "{left_out}");
}

#[test]
fn mutated_files() {
    let mut rng = Rng::with_seed(3);
    let accepted = (0..40_000).filter(|_| readers::mutated_file(&mut rng).unwrap()).count();
    assert!(accepted > 5000);
}

#[test]
fn the_cross_check_notices_a_wrong_fear_and_a_long_route() {
    let mut engines = Engines::new(&Maze::new(2, 2, Wall::Empty).unwrap()).unwrap();
    let goal = Room::new(1, 1);
    let query = Query::new(Room::new(0, 0), goal).with_rule(Rule::Peak);
    let mut check = |fear, length| {
        engines
            .check_answers(&query, &[(goal, fear)].into(), &BTreeMap::from([(goal, length)]))
            .is_ok()
    };
    assert_eq!([check(0, 2), check(1, 2), check(0, 1)], [true, false, false]);
}
