//! One table of hard cases, and the refusals, through both engines.

use std::panic::{self, AssertUnwindSafe};

use fear_grid::{Grid, Searcher, Terrain};
use fear_solvers::{Amount, Answer, BrokenLaw, Moves, Query, Rule, SearchError, solve};
use fear_trials::cross_check::{Engines, Oracle};
use maze_gen::{Family, Recipe};
use maze_model::{Direction, Map, Maze, MazeError, Passage, Room, TileMap, Wall};

fn corridor(row: &str) -> Maze {
    format!("{0}\n{row}\n{0}", "#".repeat(row.chars().count())).parse().unwrap()
}

fn between(from: u32, to: u32, rule: Rule) -> Query {
    Query::new(Room::new(0, from), Room::new(0, to)).with_rule(rule)
}

fn both(maze: &Maze, query: &Query) -> [Result<Answer, SearchError>; 2] {
    [solve(&maze.to_graph(), query), Grid::new(maze.clone()).solve(query)]
}

#[test]
fn traps() {
    use Rule::{Max, Min, Sum};
    let lit = |col| Room::new(0, col);
    let doubling = Rule::custom(|fear, _| fear.max(1).saturating_mul(2));
    let long_then_mild = format!("#{}! #", " ".repeat(101));
    for (lesson, maze, query, expected) in [
        (
            "a spirit absorbs the -1",
            corridor("# z c #"),
            between(0, 2, Max).with_light(lit(1)),
            Some(99),
        ),
        (
            "a light that is cut off",
            corridor("# #   #"),
            between(0, 2, Max).with_light(lit(1)),
            None,
        ),
        (
            "starting in the light",
            corridor("#   #"),
            between(0, 1, Sum).with_light(lit(0)),
            Some(0),
        ),
        ("ending in the light", corridor("# z #"), between(0, 1, Sum).with_light(lit(1)), Some(-1)),
        ("max counts empty steps", corridor("# c     #"), between(0, 3, Max), Some(101)),
        ("max is not symmetric", corridor("# c     #"), between(3, 0, Max), Some(99)),
        ("min doubles back", corridor(&long_then_mild), between(0, 50, Min), Some(33)),
        (
            "a crossed wall stays",
            corridor("# c # #"),
            between(0, 1, Max).with_light(lit(2)).with_powers(1),
            Some(99),
        ),
        (
            "and can be crossed again",
            corridor("# c # #"),
            between(0, 1, Max).with_light(lit(2)).with_powers(2),
            Some(0),
        ),
        ("endless powers", corridor("# # # #"), between(0, 2, Min).with_powers(u64::MAX), Some(2)),
        (
            "the limit is on the end",
            corridor("# z   #"),
            between(0, 1, Sum).with_light(lit(2)).with_limit(0),
            Some(0),
        ),
        (
            "past 32 bits",
            Maze::new(1, 9, Wall::with_scariness(u32::MAX)).unwrap(),
            between(0, 8, Sum),
            Some(8 * 0xffff_ffff),
        ),
        (
            "outgrowing narrow cells",
            Maze::new(1, 70, Wall::Empty).unwrap(),
            between(0, 40, doubling.clone()),
            Some(1 << 40),
        ),
        (
            "the greatest fear",
            Maze::new(1, 70, Wall::Empty).unwrap(),
            between(0, 69, doubling),
            Some(i64::MAX),
        ),
    ] {
        assert_eq!(
            both(&maze, &query).map(|answer| answer.unwrap().fear()),
            [expected; 2],
            "{lesson}"
        );
        Engines::new(&maze).unwrap().check(&query, Oracle::Graph).unwrap();
    }
}

#[test]
fn a_room_outside_is_an_error() {
    let outside = Room::new(0, 2);
    for query in [
        between(2, 0, Rule::Sum),
        between(0, 2, Rule::Max),
        between(0, 1, Rule::Min).with_light(outside),
    ] {
        assert!(
            both(&corridor("#   #"), &query)
                .iter()
                .all(|answer| *answer == Err(SearchError::Outside(outside)))
        );
    }
}

