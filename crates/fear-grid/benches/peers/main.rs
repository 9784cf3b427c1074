//! `fear-grid` and its peers on five families of mazes. `cargo xtask bench` turns the times into
//! ratios. Every answer is checked before it is timed.

mod flat;

use std::{hint::black_box, time::Duration};

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};
use fear_grid::{Answer, Fear, Grid, Query, Rule};
use fear_solvers::{certify, replay};
use flat::{Flat, UNREACHED};
use maze_gen::{Family, Recipe};
use maze_model::{Direction, Maze, MazeGraph, Room, Wall, petgraph};

const SIDE: u32 = 1000;
/// Ten times the rooms.
const LARGE_SIDE: u32 = 3163;
const PAIRS: usize = 20;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    for family in [Family::Open, Family::Dense, Family::Haunted, Family::Perfect, Family::Braided] {
        let mut group = criterion.benchmark_group(family.name());
        group.sampling_mode(SamplingMode::Flat);
        let recipe = Recipe::new(family, SIDE, SIDE);
        let maze = recipe.generate(1).unwrap();
        let graph = maze.to_graph();
        peer_fields(&mut group, &maze, &graph);
        grid_fields(&mut group, &maze, &graph);
        large_field(&mut group, &Recipe::new(family, LARGE_SIDE, LARGE_SIDE).generate(1).unwrap());
        let spread = recipe.with_scariness(33..=char::MAX.into()).generate(1).unwrap();
        let spread_graph = spread.to_graph();
        grid_field(&mut group, "sum-unicode", &spread, &spread_graph, &from_start(&spread));
        grid_field(
            &mut group,
            "max-unicode",
            &spread,
            &spread_graph,
            &from_start(&spread).with_rule(Rule::Max),
        );
        routes(&mut group, &maze, &graph);
        no_route(&mut group, &maze);
        loading(&mut group, &maze);
    }
}

fn start(maze: &Maze) -> Room {
    Room::new(maze.rows() / 3, maze.cols() / 2)
}

fn from_start(maze: &Maze) -> Query {
    Query::from_starts([start(maze)])
}

fn time<T>(group: &mut Group<'_>, name: &str, mut work: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn peer_fields(group: &mut Group<'_>, maze: &Maze, graph: &MazeGraph) {
    let (flat, start) = (Flat::new(maze), start(maze));
    let check =
        |field: &dyn Fn(Room) -> Option<Fear>| certify(graph, &from_start(maze), field).unwrap();

    let by_petgraph = || {
        petgraph::algo::dijkstra(graph, start, None, |(_, _, &passage)| Rule::Sum.step(0, passage))
    };
    let fears = by_petgraph();
    check(&|room| fears.get(&room).copied());
    time(group, "petgraph", by_petgraph);

    let mut fears = Vec::new();
    flat.heap_field(start, &mut fears);
    check(&|room| {
        Some(fears[flat.id(room) as usize]).filter(|&fear| fear != UNREACHED).map(Fear::from)
    });
    assert_eq!(flat.sweep(&fears), 0);
    time(group, "floor", || flat.sweep(black_box(&fears)));
    time(group, "heap", || flat.heap_field(start, black_box(&mut fears)));

    let by_pathfinding =
        || pathfinding::prelude::dijkstra_all(&flat.id(start), |&id| flat.successors(id));
    let fears = by_pathfinding();
    check(&|room| {
        fears.get(&flat.id(room)).map(|&(_, fear)| fear.into()).or((room == start).then_some(0))
    });
    time(group, "pathfinding", by_pathfinding);
}

fn grid_fields(group: &mut Group<'_>, maze: &Maze, graph: &MazeGraph) {
    let max = from_start(maze).with_rule(Rule::Max);
    grid_field(group, "sum", maze, graph, &from_start(maze));
    grid_field(group, "max", maze, graph, &max);
    grid_field(group, "max-light", maze, graph, &max.with_light(Room::new(SIDE * 2 / 3, SIDE / 4)));
}

