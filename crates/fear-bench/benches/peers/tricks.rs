//! `fear-grid` without each of its tricks in turn. A trick that gains nothing should be deleted.

use criterion::Criterion;
use fear_bench::plan::{MANY_GOALS, PAIRS, Plan, SIDES, TRICKS, Work};
use fear_grid::{Corners, Fear, Moves, Query, Rule, Searcher, Terrain};
use maze_model::{AnyMap, Direction, Map, Room, Wall};

use crate::{Timer, eastward_queries, pairs, with_wide_costs};

/// Counting powers is slow, so such work gets fewer routes, and the smallest maps.
const ROUTES_WITH_POWERS: usize = 4;
const MANY_POWERS: u64 = 1000;

pub(crate) fn run(criterion: &mut Criterion, plan: &Plan) {
    for name in plan.map_names() {
        let timer = &mut Timer::new(criterion, &name);
        for (trick, works) in TRICKS {
            for &work in works {
                let Some(job) = Job::new(plan, &name, work) else { continue };
                let mut with = Searcher::new();
                let mut without = Searcher::without(trick);
                let rooms: Vec<Room> = job.terrain.rooms().collect();
                assert!(job.fears(&mut with, &rooms) == job.fears(&mut without, &rooms));
                let name = format!("{trick:?}-{work:?}");
                timer.time(&name, || job.fears(&mut with, &[]));
                timer.time(&format!("{name}-without"), || job.fears(&mut without, &[]));
            }
        }
    }
}

struct Job {
    terrain: Terrain,
    work: Work,
    /// One without goals asks for a field.
    queries: Vec<Query>,
}

impl Job {
    /// `None` if the work does not apply to this map.
    fn new(plan: &Plan, name: &str, work: Work) -> Option<Self> {
        let side = match work {
            Work::FieldWithManyPowers | Work::RoutesWithManyPowers | Work::RoutesWithOnePower => {
                SIDES[0]
            }
            _ => SIDES[1],
        };
        let map = match (work, plan.map(name, side).unwrap()) {
            (Work::FieldWithWideCosts, AnyMap::Maze(maze)) => AnyMap::Maze(with_wide_costs(&maze)),
            (Work::FieldWithWideCosts, _) => return None,
            (_, map) => map,
        };
        let mut terrain = Terrain::new(&map).unwrap();
        let pairs = pairs(&map, PAIRS);
        let [start, goal] = pairs[0];
        let field = Query::from_starts([start]);
        let routes = pairs.iter().map(|&[start, goal]| Query::new(start, goal));
        let few_routes = routes.clone().take(ROUTES_WITH_POWERS);
        let under_max = |query: Query| query.with_rule(Rule::Max);
        let queries = match work {
            Work::Field | Work::FieldWithWideCosts => vec![field],
            Work::FieldUnderMax => vec![under_max(field)],
            Work::FieldWithManyPowers => vec![field.with_powers(MANY_POWERS)],
            Work::FieldWithDiagonals => vec![field.with_moves(Moves::EIGHT.with_mean_costs())],
            Work::RoutesWithDiagonals => {
                routes.map(|query| query.with_moves(Moves::EIGHT)).collect()
            }
            Work::RoutesWithFreeCorners => {
                routes.map(|query| query.with_moves(Moves::eight(Corners::Free))).collect()
            }
            Work::Routes => routes.collect(),
            Work::RoutesPastAFreeStep => {
                terrain.set_step(Room::new(0, 0), Direction::East, Wall::with_cost(0)).unwrap();
                routes.collect()
            }
            Work::RoutesToManyGoals => {
                let goals = Vec::from_iter(
                    crate::pairs(&map, MANY_GOALS).into_iter().map(|[_, goal]| goal),
                );
                routes.map(|query| query.with_goals(goals[PAIRS..].iter().copied())).collect()
            }
            Work::RoutesOfThreeSteps => eastward_queries(&terrain, 3),
            Work::RoutesUnderMax => routes.map(under_max).collect(),
            Work::RoutesUnderPeak => routes.map(|query| query.with_rule(Rule::Peak)).collect(),
            Work::RoutesWithOnePower => few_routes.map(|query| query.with_powers(1)).collect(),
            Work::RoutesWithManyPowers => {
                few_routes.map(|query| query.with_powers(MANY_POWERS)).collect()
            }
            Work::NeighboursUnderMax => {
                // Without any empty passage, `max` is a bottleneck and needs no race.
                terrain.set_step(Room::new(0, 0), Direction::East, Wall::Empty).unwrap();
                eastward_queries(&terrain, 1).into_iter().map(under_max).collect()
            }
            Work::WalledInGoalWithLight => {
                terrain.set_tile(goal, Wall::Solid).unwrap();
                vec![Query::new(start, goal).with_light(pairs[1][0])]
            }
        };
        Some(Self { terrain, work, queries })
    }

    /// The fear of each route, or those that a field has in `rooms`.
    fn fears(&self, searcher: &mut Searcher, rooms: &[Room]) -> Vec<Option<Fear>> {
        let Self { terrain, work, queries } = self;
        let field = match work {
            _ if queries[0].goals().is_empty() => searcher.field(terrain, &queries[0]),
            Work::WalledInGoalWithLight => {
                // A searcher would remember this goal, so each query gets a copy that does not.
                return vec![searcher.clone().solve(terrain, &queries[0]).unwrap().fear()];
            }
            _ => {
                let solve = |query: &Query| searcher.solve(terrain, query).unwrap().fear();
                return queries.iter().map(solve).collect();
            }
        };
        let field = field.unwrap();
        rooms.iter().map(|&room| field.fear(room)).collect()
    }
}