#[test]
fn too_many_states_are_refused_and_the_grid_recovers() {
    let maze = Recipe::new(Family::Perfect, 40, 40).generate(1).unwrap();
    let query = Query::new(Room::new(0, 0), Room::new(39, 39)).with_powers(6);
    let tight = query.clone().with_memory_limit(10_000);
    assert!(both(&maze, &tight).iter().all(|answer| *answer == Err(SearchError::Memory(10_000))));
    let mut engines = Engines::new(&maze).unwrap();
    engines.searcher.solve(&engines.terrain, &tight).unwrap_err();
    engines.check(&query, Oracle::Graph).unwrap();
    // Powers to spare need no states at all.
    let plenty = Grid::new(maze).solve(&tight.with_rule(Rule::Steps).with_powers(1_000_000_000));
    assert_eq!(plenty.unwrap().fear(), Some(78));
}

#[test]
fn a_broken_law_is_an_error() {
    let maze = corridor("#   a #");
    let soothing =
        Rule::custom(|fear, passage| if passage == Passage::Empty { fear + 1 } else { fear - 5 });
    for answer in both(&maze, &between(0, 2, soothing)) {
        assert!(
            matches!(answer, Err(SearchError::BrokenLaw(BrokenLaw::Lowers { .. }))),
            "{answer:?}"
        );
    }
    let kind_to_the_scared =
        Rule::custom(|fear, passage| if fear < 7 { Rule::Sum.step(fear, passage) } else { fear });
    for answer in both(&maze, &between(0, 2, kind_to_the_scared)) {
        assert!(
            matches!(answer, Err(SearchError::BrokenLaw(BrokenLaw::Reorders { .. }))),
            "{answer:?}"
        );
    }
}

#[test]
fn a_rule_that_panics_leaves_the_searcher_usable() {
    let mut engines =
        Engines::new(&Recipe::new(Family::Haunted, 30, 30).generate(1).unwrap()).unwrap();
    let query = Query::new(Room::new(1, 1), Room::new(28, 28));
    let rules = [
        Rule::custom(
            |fear, passage| {
                if fear > 40 { panic!("too much") } else { Rule::Sum.step(fear, passage) }
            },
        ),
        Rule::additive(|passage| if passage.scariness() > 100 { panic!("too much") } else { 1 }),
    ];
    for (rule, powers) in rules.iter().flat_map(|rule| [(rule, 0), (rule, 2)]) {
        let fatal = query.clone().with_rule(rule.clone()).with_powers(powers);
        panic::catch_unwind(AssertUnwindSafe(|| engines.searcher.solve(&engines.terrain, &fatal)))
            .unwrap_err();
        engines
            .check(&query.clone().with_rule(Rule::Max).with_powers(powers), Oracle::Graph)
            .unwrap();
    }
}

#[test]
fn the_manuals_dread_saturates_on_a_large_maze() {
    let dread = Rule::custom(|fear, passage| match passage {
        Passage::Empty => fear.saturating_add(1),
        Passage::Spirit(s) => fear.saturating_add(fear.max(0) / 2).saturating_add(s.get().into()),
    });
    let query = Query::new(Room::new(0, 0), Room::new(59, 59)).with_rule(dread);
    let answers = both(&Recipe::new(Family::Dense, 60, 60).generate(1).unwrap(), &query);
    assert_eq!(answers.map(|answer| answer.unwrap().fear()), [Some(i64::MAX); 2]);
}

#[test]
fn a_cost_table_is_asked_only_about_the_map_and_cannot_overflow() {
    let maze = Maze::new(1, 4, Wall::with_scariness(1)).unwrap();
    let table = Rule::additive(|passage| [0, u32::MAX][passage.scariness() as usize]);
    let query = Query::from_starts_with_fear([(Room::new(0, 0), 10_i64.pow(18))]);
    let query = query.with_goals([Room::new(0, 3)]).with_rule(table);
    let expected = 10_i64.pow(18) + 3 * i64::from(u32::MAX);
    assert_eq!(both(&maze, &query).map(|answer| answer.unwrap().fear()), [Some(expected); 2]);
}

