//! The checks refuse what is wrong.

use fear_solvers::{
    Answer, BrokenLaw, CheckError, Query, Rule, SearchError, certify, check_laws, replay, solve,
    solve_exhaustively,
};
use maze_model::{Maze, MazeGraph, Passage, Room};

/// Rooms 0 to 3 are joined by `c`, `a` and `a`. Room 4 is walled in.
fn graph() -> MazeGraph {
    "###########\n# c a a # #\n###########".parse::<Maze>().unwrap().to_graph()
}

fn room(col: u32) -> Room {
    Room::new(0, col)
}

#[test]
fn replay_names_what_is_illegal() {
    let query = Query::new(room(0), room(1)).with_limit(200);
    let check = |cols: &[u32]| {
        replay(&graph(), &query, cols.iter().copied().map(room)).map(|route| route.fear())
    };
    assert_eq!(check(&[0, 1]), Ok(99));
    assert_eq!(check(&[]), Err(CheckError::WrongStart));
    assert_eq!(check(&[1]), Err(CheckError::WrongStart));
    assert_eq!(check(&[0]), Err(CheckError::WrongGoal(room(0))));
    assert_eq!(check(&[0, 2, 1]), Err(CheckError::NoStep(room(0), room(2))));
    assert_eq!(check(&[0, 1, 2, 3, 4]), Err(CheckError::NoPower(room(3), room(4))));
    assert_eq!(check(&[0, 5]), Err(SearchError::Outside(room(5)).into()));
    assert_eq!(check(&[0, 1, 2, 1]), Err(CheckError::OverLimit(room(1), 293)));
}

#[test]
fn certify_refuses_wrong_fields() {
    const NONE: i64 = i64::MIN;
    let max = Query::from_starts([room(0)]).with_rule(Rule::Max);
    let check = |query: &Query, fears: [i64; 5]| {
        certify(&graph(), query, |room| Some(fears[room.col as usize]).filter(|&fear| fear != NONE))
    };
    assert_eq!(check(&max, [0, 99, 99, 99, NONE]), Ok(()));
    assert_eq!(check(&max, [0, 99, 99, 100, NONE]), Err(CheckError::Improvable(room(3), 99)));
    assert_eq!(check(&max, [0, 99, 99, NONE, NONE]), Err(CheckError::Improvable(room(3), 99)));
    assert_eq!(check(&max, [0, 99, 99, 99, 100]), Err(CheckError::Unexplained(room(4))));
    // On this plateau each room is explained by its neighbour, but none by the start.
    assert_eq!(check(&max, [0, 97, 97, 97, NONE]), Err(CheckError::Unexplained(room(1))));

    assert_eq!(check(&max.clone().with_light(room(3)), [0, 97, 97, -1, NONE]), Ok(()));
    let cut_off = max.clone().with_light(room(4));
    assert_eq!(check(&cut_off, [0, 99, 99, 99, -1]), Err(CheckError::Unexplained(room(4))));
    assert_eq!(check(&max.with_powers(1), [0, 99, 99, 99, 100]), Err(CheckError::Uncertifiable));
}

#[test]
fn the_law_checker_gives_a_true_witness() {
    for rule in [Rule::Sum, Rule::Max, Rule::Steps] {
        assert_eq!(check_laws(&rule, -1..=200, 1..=150), Ok(()));
    }
    let rounds_up_odd = Rule::custom(|fear, _| fear + 5 * (fear % 2));
    let witness = BrokenLaw::Reorders { passage: Passage::Empty, before: [1, 2], after: [6, 2] };
    assert_eq!(check_laws(&rounds_up_odd, 0..=9, 1..=9), Err(witness));
}

#[test]
fn the_exhaustive_search_agrees_with_the_others_and_keeps_its_bounds() {
    for rule in Rule::BUILT_IN {
        for (goal, light, powers) in [(3, 2, 0), (4, 2, 0), (3, 4, 1), (3, 4, 2)] {
            let query = Query::new(room(0), room(goal))
                .with_rule(rule.clone())
                .with_light(room(light))
                .with_powers(powers);
            let answer = solve_exhaustively(&graph(), &query, -1..=400).unwrap();
            assert_eq!(answer.fear(), solve(&graph(), &query).unwrap().fear());
            assert!(
                answer.route().is_none_or(
                    |route| replay(&graph(), &query, route.rooms()).as_ref() == Ok(route)
                )
            );
        }
    }
    let to = |col| Query::new(room(0), room(col));
    assert_eq!(solve_exhaustively(&graph(), &to(3), 0..=100), Ok(Answer::OverLimit));
    assert_eq!(solve_exhaustively(&graph(), &to(4), 0..=100), Ok(Answer::NoRoute));
    let tight = to(3).with_memory_limit(9999);
    assert_eq!(solve_exhaustively(&graph(), &tight, 0..=i64::MAX), Err(SearchError::Memory(9999)));
}

#[test]
fn an_edited_graph_is_searched_as_it_stands() {
    let mut graph = graph();
    let annexe = Room::new(u32::MAX, u32::MAX);
    graph.remove_edge(room(0), room(1));
    graph.add_edge(room(0), annexe, Passage::with_scariness(5));
    graph.add_edge(annexe, room(4), Passage::Empty);
    for rule in [Rule::Sum, Rule::Max] {
        let fear = |goal, powers| {
            solve(
                &graph,
                &Query::new(room(0), room(goal)).with_rule(rule.clone()).with_powers(powers),
            )
            .unwrap()
            .fear()
        };
        assert_eq!(
            [fear(4, 0), fear(1, 0), fear(1, 1), fear(3, 1)],
            [Some(6), None, Some(1), Some(7)]
        );
    }
}

#[test]
fn the_exercises_searches_refuse_a_room_outside_the_maze() {
    let graph = "###\n# #\n###".parse::<Maze>().unwrap().to_graph();
    let [inside, outside] = [0, 1].map(room);
    let results = [
        fear_solvers::path_search(&graph, outside, inside),
        fear_solvers::bonus_search(&graph, inside, outside),
        fear_solvers::bonus_search_with_light(&graph, inside, inside, outside),
    ];
    assert_eq!(results, [const { Err(SearchError::Outside(Room::new(0, 1))) }; 3]);
}
