//! Awkward maps and options, each beside a plain twin that it should cost little more than.

use std::collections::HashSet;

use criterion::Criterion;
use fastrand::Rng;
use fear_bench::plan::{AWKWARD, MANY_GOALS};
use fear_grid::{Answer, Fear, Moves, Query, Rule, Searcher, Terrain, Ties};
use maze_gen::{Family, Recipe, TileFamily};
use maze_model::{Direction, Map, Room, TileMap, Wall, Wide};
use pathfinding::prelude::dijkstra;

use crate::{Timer, eastward_queries, flat::Flat, grid::field, pairs, twins::routes};

/// No generated tile has this cost.
const WATER: u32 = 250;

pub(crate) fn run(criterion: &mut Criterion) {
    let timer = &mut Timer::new(criterion, AWKWARD);
    thin_map(timer);
    river(timer);
    turns(timer);
    wide_walker(timer);
    approach(timer);
    close_goals(timer);
}

fn thin_map(timer: &mut Timer<'_>) {
    for (name, rows) in [("thin", 25), ("thin-twin", 32)] {
        let mut rng = Rng::with_seed(1);
        let tiles = TileMap::from_fn(rows, 2000, |_| Wall::with_cost(rng.u32(1..10))).unwrap();
        let query = Query::from_starts([Room::new(0, 0)]).with_moves(Moves::EIGHT);
        field(timer, name, &Terrain::new(&tiles).unwrap(), &query);
    }
}

fn river(timer: &mut Timer<'_>) {
    let on_foot =
        Rule::additive_or_impassable(|passage| (passage.scariness() != WATER).then_some(1));
    let query = Query::new(Room::new(100, 100), Room::new(900, 900)).with_rule(on_foot);
    for (name, river) in [("river", Wall::with_cost(WATER)), ("river-twin", Wall::Solid)] {
        let tile = |room: Room| if room.col == 500 { river } else { Wall::Empty };
        let terrain = Terrain::new(&TileMap::from_fn(1000, 1000, tile).unwrap()).unwrap();
        let mut searcher = Searcher::new();
        assert_eq!(searcher.solve(&terrain, &query), Ok(Answer::NoRoute));
        timer.time(name, || searcher.solve(&terrain, &query));
    }
}

fn turns(timer: &mut Timer<'_>) {
    for side in [120, 500] {
        let terrain = &maze(Family::Haunted, side);
        let across = Query::new(Room::new(0, 0), Room::new(side - 1, side - 1));
        for (ending, rule) in [("", Rule::Peak), ("-twin", Rule::Sum)] {
            let plain = across.clone().with_rule(rule);
            let fear = Searcher::new().fear(terrain, &plain).unwrap();
            let fears = routes(
                timer,
                &format!("turns-{side}{ending}"),
                terrain,
                &[plain.with_ties(Ties::Turns)],
            );
            assert_eq!(fears.first(), fear.as_ref());
        }
    }
}

fn wide_walker(timer: &mut Timer<'_>) {
    let tiles: TileMap = Recipe::new(TileFamily::Terrain, 512, 512).generate(1).unwrap();
    for (name, size) in [("wide", 32), ("wide-twin", 2)] {
        let wide = || Wide::new(&tiles, size, &Rule::Sum).unwrap();
        let terrain = Terrain::new(&wide()).unwrap();
        // A new walker finds each step directly.
        for [room, _] in pairs(&tiles, 100) {
            assert_eq!(terrain.wall(room, Direction::East), wide().wall(room, Direction::East));
        }
        timer.time(name, || Terrain::new(&wide()));
    }
}

/// The goals lie in the lower half of open ground, and the limit ends the walk before it.
fn approach(timer: &mut Timer<'_>) {
    let terrain = &maze(Family::Open, 512);
    let below = pairs(terrain, MANY_GOALS)
        .into_iter()
        .map(|[goal, _]| Room::new(257 + goal.row / 2 % 255, goal.col));
    let nearest = Room::new(256, 256);
    let one = Query::new(Room::new(128, 256), nearest).with_limit(100);
    let many = one.clone().with_goals(below.chain([nearest]));
    let mut searcher = Searcher::new();
    for (name, query) in [("approach", many), ("approach-twin", one)] {
        let approach = searcher.approach(terrain, &query).unwrap().unwrap();
        assert_eq!(approach.route().goal(), Room::new(228, 256));
        timer.time(name, || searcher.approach(terrain, &query));
    }
}

/// Their twins are `pathfinding`'s searches. Its set of goals is made beforehand, as our query is.
fn close_goals(timer: &mut Timer<'_>) {
    let terrain = &maze(Family::Dense, 1000);
    let flat = Flat::<4>::new(terrain, Moves::FOUR);
    let queries = eastward_queries(terrain, 3);
    let by_astar = |query: &Query| Some(flat.astar(query.starts()[0], query.goals()[0])?.1.into());
    let fears: Vec<Fear> = queries.iter().filter_map(by_astar).collect();
    assert_eq!(routes(timer, "three-steps", terrain, &queries), fears);
    timer.time("three-steps-twin", || queries.iter().filter_map(by_astar).count());

    let scattered =
        pairs(terrain, MANY_GOALS).into_iter().map(|[_, goal]| goal).skip(queries.len());
    let to_all = Query::to_goals(scattered.chain(queries.iter().map(|query| query.goals()[0])));
    let ids: HashSet<u32> = to_all.goals().iter().map(|&goal| flat.id(goal)).collect();
    let queries =
        Vec::from_iter(queries.iter().map(|query| to_all.clone().with_starts([query.starts()[0]])));
    let by_dijkstra = |query: &Query| {
        let start = flat.id(query.starts()[0]);
        Some(dijkstra(&start, |&id| flat.successors(id), |id| ids.contains(id))?.1.into())
    };
    let fears: Vec<Fear> = queries.iter().filter_map(by_dijkstra).collect();
    assert_eq!(routes(timer, "many-goals", terrain, &queries), fears);
    timer.time("many-goals-twin", || queries.iter().filter_map(by_dijkstra).count());
}

fn maze(family: Family, side: u32) -> Terrain {
    Terrain::new(&Recipe::new(family, side, side).generate(1).unwrap()).unwrap()
}
