//! The promises about work and memory, counted in blocks touched rather than timed.

use fear_grid::{
    Answer, Approach, Corners, Map, Moves, Query, Rule, SearchError, Searcher, Terrain, Ties,
    inspect::{Course, Powers},
};
use maze_gen::{Family, Recipe};
use maze_model::{Direction, Maze, Room, TileMap, Wall};

const MIDDLE: Room = Room::new(300, 300);

fn terrain(family: Family) -> Terrain {
    Terrain::new(&Recipe::new(family, 600, 600).generate(1).unwrap()).unwrap()
}

/// The answer, and the pages of all kinds that a new searcher needs for it.
fn solve(terrain: &Terrain, query: &Query) -> (Answer, usize) {
    let mut searcher = Searcher::new();
    let answer = searcher.solve(terrain, query).unwrap();
    (answer, searcher.pages())
}

#[test]
fn a_short_query_works_only_near_its_rooms() {
    let dense = terrain(Family::Dense);
    for (rule, col) in [Rule::Sum, Rule::Max, Rule::Peak]
        .iter()
        .flat_map(|rule| (0..20).map(move |col| (rule, col)))
    {
        let query = Query::new(Room::new(300, 9 * col), Room::new(300, 9 * col + 1))
            .with_rule(rule.clone());
        let (answer, pages) = solve(&dense, &query);
        assert!(answer.route().is_some() && pages < 200, "{query:?}: {pages}");
    }
}

#[test]
fn a_walled_in_goal_costs_what_its_cell_costs() {
    for family in [Family::Dense, Family::Perfect] {
        let mut terrain = terrain(family);
        Direction::ALL
            .into_iter()
            .for_each(|side| terrain.set_wall(MIDDLE, side, Wall::Solid).unwrap());
        for rule in Rule::BUILT_IN {
            let query = Query::new(Room::new(5, 5), MIDDLE).with_rule(rule.clone());
            let (answer, pages) = solve(&terrain, &query);
            assert!(answer == Answer::NoRoute && pages < 60, "{rule}: {pages}");
        }
        let (answer, pages) =
            solve(&terrain, &Query::new(Room::new(300, 299), MIDDLE).with_powers(1));
        assert!(answer.fear() == Some(1) && pages < 20, "{pages}");
    }
}

#[test]
fn with_diagonals_a_route_keeps_to_its_line_and_a_walled_in_goal_is_noticed() {
    let mut terrain = terrain(Family::Open);
    let start = Room::new(20, 130);
    // A closed ring, and a tile that stops the straight walk.
    let is_ring =
        |room: &Room| room.row.abs_diff(MIDDLE.row).max(room.col.abs_diff(MIDDLE.col)) == 2;
    for room in terrain.rooms().filter(is_ring).chain([Room::new(21, 131), Room::new(21, 130)]) {
        terrain.set_tile(room, Wall::Solid).unwrap();
    }
    for &corners in Corners::ALL {
        let to = |goal| Query::new(start, goal).with_moves(Moves::eight(corners));
        let (answer, pages) = solve(&terrain, &to(Room::new(290, 290)));
        assert!(answer.route().is_some() && pages < 300, "{corners}: {pages}");
        let (answer, pages) = solve(&terrain, &to(MIDDLE));
        assert!(answer == Answer::NoRoute && pages < 800, "{corners}: {pages}");
    }
}

#[test]
fn jumps_notice_a_hut_and_stay_near_a_short_route() {
    let is_pillar = |room: Room| room.row % 20 == 7 && room.col % 20 == 7;
    let is_hut = |room: Room| room.row.abs_diff(MIDDLE.row).max(room.col.abs_diff(MIDDLE.col)) == 3;
    let tile = |room: Room| if is_pillar(room) || is_hut(room) { Wall::Solid } else { Wall::Empty };
    let terrain = Terrain::new(&TileMap::from_fn(600, 600, tile).unwrap()).unwrap();
    for moves in [Moves::FOUR, Moves::EIGHT] {
        let round_a_pillar = Query::new(Room::new(107, 102), Room::new(107, 112));
        for (query, has_route) in
            [(round_a_pillar, true), (Query::new(Room::new(5, 5), MIDDLE), false)]
        {
            let mut searcher = Searcher::logging();
            let answer = searcher.solve(&terrain, &query.with_moves(moves)).unwrap();
            assert_eq!(searcher.take_log().pop().unwrap().0.course, Course::Jump);
            assert_eq!(answer.route().is_some(), has_route);
            assert!(searcher.pages() < 40, "{}", searcher.pages());
        }
    }
}

