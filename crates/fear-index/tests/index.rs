//! What only the index has: its refusals, its threads, and shapes that are hard to dissect.

use std::sync::Mutex;

use fastrand::Rng;
use fear_index::{BuildError, Builder, Corners, Index, Moves, Query, Rule, SearchError, Searcher};
use fear_testkit::{Truth, random};
use maze_gen::{Family, Recipe};
use maze_model::{Map, Room, TileMap, Wall};

#[test]
fn it_refuses_what_it_cannot_do_and_names_the_grid() {
    let maze = Recipe::new(Family::Dense, 60, 60).generate(1).unwrap();
    assert_eq!(Index::new(&maze, Rule::Max).unwrap_err(), BuildError::NotAdditive("max"));
    // These stop it before the tree, and before the matrices.
    for limit in [1000, 400_000] {
        assert_eq!(
            Builder::new(Rule::Sum).with_memory_limit(limit).build(&maze).unwrap_err(),
            BuildError::Memory(limit)
        );
    }
    let extremes = Rule::additive(|passage| if passage.scariness() < 80 { 0 } else { u32::MAX });
    let wide = Recipe::new(Family::Haunted, 200, 200).generate(1).unwrap();
    assert_eq!(Index::new(&wide, extremes).unwrap_err(), BuildError::TooLarge);
    let index = Index::new(&maze, Rule::Sum).unwrap();
    let query = Query::new(Room::new(0, 0), Room::new(0, 1));
    for (query, expected) in [
        (query.clone().with_rule(Rule::Steps), SearchError::OtherRule),
        (query.with_powers(1), SearchError::OtherOption),
    ] {
        assert!(expected.to_string().contains("fear-grid"));
        assert_eq!(Searcher::new().solve(&index, &query), Err(expected));
    }
}

#[test]
fn it_is_the_same_on_any_number_of_threads_and_reports_its_progress() {
    let maze = Recipe::new(Family::Haunted, 90, 70).generate(1).unwrap();
    let shares = Mutex::new(Vec::new());
    let note = |share| shares.lock().unwrap().push(share);
    let [one, many] = [1, 5].map(|threads| {
        let builder = Builder::new(Rule::Steps).with_threads(threads).with_progress(&note);
        let index = builder.build(&maze).unwrap();
        let routes = maze
            .rooms()
            .step_by(37)
            .map(|goal| Query::new(Room::new(45, 30), goal).with_rule(Rule::Steps));
        Vec::from_iter(routes.map(|query| Searcher::new().solve(&index, &query).unwrap()))
    });
    assert!(one == many);
    let shares = shares.into_inner().unwrap();
    assert!(
        shares.len() > 100
            && shares.iter().all(|share| (0.0..=1.0).contains(share))
            && shares.last() == Some(&1.0)
    );
}

#[test]
fn it_is_exact_on_shapes_that_no_line_halves() {
    let shapes: [fn(u32, u32) -> bool; 7] = [
        |row, col| row == 30 || col == 30,
        |row, col| row == 0 || col == 0,
        |row, col| row == 0 || col % 2 == 0,
        |row, col| row.abs_diff(col) <= 1,
        |row, col| row % 2 == 0 && col % 3 != 0,
        |row, col| row % 2 == 0 || col == [60, 0][row as usize / 2 % 2],
        |row, col| row.abs_diff(30) + col.abs_diff(30) <= 30,
    ];
    let mut rng = Rng::with_seed(1);
    // The first is open ground, which is ranked in a way of its own.
    for (is_open, scariness) in shapes.into_iter().flat_map(|shape| [(shape, 1), (shape, 99)]) {
        let tile = |room: Room| match is_open(room.row, room.col) {
            true => Wall::with_scariness(rng.u32(1..=scariness)),
            false => Wall::Solid,
        };
        let map = TileMap::from_fn(61, 61, tile).unwrap();
        let rooms = Vec::from_iter(map.rooms().filter(|room| is_open(room.row, room.col)));
        let index = Index::new(&map, Rule::Sum).unwrap();
        for _ in 0..8 {
            let [start, goal] = [(); 2].map(|()| rooms[rng.usize(..rooms.len())]);
            let query = Query::new(start, goal);
            let truth = Truth::new(&map, &query);
            truth.check_answer(&Searcher::new().solve(&index, &query).unwrap()).unwrap();
            assert_eq!(Searcher::new().fear(&index, &query), Ok(truth.fear(goal)));
            assert_eq!(Searcher::new().table(&index, &query).unwrap(), [[truth.fear(goal)]]);
        }
    }
}

#[test]
fn it_answers_only_for_the_moves_that_it_was_built_for() {
    let maze = Recipe::new(Family::Open, 9, 9).generate(1).unwrap();
    let all = [
        Moves::FOUR,
        Moves::FOUR.with_mean_costs(),
        Moves::EIGHT,
        Moves::EIGHT.with_mean_costs(),
        Moves::EIGHT.with_lengths(2, 3).unwrap(),
        Moves::eight(Corners::Free),
    ];
    for built in all {
        let index = Builder::new(Rule::Sum).with_moves(built).build(&maze).unwrap();
        for asked in all {
            let query = Query::new(Room::new(0, 0), Room::new(8, 8)).with_moves(asked);
            let error = Searcher::new().fear(&index, &query).err();
            assert_eq!(error, (asked != built).then_some(SearchError::OtherMoves));
        }
    }
}

