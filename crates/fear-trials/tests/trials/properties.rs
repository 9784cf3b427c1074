//! What must hold whatever the steps' definitions are. These need no oracle, which could share a
//! mistake with the engines.

use fastrand::Rng;
use fear_grid::{Searcher, Terrain};
use fear_solvers::{Corners, Fear, Moves, Query, Rule};
use fear_testkit::{
    Truth,
    random::{self, pick},
};
use fear_trials::cross_check::{Engines, Oracle};
use maze_model::{Direction, Map, Maze, Passage, Room, TileMap, Wall, Wide};

/// The least fear by the graph, the grid and, if it takes the query, the index. They must agree.
fn fear(map: &dyn Map, query: &Query) -> Option<Fear> {
    let fear = fear_solvers::solve(&map.to_digraph().unwrap(), query).unwrap().fear();
    assert_eq!(Searcher::new().fear(&Terrain::new(map).unwrap(), query), Ok(fear));
    let index = fear_index::Builder::new(query.rule().clone()).with_moves(query.moves()).build(map);
    if let Ok(index) = index {
        assert_eq!(fear_index::Searcher::new().fear(&index, query), Ok(fear));
    }
    fear
}

#[test]
fn a_route_across_a_closed_fence_costs_at_least_its_mildest_spirit() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let side = rng.u32(2..18);
        let mut pen = Vec::from_iter((0..side * side).map(|_| rng.u8(..3) == 0));
        pen[..2].copy_from_slice(&[true, false]);
        rng.shuffle(&mut pen);
        let is_inside = |room: Room| pen[(room.row * side + room.col) as usize];
        let mildest = pick(rng, &[100, 1000]);
        let maze = Maze::from_fn(side, side, |room, direction| {
            match is_inside(room) == is_inside(room.neighbour(direction).unwrap()) {
                true => pick(rng, &[Wall::Empty, Wall::with_cost(0), Wall::with_cost(2000)]),
                false => Wall::with_cost(rng.u32(mildest..2 * mildest)),
            }
        });
        let maze = maze.unwrap();
        let query = Query::from_starts(maze.rooms().filter(|&room| is_inside(room)))
            .with_goals(maze.rooms().filter(|&room| !is_inside(room)))
            .with_rule(pick(rng, &[Rule::Sum, Rule::Max, Rule::Peak]))
            .with_moves(random::moves(rng));
        assert!(fear(&maze, &query) >= Some(Fear::from(mildest) * query.unit().get()), "{maze:?}");
    }
}

#[test]
fn in_a_maze_a_route_with_diagonals_costs_the_same_both_ways() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let maze = random::maze(rng, 9, 17, 0..=300).unwrap();
        let [a, b] = [(); 2].map(|()| random::room(rng, &maze));
        let moves = Moves::eight(pick(rng, &[Corners::Strict, Corners::Loose]));
        let between = |start, goal| fear(&maze, &Query::new(start, goal).with_moves(moves));
        assert_eq!(between(a, b), between(b, a), "{maze:?}");
    }
}

#[test]
fn on_a_tile_map_a_route_costs_the_tiles_that_it_enters() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..200 {
        let cost = |room: Room, costs: &[u32]| costs[(room.row * 16 + room.col) as usize];
        let costs = Vec::from_iter((0..16 * 16).map(|_| pick(rng, &[0, 0, 1, 7, 300])));
        let tiles = TileMap::from_fn(16, 16, |room| Wall::with_cost(cost(room, &costs))).unwrap();
        let moves = pick(rng, &[Moves::FOUR, Moves::EIGHT.with_lengths(1, 1).unwrap()]);
        let query =
            Query::new(random::room(rng, &tiles), random::room(rng, &tiles)).with_moves(moves);
        let answer = Searcher::new().solve(&Terrain::new(&tiles).unwrap(), &query).unwrap();
        let entered = answer.route().unwrap().rooms().skip(1).map(|room| cost(room, &costs));
        assert_eq!(fear(&tiles, &query), Some(entered.sum::<u32>().into()));
    }
}

