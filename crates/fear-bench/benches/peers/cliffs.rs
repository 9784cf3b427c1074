//! Queries whose answer lies near one end, and which must not cost more on a larger map.

use criterion::Criterion;
use fear_bench::plan::{CLIFF_FAMILIES, SIDES};
use fear_grid::{Answer, Query, Rule, Searcher, Terrain};
use fear_solvers::replay_on_map;
use maze_gen::{Family, Recipe};
use maze_model::{Direction, Map, Room, Wall};

use crate::{Timer, eastward_queries};

pub(crate) fn run(criterion: &mut Criterion) {
    for family in CLIFF_FAMILIES {
        let timer = &mut Timer::new(criterion, family.name());
        for side in SIDES {
            let mut terrain =
                Terrain::new(&Recipe::new(family, side, side).generate(1).unwrap()).unwrap();
            match side {
                1000 => many_powers(timer, &terrain),
                _ => local_queries(timer, &mut terrain, family),
            }
        }
    }
}

fn local_queries(timer: &mut Timer<'_>, terrain: &mut Terrain, family: Family) {
    let side = terrain.rows();
    let mut searcher = Searcher::new();
    let start = Room::new(side / 4, side / 4);
    let far = Room::new(side * 3 / 4, side * 3 / 4);
    let cell = Room::new(side - 1, side - 1);
    for side in [Direction::North, Direction::West] {
        terrain.set_wall(cell, side, Wall::Solid).unwrap();
    }
    let neighbours =
        eastward_queries(terrain, 1).into_iter().map(|query| query.with_rule(Rule::Max));
    let cases = [
        ("walled-in", vec![Query::new(start, cell)], Some(Answer::NoRoute)),
        ("over-limit", vec![Query::new(start, far).with_limit(50)], Some(Answer::OverLimit)),
        (
            "over-limit-power",
            vec![Query::new(start, far).with_limit(50).with_powers(1)],
            Some(Answer::OverLimit),
        ),
        (
            "through-wall",
            vec![Query::new(Room::new(side - 1, side - 2), cell).with_powers(1)],
            None,
        ),
        ("neighbours", neighbours.take(5).collect(), None),
    ];
    for (name, queries, expected) in cases {
        for query in &queries {
            let answer = searcher.solve(terrain, query).unwrap();
            let replayed = answer
                .route()
                .map(|route| Answer::Route(replay_on_map(terrain, query, route.rooms()).unwrap()));
            assert_eq!(Some(answer), expected.clone().or(replayed), "{name} on {family}");
        }
        timer.time(&format!("{name}-{side}"), || {
            // Opening and closing a wall makes the searcher forget what earlier queries taught it.
            for wall in [Wall::Empty, Wall::Solid] {
                terrain.set_wall(cell, Direction::North, wall).unwrap();
            }
            Vec::from_iter(queries.iter().map(|query| searcher.solve(terrain, query)))
        });
    }
    let query = Query::new(start, far).with_limit(50).with_powers(1);
    assert_eq!(searcher.fear(terrain, &query), Ok(None));
    timer.time(&format!("fear-over-limit-{side}"), || searcher.fear(terrain, &query));
}

fn many_powers(timer: &mut Timer<'_>, terrain: &Terrain) {
    let mut searcher = Searcher::new();
    let query = Query::new(Room::new(0, 0), Room::new(999, 999));
    timer.time("one-field", || searcher.field(terrain, &query).unwrap().fear(Room::new(0, 0)));
    let query = query.with_rule(Rule::Steps).with_powers(1_000_000_000);
    assert_eq!(searcher.solve(terrain, &query).unwrap().fear(), Some(2 * 999));
    timer.time("many-powers", || searcher.solve(terrain, &query));
}
