//! Estimates what an index costs on this map and this machine, by timing one of a part of the map.

use std::{f64::consts::SQRT_2, ops::RangeInclusive, time::Instant};

use anyhow::Result;
use fear_index::{Builder, Searcher};
use fear_solvers::Query;
use maze_model::{Direction, Map, Room, Wall};

use super::decision::BuildTime;

/// The first pilot has about this many rooms, and takes some milliseconds.
const FIRST_ROOMS: f64 = 2000.0;
/// The last pilot's sides are the map's, halved this often.
const LAST_HALVINGS: u32 = 2;
/// The powers of the open rooms with which a build's time can grow. Nested dissection takes linear
/// time on a tree, and approaches 1.5 only on huge open maps.
const EXPONENTS: RangeInclusive<f64> = 1.0..=1.3;
const QUERIES: usize = 32;

/// A pilot's measurements. Its times are seconds.
#[derive(Clone, Copy)]
pub(super) struct Pilot {
    halvings: u32,
    /// How many times as many open rooms the whole map has.
    scale: f64,
    build: f64,
    query: f64,
    /// How the build's time has grown since the pilot before.
    exponent: f64,
}

impl Pilot {
    /// Runs the first pilot, or the one with twice the sides of `previous`. `builder` gives one
    /// that may use this share of the memory.
    pub(super) fn run<'a>(
        map: &impl Map,
        previous: Option<Self>,
        builder: impl FnOnce(f64) -> Builder<'a>,
    ) -> Result<Self> {
        let first = ((rooms(map) / FIRST_ROOMS).log(4.0) as u32).max(LAST_HALVINGS + 1);
        let halvings = previous.map_or(first, |previous| previous.halvings - 1);
        let open = OpenRooms::sample(map);
        let window = Window::around(map, open.middle(), halvings);
        let open_in_window = OpenRooms::sample(&window);
        let scale = open.count / open_in_window.count;

        let began = Instant::now();
        let index = builder(scale.recip().max(rooms(&window) / rooms(map))).build(&window)?;
        let build = began.elapsed().as_secs_f64();

        let mut searcher = Searcher::new();
        let began = Instant::now();
        for (start, goal) in open_in_window.pairs() {
            let query = Query::new(start, goal).with_rule(index.rule().clone());
            searcher.fear(&index, &query.with_moves(index.moves()))?;
        }
        let query = began.elapsed().as_secs_f64() / QUERIES as f64;

        let exponent = previous
            .filter(|previous| previous.scale > scale)
            .map_or(1.0, |previous| (build / previous.build).log(previous.scale / scale));
        Ok(Self { halvings, scale, build, query, exponent })
    }

    /// The time to build the whole map's index.
    pub(super) fn build_time(self) -> BuildTime {
        if self.halvings > LAST_HALVINGS {
            return BuildTime::AtLeast(self.build * self.scale);
        }
        let exponent = self.exponent.clamp(*EXPONENTS.start(), *EXPONENTS.end());
        BuildTime::About(self.build * self.scale.powf(exponent))
    }

    /// The time of a query on that index. It grows like the rooms on cost rasters. Where it grows
    /// more slowly, the index is so far ahead of the grid that the error does not matter.
    pub(super) fn query_seconds(self) -> f64 {
        self.query * self.scale
    }
}

/// A rectangle of a map.
struct Window<'a, M> {
    map: &'a M,
    corner: Room,
    rows: u32,
    cols: u32,
}

impl<'a, M: Map> Window<'a, M> {
    fn around(map: &'a M, centre: Room, halvings: u32) -> Self {
        let rows = map.rows().div_ceil(1 << halvings);
        let cols = map.cols().div_ceil(1 << halvings);
        let corner = Room::new(
            centre.row.saturating_sub(rows / 2).min(map.rows() - rows),
            centre.col.saturating_sub(cols / 2).min(map.cols() - cols),
        );
        Self { map, corner, rows, cols }
    }
}

impl<M: Map> Map for Window<'_, M> {
    fn rows(&self) -> u32 {
        self.rows
    }

    fn cols(&self) -> u32 {
        self.cols
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        self.map.wall(Room::new(self.corner.row + room.row, self.corner.col + room.col), direction)
    }
}

/// The rooms that can be entered. An index leaves out the rest.
struct OpenRooms {
    /// Some of them, by row. If none was found, this is the first room.
    samples: Vec<Room>,
    /// About how many there are.
    count: f64,
}

impl OpenRooms {
    fn sample(map: &impl Map) -> Self {
        const TRIES: u32 = 1024;
        let can_enter = |room: &Room| {
            Direction::ALL.into_iter().any(|side| {
                let back =
                    map.step(*room, side).and_then(|(next, _)| map.wall(next, side.opposite()));
                back.is_some_and(|wall| wall != Wall::Solid)
            })
        };
        // Rows in order, and columns by an irrational stride, which no pattern of walls follows.
        let tries = (0..TRIES).map(f64::from).map(|number| {
            let down = number / f64::from(TRIES);
            let across = (number * SQRT_2).fract();
            Room::new(
                (down * f64::from(map.rows())) as u32,
                (across * f64::from(map.cols())) as u32,
            )
        });
        let mut samples = Vec::from_iter(tries.filter(can_enter));
        if samples.is_empty() {
            samples.push(Room::new(0, 0));
        }
        Self { count: rooms(map) * samples.len() as f64 / f64::from(TRIES), samples }
    }

    fn middle(&self) -> Room {
        self.samples[self.samples.len() / 2]
    }

    /// Starts and goals at all distances.
    fn pairs(&self) -> impl Iterator<Item = (Room, Room)> {
        let room = |number: usize| self.samples[number % self.samples.len()];
        (1..=QUERIES).map(move |number| (room(389 * number), room(761 * number)))
    }
}

fn rooms(map: &impl Map) -> f64 {
    f64::from(map.rows()) * f64::from(map.cols())
}

#[cfg(test)]
mod tests {
    use fear_solvers::Rule;
    use maze_model::TileMap;

    use super::*;

    #[test]
    fn solid_tiles_are_not_counted_as_open() {
        let tile = |room: Room| if room.col % 4 == 1 { Wall::Empty } else { Wall::Solid };
        let open = OpenRooms::sample(&TileMap::from_fn(1000, 1000, tile).unwrap());
        assert!((240_000.0..260_000.0).contains(&open.count));
    }

    #[test]
    fn pilots_end_in_an_estimate_on_a_map_of_any_shape() {
        for (rows, cols, tile, expected) in [
            (1, 1, Wall::Empty, 2),
            (1, 9000, Wall::Empty, 2),
            (50, 50, Wall::Solid, 2),
            (800, 800, Wall::Empty, 3),
        ] {
            let map = TileMap::new(rows, cols, tile).unwrap();
            let run = |previous| Pilot::run(&map, previous, |_| Builder::new(Rule::Sum)).unwrap();
            let pilots = Vec::from_iter(std::iter::successors(Some(run(None)), |pilot| {
                matches!(pilot.build_time(), BuildTime::AtLeast(_)).then(|| run(Some(*pilot)))
            }));
            assert_eq!(pilots.len(), expected, "{rows} x {cols}");
            let estimate = pilots[expected - 1].build_time();
            assert!(matches!(estimate, BuildTime::About(seconds) if seconds.is_finite()));
        }
    }
}
