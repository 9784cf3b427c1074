//! Awkward queries beside their twins: the same query without the awkward part.

use criterion::Criterion;
use fear_bench::plan::{COSTLY_TILES, FAR_ROUTES, Plan, TWIN_SIDES};
use fear_grid::{Fear, Moves, Query, Rule, Searcher, Terrain};
use fear_solvers::{certify_on_map, replay_on_map};
use maze_model::{AnyMap, Direction, Map, Maze, Room, Wall};

use crate::{Timer, eastward_queries, flat::Flat, grid::field, note, pairs, peak, with_wide_costs};

pub(crate) fn run(criterion: &mut Criterion, plan: &Plan) {
    for name in plan.family_names() {
        for side in TWIN_SIDES {
            let timer = &mut Timer::new(criterion, &format!("{name}-{side}"));
            let map = plan.map(&name, side).unwrap();
            let terrain = Terrain::new(&map).unwrap();
            if name == "open" {
                costly_tiles(timer, terrain.clone());
            }
            several_goals(timer, &terrain);
            costly_neighbour(timer, terrain.clone());
            neighbours_under_max(timer, terrain.clone());
            three_steps(timer, &terrain, &Flat::<4>::new(&map, Moves::FOUR));

            let from_start = Query::from_starts([pairs(&map, 1)[0][0]]);
            field(timer, "field", &terrain, &from_start);
            owned_field(timer, &terrain, &from_start);
            timer.time("lay-out", || Terrain::new(&map));
            if let AnyMap::Maze(maze) = &map
                && name != "open"
            {
                let wide = with_wide_costs(maze);
                field(timer, "wide-costs", &Terrain::new(&wide).unwrap(), &from_start);
            }
            if name == "haunted" {
                ample_powers(timer, &terrain, &from_start);
                if let Some(share) = peak::of_refusal(&name, side) {
                    note(&format!("{name}-{side}"), "refusal", share);
                }
            }
        }
    }
}

/// Replays and times the routes, and gives their fears.
pub(crate) fn routes(
    timer: &mut Timer<'_>,
    name: &str,
    terrain: &Terrain,
    queries: &[Query],
) -> Vec<Fear> {
    let mut searcher = Searcher::new();
    let mut solve = |query: &Query| searcher.solve(terrain, query).unwrap().into_route();
    let mut fears = Vec::new();
    for query in queries {
        let route = solve(query).expect("the ends are connected");
        assert_eq!(replay_on_map(terrain, query, route.rooms()).as_ref(), Ok(&route));
        fears.push(route.fear());
    }
    timer.time(name, || queries.iter().filter_map(&mut solve).count());
    fears
}

fn far_queries(terrain: &Terrain) -> Vec<Query> {
    let mut searcher = Searcher::new();
    let queries = pairs(terrain, 100).into_iter().map(|[start, goal]| Query::new(start, goal));
    let connected = queries.filter(|query| searcher.is_reachable(terrain, query).unwrap());
    connected.take(FAR_ROUTES).collect()
}

/// On open ground, a tile that no route comes near, and then one in the middle of each route.
fn costly_tiles(timer: &mut Timer<'_>, mut terrain: Terrain) {
    let queries = far_queries(&terrain);
    let twin = routes(timer, "open-ground", &terrain, &queries);
    let middle = |query: &Query| {
        let route = Searcher::new().solve(&terrain, query).unwrap().into_route().unwrap();
        route.rooms().nth(route.rooms().count() / 2).unwrap()
    };
    let middles: Vec<Room> = queries.iter().map(middle).collect();
    for (place, rooms) in [("aside", vec![Room::new(0, 0)]), ("in-the-way", middles)] {
        for cost in COSTLY_TILES {
            for &room in &rooms {
                terrain.set_tile(room, Wall::with_scariness(cost)).unwrap();
            }
            assert_eq!(routes(timer, &format!("{cost}-{place}"), &terrain, &queries), twin);
        }
    }
}

