//! Programs written against each release, and files saved with it. They must keep compiling and
//! passing as they are: add to them, and never change them. This file is for the first, b061c73.

#[path = "released/second.rs"]
mod second;

use std::{collections::BTreeMap, error::Error, fmt::Debug, sync::Arc, time::Duration};

use fear_grid::Grid;
use fear_judge::{Case, Judge, JudgeError, Submission, Task};
use fear_solvers::{
    Answer, BrokenLaw, CheckError, CustomRule, Fear, ParseRuleError, Query, Route, Rule,
    SearchError, Step, bonus_search, bonus_search_with_light, certify, check_laws, field,
    path_search, replay, solve, solve_exhaustively,
};
use maze_gen::{Family, GenError, Recipe};
use maze_model::{
    Direction, Maze, MazeError, MazeGraph, Passage, ReadError, ReadErrorKind, Reading, Room, Wall,
};
use maze_render::{DrawError, Scene, escape};

type Outcome = Result<(), Box<dyn Error>>;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
const START: Room = Room { row: 0, col: 0 };
const GOAL: Room = Room::new(1, 3);

fn saved_maze() -> Maze {
    let Reading { maze, warnings, .. } = Maze::open(format!("{HERE}/maze-1.txt")).unwrap();
    assert!(warnings.is_empty());
    maze
}

#[test]
fn a_maze_file_of_version_1_opens_whole() -> Outcome {
    let mut maze = saved_maze();
    assert_eq!(maze.to_text()?, "#########\n# a ü   #\n###!### #\n#   ~ # #\n#########\n");
    assert_eq!(
        (maze.rows(), maze.cols(), maze.rooms().count(), maze.inner_walls().count()),
        (2, 4, 8, 10)
    );
    assert_eq!(
        maze.wall(START, Direction::East).and_then(Wall::passage).map(Passage::scariness),
        Some(97)
    );
    assert_eq!(
        maze.set_wall(GOAL, Direction::East, Wall::Empty),
        Err(MazeError::OuterWall(GOAL, Direction::East))
    );
    assert!(matches!(
        "###\n#\n###".parse::<Maze>().unwrap_err().kind(),
        ReadErrorKind::Width { found: 1, expected: 3 }
    ));
    Ok(())
}

#[test]
fn a_judge_case_of_version_1_opens_whole() -> Outcome {
    let case = Case::from_json(&std::fs::read_to_string(format!("{HERE}/case-1.json"))?)?;
    assert!(
        case.history().map(|(is_new, _, calls)| (is_new, calls.len())).eq([(true, 2), (false, 1)])
    );
    assert_eq!((case.call().task(), case.answer().fear()), (Task::Light, Some(0)));
    let judge = Judge::default()
        .with_seed(2)
        .with_tasks(Task::ALL)
        .with_time_limit(Duration::MAX)
        .with_interrupt(Arc::default());
    assert!(matches!(
        judge.replay(&Submission::Java("nowhere".into()), &case),
        Err(JudgeError::NoSources(_))
    ));
    Ok(())
}

#[test]
fn the_graph_searches_keep_their_signatures() -> Outcome {
    // Behind a pointer, so that a parameter that becomes generic must still take one.
    let graph: Arc<MazeGraph> = Arc::new(saved_maze().to_graph());
    let fear = |route: Option<Route>| route.map(|route| route.fear());
    assert_eq!(fear(path_search(&graph, START, GOAL)?), Some(351));
    assert_eq!(fear(bonus_search(&graph, START, GOAL)?), Some(254));
    assert_eq!(fear(bonus_search_with_light(&graph, START, GOAL, Room::new(0, 2))?), Some(1));

    let query = Query::new(START, GOAL)
        .with_rule("steps".parse()?)
        .with_light(None)
        .with_limit(9)
        .with_memory_limit(1 << 20);
    let route = match solve(&graph, &query)? {
        Answer::Route(route) => route,
        Answer::OverLimit | Answer::NoRoute => panic!("no route"),
    };
    assert!(route.steps().iter().map(|&Step { fear, .. }| fear).eq(0..=4));
    assert_eq!(replay(&graph, &query, route.rooms())?, route);
    let fears: fear_solvers::Field = field(&graph, &query)?;
    certify(&graph, &query, |room| fears.fear(room))?;
    assert_eq!(solve_exhaustively(&graph, &query, 0..=9)?.fear(), Some(4));
    assert!(matches!(
        check_laws(&Rule::custom(|_, _| 0), 0..=1, 1..=1),
        Err(BrokenLaw::Lowers { .. })
    ));
    assert!(Rule::BUILT_IN.starts_with(&[Rule::Sum, Rule::Max, Rule::Min, Rule::Steps]));
    Ok(())
}

#[test]
fn the_grid_the_generator_and_the_renderer_keep_theirs() -> Outcome {
    let mut grid = Grid::new("#####\n# # #\n#####".parse()?);
    let query: fear_grid::Query =
        Query::from_starts([START]).with_goals(["0,1".parse()?]).with_powers(0);
    grid.set_wall(START, Direction::East, Wall::with_scariness(97))?;
    let field: fear_grid::Field<'_> = grid.field(&query)?;
    assert_eq!(field.counts(), BTreeMap::<Fear, usize>::from([(0, 1), (97, 1)]));
    let answer = grid.solve(&query)?;
    assert_eq!(
        Scene::new(grid.maze()).with_query(&query).with_route(answer.route()).to_text(),
        "#####\n#SaG#\n#####\n"
    );
    let recipe: Recipe = Recipe::new(Family::Dense, 1, 2).with_scariness(97..=97);
    assert_eq!((&recipe.generate(1)?, escape("\t")), (grid.maze(), r"\t".into()));

    fn is_shared<T: Clone + Debug + Send + Sync>() {}
    fn is_error<T: Error + Send + Sync + 'static>() {}
    let _ = [
        is_shared::<Grid>,
        is_shared::<Maze>,
        is_shared::<Query>,
        is_shared::<CustomRule>,
        is_shared::<Judge>,
    ];
    let _ = [
        is_error::<ReadError>,
        is_error::<SearchError>,
        is_error::<CheckError>,
        is_error::<ParseRuleError>,
        is_error::<GenError>,
        is_error::<DrawError>,
    ];
    Ok(())
}
