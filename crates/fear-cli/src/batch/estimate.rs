//! Guesses what an index would cost, from a sample of the map's rooms.
//!
//! The figures are fitted to the benchmark's maps, on one core of an AMD EPYC.

use fastrand::Rng;
use fear_rules::{Moves, Rule};
use maze_model::{Direction, Map, Room, Wall};

const SAMPLES: u64 = 1000;
/// The seconds of a build for each room that can be entered.
const PLAIN_ROOM: f64 = 1.4e-6;
/// The same for a room whose four steps are open and differ in cost. Few arcs can be pruned there.
const RASTER_ROOM: f64 = 4.5e-6;
/// How many times as long a build takes with diagonals.
const DIAGONALS: f64 = 2.5;
/// A build takes as long as this many queries for each room along the side of a square map.
const QUERIES_PER_SIDE: f64 = 40.0;

/// What an index costs, in seconds of one processor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) build: f64,
    pub(super) query: f64,
}

impl Estimate {
    pub(super) fn new(map: &impl Map, rule: &Rule, moves: Moves) -> Self {
        let rooms = u64::from(map.rows()) * u64::from(map.cols());
        let samples = rooms.min(SAMPLES);
        let mut rng = Rng::with_seed(1);
        let sample = (0..samples).map(|_| Room::new(rng.u32(..map.rows()), rng.u32(..map.cols())));
        let mean = sample.map(|room| seconds_for(map, rule, room)).sum::<f64>() / samples as f64;
        let factor = if moves.corners().is_some() { DIAGONALS } else { 1.0 };
        let build = factor * mean * rooms as f64;
        Self { build, query: build / (QUERIES_PER_SIDE * (rooms as f64).sqrt()) }
    }
}

fn seconds_for(map: &impl Map, rule: &Rule, room: Room) -> f64 {
    let is_way_in = |side: Direction| {
        let wall = map.step(room, side).and_then(|(next, _)| map.wall(next, side.opposite()));
        wall.is_some_and(|wall| wall != Wall::Solid)
    };
    let cost = |side: Direction| Some(rule.step(0, map.step(room, side)?.1.passage()?));
    let costs = Direction::ALL.map(cost);
    if !Direction::ALL.into_iter().any(is_way_in) {
        0.0
    } else if costs.contains(&None) || costs == [costs[0]; 4] {
        PLAIN_ROOM
    } else {
        RASTER_ROOM
    }
}

#[cfg(test)]
mod tests {
    use maze_model::TileMap;

    use super::*;

    #[test]
    fn solid_tiles_are_free_and_varied_costs_are_dear() {
        let relative = |rule: Rule, tile: fn(Room) -> Wall| {
            let map = TileMap::from_fn(300, 300, tile).unwrap();
            Estimate::new(&map, &rule, Moves::FOUR).build / (90_000.0 * PLAIN_ROOM)
        };
        let half = |room: Room| if room.col < 150 { Wall::Empty } else { Wall::Solid };
        let slope = |room: Room| Wall::with_scariness(room.col + 1);
        assert!((0.45..0.55).contains(&relative(Rule::Sum, half)));
        assert!((3.0..3.3).contains(&relative(Rule::Sum, slope)));
        assert!((0.99..1.01).contains(&relative(Rule::Steps, slope)));
    }
}
