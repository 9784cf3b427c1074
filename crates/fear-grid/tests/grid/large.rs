//! Costs and fears that do not fit 32 bits. Each test also checks that it takes the path it names.

use fear_grid::{
    Answer, Map, Moves, Query, Rule, Searcher, Terrain, Ties,
    inspect::{GiveUp, Kernel, Trick, Tricks, Width},
};
use fear_testkit::Truth;
use maze_gen::{Family, Recipe};
use maze_model::{Room, TileMap, Wall};

const CORNER: Room = Room::new(0, 0);

/// The kernel and the width of each plan since the last call, and why it gave up.
fn plans(searcher: &mut Searcher) -> Vec<(Kernel, Width, Option<GiveUp>)> {
    let searches =
        searcher.take_log().into_iter().filter(|&(_, why)| why != Some(GiveUp::Obstacle));
    searches.map(|(plan, why)| (plan.kernel, plan.width, why)).collect()
}

fn check_restart(map: &dyn Map, goal: Room, kernel: Kernel) {
    let query = Query::new(CORNER, goal).with_rule(Rule::additive(|_| 2_000_000));
    let truth = Truth::new(map, &query);
    assert!(truth.fear(goal) > Some(u32::MAX.into()));
    let restart = [(kernel, Width::Narrow, Some(GiveUp::Overflow)), (kernel, Width::Wide, None)];

    let terrain = Terrain::new(map).unwrap();
    let mut searcher = Searcher::logging();
    truth.check_answer(&searcher.solve(&terrain, &query).unwrap()).unwrap();
    searcher.take_log();
    searcher.set_tricks(Tricks::ALL.without(Trick::Jumps).without(Trick::Weave));
    truth.check_answer(&searcher.solve(&terrain, &query).unwrap()).unwrap();
    assert_eq!(plans(&mut searcher), restart);
    let field = searcher.field(&terrain, &query).unwrap();
    assert!(map.rooms().all(|room| field.fear(room) == truth.fear(room)));
    assert_eq!(plans(&mut searcher), restart);
}

#[test]
fn mild_costs_add_up_past_32_bits_in_a_corridor() {
    let snake = Recipe::new(Family::Snake, 64, 64).generate(1).unwrap();
    check_restart(&snake, Room::new(63, 0), Kernel::Rooms);
}

#[test]
fn mild_costs_add_up_past_32_bits_by_blocks() {
    let is_wall = |Room { row, col }| row % 4 == 3 && col != [127, 0][row as usize / 4 % 2];
    let road =
        TileMap::from_fn(127, 128, |room| if is_wall(room) { Wall::Solid } else { Wall::Empty });
    check_restart(&road.unwrap(), Room::new(126, 0), Kernel::PlainBlocks);
}

#[test]
fn fears_around_the_highest_exact_level_are_right() {
    let mut searcher = Searcher::logging();
    for (cost, far) in ((1 << 30) - 40..(1 << 30) + 4).flat_map(|cost| [(cost, 9), (cost, 23)]) {
        let river = |room: Room| Wall::with_scariness(if room.col == 8 { cost } else { 1 });
        let terrain = Terrain::new(&TileMap::from_fn(16, 24, river).unwrap()).unwrap();
        let goal = Room::new(0, far);
        let right = i64::from(cost + far - 1);
        for limit in [None, Some(right), Some(right - 1)] {
            let query = Query::new(CORNER, goal).with_limit(limit);
            let expected = Some(right).filter(|&fear| query.allows(fear));
            assert_eq!(searcher.fear(&terrain, &query), Ok(expected));
            assert_eq!(searcher.field(&terrain, &query).unwrap().fear(goal), expected);
        }
    }
}

#[test]
fn a_costly_tile_that_no_best_walk_enters_changes_nothing() {
    let goal = Room::new(0, 60);
    let mut terrain =
        Terrain::new(&TileMap::new(64, 64, Wall::with_scariness(300)).unwrap()).unwrap();
    terrain.set_tile(Room::new(0, 30), Wall::with_scariness(u32::MAX)).unwrap();
    for rule in [Rule::Sum, Rule::additive(|passage| passage.scariness())] {
        let mut searcher = Searcher::logging();
        let query = Query::new(CORNER, goal).with_rule(rule);
        assert_eq!(searcher.fear(&terrain, &query), Ok(Some(62 * 300)));
        assert!(searcher.clone().take_log().iter().all(|(plan, _)| plan.heuristic[0] == 300));
        assert_eq!(plans(&mut searcher), [(Kernel::PlainBlocks, Width::Narrow, None)]);
    }
}

#[test]
fn a_query_without_a_start_has_no_route_however_costly_the_map() {
    let tile = |room: Room| Wall::with_scariness(u32::MAX - room.col);
    let terrain = Terrain::new(&TileMap::from_fn(20, 20, tile).unwrap()).unwrap();
    for moves in [Moves::FOUR, Moves::EIGHT] {
        for ties in [None, Some(Ties::Turns)] {
            let query = Query::to_goals([CORNER]).with_moves(moves).with_ties(ties);
            assert_eq!(Searcher::new().solve(&terrain, &query), Ok(Answer::NoRoute));
        }
    }
}
