//! Cheap tiles, waypoints and a work limit, each beside a plain twin.

use criterion::Criterion;
use fear_bench::plan::{CHEAP_TILES, PAIRS, Plan, SIDES, TWIN_SIDES, WAYS, WORK_LIMITS};
use fear_grid::{
    Approach, Query, Route, Searcher, Terrain,
    inspect::{Trick, Tricks},
};
use maze_gen::{Family, Recipe};
use maze_model::{AnyMap, Map, Room, TileMap, Wall};

use crate::{Timer, note, pairs};

const GRASS: Wall = Wall::with_cost(3);
const ROAD: Wall = Wall::with_cost(1);

pub(crate) fn run(criterion: &mut Criterion, plan: &Plan) {
    for name in plan.level_names().unwrap() {
        let timer = &mut Timer::new(criterion, &name);
        let level = match plan.map(&name, SIDES[1]).unwrap() {
            AnyMap::Tiles(tiles) => tiles,
            AnyMap::Maze(_) => TileMap::new(SIDES[1], SIDES[1], Wall::Empty).unwrap(),
        };
        for (ways, moves) in WAYS {
            let queries = pairs(&level, PAIRS)
                .into_iter()
                .map(|[start, goal]| Query::new(start, goal).with_moves(moves));
            let queries = Vec::from_iter(queries);
            cheap_tiles(timer, ways, &level, &queries);
            waypoints(timer, &name, ways, &level, &queries);
        }
    }
    work_limit(criterion);
}

/// One that takes the search by blocks, also on a map of one cost.
fn by_blocks() -> Searcher {
    let mut searcher = Searcher::new();
    searcher.set_tricks(
        [Trick::Beeline, Trick::Jumps, Trick::Weave].into_iter().fold(Tricks::ALL, Tricks::without),
    );
    searcher
}

fn routes(searcher: &mut Searcher, terrain: &Terrain, queries: &[Query]) -> Vec<Option<Route>> {
    queries.iter().map(|query| searcher.solve(terrain, query).unwrap().into_route()).collect()
}

fn cheap_tiles(timer: &mut Timer<'_>, ways: &str, level: &TileMap, queries: &[Query]) {
    let is_open = |room: Room| level.tile(room) != Some(Wall::Solid);
    let grass = TileMap::from_fn(level.rows(), level.cols(), |room| {
        if is_open(room) { GRASS } else { Wall::Solid }
    });
    let grass = Terrain::new(&grass.unwrap()).unwrap();
    let searcher = &mut by_blocks();
    timer.time(&format!("cheap-{ways}-none"), || routes(searcher, &grass, queries));

    let scattered =
        Vec::from_iter(pairs(level, 10 * PAIRS).into_iter().rev().map(|[room, _]| room));
    let few = CHEAP_TILES.map(|count| (count.to_string(), scattered[..count].to_vec()));
    for (name, rooms) in few.into_iter().chain([("road".into(), winding_road(level))]) {
        let mut terrain = grass.clone();
        rooms
            .into_iter()
            .filter(|&room| is_open(room))
            .for_each(|room| terrain.set_tile(room, ROAD).unwrap());
        let unaware = &mut Searcher::without(Trick::Shortcuts);
        let fears = |searcher: &mut Searcher| {
            Vec::from_iter(queries.iter().map(|query| searcher.fear(&terrain, query)))
        };
        assert_eq!(fears(searcher), fears(unaware));
        timer.time(&format!("cheap-{ways}-{name}"), || routes(searcher, &terrain, queries));
        timer.time(&format!("cheap-{ways}-{name}-unaware"), || routes(unaware, &terrain, queries));
    }
}

/// Two waves from west to east, one tile wide and a quarter of the map high.
fn winding_road(map: &dyn Map) -> Vec<Room> {
    let row = |col: u32| {
        let wave = (2.0 * std::f64::consts::TAU * f64::from(col) / f64::from(map.cols())).sin();
        (f64::from(map.rows()) * (0.5 + wave / 8.0)) as u32
    };
    let rows = |col: u32| row(col).min(row(col + 1))..=row(col).max(row(col + 1));
    (0..map.cols()).flat_map(|col| rows(col).map(move |row| Room::new(row, col))).collect()
}

fn waypoints(timer: &mut Timer<'_>, name: &str, ways: &str, level: &TileMap, queries: &[Query]) {
    let terrain = &Terrain::new(level).unwrap();
    let searcher = &mut by_blocks();
    let found = queries.iter().zip(routes(searcher, terrain, queries));
    let (queries, found): (Vec<Query>, Vec<Route>) =
        found.filter_map(|(query, route)| Some((query.clone(), route?))).unzip();
    let all = || {
        Vec::from_iter(
            queries
                .iter()
                .zip(&found)
                .map(|(query, route)| query.waypoints(terrain, route).unwrap()),
        )
    };
    let length = |rooms: &[Room]| {
        let gap = |a: u32, b: u32| f64::from(a.abs_diff(b));
        rooms
            .windows(2)
            .map(|leg| gap(leg[0].row, leg[1].row).hypot(gap(leg[0].col, leg[1].col)))
            .sum::<f64>()
    };
    let legs = all();
    assert!(
        legs.iter()
            .flat_map(|rooms| rooms.windows(2))
            .all(|leg| queries[0].has_sight(level, leg[0], leg[1]).unwrap())
    );
    let before: f64 = found.iter().map(|route| length(&Vec::from_iter(route.rooms()))).sum();
    let after: f64 = legs.iter().map(|rooms| length(rooms)).sum();
    note(name, &format!("waypoints-{ways}-percent"), 100.0 * (1.0 - after / before));
    timer.time(&format!("waypoints-{ways}"), all);
    timer.time(&format!("waypoints-{ways}-search"), || routes(searcher, terrain, &queries));
}

/// Approaches from corner to corner that are cut short.
fn work_limit(criterion: &mut Criterion) {
    for side in TWIN_SIDES {
        let timer = &mut Timer::new(criterion, &side.to_string());
        let terrain =
            Terrain::new(&Recipe::new(Family::Dense, side, side).generate(1).unwrap()).unwrap();
        let mut searcher = Searcher::new();
        for limit in WORK_LIMITS {
            let query =
                Query::new(Room::new(0, 0), Room::new(side - 1, side - 1)).with_work_limit(limit);
            assert!(matches!(searcher.approach(&terrain, &query), Ok(Some(Approach::CutShort(_)))));
            timer.time(&format!("solve-within-{limit}"), || searcher.solve(&terrain, &query));
            timer.time(&format!("approach-within-{limit}"), || searcher.approach(&terrain, &query));
        }
    }
}