fn several_goals(timer: &mut Timer<'_>, terrain: &Terrain) {
    let queries = far_queries(terrain);
    routes(timer, "one-goal", terrain, &queries);
    let to_neighbours = |query: &Query| {
        let steps = Direction::ALL.map(|side| terrain.step(query.goals()[0], side));
        query.clone().with_goals(steps.into_iter().flatten().map(|(room, _)| room))
    };
    let to_four: Vec<Query> = queries.iter().map(to_neighbours).collect();
    let mut searcher = Searcher::new();
    for (query, fear) in to_four.iter().zip(routes(timer, "four-goals", terrain, &to_four)) {
        let singly = query.goals().iter().map(|&goal| query.clone().with_goals([goal]));
        let least = singly.filter_map(|query| searcher.fear(terrain, &query).unwrap()).min();
        assert_eq!(Some(fear), least);
    }

    let once = Vec::from_iter(queries.into_iter().map(|query| query.with_rule(Rule::Peak)));
    let twice =
        Vec::from_iter(once.iter().map(|query| query.clone().with_goals([query.goals()[0]; 2])));
    assert_eq!(
        routes(timer, "peak-goal-once", terrain, &once),
        routes(timer, "peak-goal-twice", terrain, &twice)
    );
}

fn costly_neighbour(timer: &mut Timer<'_>, mut terrain: Terrain) {
    let query = eastward_queries(&terrain, 1).swap_remove(0).with_powers(1);
    let goal = query.goals()[0];
    for (name, cost) in [("cheap-neighbour", 1), ("costly-neighbour", 1_000_000)] {
        for side in Direction::ALL {
            let Some((next, _)) = terrain.step(goal, side) else { continue };
            terrain.set_step(next, side.opposite(), Wall::with_cost(cost)).unwrap();
        }
        let fears = routes(timer, name, &terrain, std::slice::from_ref(&query));
        assert_eq!(fears, [Fear::from(cost)]);
    }
}

fn neighbours_under_max(timer: &mut Timer<'_>, mut terrain: Terrain) {
    let neighbours = eastward_queries(&terrain, 1).into_iter();
    let queries = Vec::from_iter(neighbours.map(|query| query.with_rule(Rule::Max)));
    let twin = routes(timer, "max", &terrain, &queries);
    let limited = Vec::from_iter(queries.iter().map(|query| query.clone().with_limit(1000)));
    assert_eq!(routes(timer, "max-limit", &terrain, &limited), twin);
    terrain.set_step(Room::new(0, 0), Direction::East, Wall::Empty).unwrap();
    assert_eq!(routes(timer, "max-empty-passage", &terrain, &queries), twin);
}

fn three_steps(timer: &mut Timer<'_>, terrain: &Terrain, flat: &Flat) {
    let queries = eastward_queries(terrain, 3);
    let by_peer = |query: &Query| Some(flat.astar(query.starts()[0], query.goals()[0])?.1.into());
    let fears: Vec<Fear> = queries.iter().filter_map(by_peer).collect();
    assert_eq!(routes(timer, "three-steps", terrain, &queries), fears);
    timer.time("three-steps-pathfinding", || queries.iter().filter_map(by_peer).count());
}

fn owned_field(timer: &mut Timer<'_>, terrain: &Terrain, query: &Query) {
    let mut searcher = Searcher::new();
    let owned = searcher.field(terrain, query).unwrap().into_owned();
    certify_on_map(terrain, query, |room| owned.fear(room)).unwrap();
    timer.time("owned-field", || searcher.field(terrain, query).unwrap().into_owned());
}

fn ample_powers(timer: &mut Timer<'_>, terrain: &Terrain, from_start: &Query) {
    // With powers to spare, a solid wall is as good as an empty passage.
    let unwalled = Maze::from_fn(terrain.rows(), terrain.cols(), |room, side| {
        terrain.wall(room, side).filter(|&wall| wall != Wall::Solid).unwrap_or(Wall::Empty)
    });
    let unwalled = unwalled.unwrap();
    let lit = from_start.clone().with_rule(Rule::Max).with_light(pairs(terrain, 1)[0][1]);
    let under_peak = from_start.clone().with_rule(Rule::Peak);
    let mut searcher = Searcher::new();
    for (name, twin) in [("powers-light", lit), ("powers-peak", under_peak)] {
        let query = twin.clone().with_powers(1_000_000);
        let field = searcher.field(terrain, &query).unwrap();
        certify_on_map(&unwalled, &twin, |room| field.fear(room)).unwrap();
        timer.time(name, || searcher.field(terrain, &query).unwrap().fear(query.starts()[0]));
    }
}
