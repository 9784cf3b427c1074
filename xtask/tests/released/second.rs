//! What the second release, 4ae837d, added.

use std::{error::Error, fmt::Debug, fs};

use fear_grid::{OwnedField, Searcher, Terrain};
use fear_index::{BuildError, Builder, Index, QueryError};
use fear_judge::{Cause, Judge, JudgeError, ParseRequestError, Request, Task};
use fear_rules::{
    AdditiveRule, Answer, Effect, LawMonitor, Query, Route, Rule, RuleKind, SearchError,
};
use fear_solvers::{certify_on_map, replay_on_map, solve};
use maze_gen::{Family, ParseFamilyError, Recipe, TileFamily};
use maze_model::{
    AnyMap, Direction, Format, Map, MapFile, MapReader, MapWarning, Maze, MazeDiGraph,
    ParseFormatError, Passage, Room, Rooms, TileMap, Wall,
};
use maze_render::{FONT_LICENCE, Scene};

use super::{HERE, Outcome};

const WEST: Room = Room::new(0, 0);
const MIDDLE: Room = Room::new(0, 1);
const EAST: Room = Room::new(0, 2);

/// A river of three rooms. Swimming upstream, to the west, costs 9.
struct River;

impl Map for River {
    fn rows(&self) -> u32 {
        1
    }

    fn cols(&self) -> u32 {
        3
    }

    fn wall(&self, _: Room, direction: Direction) -> Option<Wall> {
        Some(Wall::with_scariness(if direction == Direction::West { 9 } else { 2 }))
    }
}

fn saved(name: &str) -> String {
    fs::read_to_string(format!("{HERE}/{name}")).unwrap()
}

fn saved_tiles() -> TileMap {
    let costs = [[Some(0), None, Some(32)], [Some(u32::MAX), Some(7), Some(1)]];
    let cost = |room: Room| costs[room.row as usize][room.col as usize];
    TileMap::from_fn(2, 3, |room| cost(room).map_or(Wall::Solid, Wall::with_scariness)).unwrap()
}

#[test]
fn a_tile_maps_text_of_version_1_opens_whole() -> Outcome {
    let zero_one = TileMap::from_fn(1, 2, |room| Wall::with_scariness(1 - room.col))?;
    let mut column = TileMap::new(2, 1, Wall::Solid)?;
    column.set_tile(WEST, Wall::with_scariness(25))?;
    for (name, expected) in [
        ("tiles-1.txt", saved_tiles()),
        ("tiles-1-zero-one.txt", zero_one),
        ("tiles-1-column.txt", column),
    ] {
        assert_eq!(expected.to_string(), saved(name));
        assert_eq!(MapReader::new().open(format!("{HERE}/{name}"))?.map, AnyMap::Tiles(expected));
    }
    Ok(())
}

#[test]
fn the_serde_forms_of_version_1_open_whole() -> Outcome {
    let maze: Maze = serde_json::from_str(&saved("maze-1.json"))?;
    let walls = maze.inner_walls().map(|(_, _, wall)| wall.passage().map(Passage::scariness));
    assert!(walls.eq([Some(10), Some(35), Some(0), None]));
    assert_eq!(serde_json::from_str::<TileMap>(&saved("tiles-1.json"))?, saved_tiles());
    let route: Route = serde_json::from_str(&saved("route-1.json"))?;
    assert_eq!(solve(&maze.to_graph(), &Query::new(WEST, MIDDLE))?, Answer::Route(route));

    let parts: (Room, Direction, [Wall; 3], [Passage; 2]) =
        serde_json::from_str(&saved("parts-1.json"))?;
    let walls = [Wall::Solid, Wall::Empty, Wall::with_scariness(35)];
    let passages = [0, 35].map(Passage::with_scariness);
    assert_eq!(parts, (Room::new(1, 3), Direction::South, walls, passages));
    Ok(())
}

#[test]
fn a_seed_keeps_its_tile_map() -> Outcome {
    let recipe = Recipe::new("terrain".parse::<TileFamily>()?, 2, 4).with_scariness(1..=999);
    assert_eq!(recipe.generate(3)?.to_string(), "1,93,372,839\n141,236,522,999\n");
    assert_eq!("snake".parse::<Family>(), Ok::<_, ParseFamilyError>(Family::Snake));
    Ok(())
}

#[test]
fn maps_and_their_reader_keep_their_signatures() -> Outcome {
    let river: &dyn Map = &River;
    river.check_size()?;
    let rooms: Rooms = river.rooms();
    assert!(rooms.eq([WEST, MIDDLE, EAST]) && river.contains(EAST));
    assert_eq!(river.step(EAST, Direction::West), Some((MIDDLE, Wall::with_scariness(9))));
    let graph: MazeDiGraph = river.to_digraph()?;
    assert_eq!(solve(&graph, &Query::new(EAST, WEST))?.fear(), Some(18));
    assert_eq!(Maze::from_fn(1, 3, |_, _| Wall::Empty)?, Maze::new(1, 3, Wall::Empty)?);

    let format: Result<Format, ParseFormatError> = "tiles".parse();
    let reader = MapReader::new().with_format(format?).with_solid("~");
    let file: MapFile = reader.read("S~E\n...\n".as_bytes())?;
    assert_eq!((file.start, &file.goals[..], &*file.solid), (Some(WEST), &[EAST][..], "~"));
    assert_eq!((file.ends(), file.character(MIDDLE)), ((WEST, vec![EAST]), Some('~')));
    assert_eq!((file.format, &file.warnings), (Format::Tiles, &Vec::<MapWarning>::new()));
    let tiles = match file.map {
        AnyMap::Tiles(tiles) => tiles,
        AnyMap::Maze(_) => panic!("a maze"),
    };
    assert_eq!(tiles.tile(MIDDLE), Some(Wall::Solid));

    let query = Query::new(WEST, EAST);
    let scene = Scene::of_tiles(&tiles).with_characters(&|_| Some('x')).with_query(&query);
    scene.check_size()?;
    assert_eq!(scene.with_answer(&Answer::OverLimit).to_text(), "SxG\nxxx\n");
    assert!(FONT_LICENCE.contains("DejaVu"));
    Ok(())
}

