//! Routes across four floors that stairs join, beside the fastest search of `pathfinding`.

use std::{cmp::Reverse, time::Instant};

use criterion::Criterion;
use fear_bench::plan::{FLOOR_SIDE, PAIRS, Plan};
use fear_grid::{Fear, Moves, Query, Searcher, Terrain};
use fear_solvers::replay_on_map;
use fear_testkit::StepMap;
use maze_model::{Link, Map, Passage, Room, Wall};
use pathfinding::prelude::{astar, dijkstra, dijkstra_bidirectional};

use crate::{Timer, flat::Flat, pairs};

const FLOORS: u32 = 4;
const STAIRS: usize = 32;

pub(crate) fn run(criterion: &mut Criterion, plan: &Plan) {
    for name in plan.floor_names().unwrap() {
        let timer = &mut Timer::new(criterion, &name);
        let dungeon = dungeon(&plan.map(&name, FLOOR_SIDE).unwrap());
        routes::<4>(timer, "floors-four", &dungeon, Moves::FOUR);
        routes::<8>(timer, "floors-eight", &dungeon, Moves::EIGHT);
    }
}

/// Copies of a floor side by side. Stairs lead both ways between the same room of one and the next.
fn dungeon(floor: &dyn Map) -> StepMap {
    let mut map = StepMap::from_fn(floor.rows(), FLOORS * floor.cols(), |room, side| {
        let step = floor.step(Room::new(room.row, room.col % floor.cols()), side);
        step.map_or(Wall::Solid, |(_, wall)| wall)
    });
    for ([room, _], lower) in pairs(floor, STAIRS).into_iter().zip((0..FLOORS - 1).cycle()) {
        let [from, to] =
            [lower, lower + 1].map(|at| Room::new(room.row, room.col + at * floor.cols()));
        let up = Link { from, to, passage: Passage::Empty };
        map.links.extend([up, up.reversed()]);
    }
    map
}

fn routes<const HEADINGS: usize>(timer: &mut Timer<'_>, name: &str, map: &StepMap, moves: Moves) {
    let terrain = &Terrain::new(map).unwrap();
    let mut searcher = Searcher::new();
    // Ends without a route would flatter the grid.
    let queries = pairs(map, 10 * PAIRS)
        .into_iter()
        .map(|[start, goal]| Query::new(start, goal).with_moves(moves));
    let queries = Vec::from_iter(
        queries.filter(|query| searcher.is_reachable(terrain, query).unwrap()).take(PAIRS),
    );
    let mut solve = |query: &Query| searcher.solve(terrain, query).unwrap().into_route().unwrap();
    let mut fears = Vec::new();
    for query in &queries {
        let route = solve(query);
        assert_eq!(replay_on_map(map, query, route.rooms()).as_ref(), Ok(&route));
        fears.push(route.fear());
    }
    timer.time(name, || queries.iter().map(&mut solve).collect::<Vec<_>>());

    let peer = Peer::<HEADINGS>::new(map, moves);
    let by_peer =
        |router: Router| Vec::from_iter(queries.iter().map(|query| peer.fear(router, query)));
    let fastest = [Router::Dijkstra, Router::Bidirectional, Router::AStar].into_iter().min_by_key(
        |&router| {
            let began = Instant::now();
            assert_eq!(by_peer(router), fears);
            began.elapsed()
        },
    );
    timer.time(&format!("{name}-pathfinding"), || fastest.map(by_peer));
}

#[derive(Clone, Copy)]
enum Router {
    Dijkstra,
    Bidirectional,
    /// With a heuristic that knows the stairs.
    AStar,
}

struct Peer<'a, const HEADINGS: usize> {
    flat: Flat<HEADINGS>,
    links: &'a [Link],
    /// For each id, the one to which its stairs lead.
    stairs: Vec<Option<u32>>,
    stairs_cost: u32,
}

impl<'a, const HEADINGS: usize> Peer<'a, HEADINGS> {
    fn new(map: &'a StepMap, moves: Moves) -> Self {
        let flat = Flat::new(map, moves);
        let mut stairs = vec![None; map.rooms().count()];
        for link in &map.links {
            assert!(stairs[flat.id(link.from) as usize].replace(flat.id(link.to)).is_none());
        }
        Self { flat, links: &map.links, stairs, stairs_cost: moves.lengths()[0] }
    }

    fn fear(&self, router: Router, query: &Query) -> Fear {
        let flat = &self.flat;
        let [start, goal] = [query.starts()[0], query.goals()[0]].map(|room| flat.id(room));
        let stairs = |id: u32| self.stairs[id as usize].map(|next| (next, self.stairs_cost));
        let successors = |&id: &u32| flat.successors(id).chain(stairs(id));
        let path = match router {
            Router::Dijkstra => dijkstra(&start, successors, |&id| id == goal),
            Router::Bidirectional => dijkstra_bidirectional(&start, &goal, successors, |&id| {
                flat.predecessors(id).chain(stairs(id))
            }),
            Router::AStar => {
                let ways = self.ways_to(query.goals()[0]);
                astar(
                    &start,
                    successors,
                    |&id| self.by_the_best(&ways, flat.room(id)),
                    |&id| id == goal,
                )
            }
        };
        path.unwrap().1.into()
    }

    /// The goal, and the stairs that shorten the way there over open ground, each with the rest of that way.
    fn ways_to(&self, goal: Room) -> Vec<(Room, u32)> {
        let mut ways = vec![(goal, 0)];
        let mut waiting = Vec::from_iter(self.links.iter().map(|&link| (link, u32::MAX)));
        while let Some(&(last, rest)) = ways.last() {
            for (link, least) in &mut waiting {
                *least = (self.stairs_cost + self.flat.distance(link.to, last) + rest).min(*least);
            }
            waiting.sort_by_key(|&(_, least)| Reverse(least));
            let mut nearest = std::iter::from_fn(|| waiting.pop());
            let Some((link, rest)) =
                nearest.find(|&(link, rest)| rest < self.by_the_best(&ways, link.from))
            else {
                break;
            };
            ways.push((link.from, rest));
        }
        ways
    }

    fn by_the_best(&self, ways: &[(Room, u32)], from: Room) -> u32 {
        ways.iter()
            .map(|&(room, rest)| self.flat.distance(from, room) + rest)
            .fold(u32::MAX, u32::min)
    }
}
