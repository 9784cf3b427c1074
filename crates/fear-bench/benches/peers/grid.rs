//! `fear-grid`'s fields and routes, beside those of `pathfinding`, petgraph and a flat heap.

use std::{hint::black_box, time::Instant};

use criterion::Criterion;
use fear_bench::plan::{MIXES, PAIRS, Plan};
use fear_grid::{Fear, Moves, Query, Rule, Searcher, Terrain};
use fear_solvers::{CheckError, certify_on_map, replay_on_map};
use maze_model::{AnyMap, Map, Maze, Room, petgraph};

use crate::{Timer, flat::Flat, pairs, with_spirits};

pub(crate) fn run(criterion: &mut Criterion, plan: &Plan) {
    for name in plan.map_names() {
        let timer = &mut Timer::new(criterion, &name);
        let map = plan.map(&name, 1000).unwrap();
        let flat = Flat::<4>::new(&map, Moves::FOUR);
        let terrain = Terrain::new(&map).unwrap();
        let pairs = pairs(&map, PAIRS);
        let start = pairs[0][0];
        peer_fields(timer, &map, &flat, start, plan.is_quick);
        field(timer, "sum", &terrain, &Query::from_starts([start]));
        let queries = Vec::from_iter(pairs.iter().map(|&[start, goal]| Query::new(start, goal)));
        routes(timer, &terrain, &flat, &queries);
        if !plan.is_quick {
            other_fields(timer, &terrain, pairs[0]);
            timer.time("lay-out", || Terrain::new(&map));
            if let AnyMap::Maze(maze) = &map
                && name != "open"
            {
                mixed_fields(timer, maze, start);
            }
        }
    }
}

fn peer_fields(timer: &mut Timer<'_>, map: &AnyMap, flat: &Flat, start: Room, is_quick: bool) {
    let check = |field: &dyn Fn(Room) -> Option<Fear>| {
        certify_on_map(map, &Query::from_starts([start]), field).unwrap()
    };
    pathfinding_field(timer, map, flat, &Query::from_starts([start]));

    let mut fears = Vec::new();
    let add = |fear: u64, cost: u32| fear + u64::from(cost);
    flat.heap_field(start, &mut fears, add);
    check(&|room| flat.fear(&fears, room));
    timer.time("sum-heap", || flat.heap_field(start, black_box(&mut fears), add));

    if !is_quick {
        let graph = flat.to_csr();
        let by_petgraph =
            || petgraph::algo::dijkstra(&graph, flat.id(start), None, |edge| *edge.weight());
        let fears = by_petgraph();
        check(&|room| fears.get(&flat.id(room)).map(|&fear| fear.into()));
        timer.time("petgraph", by_petgraph);
    }
}

/// Checks `pathfinding`'s field from the query's start, and times it.
pub(crate) fn pathfinding_field<const HEADINGS: usize>(
    timer: &mut Timer<'_>,
    map: &AnyMap,
    flat: &Flat<HEADINGS>,
    query: &Query,
) {
    let start = query.starts()[0];
    let search = || pathfinding::prelude::dijkstra_all(&flat.id(start), |&id| flat.successors(id));
    let fears = search();
    let fear = |room: Room| fears.get(&flat.id(room)).map(|&(_, fear)| fear.into());
    certify_on_map(map, query, |room| if room == start { Some(0) } else { fear(room) }).unwrap();
    timer.time("pathfinding", search);
}

fn other_fields(timer: &mut Timer<'_>, terrain: &Terrain, [start, light]: [Room; 2]) {
    let under = |rule: Rule| Query::from_starts([start]).with_rule(rule);
    for rule in [Rule::Max, Rule::Peak, Rule::Min] {
        field(timer, rule.name(), terrain, &under(rule));
    }
    field(timer, "light", terrain, &under(Rule::Max).with_light(light));
    field(timer, "powers", terrain, &under(Rule::Sum).with_powers(2));
    // A table that follows no pattern, and a function that the engine cannot look into.
    field(
        timer,
        "additive",
        terrain,
        &under(Rule::additive(|passage| (passage.scariness() ^ 5).max(1))),
    );
    field(
        timer,
        "custom",
        terrain,
        &under(Rule::custom(|fear, passage| Rule::Sum.step(fear, passage))),
    );
}

/// The same walls, with spirits of very different scales.
fn mixed_fields(timer: &mut Timer<'_>, maze: &Maze, start: Room) {
    for (name, rule, scariness) in MIXES {
        let mixed = with_spirits(maze, scariness);
        let query = Query::from_starts([start]).with_rule(rule.clone());
        let mut fears = Vec::new();
        field(timer, name, &Terrain::new(&mixed).unwrap(), &query);
        // Under `max`, no spirit of these mixes has scariness 1, so a cost of 1 is an empty passage.
        let flat = Flat::<4>::new(&mixed, Moves::FOUR);
        let is_max = rule == Rule::Max;
        let step = |fear: u64, cost: u32| {
            if is_max && cost > 1 { fear.max(cost.into()) } else { fear + u64::from(cost) }
        };
        flat.heap_field(start, &mut fears, step);
        certify_on_map(&mixed, &query, |room| flat.fear(&fears, room)).unwrap();
        timer.time(&format!("{name}-heap"), || flat.heap_field(start, black_box(&mut fears), step));
    }
}

/// Checks a field, and times it.
pub(crate) fn field(timer: &mut Timer<'_>, name: &str, terrain: &Terrain, query: &Query) {
    let mut searcher = Searcher::new();
    let field = searcher.field(terrain, query).unwrap();
    match certify_on_map(terrain, query, |room| field.fear(room)) {
        Err(CheckError::Uncertifiable) => {
            let plain = fear_solvers::field(&terrain.to_digraph().unwrap(), query).unwrap();
            assert!(terrain.rooms().all(|room| plain.fear(room) == field.fear(room)));
        }
        verdict => verdict.unwrap(),
    }
    timer.time(name, || searcher.field(terrain, query).unwrap().fear(query.starts()[0]));
}

/// Checks the grid's routes and those of `pathfinding`'s fastest search, and times both.
pub(crate) fn routes<const HEADINGS: usize>(
    timer: &mut Timer<'_>,
    terrain: &Terrain,
    flat: &Flat<HEADINGS>,
    queries: &[Query],
) {
    let mut searcher = Searcher::new();
    let mut solve_all =
        || Vec::from_iter(queries.iter().map(|query| searcher.solve(terrain, query).unwrap()));
    let answers = solve_all();
    for (query, route) in
        queries.iter().zip(&answers).filter_map(|(query, answer)| Some((query, answer.route()?)))
    {
        assert_eq!(replay_on_map(terrain, query, route.rooms()).as_ref(), Ok(route));
    }
    timer.time("route", solve_all);

    // The run that checks each of the peer's searches also picks the fastest.
    let by_peer = |router: usize| {
        Vec::from_iter(
            queries
                .iter()
                .map(|query| Flat::ROUTERS[router](flat, query.starts()[0], query.goals()[0])),
        )
    };
    let fastest = (0..Flat::<HEADINGS>::ROUTERS.len()).min_by_key(|&router| {
        let began = Instant::now();
        let fears = by_peer(router).into_iter().map(|path| path.map(|(_, fear)| Fear::from(fear)));
        assert!(fears.eq(answers.iter().map(|answer| answer.fear())));
        began.elapsed()
    });
    timer.time("route-pathfinding", || fastest.map(by_peer));
}
