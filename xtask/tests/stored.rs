//! What users have stored with a release must open in every later one. `released/` has a file for
//! each version of each format: add to them, and never change one.

use std::{fs, path::PathBuf};

use anyhow::Result;
use fear_judge::{Case, Task};
use fear_solvers::{Answer, Query, Route, solve};
use maze_gen::{Recipe, TileFamily};
use maze_io::{Format, MapReader, TileMeaning};
use maze_model::{AnyMap, Direction, Maze, Passage, Room, TileMap, Wall};
use serde_json::{from_str, to_string};

const CORNER: Room = Room::new(0, 0);

fn path(name: &str) -> PathBuf {
    xtask::root().join("xtask/tests/released").join(name)
}

fn saved(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn saved_tiles() -> TileMap {
    let costs = [[Some(0), None, Some(32)], [Some(u32::MAX), Some(7), Some(1)]];
    let cost = |room: Room| costs[room.row as usize][room.col as usize];
    TileMap::from_fn(2, 3, |room| cost(room).map_or(Wall::Solid, Wall::with_scariness)).unwrap()
}

#[test]
fn a_maze_file_of_version_1_opens_whole() -> Result<()> {
    let reading = Maze::open(path("maze-1.txt"))?;
    assert_eq!(reading.warnings, []);
    assert_eq!(reading.maze.to_text()?, "#########\n# a ü   #\n###!### #\n#   ~ # #\n#########\n");
    assert_eq!(reading.maze.wall(CORNER, Direction::East), Some(Wall::with_scariness(97)));
    Ok(())
}

#[test]
fn a_judge_case_of_version_1_opens_whole() -> Result<()> {
    let case = Case::from_json(&saved("case-1.json"))?;
    let history = case.history().map(|(is_new, _, calls)| (is_new, calls.len()));
    assert!(history.eq([(true, 2), (false, 1)]));
    assert_eq!((case.call().task(), case.answer().fear()), (Task::Light, Some(0)));
    Ok(())
}

#[test]
fn a_tile_maps_text_of_version_1_opens_whole() -> Result<()> {
    let zero_one = TileMap::from_fn(1, 2, |room| Wall::with_scariness(1 - room.col))?;
    let mut column = TileMap::new(2, 1, Wall::Solid)?;
    column.set_tile(CORNER, Wall::with_scariness(25))?;
    let migration = MapReader::new().with_format(Format::Costs).with_tile("0", TileMeaning::Floor);
    for (name, expected, has_empty_tiles) in [
        ("tiles-1.txt", saved_tiles(), true),
        ("tiles-1-zero-one.txt", zero_one, true),
        ("tiles-1-column.txt", column, false),
    ] {
        let expected = AnyMap::Tiles(expected);
        assert_eq!(migration.open(path(name))?.map, expected);
        match MapReader::new().open(path(name)) {
            Ok(file) => assert_eq!(file.map, expected),
            Err(error) => {
                let names_migration = error.to_string().contains("--format costs --tile 0=floor");
                assert!(has_empty_tiles && names_migration, "{error}");
            }
        }
    }
    Ok(())
}

#[test]
fn a_tile_maps_text_of_version_2_opens_whole_and_is_written_alike() -> Result<()> {
    let mut tiles = saved_tiles();
    tiles.set_tile(Room::new(1, 1), Wall::with_cost(0))?;
    assert_eq!(tiles.to_string(), saved("tiles-2.txt"));
    assert_eq!(MapReader::new().open(path("tiles-2.txt"))?.map, AnyMap::Tiles(tiles));
    Ok(())
}

#[test]
fn the_serde_forms_of_version_1_open_whole_and_are_written_alike() -> Result<()> {
    let maze: Maze = from_str(&saved("maze-1.json"))?;
    let walls = maze.inner_walls().map(|(_, _, wall)| wall.passage().map(Passage::scariness));
    assert!(walls.eq([Some(10), Some(35), Some(0), None]));
    assert_eq!(maze.to_string(), "#####\n# � #\n#�# #\n# # #\n#####\n");
    assert_eq!(to_string(&maze)?, saved("maze-1.json").trim_end());

    let tiles: TileMap = from_str(&saved("tiles-1.json"))?;
    assert_eq!(tiles, saved_tiles());
    assert_eq!(to_string(&tiles)?, saved("tiles-1.json").trim_end());

    let route: Route = from_str(&saved("route-1.json"))?;
    assert_eq!(to_string(&route)?, saved("route-1.json").trim_end());
    let query = Query::new(CORNER, Room::new(0, 1));
    assert_eq!(solve(&maze.to_graph(), &query)?, Answer::Route(route));

    let parts: (Room, Direction, [Wall; 3], [Passage; 2]) = from_str(&saved("parts-1.json"))?;
    let walls = [Wall::Solid, Wall::Empty, Wall::with_scariness(35)];
    let passages = [0, 35].map(Passage::with_scariness);
    assert_eq!(parts, (Room::new(1, 3), Direction::South, walls, passages));
    Ok(())
}

#[test]
fn serde_tells_a_cost_of_0_from_an_empty_tile() -> Result<()> {
    let walls = [Wall::Empty, Wall::with_cost(0)];
    let tiles = TileMap::from_fn(1, 2, |room| walls[room.col as usize])?;
    let text = r#"[{"rows":1,"cols":2,"tiles":[0,-2]},["Empty",{"Spirit":0}]]"#;
    assert_eq!(to_string(&(&tiles, walls))?, text);
    assert_eq!(from_str::<(TileMap, [Wall; 2])>(text)?, (tiles, walls));
    Ok(())
}

#[test]
fn a_seed_keeps_its_tile_map() -> Result<()> {
    let recipe = Recipe::new(TileFamily::Terrain, 2, 4).with_scariness(1..=999);
    assert!(recipe.generate(3)?.to_string().ends_with("\n1,93,372,839\n141,236,522,999\n"));
    Ok(())
}

#[test]
fn serde_checks_what_it_reads() {
    let maze = saved("maze-1.json");
    for (from, to) in [
        ("\"rows\":2", "\"rows\":0"),
        ("\"rows\":2", "\"rows\":9999"),
        ("10,", ""),
        ("-1", "-3"),
        ("35", "4294967296"),
    ] {
        assert!(from_str::<Maze>(&maze.replace(from, to)).is_err(), "{to}");
    }
    let tiles = saved("tiles-1.json");
    assert!(from_str::<TileMap>(&tiles.replace("\"cols\":3", "\"cols\":4000000000")).is_err());
    assert!(from_str::<TileMap>(&tiles.replace("0,", "")).is_err());
    assert!(from_str::<Route>(r#"{"steps":[]}"#).is_err());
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