#[test]
fn rules_and_queries_keep_their_signatures() {
    let spirit = Passage::with_scariness(9);
    let squared = Rule::additive(|passage| passage.scariness().pow(2));
    let Effect { add, floor, cap, .. } = squared.effect(spirit);
    assert_eq!((add, floor, cap, Rule::Peak.effect(spirit).apply(4)), (81, i64::MIN, i64::MAX, 9));
    match squared.kind() {
        RuleKind::Additive => {}
        RuleKind::Bottleneck | RuleKind::Monotone | RuleKind::Resetting | RuleKind::Opaque => {
            panic!("not additive")
        }
    }
    let mut numbers = [2, 3];
    squared.map_effects(&mut numbers, |effect| effect.add);
    let mut monitor = LawMonitor::new(&squared);
    assert_eq!((numbers, monitor.step(1, spirit), monitor.verdict()), ([4, 9], 82, Ok(())));

    let query = Query::from_starts_with_fear([(WEST, 3)]).with_light(EAST).with_limit(11);
    assert!(query.starts_with_fear().eq([(WEST, 3)]) && query.start_fear(MIDDLE).is_none());
    assert_eq!(query.check(|room| room != EAST), Err(SearchError::Outside(EAST)));
    assert_eq!((query.reset(spirit, EAST), query.check_memory(0)), (Some(Query::LIT), Ok(())));
    let route = Route::new(&query, WEST, [(spirit, MIDDLE)]);
    assert!(!query.allows(route.fear()));
    assert_eq!(Answer::new(&query, Some(route)).into_route(), None);
}

#[test]
fn the_grid_keeps_its_signatures() -> Outcome {
    let mut terrain = Terrain::new(&River)?;
    let mut searcher = Searcher::new();
    let upstream = Query::new(EAST, WEST);
    let route = searcher.solve(&terrain, &upstream)?.into_route().ok_or("no route")?;
    assert_eq!(replay_on_map(&River, &upstream, route.rooms())?.fear(), 18);
    let field = searcher.field(&terrain, &upstream)?;
    certify_on_map(field.map(), &upstream, |room| field.fear(room))?;
    assert_eq!((field.next(WEST), field.reached().count()), (Some(MIDDLE), 3));
    let to_sea: OwnedField = searcher.field_to_starts(&terrain, &upstream)?.into_owned();
    assert_eq!((to_sea.fear(WEST), to_sea.next(WEST)), (Some(4), Some(MIDDLE)));
    assert_eq!(searcher.field_to_goals(&terrain, &upstream)?.fear(MIDDLE), Some(9));

    terrain.set_tile(WEST, Wall::Empty)?;
    assert_eq!(searcher.fear(&terrain, &upstream)?, Some(10));
    terrain.set_step(EAST, Direction::West, Wall::Solid)?;
    assert!(!searcher.is_reachable(&terrain, &upstream)?);
    terrain.set_wall(EAST, Direction::West, Wall::Empty)?;
    assert_eq!(searcher.fear(&terrain, &upstream)?, Some(2));
    Ok(())
}

#[test]
fn the_index_and_the_judge_keep_theirs() -> Outcome {
    let builder = Builder::new(Rule::Sum).with_threads(2).with_progress(&|_| ());
    let index: Index = builder.clone().build(&River)?;
    assert!(index.memory() > 0 && *index.rule() == Rule::Sum);
    assert_eq!(builder.with_memory_limit(1).build(&River).err(), Some(BuildError::Memory(1)));
    let mut searcher = fear_index::Searcher::new();
    let query = Query::from_starts([WEST, EAST]).with_goals([MIDDLE]);
    assert_eq!(searcher.solve(&index, &query)?.fear(), Some(2));
    assert_eq!(searcher.table(&index, &query)?, [[Some(2)], [Some(9)]]);
    assert_eq!(
        searcher.fear(&Index::new(&River, Rule::Steps)?, &query),
        Err(QueryError::OtherRule)
    );

    let request: Result<Request, ParseRequestError> = "sum 0 0 0 2".parse();
    assert_eq!((request?, "max".parse()?), (Request::Query(Query::new(WEST, EAST)), Task::Max));
    assert!(JudgeError::EarlierPart.is_fault() && Cause::Endless.to_string().contains("loop"));
    let _: Judge = Judge::default().with_starter("course");

    fn is_shared<T: Clone + Debug + Send + Sync>() {}
    fn is_error<T: Error + Send + Sync + 'static>() {}
    let _ = [is_shared::<Terrain>, is_shared::<Searcher>, is_shared::<OwnedField>];
    let _ = [is_shared::<Index>, is_shared::<MapReader>, is_shared::<AdditiveRule>];
    let _ = [is_error::<BuildError>, is_error::<QueryError>, is_error::<ParseFormatError>];
    Ok(())
}