#[test]
fn a_far_goal_over_the_limit_costs_about_its_distance() {
    let query = Query::new(Room::new(5, 5), Room::new(590, 590)).with_limit(50);
    for powers in [0, 1] {
        let (answer, pages) = solve(&terrain(Family::Haunted), &query.clone().with_powers(powers));
        assert!(answer == Answer::OverLimit && pages < 600, "{pages}");
    }
}

#[test]
fn no_route_is_searched_for_once_until_a_wall_opens() {
    let halves = |room: Room, side| {
        if (room.col, side) == (49, Direction::East) { Wall::Solid } else { Wall::Empty }
    };
    let mut terrain = Terrain::new(&Maze::from_fn(100, 100, halves).unwrap()).unwrap();
    let mut searcher = Searcher::logging();
    let query = Query::new(Room::new(0, 0), Room::new(0, 99));
    let another = Query::new(Room::new(9, 9), Room::new(7, 70));
    for (query, is_searched) in [(&query, true), (&another, false)] {
        assert_eq!(searcher.fear(&terrain, query), Ok(None));
        assert_eq!(!searcher.take_log().is_empty(), is_searched);
    }
    terrain.set_step(Room::new(0, 49), Direction::East, Wall::Empty).unwrap();
    assert_eq!(searcher.fear(&terrain, &query), Ok(Some(99)));
}

#[test]
fn an_impassable_river_is_searched_once_for_those_who_cannot_cross_it() {
    let river = |room: Room| Wall::with_cost(if room.col == 50 { 8 } else { 1 });
    let mut terrain = Terrain::new(&TileMap::from_fn(100, 100, river).unwrap()).unwrap();
    let across = Query::new(Room::new(0, 0), Room::new(0, 99));
    let without = |cost: u32| {
        let rule =
            Rule::additive_or_impassable(move |passage| (passage.scariness() != cost).then_some(1));
        across.clone().with_rule(rule)
    };
    let mut searcher = Searcher::logging();
    for is_searched in [true, false] {
        assert_eq!(searcher.fear(&terrain, &without(8)), Ok(None));
        assert_eq!(!searcher.take_log().is_empty(), is_searched);
    }
    assert_eq!(searcher.fear(&terrain, &without(9)), Ok(Some(99)));
    terrain.set_tile(Room::new(0, 50), Wall::with_cost(2)).unwrap();
    assert_eq!(searcher.fear(&terrain, &without(8)), Ok(Some(99)));
}

#[test]
fn several_goals_cost_about_what_one_does() {
    let start = Room::new(20, 30);
    let neighbours = Direction::ALL.map(|side| MIDDLE.neighbour(side).unwrap());
    let mut open = terrain(Family::Open);
    for col in 0..=MIDDLE.col {
        // Enough to stop a straight walk.
        open.set_tile(Room::new(MIDDLE.row - 5, col + 3), Wall::Solid).unwrap();
        open.set_tile(Room::new(MIDDLE.row - 5, MIDDLE.col - 9), Wall::Empty).unwrap();
    }
    open.set_tile(Room::new(MIDDLE.row - 6, start.col), Wall::Solid).unwrap();
    for (terrain, rule) in
        [(&open, Rule::Sum), (&open, Rule::Peak), (&terrain(Family::Dense), Rule::Peak)]
    {
        let one = Query::new(start, neighbours[0]).with_rule(rule);
        let (answer, pages) = solve(terrain, &one);
        let twice = solve(terrain, &one.clone().with_goals([neighbours[0]; 2]));
        assert_eq!(twice, (answer, pages));
        assert!(solve(terrain, &one.with_goals(neighbours)).1 <= 2 * pages);
    }
}

#[test]
fn among_very_many_equal_goals_the_first_takes_few_searches() {
    let terrain = terrain(Family::Open);
    let goals = Vec::from_iter((0..600).rev().map(|col| Room::new(0, col)));
    let query = Query::from_starts([Room::new(0, 0)]).with_goals(goals).with_rule(Rule::Peak);
    let mut searcher = Searcher::logging();
    let answer = searcher.solve(&terrain, &query).unwrap();
    assert_eq!(answer.route().unwrap().goal(), Room::new(0, 599));
    let searches = searcher.take_log().len();
    assert!((1..=24).contains(&searches), "{searches}");
}

#[test]
fn the_nearest_of_thousands_of_goals_works_only_near_the_start() {
    let terrain = terrain(Family::Dense);
    let near = Room::new(300, 303);
    let far = (0..5000).map(|number| Room::new(number % 250, number / 250 * 30));
    let one = Query::new(MIDDLE, near);
    let (answer, pages) = solve(&terrain, &one.clone().with_goals(far.clone().chain([near])));
    assert!(answer.fear() == solve(&terrain, &one).0.fear() && pages < 20, "{pages}");

    let outside = Room::new(0, 600);
    let refusal = Searcher::new().solve(&terrain, &one.with_goals(far.chain([outside])));
    assert_eq!(refusal, Err(fear_grid::SearchError::Outside(outside)));
}

