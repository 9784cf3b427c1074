//! What each kind of ties promises, in every engine that offers it.

use fastrand::Rng;
use fear_grid::{Searcher, Terrain};
use fear_solvers::{Corners, Moves, Query, Route, Rule, SearchError, Ties};
use fear_testkit::{count_turns, random};
use maze_model::{Map, Passage, Room, TileMap, Wall};

fn routes(tiles: &TileMap, query: &Query) -> [Route; 2] {
    let by_grid = Searcher::new().solve(&Terrain::new(tiles).unwrap(), query);
    let by_graph = fear_solvers::solve(&tiles.to_digraph().unwrap(), query);
    [by_grid, by_graph].map(|answer| answer.unwrap().into_route().unwrap())
}

/// The greatest distance of a route's rooms from the line between its ends.
fn deviation(route: &Route) -> f64 {
    let from_start = |room: Room| {
        let start = route.start();
        [f64::from(room.row) - f64::from(start.row), f64::from(room.col) - f64::from(start.col)]
    };
    let [rows, cols] = from_start(route.goal());
    let distances = route.rooms().map(from_start).map(|[row, col]| (row * cols - col * rows).abs());
    distances.fold(0.0, f64::max) / rows.hypot(cols).max(1.0)
}

#[test]
fn on_open_ground_a_straight_route_is_never_more_than_a_room_off() {
    let rng = &mut Rng::with_seed(1);
    let tiles = TileMap::new(25, 31, Wall::Empty).unwrap();
    for _ in 0..300 {
        let query = Query::new(random::room(rng, &tiles), random::room(rng, &tiles))
            .with_rule(random::pick(rng, Rule::BUILT_IN))
            .with_moves(random::moves(rng))
            .with_ties(Ties::Straight);
        for route in routes(&tiles, &query) {
            assert!(deviation(&route) <= 1.0, "{query:?}: {route:?}");
        }
    }
}

#[test]
fn a_straight_route_leaves_the_line_only_to_pass_a_rock() {
    let rock = |room: Room| room.row.abs_diff(15) <= 1 && room.col.abs_diff(25) <= 1;
    let tiles = TileMap::from_fn(31, 51, |room| if rock(room) { Wall::Solid } else { Wall::Empty });
    let tiles = tiles.unwrap();
    for moves in [Moves::FOUR, Moves::EIGHT, Moves::eight(Corners::Free)] {
        let query = Query::new(Room::new(0, 0), Room::new(30, 50)).with_moves(moves);
        let plain = routes(&tiles, &query);
        assert!(deviation(&plain[0]) > 9.0);
        let query = query.with_ties(Ties::Straight);
        let index = fear_index::Builder::new(Rule::Sum).with_moves(moves).build(&tiles).unwrap();
        let by_index = fear_index::Searcher::new().solve(&index, &query).unwrap().into_route();
        for route in routes(&tiles, &query).into_iter().chain(by_index) {
            assert_eq!(route.fear(), plain[0].fear());
            assert!(deviation(&route) < 3.5, "{moves:?}: {route:?}");
        }
    }
}

#[test]
fn a_portal_is_a_heading_of_its_own() {
    let mut graph = TileMap::new(4, 9, Wall::Empty).unwrap().to_digraph().unwrap();
    for (row, col) in [(0, 0), (0, 3)] {
        graph.add_edge(Room::new(row, col), Room::new(row, col + 3), Passage::Empty);
    }
    let query = Query::new(Room::new(0, 0), Room::new(3, 8)).with_ties(Ties::Turns);
    let route = fear_solvers::solve(&graph, &query).unwrap().into_route().unwrap();
    assert_eq!((route.fear(), count_turns(&Vec::from_iter(route.rooms()))), (7, 2));
}

#[test]
fn a_search_that_cannot_break_ties_says_so() {
    let tiles = TileMap::new(2, 2, Wall::Empty).unwrap();
    let terrain = Terrain::new(&tiles).unwrap();
    let graph = tiles.to_digraph().unwrap();
    let query = Query::new(Room::new(0, 0), Room::new(1, 1)).with_ties(Ties::Straight);
    let errors = [
        Searcher::new().field(&terrain, &query).err(),
        Searcher::new().field_to_goals(&terrain, &query).err(),
        fear_solvers::field(&graph, &query).err(),
        fear_solvers::solve_exhaustively(&graph, &query, 0..=9).err(),
    ];
    assert_eq!(errors, [const { Some(SearchError::Ties) }; 4]);
}

#[test]
fn the_first_goal_wins_though_an_avoided_start_and_goal_lies_on_the_way() {
    let tiles = TileMap::new(2, 3, Wall::Empty).unwrap();
    let [start, between, first] = [0, 1, 2].map(|col| Room::new(0, col));
    let query = Query::from_starts_with_fear([(start, 0), (between, 5)])
        .with_goals([first, between])
        .with_avoided([between])
        .with_rule(Rule::Peak);
    for route in routes(&tiles, &query) {
        assert_eq!((route.goal(), route.fear(), route.steps().len()), (first, 0, 5));
    }
}