#[test]
fn a_cost_of_0_is_told_from_the_highest_cost() {
    let costs = [0, 0, u32::MAX, 0];
    let tiles =
        TileMap::from_fn(8, 8, |room| Wall::with_cost(costs[room.col as usize / 2])).unwrap();
    for moves in [Moves::FOUR, Moves::EIGHT.with_lengths(1, 1).unwrap()] {
        let query = Query::new(Room::new(0, 0), Room::new(7, 7)).with_moves(moves);
        assert_eq!(fear(&tiles, &query), Some(2 * Fear::from(u32::MAX)));
    }
}

#[test]
fn a_wide_walker_pays_for_the_dearest_tile_and_covers_no_impassable_one() {
    let costs = [[1, 1, 8, 1, 1], [1, 1, 9, 1, 1]];
    let tile = |room: Room| Wall::with_cost(costs[room.row as usize][room.col as usize]);
    let tiles = TileMap::from_fn(2, 5, tile).unwrap();
    for (water, expected) in [(None, None), (Some(20), Some(22))] {
        let cost = move |passage: Passage| if passage.scariness() == 8 { water } else { Some(1) };
        let rule = Rule::additive_or_impassable(cost);
        let query = Query::new(Room::new(0, 0), Room::new(0, 3)).with_rule(rule.clone());
        assert_eq!(fear(&Wide::new(&tiles, 2, &rule).unwrap(), &query), expected);
    }
}

#[test]
fn no_step_takes_a_wide_walker_onto_an_impassable_tile() {
    let rng = &mut Rng::with_seed(4);
    let rule = Rule::additive_or_impassable(|passage| {
        (passage.scariness() != 3).then_some(passage.scariness() % 4)
    });
    for _ in 0..100 {
        let tiles = random::tiles(rng, 16, 16, 0..=20).unwrap();
        let wide = Wide::new(&tiles, rng.u32(2..4), &rule).unwrap();
        let query = random::query(rng, &wide, rule.clone(), 9);
        let mut engines = Engines::new(&wide).unwrap();
        engines.check(&query, Oracle::BruteForce).unwrap();
        if query.starts().iter().any(|&start| wide.check_fit(start).is_err()) {
            continue;
        }
        let field = engines.searcher.field(&engines.terrain, &query).unwrap();
        let water = tiles.rooms().filter(|&room| tiles.tile(room) == Some(Wall::with_cost(3)));
        for room in water.flat_map(|room| wide.covering(room)) {
            assert!(field.fear(room).is_none(), "{room}: {query:?}");
        }
    }
}

#[test]
fn a_range_around_a_goal_covers_no_solid_tile() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..100 {
        let mut tiles = random::tiles(rng, 12, 20, 1..=3).unwrap();
        let goal = random::room(rng, &tiles);
        tiles.set_tile(goal, Wall::Empty).unwrap();
        let terrain = Terrain::new(&tiles).unwrap();
        let query = Query::to_goals([goal]).with_moves(random::moves(rng)).with_limit(9.0);
        let mut searcher = Searcher::new();
        let field = searcher.field_to_goals(&terrain, &query).unwrap();
        let is_floor = |room: Room| tiles.tile(room) != Some(Wall::Solid);
        let floor = tiles.rooms().filter(|&room| is_floor(room) && field.fear(room).is_some());
        assert!(field.reached().all(|(room, _)| is_floor(room)));
        assert_eq!(field.reached().count(), floor.count());
    }
}