#[test]
fn a_costly_goal_is_found_from_its_own_end_with_powers_too() {
    let mut terrain = terrain(Family::Haunted);
    for side in Direction::ALL {
        terrain.set_wall(MIDDLE, side, Wall::with_scariness(1_000_000)).unwrap();
    }
    for distance in 1..12 {
        let query = Query::new(Room::new(300, 300 - distance), MIDDLE).with_powers(1);
        let (answer, pages) = solve(&terrain, &query);
        assert!(answer.fear() >= Some(1_000_000) && pages < 150, "{distance}: {pages}");
    }
}

#[test]
fn under_max_a_goal_behind_scary_spirits_is_found_from_its_own_end() {
    let mut terrain = terrain(Family::Dense);
    terrain.set_tile(MIDDLE, Wall::with_scariness(200)).unwrap();
    // The way in is a spirit and then an empty passage, so the fear is no spirit's.
    let porch = Room::new(300, 301);
    terrain.set_tile(porch, Wall::with_scariness(150)).unwrap();
    terrain.set_step(porch, Direction::West, Wall::Empty).unwrap();
    for (limit, fear) in [(None, Some(151)), (Some(151), Some(151)), (Some(150), None)] {
        let query = Query::new(Room::new(300, 299), MIDDLE).with_rule(Rule::Max).with_limit(limit);
        let (answer, pages) = solve(&terrain, &query);
        assert!(answer.fear() == fear && pages < 40, "{limit:?}: {answer:?}, {pages}");
    }
}

#[test]
fn ample_powers_are_not_counted_with_a_light_or_under_peak() {
    let haunted = terrain(Family::Haunted);
    // These are far fewer than the map has rooms, but more than any best walk needs.
    let ample = Query::from_starts([MIDDLE]).with_powers(50_000).with_memory_limit(0);
    let peak = ample.clone().with_rule(Rule::Peak);
    let light = Room::new(20, 30);
    let corner = Room::new(599, 599);
    let mut searcher = Searcher::logging();
    for query in [ample.with_light(light), peak.clone()] {
        assert_eq!(searcher.field(&haunted, &query).unwrap().reached().count(), 600 * 600);
    }
    searcher.solve(&haunted, &peak.with_light(light).with_goals([corner])).unwrap();
    let log = searcher.take_log();
    assert!(log.len() >= 3 && log.iter().all(|(plan, _)| plan.powers == Powers::Unlimited));
}

#[test]
fn getting_near_a_sealed_hut_takes_no_field() {
    let hut = |room: Room| match room.row.abs_diff(MIDDLE.row).max(room.col.abs_diff(MIDDLE.col)) {
        6 => Wall::Solid,
        _ => Wall::Empty,
    };
    let terrain = Terrain::new(&TileMap::from_fn(600, 600, hut).unwrap()).unwrap();
    for moves in [Moves::FOUR, Moves::EIGHT] {
        let mut searcher = Searcher::new();
        let query = Query::new(Room::new(298, 340), MIDDLE).with_moves(moves);
        let Ok(Some(Approach::FallsShort(route))) = searcher.approach(&terrain, &query) else {
            panic!("the hut is sealed");
        };
        assert_eq!(route.goal(), Room::new(300, 307));
        assert!(searcher.pages() < 100, "{}", searcher.pages());
    }
}

#[test]
fn the_fewest_turns_keep_no_states_under_sum_or_peak() {
    let query = Query::new(Room::new(5, 5), Room::new(590, 400))
        .with_ties(Ties::Turns)
        .with_memory_limit(0);
    for rule in [Rule::Sum, Rule::Peak] {
        let query = query.clone().with_rule(rule);
        let (answer, _) = solve(&terrain(Family::Open), &query);
        let rooms = Vec::from_iter(answer.route().unwrap().rooms());
        let turns = rooms
            .windows(3)
            .filter(|three| three[0].row != three[2].row && three[0].col != three[2].col);
        assert_eq!((rooms.len(), turns.count()), (585 + 395 + 1, 1));
        assert!(solve(&terrain(Family::Haunted), &query).0.route().is_some());
    }
}

