//! The options for games, each beside the plain query that it should cost little more than.

use criterion::Criterion;
use fastrand::Rng;
use fear_bench::plan::{PAIRS, Plan};
use fear_grid::{Approach, Fear, Moves, Query, Rule, Searcher, Terrain, Ties};
use fear_rules::engine::nearest_to_goals;
use fear_solvers::replay_on_map;
use fear_testkit::random;
use maze_model::{Map, Room, TileMap, Wall, Wide};

use crate::{Timer, pairs};

const AVOIDED: usize = 500;
/// From the middle of a hut to its wall.
const HUT_RADIUS: u32 = 3;
const LAKES: usize = 60;
const LAKE_RADIUS: u32 = 12;
/// No generated tile has this cost.
const WATER: u32 = 250;
const BASES: usize = 16;
const SQUAD: usize = 20;
const SQUAD_RADIUS: u32 = 30;

pub(crate) fn run(criterion: &mut Criterion, plan: &Plan) {
    for (name, tiles) in plan.walker_maps().unwrap() {
        let mut timer = Timer::new(criterion, &name);
        for (ways, moves) in [("four", Moves::FOUR), ("eight", Moves::EIGHT)] {
            let mut bench = Bench { timer: &mut timer, tiles: &tiles, ways, moves };
            bench.nearest();
            bench.routes();
            bench.impassable();
            bench.sources();
            bench.squad();
        }
        let corner = TileMap::from_fn(64, 64, |room| tiles.tile(room).unwrap()).unwrap();
        time_rereading(&mut timer, "reread-small", corner);
        time_rereading(&mut timer, "reread", tiles);
    }
}

struct Bench<'a, 'b> {
    timer: &'a mut Timer<'b>,
    tiles: &'a TileMap,
    ways: &'a str,
    moves: Moves,
}

impl Bench<'_, '_> {
    fn nearest(&mut self) {
        let queries = self.queries(self.tiles);
        let is_wall = |room: Room| {
            queries.iter().any(|query| chebyshev(room, query.goals()[0]) == HUT_RADIUS)
        };
        let terrain = &Terrain::new(&self.tiles_with(Wall::Solid, is_wall)).unwrap();
        let mut searcher = Searcher::new();
        let twins = Vec::from_iter(queries.iter().map(|query| {
            let field = searcher.field(terrain, query).unwrap();
            let nearest = nearest_to_goals(query, field.reached()).unwrap();
            let twin = query.clone().with_goals([nearest]);
            let route = searcher.solve(terrain, &twin).unwrap().into_route().unwrap();
            let Ok(Some(Approach::FallsShort(found))) = searcher.approach(terrain, query) else {
                panic!("the hut is not sealed: {query:?}");
            };
            assert_eq!((found.goal(), found.fear()), (nearest, route.fear()));
            twin
        }));
        self.time_routes("nearest-twin", terrain, &twins);
        self.time("nearest", || {
            Vec::from_iter(queries.iter().map(|query| searcher.approach(terrain, query)))
        });
    }

    fn routes(&mut self) {
        let terrain = &Terrain::new(self.tiles).unwrap();
        let plain = self.queries(self.tiles);
        let fears = self.time_routes("plain", terrain, &plain);
        for ties in [Ties::Straight, Ties::Turns] {
            let queries = Vec::from_iter(plain.iter().map(|query| query.clone().with_ties(ties)));
            assert_eq!(self.time_routes(ties.name(), terrain, &queries), fears);
        }
        let crowd =
            pairs(self.tiles, PAIRS + AVOIDED).into_iter().skip(PAIRS).map(|[room, _]| room);
        let shared = Query::to_goals([]).with_moves(self.moves).with_avoided(crowd);
        let avoiding = plain.iter().map(|query| {
            shared.clone().with_starts([query.starts()[0]]).with_goals([query.goals()[0]])
        });
        self.time_routes("avoided", terrain, &Vec::from_iter(avoiding));
    }

    fn impassable(&mut self) {
        let rng = &mut Rng::with_seed(2);
        let lakes = Vec::from_iter((0..LAKES).map(|_| random::room(rng, self.tiles)));
        let is_water = |room: Room| {
            let square = |a: u32, b: u32| a.abs_diff(b).pow(2);
            let distance = |lake: &Room| square(lake.row, room.row) + square(lake.col, room.col);
            lakes.iter().any(|lake| distance(lake) <= LAKE_RADIUS.pow(2))
        };
        let rule = Rule::additive_or_impassable(|passage| {
            (passage.scariness() != WATER).then_some(passage.scariness().max(1))
        });
        let solid = self.tiles_with(Wall::Solid, is_water);
        let wet = self.tiles_with(Wall::with_scariness(WATER), is_water);
        let queries = self.queries(&solid).into_iter().map(|query| query.with_rule(rule.clone()));
        let queries = Vec::from_iter(queries);
        let [expected, found] = [("solid", solid), ("impassable", wet)].map(|(name, tiles)| {
            let terrain = &Terrain::new(&tiles).unwrap();
            let mut searcher = Searcher::new();
            let counts = searcher.field(terrain, &queries[0]).unwrap().counts();
            self.time(&format!("{name}-field"), || searcher.field(terrain, &queries[0]).is_ok());
            (counts, self.time_routes(name, terrain, &queries))
        });
        assert!(found == expected, "water is not as good as solid");
    }