#[test]
fn a_start_fear_out_of_range_is_an_error() {
    let (start, goal) = (Room::new(0, 0), Room::new(0, 1));
    for (fear, light) in [(i64::MAX, None), (-10_i64.pow(18) - 1, None), (-2, Some(goal))] {
        let query =
            Query::from_starts_with_fear([(start, fear)]).with_goals([goal]).with_light(light);
        assert_eq!(
            both(&corridor("#   #"), &query),
            [(); 2].map(|()| Err(SearchError::StartFear(start, fear)))
        );
    }
}

#[test]
fn a_limit_keeps_its_meaning_with_diagonals_or_is_refused() {
    let maze = Maze::new(21, 21, Wall::Empty).unwrap();
    let middle = Room::new(10, 10);
    let mut grid = Grid::new(maze.clone());
    let mut range = |limit: Amount, moves| {
        let query = Query::from_starts([middle]).with_limit(limit).with_moves(moves);
        grid.field(&query).map(|field| field.reached().count())
    };
    assert_eq!([6.into(), 6.0.into()].map(|limit| range(limit, Moves::FOUR)), [Ok(85), Ok(85)]);
    assert_eq!(range(6.0.into(), Moves::EIGHT), Ok(105));
    assert_eq!(range(Amount::in_units(6 * 408), Moves::EIGHT), Ok(105));
    assert_eq!(range(f64::NAN.into(), Moves::FOUR), Err(SearchError::NotANumber));

    let index = fear_index::Builder::new(Rule::Sum).with_moves(Moves::EIGHT).build(&maze).unwrap();
    for query in
        [Query::from_starts([middle]).with_limit(6), Query::from_starts_with_fear([(middle, 6)])]
    {
        let query = query.with_goals([middle]).with_moves(Moves::EIGHT);
        let refusal = Err(SearchError::Terms(6, query.unit()));
        assert_eq!(fear_index::Searcher::new().solve(&index, &query), refusal);
        assert_eq!(both(&maze, &query), [refusal.clone(), refusal]);
    }
}

#[test]
fn a_map_of_no_rooms_or_too_many_is_an_error() {
    struct Claimed(u32, u32);
    impl Map for Claimed {
        fn rows(&self) -> u32 {
            self.0
        }
        fn cols(&self) -> u32 {
            self.1
        }
        fn wall(&self, _: Room, _: Direction) -> Option<Wall> {
            None
        }
    }
    for (rows, cols) in [(0, 5), (5, 0), (1_000_001, 1), (u32::MAX, u32::MAX)] {
        let map = Claimed(rows, cols);
        let error = MazeError::Size { rows, cols };
        assert_eq!(Terrain::new(&map).unwrap_err(), error);
        assert_eq!(map.to_digraph().unwrap_err(), error);
        assert_eq!(TileMap::from_fn(rows, cols, |_| Wall::Empty), Err(error.clone()));
        assert_eq!(Maze::from_fn(rows, cols, |_, _| Wall::Empty), Err(error));
    }
    // A map that knows nothing about a step has a solid wall there.
    Engines::new(&Claimed(1, 2))
        .unwrap()
        .check(&between(0, 1, Rule::Sum).with_powers(1), Oracle::BruteForce)
        .unwrap();
}

#[test]
fn a_field_towards_goals_follows_the_steps_that_lead_there() {
    let tiles =
        TileMap::from_fn(1, 3, |room| Wall::with_scariness([1, 10, 100][room.col as usize]))
            .unwrap();
    let terrain = Terrain::new(&tiles).unwrap();
    let mut searcher = Searcher::new();
    let field = searcher.field_to_goals(&terrain, &between(1, 0, Rule::Sum)).unwrap();
    assert_eq!(Vec::from_iter(tiles.rooms().map(|room| field.fear(room))), [0, 1, 11].map(Some));
    for query in [between(1, 0, Rule::Max), between(1, 0, Rule::Sum).with_light(Room::new(0, 2))] {
        assert_eq!(
            searcher.field_to_goals(&terrain, &query).unwrap_err(),
            SearchError::NotAdditive
        );
    }
}