#[test]
fn a_flow_field_works_only_as_far_as_its_squad() {
    let squad = [Room::new(290, 310), Room::new(305, 295), Room::new(300, 320)];
    for family in [Family::Open, Family::Dense] {
        let terrain = terrain(family);
        for (moves, powers) in [(Moves::FOUR, 0), (Moves::EIGHT, 0), (Moves::FOUR, 1)] {
            let query = Query::to_goals([MIDDLE]).with_starts(squad).with_moves(moves);
            let mut searcher = Searcher::new();
            let field = searcher.flow_field(&terrain, &query.with_powers(powers)).unwrap();
            assert!(squad.iter().all(|&room| field.fear(room).is_some()));
            assert!(searcher.pages() < 100, "{family}: {}", searcher.pages());
        }
    }
}

#[test]
fn a_cheap_tile_or_a_link_leaves_a_route_near_its_line() {
    let mut terrain = Terrain::new(&TileMap::new(600, 600, Wall::with_cost(5)).unwrap()).unwrap();
    let query = Query::new(Room::new(100, 50), Room::new(400, 550));
    let check = |terrain: &Terrain, fear: i64| {
        let (answer, pages) = solve(terrain, &query);
        assert!(answer.fear() == Some(fear) && pages < 800, "{:?}, {pages}", answer.fear());
    };
    terrain.set_tile(Room::new(590, 9), Wall::with_cost(1)).unwrap();
    check(&terrain, 5 * 800);
    terrain.set_tile(MIDDLE, Wall::with_cost(1)).unwrap();
    check(&terrain, 5 * 799 + 1);
    terrain.set_link(Room::new(200, 0), Room::new(500, 599), Wall::Empty).unwrap();
    check(&terrain, 5 * 150 + 1 + 5 * 149);
}

#[test]
fn a_query_that_is_cut_short_touches_no_more_than_its_limit_and_sets_off() {
    let goal = Room::new(590, 590);
    let far = Query::new(Room::new(9, 9), goal).with_work_limit(1000);
    for family in [Family::Open, Family::Dense, Family::Perfect] {
        let terrain = terrain(family);
        let options = [
            far.clone().with_powers(2),
            far.clone().with_light(MIDDLE),
            far.clone().with_ties(Ties::Turns),
        ];
        for query in
            Rule::BUILT_IN.iter().map(|rule| far.clone().with_rule(rule.clone())).chain(options)
        {
            let mut searcher = Searcher::new();
            assert_eq!(searcher.solve(&terrain, &query), Err(SearchError::OutOfWork), "{query:?}");
            let approach = searcher.approach(&terrain, &query).unwrap();
            let Some(Approach::CutShort(route)) = approach else { panic!("{approach:?}") };
            assert!(route.goal().row + route.goal().col > 18, "{route:?}");
            assert!(searcher.pages() < 120, "{query:?}: {}", searcher.pages());
        }
    }
}

#[test]
fn a_unit_that_is_cut_short_heads_for_the_stairs() {
    let mut terrain = terrain(Family::Open);
    terrain.set_link(Room::new(300, 0), Room::new(300, 598), Wall::Empty).unwrap();
    let query = Query::new(Room::new(300, 200), Room::new(300, 599)).with_work_limit(500);
    let approach = Searcher::new().approach(&terrain, &query).unwrap();
    assert!(
        matches!(&approach, Some(Approach::CutShort(route)) if route.goal().col < 170),
        "{approach:?}"
    );
}

#[test]
fn a_route_in_a_world_that_wraps_keeps_near_its_line() {
    let mut terrain = terrain(Family::Open);
    for at in 0..600 {
        for [a, b] in
            [[Room::new(at, 0), Room::new(at, 599)], [Room::new(0, at), Room::new(599, at)]]
        {
            terrain.set_link(a, b, Wall::Empty).unwrap();
            terrain.set_link(b, a, Wall::Empty).unwrap();
        }
    }
    let (answer, pages) = solve(&terrain, &Query::new(Room::new(100, 120), Room::new(480, 500)));
    assert!(answer.fear() == Some(220 + 220) && pages < 400, "{:?}, {pages}", answer.fear());
}

#[test]
fn a_remembered_flood_does_not_change_the_outcome_under_a_work_limit() {
    let halves = |room: Room| if room.col == 50 { Wall::Solid } else { Wall::Empty };
    let terrain = Terrain::new(&TileMap::from_fn(100, 100, halves).unwrap()).unwrap();
    let across = Query::new(Room::new(9, 40), Room::new(9, 60));
    let mut searcher = Searcher::new();
    assert_eq!(searcher.solve(&terrain, &across), Ok(Answer::NoRoute));
    assert_eq!(searcher.solve(&terrain, &across.with_work_limit(200)), Err(SearchError::OutOfWork));
}