#[test]
fn once_next_has_led_anywhere_it_leads_on_to_a_start() {
    let rng = &mut Rng::with_seed(6);
    let mut passed_the_limit = 0;
    for _ in 0..400 {
        let map = random::map(rng, 6, 12, 1..=9).unwrap();
        let rule = pick(rng, Rule::BUILT_IN);
        let query = random::query(rng, &*map, rule, 9).with_light(random::room(rng, &*map));
        let query =
            query.with_starts([random::room(rng, &*map)]).with_limit(f64::from(rng.u8(..9)));
        let terrain = Terrain::new(&*map).unwrap();
        let mut searcher = Searcher::new();
        let field = searcher.field(&terrain, &query).unwrap();
        for room in map.rooms().filter(|&room| field.next(room).is_some()) {
            let trail = std::iter::successors(Some(room), |&room| field.next(room));
            assert!(query.starts().contains(&trail.take(100).last().unwrap()), "{query:?}");
            passed_the_limit += usize::from(field.fear(room).is_none());
        }
    }
    assert!(passed_the_limit > 100);
}

#[test]
fn no_route_passes_through_an_avoided_room_that_is_a_start_and_a_goal() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..3000 {
        let rows = rng.u32(1..4);
        let map = random::map(rng, rows, 5, 0..=4).unwrap();
        let [both, start, goal, light] = [(); 4].map(|()| random::room(rng, &*map));
        let query =
            Query::from_starts_with_fear([both, start].map(|room| (room, f64::from(rng.u8(..9)))))
                .with_goals([goal, both])
                .with_avoided([both])
                .with_light(rng.bool().then_some(light))
                .with_rule(pick(rng, Rule::BUILT_IN))
                .with_powers(rng.u64(..2));
        let least = Truth::new(&*map, &query).best_goal().map(|(_, fear)| fear);
        let graph = map.to_digraph().unwrap();
        let exhaustive = fear_solvers::solve_exhaustively(&graph, &query, -1..=99);
        let query = query.with_ties(random::ties(rng, &*map));
        let by_grid = Searcher::new().solve(&Terrain::new(&*map).unwrap(), &query);
        for answer in [exhaustive, by_grid, fear_solvers::solve(&graph, &query)] {
            let route = answer.unwrap().into_route().unwrap();
            assert!(route.rooms().take(route.steps().len() - 1).skip(1).all(|room| room != both));
            assert_eq!(Some(route.fear()), least);
            assert_eq!(fear_solvers::replay(&graph, &query, route.rooms()), Ok(route));
        }
    }
}

#[test]
fn tiles_and_thin_walls_are_two_layers_whatever_the_order_of_the_edits() {
    let rng = &mut Rng::with_seed(8);
    for _ in 0..300 {
        let mut tiles = TileMap::new(3, 4, Wall::Empty).unwrap();
        let mut walls = Maze::new(3, 4, Wall::Empty).unwrap();
        let mut terrain = if rng.bool() {
            tiles = random::tiles(rng, 3, 4, 1..=300).unwrap();
            Terrain::new(&tiles).unwrap()
        } else {
            walls = random::maze(rng, 3, 4, 1..=300).unwrap();
            walls.set_wall(Room::new(0, 0), Direction::East, Wall::Solid).unwrap();
            walls.set_wall(Room::new(0, 0), Direction::South, Wall::Empty).unwrap();
            Terrain::new(&walls).unwrap()
        };
        let mut throw = random::walls(rng, 1..=300);
        for _ in 0..30 {
            let (room, side, new) = (random::room(rng, &tiles), random::side(rng), throw());
            if rng.bool() {
                assert_eq!(terrain.set_wall(room, side, new), walls.set_wall(room, side, new));
            } else {
                assert_eq!(terrain.set_tile(room, new), tiles.set_tile(room, new));
            }
            for (room, side) in
                tiles.rooms().flat_map(|room| Direction::ALL.map(|side| (room, side)))
            {
                let [wall, tile] =
                    [walls.wall(room, side), tiles.wall(room, side)].map(|layer| layer?.passage());
                let expected = wall.zip(tile).map(|(wall, tile)| wall.max(tile));
                assert_eq!(terrain.wall(room, side).unwrap().passage(), expected);
            }
        }
    }
}