fn grid_field(group: &mut Group<'_>, name: &str, maze: &Maze, graph: &MazeGraph, query: &Query) {
    let mut grid = Grid::new(maze.clone());
    let field = grid.field(query).unwrap();
    certify(graph, query, |room| field.fear(room)).unwrap();
    time(group, name, || grid.field(query).unwrap().fear(start(maze)));
}

/// Checked against the heap, because a graph of this size takes gigabytes.
fn large_field(group: &mut Group<'_>, maze: &Maze) {
    let (mut grid, query, mut fears) = (Grid::new(maze.clone()), from_start(maze), Vec::new());
    Flat::new(maze).heap_field(start(maze), &mut fears);
    let field = grid.field(&query).unwrap();
    assert!(
        maze.rooms().map(|room| field.fear(room).map_or(UNREACHED, |fear| fear as u32)).eq(fears)
    );
    time(group, "sum-large", || grid.field(&query).unwrap().fear(start(maze)));
}

fn routes(group: &mut Group<'_>, maze: &Maze, graph: &MazeGraph) {
    let mut rng = fastrand::Rng::with_seed(1);
    let pairs = [(); PAIRS].map(|()| [(); 2].map(|()| Room::new(rng.u32(..SIDE), rng.u32(..SIDE))));
    let (flat, mut grid) = (Flat::new(maze), Grid::new(maze.clone()));
    // Opening and closing a wall makes the grid forget all that earlier queries taught it.
    let forget = |grid: &mut Grid| {
        let (room, side) = (Room::new(0, 0), Direction::East);
        for wall in [Wall::Solid, Wall::Empty, maze.wall(room, side).unwrap()] {
            grid.set_wall(room, side, wall).unwrap();
        }
    };
    for [start, goal] in pairs {
        let query = Query::new(start, goal);
        let answer = grid.solve(&query).unwrap();
        assert!(
            answer
                .route()
                .is_none_or(|route| replay(graph, &query, route.rooms()).as_ref() == Ok(route))
        );
        for peer in [flat.dijkstra(start, goal), flat.astar(start, goal)] {
            assert_eq!(peer.map(|(_, fear)| fear.into()), answer.fear());
        }
    }
    let solve_all = |grid: &mut Grid, before_each: &dyn Fn(&mut Grid)| {
        pairs.map(|[start, goal]| {
            before_each(grid);
            grid.solve(&Query::new(start, goal)).unwrap()
        })
    };
    assert_eq!(solve_all(&mut grid, &|_| ()), solve_all(&mut grid, &forget));
    time(group, "route-dijkstra", || pairs.map(|[start, goal]| flat.dijkstra(start, goal)));
    time(group, "route", || solve_all(&mut grid, &|_| ()));
    time(group, "route-edited", || solve_all(&mut grid, &forget));
    time(group, "route-astar", || pairs.map(|[start, goal]| flat.astar(start, goal)));
}

/// Queries from changing rooms across a wall that cuts the maze in two.
fn no_route(group: &mut Group<'_>, maze: &Maze) {
    let mut grid = Grid::new(maze.clone());
    (0..SIDE).for_each(|row| {
        grid.set_wall(Room::new(row, SIDE / 2), Direction::East, Wall::Solid).unwrap()
    });
    let mut rng = fastrand::Rng::with_seed(1);
    let mut ask = || {
        let [start, goal] =
            [0..SIDE / 2, SIDE / 2 + 1..SIDE].map(|cols| Room::new(rng.u32(..SIDE), rng.u32(cols)));
        assert_eq!(grid.solve(&Query::new(start, goal)), Ok(Answer::NoRoute));
    };
    time(group, "no-route", &mut ask);
}

fn loading(group: &mut Group<'_>, maze: &Maze) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, maze.to_text().unwrap()).unwrap();
    assert!(Maze::open(&file).unwrap().maze == *maze);
    time(group, "read", || Maze::open(&file).unwrap());
    time(group, "lay-out", || Grid::new(maze.clone()));
}
