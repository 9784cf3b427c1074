//! What serde stores. Users keep these forms, so never change one: add another beside it.

use fear_solvers::{Query, Route, solve};
use maze_model::{Direction, Maze, Room, TileMap, Wall};
use serde_json::{from_str, to_string};

const MAZE: &str = r#"{"rows":2,"cols":2,"east":[10,-1],"south":[35,0]}"#;
const TILES: &str = r#"{"rows":1,"cols":4,"tiles":[0,-1,32,4294967295]}"#;
const ROUTE: &str =
    r#"{"steps":[{"room":{"row":0,"col":0},"fear":0},{"room":{"row":0,"col":1},"fear":10}]}"#;

#[test]
fn maps_and_routes_keep_their_form_and_any_scariness() {
    let (maze, tiles, route): (Maze, TileMap, Route) =
        (from_str(MAZE).unwrap(), from_str(TILES).unwrap(), from_str(ROUTE).unwrap());
    assert_eq!(maze.wall(Room::new(1, 0), Direction::North), Some(Wall::with_scariness(35)));
    assert_eq!(maze.to_string(), "#####\n# � #\n#�# #\n# # #\n#####\n");
    assert_eq!(tiles.to_string(), "0,-1,32,4294967295\n");
    let query = Query::new(Room::new(0, 0), Room::new(0, 1));
    assert_eq!(solve(&maze.to_graph(), &query).unwrap().into_route().as_ref(), Some(&route));
    assert_eq!(
        [to_string(&maze), to_string(&tiles), to_string(&route)].map(Result::unwrap),
        [MAZE, TILES, ROUTE]
    );
}

#[test]
fn what_is_read_is_checked() {
    for (from, to) in [
        ("\"rows\":2", "\"rows\":0"),
        ("\"rows\":2", "\"rows\":9999"),
        ("10,", ""),
        ("-1", "-2"),
        ("35", "4294967296"),
    ] {
        assert!(from_str::<Maze>(&MAZE.replace(from, to)).is_err(), "{to}");
    }
    assert!(from_str::<TileMap>(&TILES.replace("\"cols\":4", "\"cols\":4000000000")).is_err());
    assert!(from_str::<TileMap>(&TILES.replace("0,", "")).is_err());
    assert!(from_str::<Route>(r#"{"steps":[]}"#).is_err());
    assert!(from_str::<Wall>(r#"{"Spirit":0}"#).is_err());
}

#[test]
fn debug_does_not_spell_out_a_large_map() {
    let maze = Maze::new(1000, 1000, Wall::Empty).unwrap();
    let mut grid = fear_grid::Grid::new(maze.clone());
    let texts = [
        format!("{maze:?} {grid:?} {:?}", TileMap::new(1000, 1000, Wall::Empty)),
        format!("{:?}", grid.field(&Query::from_starts([Room::new(0, 0)]))),
    ];
    assert!(texts.iter().all(|text| text.len() < 200), "{texts:?}");
}
