//! Both engines against the brute force, and against each other.

use fastrand::Rng;
use fear_grid::Grid;
use fear_solvers::{Query, Rule};
use maze_model::{Maze, Room, Wall};
use xtask::{brute_force::least_fears, cross_check::check, trials};

/// Every maze of this size over the alphabet.
fn every_maze(rows: u32, cols: u32, alphabet: &[Wall]) -> impl Iterator<Item = Maze> {
    let blank = Maze::new(rows, cols, Wall::Solid).unwrap();
    (0..alphabet.len().pow(blank.inner_walls().count() as u32)).map(move |mut digits| {
        let mut maze = blank.clone();
        for (room, side, _) in blank.inner_walls() {
            maze.set_wall(room, side, alphabet[digits % alphabet.len()]).unwrap();
            digits /= alphabet.len();
        }
        maze
    })
}

fn check_all(maze: &Maze, pairs: &[(Room, Room)], lights: &[Option<Room>], powers: &[u64]) {
    let (mut grid, graph) = (Grid::new(maze.clone()), maze.to_graph());
    for (&(start, goal), rule) in
        pairs.iter().flat_map(|pair| Rule::BUILT_IN.iter().map(move |rule| (pair, rule)))
    {
        for (&light, &powers) in
            lights.iter().flat_map(|light| powers.iter().map(move |k| (light, k)))
        {
            let query = Query::new(start, goal)
                .with_rule(rule.clone())
                .with_light(light)
                .with_powers(powers);
            check(&mut grid, &graph, &query, Some(least_fears(maze, &query))).unwrap();
        }
    }
}

#[test]
fn every_query_on_every_maze_of_up_to_four_rooms() {
    let alphabet = [Wall::Solid, Wall::Empty, Wall::with_scariness(1), Wall::with_scariness(3)];
    for (rows, cols) in [(1, 1), (1, 2), (3, 1), (1, 4), (2, 2)] {
        for maze in every_maze(rows, cols, &alphabet) {
            let pairs: Vec<_> =
                maze.rooms().flat_map(|a| maze.rooms().map(move |b| (a, b))).collect();
            let lights: Vec<_> = maze.rooms().map(Some).chain([None]).collect();
            check_all(&maze, &pairs, &lights, &[0, 1, 2]);
        }
    }
}

#[test]
fn every_maze_of_six_rooms() {
    for maze in every_maze(2, 3, &[Wall::Solid, Wall::Empty, Wall::with_scariness(2)]) {
        check_all(
            &maze,
            &[(Room::new(0, 0), Room::new(1, 1))],
            &[None, Some(Room::new(0, 2))],
            &[0, 1],
        );
    }
}

#[test]
fn random_mazes_against_the_brute_force() {
    let mut rng = Rng::with_seed(1);
    (0..1500).for_each(|_| trials::against_brute_force(&mut rng).unwrap());
}

#[test]
fn edited_mazes_engine_against_engine() {
    let mut rng = Rng::with_seed(2);
    (0..300).for_each(|_| trials::engine_against_engine(&mut rng, 16).unwrap());
    (0..6).for_each(|_| trials::engine_against_engine(&mut rng, 100).unwrap());
}

#[test]
fn mutated_files() {
    let mut rng = Rng::with_seed(3);
    (0..30_000).for_each(|_| trials::mutated_file(&mut rng).unwrap());
}

#[test]
fn the_cross_check_notices_a_wrong_fear() {
    let maze = Maze::new(2, 2, Wall::Empty).unwrap();
    let query = Query::new(Room::new(0, 0), Room::new(0, 1));
    let mut wrong = least_fears(&maze, &query);
    wrong.insert(Room::new(1, 1), 3);
    assert!(check(&mut Grid::new(maze.clone()), &maze.to_graph(), &query, Some(wrong)).is_err());
}
