//! `fear-index` beside `fast_paths`, and beside the grid.
//!
//! A build takes seconds or minutes, so it is timed once, and noted in a file beside criterion's.

use std::time::Instant;

use criterion::Criterion;
use fear_bench::plan::{INDEX_PAIRS, Plan, SIDES};
use fear_grid::Terrain;
use fear_index::{Builder, Fear, Index, Moves, Query, Rule, Searcher};
use fear_solvers::replay_on_map;
use maze_model::{AnyMap, Map};

use crate::{
    Timer,
    flat::{Flat, is_open},
    note, pairs, peak,
};

/// Of the generated maps that `fast_paths` gets.
const SIDE: u32 = 512;
/// `fast_paths` needs over half an hour to build this map, so the index is timed alone.
const TOO_SLOW_FOR_THE_PEER: &str = "terrain";

pub(crate) fn beside_fast_paths(criterion: &mut Criterion, plan: &Plan) {
    for name in plan.map_names() {
        let timer = &mut Timer::new(criterion, &name);
        let map = plan.map(&name, SIDE).unwrap();
        let (index, queries) = ours(timer, (&name, SIDE), "index", &map);
        by_grid(timer, "index", &map, &index, &queries);
        if name == TOO_SLOW_FOR_THE_PEER {
            continue;
        }

        let flat = Flat::<4>::new(&map, Moves::FOUR);
        let mut input = fast_paths::InputGraph::new();
        for id in map.rooms().filter(|&room| is_open(&map, room)).map(|room| flat.id(room)) {
            flat.successors(id).for_each(|(next, cost)| {
                _ = input.add_edge(id as usize, next as usize, cost as usize)
            });
        }
        input.freeze();
        let began = Instant::now();
        let graph = fast_paths::prepare(&input);
        note(&name, "fast-paths-build", began.elapsed().as_secs_f64());
        let mut calculator = fast_paths::create_calculator(&graph);
        let mut by_peer = |query: &Query| {
            let [start, goal] =
                [query.starts()[0], query.goals()[0]].map(|room| flat.id(room) as usize);
            calculator.calc_path(&graph, start, goal).map(|path| path.get_weight() as Fear)
        };
        assert!(
            queries
                .iter()
                .all(|query| by_peer(query) == Searcher::new().fear(&index, query).unwrap())
        );
        timer.time("fast-paths-route", || queries.iter().filter_map(&mut by_peer).count());
    }
}

pub(crate) fn beside_the_grid(criterion: &mut Criterion, plan: &Plan) {
    for (name, side) in plan.family_names().iter().flat_map(|name| SIDES.map(|side| (name, side))) {
        let timer = &mut Timer::new(criterion, name);
        let map = plan.map(name, side).unwrap();
        let (index, queries) = ours(timer, (name, side), &format!("index-{side}"), &map);
        by_grid(timer, &format!("index-{side}"), &map, &index, &queries);
    }
}

/// Checks and times the grid on the same queries.
fn by_grid(timer: &mut Timer<'_>, prefix: &str, map: &AnyMap, index: &Index, queries: &[Query]) {
    let terrain = Terrain::new(map).unwrap();
    let mut searcher = fear_grid::Searcher::new();
    let mut solve = |query: &Query| searcher.solve(&terrain, query).unwrap().fear();
    assert!(
        queries.iter().all(|query| solve(query) == Searcher::new().fear(index, query).unwrap())
    );
    timer.time(&format!("{prefix}-grid"), || queries.iter().filter_map(&mut solve).count());
}

/// Builds an index, checks and times its routes, and gives it with the queries.
fn ours(
    timer: &mut Timer<'_>,
    (name, side): (&str, u32),
    prefix: &str,
    map: &AnyMap,
) -> (Index, Vec<Query>) {
    let began = Instant::now();
    let rooms = f64::from(map.rows() * map.cols());
    let index = Builder::new(Rule::Sum).with_memory_limit(usize::MAX).build(map).unwrap();
    note(name, &format!("{prefix}-build"), began.elapsed().as_secs_f64());
    note(name, &format!("{prefix}-kept"), index.memory() as f64 / rooms);
    if let Some(bytes) = peak::of_index(name, side) {
        note(name, &format!("{prefix}-peak"), bytes / rooms);
    }
    let queries: Vec<Query> =
        pairs(map, INDEX_PAIRS).into_iter().map(|[start, goal]| Query::new(start, goal)).collect();
    let mut searcher = Searcher::new();
    for query in &queries {
        let route = searcher.solve(&index, query).unwrap().into_route();
        assert_eq!(
            route.as_ref().map(|route| replay_on_map(map, query, route.rooms()).unwrap().fear()),
            searcher.fear(&index, query).unwrap()
        );
    }
    timer.time(&format!("{prefix}-route"), || {
        queries.iter().filter_map(|query| searcher.solve(&index, query).unwrap().fear()).count()
    });
    timer.time(&format!("{prefix}-fear"), || {
        queries.iter().filter_map(|query| searcher.fear(&index, query).unwrap()).count()
    });
    (index, queries)
}
