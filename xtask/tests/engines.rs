//! The engines against the brute force, and against each other.

use std::collections::BTreeMap;

use fastrand::Rng;
use fear_solvers::{Query, Rule};
use fear_testkit::StepMap;
use maze_model::{Map, Maze, Room, TileMap, Wall};
use xtask::{
    cross_check::{Engines, Oracle},
    reader_trials, trials,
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
    let (corner, far) = (Room::new(0, 0), Room::new(1, 1));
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
    (0..1500).for_each(|_| trials::against_brute_force(&mut rng).unwrap());
}

#[test]
fn edited_maps_engine_against_engine() {
    let mut rng = Rng::with_seed(2);
    (0..200).for_each(|_| trials::engine_against_engine(&mut rng, 24).unwrap());
    (0..6).for_each(|_| trials::engine_against_engine(&mut rng, 100).unwrap());
}

#[test]
fn mutated_files() {
    let mut rng = Rng::with_seed(3);
    let accepted = (0..40_000).filter(|_| reader_trials::mutated_file(&mut rng).unwrap()).count();
    assert!(accepted > 5000);
}

#[test]
fn the_cross_check_notices_a_wrong_fear_and_a_long_route() {
    let mut engines = Engines::new(&Maze::new(2, 2, Wall::Empty).unwrap()).unwrap();
    let goal = Room::new(1, 1);
    let query = Query::new(Room::new(0, 0), goal).with_rule(Rule::Peak);
    let mut check = |fear, steps| {
        engines
            .check_answers(&query, &[(goal, fear)].into(), &BTreeMap::from([(goal, steps)]))
            .is_ok()
    };
    assert_eq!([check(0, 2), check(1, 2), check(0, 1)], [true, false, false]);
}