#[test]
fn very_many_starts_and_goals_give_the_first_of_the_best() {
    let mut rng = Rng::with_seed(1);
    for number in 0..60 {
        let map = match number % 3 {
            0 => random::level(&mut rng, 45, 45).unwrap(),
            _ => random::map(&mut rng, 45, 45, 1..=9).unwrap(),
        };
        let moves = random::moves(&mut rng);
        let mut rooms = |count, cols: std::ops::Range<u32>| {
            Vec::from_iter((0..count).map(|_| Room::new(rng.u32(..45), rng.u32(cols.clone()))))
        };
        let query =
            Query::from_starts(rooms(30, 0..10)).with_goals(rooms(1500, 25..45)).with_moves(moves);
        let index = Builder::new(Rule::Sum).with_moves(moves).build(&*map).unwrap();
        let truth = Truth::new(&*map, &query);
        truth.check_answer(&Searcher::new().solve(&index, &query).unwrap()).unwrap();
        let table = Searcher::new().table(&index, &query).unwrap();
        for (column, &goal) in query.goals().iter().enumerate() {
            assert_eq!(table.iter().filter_map(|row| row[column]).min(), truth.fear(goal));
        }
    }
}

/// Pillars of 3 x 3 tiles, at this distance from each other.
fn hall(side: u32, spacing: u32) -> TileMap {
    let is_pillar = |room: Room| room.row % spacing < 3 && room.col % spacing < 3;
    TileMap::from_fn(side, side, |room| if is_pillar(room) { Wall::Solid } else { Wall::Empty })
        .unwrap()
}

#[test]
fn it_takes_hub_labels_just_for_one_cost_and_few_obstacles() {
    let has_labels = |builder: Builder<'_>, map: &TileMap| builder.build(map).unwrap().has_labels();
    let sum = || Builder::new(Rule::Sum);
    let mut sparse = hall(100, 20);
    assert!(has_labels(sum(), &sparse) && has_labels(sum().with_moves(Moves::EIGHT), &sparse));
    assert!(!has_labels(sum(), &hall(100, 5)));
    assert!(!has_labels(sum().with_moves(Moves::eight(Corners::Loose)), &sparse));
    assert!(!has_labels(Builder::new(Rule::additive(|_| 0)), &sparse));
    sparse.set_tile(Room::new(9, 9), Wall::with_cost(2)).unwrap();
    assert!(!has_labels(sum(), &sparse) && has_labels(Builder::new(Rule::Steps), &sparse));
}

#[test]
fn labels_keep_to_the_memory_limit() {
    let builder = Builder::new(Rule::Sum).with_label_work(usize::MAX);
    let map = hall(100, 5);
    assert!(builder.build(&map).unwrap().has_labels());
    let limit = 700_000;
    assert_eq!(builder.with_memory_limit(limit).build(&map).err(), Some(BuildError::Memory(limit)));
}

#[test]
fn walks_and_maps_that_are_too_long_for_labels_get_regions() {
    let moves = Moves::FOUR.with_lengths(1000, 1000).unwrap();
    let builder = Builder::new(Rule::Sum).with_moves(moves).with_label_work(usize::MAX);
    for (rows, cols, has_labels) in [(3, 32_767, true), (3, 32_768, false), (41, 32_000, false)] {
        let is_wall =
            |Room { row, col }| row % 2 == 1 && col != [cols - 1, 0][row as usize / 2 % 2];
        let snake =
            TileMap::from_fn(
                rows,
                cols,
                |room| if is_wall(room) { Wall::Solid } else { Wall::Empty },
            );
        let index = builder.build(&snake.unwrap()).unwrap();
        let end = Room::new(rows - 1, if rows % 4 == 3 { 0 } else { cols - 1 });
        let steps = i64::from(rows.div_ceil(2) * (cols - 1) + rows - 1);
        let fear =
            Searcher::new().fear(&index, &Query::new(Room::new(0, 0), end).with_moves(moves));
        assert_eq!((index.has_labels(), fear), (has_labels, Ok(Some(1000 * steps))));
    }
}

#[test]
fn among_several_starts_a_straight_walk_may_be_longer_than_any_clear_run() {
    // A slanting hall, in which a diagonal and a straight run from either end are both short.
    let is_hall = |Room { row, col }| col + 2 >= row && col <= row + 12;
    let tile = |room: Room| if is_hall(room) { Wall::Empty } else { Wall::Solid };
    let map = TileMap::from_fn(11, 21, tile).unwrap();
    let builder = Builder::new(Rule::Sum).with_moves(Moves::EIGHT).with_label_work(usize::MAX);
    let index = builder.build(&map).unwrap();
    let query = Query::from_starts_with_fear([(Room::new(0, 0), 0.0), (Room::new(10, 19), 23.2)]);
    let query = query.with_goals([Room::new(10, 20)]).with_moves(Moves::EIGHT);
    assert!(index.has_labels());
    assert_eq!(Searcher::new().fear(&index, &query), Ok(Some(10 * 577 + 10 * 408)));
}
