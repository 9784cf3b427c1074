//! The engines and their peers. `cargo xtask bench` runs this, and turns the times into ratios.
//! Every answer is checked before it is timed.

mod awkward;
mod cliffs;
mod diagonals;
mod flat;
mod floors;
mod games;
mod grid;
mod index;
mod peak;
mod rasters;
mod read;
mod tricks;
mod twins;
mod walkers;

use std::{env, fs, path::Path, time::Duration};

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};
use fastrand::Rng;
use fear_bench::plan::{Group, NEAR_ROUTES, Plan};
use fear_grid::{Query, Terrain};
use maze_model::{Direction, Map, Maze, Room, Wall};

fn main() {
    let plan = Plan::from_env().unwrap();
    if let Some(bytes) = peak::if_asked(&plan) {
        return println!("{bytes}");
    }
    let (warm_up, measure) = if plan.is_quick { (10, 100) } else { (50, 500) };
    let criterion = &mut Criterion::default()
        .sample_size(10)
        .nresamples(1001)
        .warm_up_time(Duration::from_millis(warm_up))
        .measurement_time(Duration::from_millis(measure))
        .configure_from_args();
    for group in &plan.groups {
        match group {
            Group::Grid => grid::run(criterion, &plan),
            Group::Diagonals => diagonals::run(criterion, &plan),
            Group::Cliffs => cliffs::run(criterion),
            Group::Awkward => awkward::run(criterion),
            Group::Twins => twins::run(criterion, &plan),
            Group::Walkers => walkers::run(criterion, &plan),
            Group::Floors => floors::run(criterion, &plan),
            Group::Games => games::run(criterion, &plan),
            Group::Tricks => tricks::run(criterion, &plan),
            Group::Rasters => rasters::run(criterion),
            Group::Read => read::run(criterion),
            Group::Index => index::beside_fast_paths(criterion, &plan),
            Group::IndexSizes => index::beside_the_grid(criterion, &plan),
            Group::Binary | Group::Batch => {}
        }
    }
}

/// The benchmarks on one map.
struct Timer<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Timer<'a> {
    fn new(criterion: &'a mut Criterion, map: &str) -> Self {
        let mut group = criterion.benchmark_group(map);
        group.sampling_mode(SamplingMode::Flat);
        Self(group)
    }

    fn time<T>(&mut self, name: &str, mut work: impl FnMut() -> T) {
        self.0.bench_function(name, |bencher| bencher.iter(&mut work));
    }
}

/// Seeded random pairs of rooms that are no solid tiles.
fn pairs(map: &dyn Map, count: usize) -> Vec<[Room; 2]> {
    let mut rng = Rng::with_seed(1);
    let rooms = std::iter::repeat_with(|| Room::new(rng.u32(..map.rows()), rng.u32(..map.cols())));
    let rooms: Vec<Room> = rooms.filter(|&room| flat::is_open(map, room)).take(2 * count).collect();
    rooms.as_chunks().0.to_vec()
}

/// Seeded random queries whose goal lies `steps` passable steps east of the start.
fn eastward_queries(terrain: &Terrain, steps: usize) -> Vec<Query> {
    let step = |room: Room, _| {
        let (next, wall) = terrain.step(room, Direction::East)?;
        wall.passage().map(|_| next)
    };
    let rooms = pairs(terrain, 2000).into_iter().map(|[start, _]| start);
    let queries =
        rooms.filter_map(|start| Some(Query::new(start, (0..steps).try_fold(start, step)?)));
    queries.take(NEAR_ROUTES).collect()
}

/// The same walls, with spirits of another scariness.
fn with_spirits(maze: &Maze, scariness: fn(&mut Rng, Room) -> u32) -> Maze {
    let mut rng = Rng::with_seed(1);
    let changed =
        Maze::from_fn(maze.rows(), maze.cols(), |room, side| match maze.wall(room, side) {
            Some(Wall::Spirit(_)) => Wall::with_scariness(scariness(&mut rng, room)),
            wall => wall.unwrap_or(Wall::Solid),
        });
    changed.unwrap()
}

/// The same walls, with spirits from 1 to 2^31.
fn with_wide_costs(maze: &Maze) -> Maze {
    with_spirits(maze, |rng, _| (31.0 * rng.f64()).exp2() as u32)
}

/// Keeps a figure that is measured once, in a file beside criterion's.
fn note(map: &str, name: &str, value: f64) {
    eprintln!("{map}/{name}: {value:.2}");
    if let Some(home) = env::var_os("CRITERION_HOME") {
        fs::write(Path::new(&home).join(format!("{map}-{name}")), value.to_string()).unwrap();
    }
}