    fn sources(&mut self) {
        let terrain = &Terrain::new(self.tiles).unwrap();
        let bases = pairs(self.tiles, BASES).into_iter().map(|[base, _]| base);
        let query = &Query::from_starts(bases).with_moves(self.moves);
        let mut searcher = Searcher::new();
        let field = searcher.field(terrain, query).unwrap();
        for room in terrain.rooms().step_by(101) {
            assert_eq!(field.source(room), field.route(room).map(|route| route.start()));
        }
        self.time("field", || searcher.field(terrain, query).is_ok());
        self.time("fears", || {
            let field = searcher.field(terrain, query).unwrap();
            terrain.rooms().filter_map(|room| field.fear(room)).sum::<Fear>()
        });
        self.time("sources", || {
            let field = searcher.field(terrain, query).unwrap();
            terrain.rooms().filter_map(|room| field.source(room)).map(|base| base.col).sum::<u32>()
        });
    }

    fn squad(&mut self) {
        let terrain = &Terrain::new(self.tiles).unwrap();
        let mut searcher = Searcher::new();
        let [_, goal] = pairs(self.tiles, 1)[0];
        let to_goal = &Query::to_goals([goal]).with_moves(self.moves);
        let whole = searcher.field_to_goals(terrain, to_goal).unwrap().into_owned();
        let is_near = |&room: &Room| {
            chebyshev(room, goal) <= SQUAD_RADIUS
                && self.tiles.tile(room) != Some(Wall::Solid)
                && whole.fear(room).is_some()
        };
        let squad = Rng::with_seed(3).choose_multiple(terrain.rooms().filter(is_near), SQUAD);
        let query = &to_goal.clone().with_starts(squad);
        let field = searcher.flow_field(terrain, query).unwrap();
        assert!(query.starts().iter().all(|&room| field.fear(room) == whole.fear(room)));
        self.time("squad-twin", || searcher.field_to_goals(terrain, to_goal).is_ok());
        self.time("squad", || searcher.flow_field(terrain, query).is_ok());
    }

    /// Times the routes, once each has been replayed and held to a field. Gives their fears.
    fn time_routes(
        &mut self,
        name: &str,
        terrain: &Terrain,
        queries: &[Query],
    ) -> Vec<Option<Fear>> {
        let mut searcher = Searcher::new();
        let fears = Vec::from_iter(queries.iter().map(|query| {
            let route = searcher.solve(terrain, query).unwrap().into_route();
            let replayed = route.map(|route| replay_on_map(terrain, query, route.rooms()).unwrap());
            let field = searcher.field(terrain, &query.clone().with_ties(None)).unwrap();
            let fear = field.fear(query.goals()[0]);
            assert_eq!(replayed.map(|route| route.fear()), fear, "{name}");
            fear
        }));
        self.time(name, || {
            Vec::from_iter(queries.iter().map(|query| searcher.solve(terrain, query)))
        });
        fears
    }

    fn time<T>(&mut self, name: &str, work: impl FnMut() -> T) {
        self.timer.time(&format!("walkers-{}-{name}", self.ways), work);
    }

    fn queries(&self, tiles: &TileMap) -> Vec<Query> {
        let query = |[start, goal]: [Room; 2]| Query::new(start, goal).with_moves(self.moves);
        pairs(tiles, PAIRS).into_iter().map(query).collect()
    }

    /// The map with `tile` in the rooms that are chosen.
    fn tiles_with(&self, tile: Wall, is_chosen: impl Fn(Room) -> bool) -> TileMap {
        let new = |room: Room| if is_chosen(room) { tile } else { self.tiles.tile(room).unwrap() };
        TileMap::from_fn(self.tiles.rows(), self.tiles.cols(), new).unwrap()
    }
}

/// Shuts and opens one tile by turns, and keeps a wide walker's terrain up to date.
fn time_rereading(timer: &mut Timer<'_>, name: &str, mut tiles: TileMap) {
    let mut terrain = Terrain::new(&Wide::new(&tiles, 2, &Rule::Sum).unwrap()).unwrap();
    let door = Room::new(30, 30);
    timer.time(name, || {
        let tile = if tiles.tile(door) == Some(Wall::Solid) { Wall::Empty } else { Wall::Solid };
        tiles.set_tile(door, tile).unwrap();
        let wide = Wide::new(&tiles, 2, &Rule::Sum).unwrap();
        terrain.reread(&wide, wide.covering(door))
    });
    let expected = Wide::new(&tiles, 2, &Rule::Sum).unwrap().to_digraph().unwrap();
    assert!(terrain.to_digraph().unwrap().all_edges().eq(expected.all_edges()));
}

fn chebyshev(a: Room, b: Room) -> u32 {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}
