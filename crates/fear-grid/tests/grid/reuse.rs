//! A searcher keeps what it can from one query to the next, and none of it may go stale.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use fear_grid::{Query, Rule, Searcher, Terrain};
use maze_model::{Room, TileMap, Wall};

const START: Room = Room::new(0, 0);
const MIDDLE: Room = Room::new(0, 1);
const GOAL: Room = Room::new(0, 2);

fn corridor() -> Terrain {
    Terrain::new(&TileMap::new(1, 3, Wall::with_scariness(5)).unwrap()).unwrap()
}

#[test]
fn copies_of_a_terrain_that_were_edited_apart_are_told_apart() {
    let original = corridor();
    let edited = [2, 700].map(|scariness| {
        let mut copy = original.clone();
        copy.set_tile(MIDDLE, Wall::with_scariness(scariness)).unwrap();
        copy
    });
    let mut searcher = Searcher::new();
    for (terrain, fear) in [(&original, 10), (&edited[1], 705), (&edited[0], 7), (&original, 10)] {
        assert_eq!(searcher.fear(terrain, &Query::new(START, GOAL)), Ok(Some(fear)));
    }
}

#[test]
fn a_query_may_differ_from_the_last_in_its_powers_its_start_fear_or_its_rule() {
    let mut terrain = corridor();
    terrain.set_tile(MIDDLE, Wall::Solid).unwrap();
    let calm = Query::from_starts_with_fear([(START, -50)]).with_goals([GOAL]).with_powers(1);
    let mut searcher = Searcher::new();
    for (query, fear) in [
        (Query::new(START, GOAL), None),
        (Query::new(START, GOAL).with_powers(1), Some(6)),
        (calm.clone(), Some(-44)),
        (calm.with_rule(Rule::Steps), Some(-48)),
    ] {
        assert_eq!(searcher.fear(&terrain, &query), Ok(fear));
    }
}

#[test]
fn a_cost_function_may_change_its_mind_between_queries() {
    let toll = Arc::new(AtomicU32::new(0));
    let seen = Arc::clone(&toll);
    let rule = Rule::additive(move |_| seen.load(Ordering::Relaxed));
    let query = Query::new(START, GOAL).with_rule(rule);
    let terrain = corridor();
    let mut searcher = Searcher::new();
    for cost in [3, 8] {
        toll.store(cost, Ordering::Relaxed);
        assert_eq!(searcher.fear(&terrain, &query), Ok(Some(2 * i64::from(cost))));
    }
}

#[test]
fn a_rule_may_change_its_mind_about_what_is_impassable() {
    let near = Room::new(4, 0);
    let far = Room::new(4, 19);
    // The second pair lies so close together that the terrain cannot tell the rule which it has.
    for [river, bank] in [[8, 9], [1000, 1001]] {
        let tile = |room: Room| Wall::with_scariness(if room.col == 10 { river } else { bank });
        let mut terrain = Terrain::new(&TileMap::from_fn(16, 20, tile).unwrap()).unwrap();
        let closed = Arc::new(AtomicU32::new(0));
        let seen = Arc::clone(&closed);
        let query = Query::new(near, far).with_rule(Rule::additive_or_impassable(move |passage| {
            (passage.scariness() != seen.load(Ordering::Relaxed)).then_some(1)
        }));
        let mut searcher = Searcher::new();
        for (scariness, fear) in [(river, None), (7, Some(19)), (bank, None), (river, None)] {
            closed.store(scariness, Ordering::Relaxed);
            assert_eq!(searcher.fear(&terrain, &query), Ok(fear));
        }
        terrain.set_tile(Room::new(5, 10), Wall::Empty).unwrap();
        assert_eq!(searcher.clone().fear(&terrain, &query), Ok(Some(21)));
        assert_eq!(searcher.fear(&terrain, &query), Ok(Some(21)));
    }
}
