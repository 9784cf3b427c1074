//! Guesses what an index would cost, from a sample of the map's rooms.
//!
//! The figures are fitted to the benchmark's maps, on one core of an AMD EPYC.

use fastrand::Rng;
use fear_rules::{Corners, Fear, Moves, Rule};
use maze_model::{Direction, Map, Room, Wall};

const SAMPLES: u64 = 1000;
/// The seconds of a build for each room that can be entered.
const PLAIN_ROOM: f64 = 1.4e-6;
/// The same for a room whose four steps are open and differ in cost. Few arcs can be pruned there.
const RASTER_ROOM: f64 = 4.5e-6;
/// A map of one cost with few corners gets hub labels. Those take this long for any room, and for each corner.
const LABELLED_ROOM: f64 = 0.13e-6;
const CORNER: f64 = 14e-6;
/// A sample is too small to count islands of obstacles, which the builder goes by.
const CORNERS_PER_ISLAND: f64 = 16.0;
/// The builder's own rule: it takes labels if the share of corners among the open rooms, times the
/// islands and this many more, is below the second number.
const EXTRA_ISLANDS: f64 = 250.0;
const MAX_LABEL_WORK: f64 = 25.0;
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
        let sample = Vec::from_iter(
            (0..samples).map(|_| Room::new(rng.u32(..map.rows()), rng.u32(..map.cols()))),
        );
        let weight = rooms as f64 / samples as f64;
        let by_regions =
            weight * sample.iter().map(|&room| seconds_for(map, rule, room)).sum::<f64>();
        let open = Vec::from_iter(sample.into_iter().filter(|&room| can_be_entered(map, room)));
        let corners = weight * open.iter().filter(|&&room| is_corner(map, room)).count() as f64;
        let gets_labels = moves.corners().is_none_or(|corners| corners == Corners::Strict)
            && has_one_cost(map, rule, &open)
            && corners * (corners / CORNERS_PER_ISLAND + EXTRA_ISLANDS)
                < MAX_LABEL_WORK * weight * open.len() as f64;
        let seconds =
            if gets_labels { LABELLED_ROOM * rooms as f64 + CORNER * corners } else { by_regions };
        let build = if moves.corners().is_some() { DIAGONALS * seconds } else { seconds };
        Self { build, query: build / (QUERIES_PER_SIDE * (rooms as f64).sqrt()) }
    }
}

fn can_be_entered(map: &impl Map, room: Room) -> bool {
    Direction::ALL.into_iter().any(|side| {
        map.step(room, side)
            .is_some_and(|(next, _)| open_step(map, next, side.opposite()).is_some())
    })
}

/// Whether a room has two steps at a right angle that do not both lead on to the room between them.
fn is_corner(map: &impl Map, room: Room) -> bool {
    let is_cut = |first: Direction, second: Direction| {
        open_step(map, room, second).is_some()
            && open_step(map, room, first)
                .is_some_and(|next| open_step(map, next, second).is_none())
    };
    Direction::ALL
        .into_iter()
        .any(|first| first.across().into_iter().any(|second| is_cut(first, second)))
}

fn open_step(map: &impl Map, room: Room, side: Direction) -> Option<Room> {
    map.step(room, side).filter(|&(_, wall)| wall != Wall::Solid).map(|(next, _)| next)
}

fn has_one_cost(map: &impl Map, rule: &Rule, rooms: &[Room]) -> bool {
    let mut all = rooms.iter().flat_map(|&room| costs(map, rule, room)).flatten();
    all.next().is_some_and(|first| all.all(|cost| cost == first))
}

fn costs(map: &impl Map, rule: &Rule, room: Room) -> [Option<Fear>; 4] {
    Direction::ALL.map(|side| Some(rule.step(0, map.step(room, side)?.1.passage()?)))
}

fn seconds_for(map: &impl Map, rule: &Rule, room: Room) -> f64 {
    let costs = costs(map, rule, room);
    if !can_be_entered(map, room) {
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
        let half = |room: Room| {
            if room.col < 150 { Wall::with_cost(room.row / 100 + 1) } else { Wall::Solid }
        };
        let slope = |room: Room| Wall::with_scariness(room.col + 1);
        assert!((0.45..0.55).contains(&relative(Rule::Sum, half)));
        assert!((3.0..3.3).contains(&relative(Rule::Sum, slope)));
        assert!(relative(Rule::Steps, slope) < 0.1);
    }

    #[test]
    fn it_expects_the_quicker_build_where_the_builder_takes_it() {
        for (spacing, moves) in
            [(40, Moves::EIGHT), (5, Moves::EIGHT), (40, Moves::eight(Corners::Free))]
        {
            let is_pillar = |room: Room| room.row % spacing < 3 && room.col % spacing < 3;
            let tile = |room: Room| if is_pillar(room) { Wall::Solid } else { Wall::Empty };
            let map = TileMap::from_fn(100, 100, tile).unwrap();
            let index = fear_index::Builder::new(Rule::Sum).with_moves(moves).build(&map).unwrap();
            let build = Estimate::new(&map, &Rule::Sum, moves).build;
            assert_eq!(build < 0.4 * 10_000.0 * DIAGONALS * PLAIN_ROOM, index.has_labels());
        }
    }
}
