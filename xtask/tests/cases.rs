//! One table of hard cases, and the refusals, through both engines.

use fear_grid::Grid;
use fear_solvers::{Answer, BrokenLaw, Query, Rule, SearchError, solve};
use maze_gen::{Family, Recipe};
use maze_model::{Maze, Passage, Room, Wall};
use xtask::cross_check::check;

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
        check(&mut Grid::new(maze.clone()), &maze.to_graph(), &query, None).unwrap();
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
    let query = Query::new(Room::new(0, 0), Room::new(39, 39)).with_powers(1_000_000_000);
    let tight = query.clone().with_memory_limit(10_000);
    assert!(both(&maze, &tight).iter().all(|answer| *answer == Err(SearchError::Memory(10_000))));
    let mut grid = Grid::new(maze.clone());
    grid.solve(&tight).unwrap_err();
    check(&mut grid, &maze.to_graph(), &query, None).unwrap();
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
