//! Eight ways: the grid and the index beside `pathfinding` and `grid_pathfinding`.
//!
//! A map with a `.scen` file gets its queries from there, once all its published lengths have been
//! checked, and is timed with four ways too. Any other gets random queries, with mean costs if it is a tile map.

use criterion::Criterion;
use fear_bench::{
    plan::{PAIRS, Plan, SIDES},
    scenarios::Scenario,
};
use fear_grid::{Corners, Fear, Moves, Query, Rule, Searcher, Terrain};
use fear_index::Builder;
use fear_solvers::replay_on_map;
use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use maze_model::{AnyMap, Map, Room, TileMap, Wall};

use crate::{
    Timer,
    flat::Flat,
    grid::{field, pathfinding_field, routes},
    note, pairs,
};

/// About this many scenarios are timed, evenly spaced, so that all distances occur.
const SCENARIOS_TIMED: usize = 100;

pub(crate) fn run(criterion: &mut Criterion, plan: &Plan) {
    for name in plan.map_names() {
        let timer = &mut Timer::new(criterion, &format!("{name}-diagonals"));
        let map = plan.map(&name, SIDES[0]).unwrap();
        let scenarios = plan.scenarios(&name).unwrap();
        let queries = queries(&map, &scenarios);
        note(&name, "diagonals-routes", queries.len() as f64);

        let terrain = Terrain::new(&map).unwrap();
        let middle = &queries[queries.len() / 2];
        let flat = Flat::<8>::new(&map, middle.moves());
        pathfinding_field(timer, &map, &flat, middle);
        field(timer, "sum", &terrain, middle);
        routes(timer, &terrain, &flat, &queries);
        let by_astar = |query: &Query| flat.astar(query.starts()[0], query.goals()[0]);
        timer.time("route-astar", || queries.iter().filter_map(by_astar).count());

        if let (AnyMap::Tiles(tiles), [_, ..]) = (&map, &scenarios[..]) {
            published_lengths(timer, &terrain, &scenarios, &queries);
            note(&name, "diagonals-checked", scenarios.len() as f64);
            beside_jump_points(timer, &name, tiles, &terrain, &queries);
            four_ways(timer, &map, &terrain, &queries);
        }
    }
}

fn queries(map: &AnyMap, scenarios: &[Scenario]) -> Vec<Query> {
    if !scenarios.is_empty() {
        let timed = scenarios.iter().step_by((scenarios.len() / SCENARIOS_TIMED).max(1));
        return timed.map(|scenario| scenario.query.clone()).collect();
    }
    let moves = match map {
        AnyMap::Maze(_) => Moves::EIGHT,
        AnyMap::Tiles(_) => Moves::EIGHT.with_mean_costs(),
    };
    pairs(map, PAIRS)
        .into_iter()
        .map(|[start, goal]| Query::new(start, goal).with_moves(moves))
        .collect()
}

/// Holds the grid's and the index's routes to every scenario, and times the index.
fn published_lengths(
    timer: &mut Timer<'_>,
    terrain: &Terrain,
    scenarios: &[Scenario],
    timed: &[Query],
) {
    let index = Builder::new(Rule::Sum).with_moves(Moves::EIGHT).build(terrain).unwrap();
    let mut by_grid = Searcher::new();
    let mut by_index = fear_index::Searcher::new();
    for scenario in scenarios {
        let query = &scenario.query;
        for answer in
            [by_grid.solve(terrain, query).unwrap(), by_index.solve(&index, query).unwrap()]
        {
            scenario.check(answer.fear()).unwrap();
            let route = answer.route().unwrap();
            assert_eq!(replay_on_map(terrain, query, route.rooms()).as_ref(), Ok(route));
        }
    }
    timer.time("index-route", || {
        timed.iter().filter_map(|query| by_index.solve(&index, query).unwrap().fear()).count()
    });
}

/// The same ends with four ways: by A*, by the grid and from the index.
fn four_ways(timer: &mut Timer<'_>, map: &AnyMap, terrain: &Terrain, timed: &[Query]) {
    let queries = Vec::from_iter(timed.iter().map(|query| query.clone().with_moves(Moves::FOUR)));
    let flat = Flat::<4>::new(map, Moves::FOUR);
    let index = Builder::new(Rule::Sum).build(terrain).unwrap();
    let mut grid_searcher = Searcher::new();
    let mut index_searcher = fear_index::Searcher::new();
    let by_astar = |query: &Query| flat.astar(query.starts()[0], query.goals()[0]);
    let mut by_grid = |query: &Query| grid_searcher.solve(terrain, query).unwrap().into_route();
    let mut by_index = |query: &Query| index_searcher.solve(&index, query).unwrap().into_route();
    for query in &queries {
        for route in [by_grid(query).unwrap(), by_index(query).unwrap()] {
            assert_eq!(Some(route.fear()), by_astar(query).map(|(_, fear)| fear.into()));
            assert_eq!(replay_on_map(terrain, query, route.rooms()), Ok(route));
        }
    }
    timer.time("four-astar", || queries.iter().filter_map(by_astar).count());
    timer.time("four-route", || queries.iter().filter_map(&mut by_grid).count());
    timer.time("four-index", || queries.iter().filter_map(&mut by_index).count());
}

/// `grid_pathfinding` slips between solid tiles and has lengths of its own, so the grid is given
/// those. The peer's routes are replayed, and those that are longer than the best are counted.
fn beside_jump_points(
    timer: &mut Timer<'_>,
    name: &str,
    tiles: &TileMap,
    terrain: &Terrain,
    timed: &[Query],
) {
    let moves = Moves::eight(Corners::Free).with_lengths(70, 99).unwrap();
    let queries = Vec::from_iter(timed.iter().map(|query| query.clone().with_moves(moves)));
    let point = |room: Room| Point::new(room.col as i32, room.row as i32);
    let mut peer = PathingGrid::new(tiles.cols() as usize, tiles.rows() as usize, false);
    peer.allow_diagonal_move = true;
    for room in tiles.rooms().filter(|&room| tiles.tile(room) == Some(Wall::Solid)) {
        peer.set_point(point(room), true);
    }
    peer.initialize();
    peer.generate_components();

    let mut searcher = Searcher::new();
    let mut ours = |query: &Query| searcher.solve(terrain, query).unwrap().fear();
    let theirs = |query: &Query| {
        peer.get_path_single_goal(point(query.starts()[0]), point(query.goals()[0]), false)
    };
    let their_fear = |query: &Query| -> Fear {
        let rooms =
            theirs(query).unwrap().into_iter().map(|at| Room::new(at.y as u32, at.x as u32));
        replay_on_map(tiles, query, rooms).unwrap().fear()
    };
    let excesses =
        Vec::from_iter(queries.iter().map(|query| their_fear(query) - ours(query).unwrap()));
    assert!(excesses.iter().all(|&excess| excess >= 0));
    note(
        name,
        "diagonals-peer-longer",
        excesses.iter().filter(|&&excess| excess > 0).count() as f64,
    );
    timer.time("free-route", || queries.iter().filter_map(&mut ours).count());
    timer.time("free-route-peer", || queries.iter().filter_map(theirs).count());
}
