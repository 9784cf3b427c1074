//! The trials of links that no graph can hold, and of the heuristic that knows of shortcuts.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use fear_grid::{Rule, Searcher, Terrain};
use fear_solvers::replay_on_map;
use fear_testkit::{
    StepMap, Truth,
    random::{self, pick},
};
use maze_model::{Heading, Linked, TileMap, Wall};

/// The grid and the replay against the brute force, on a small map in which links join neighbours too.
///
/// # Errors
/// A disagreement.
pub fn beside_steps(rng: &mut Rng) -> Result<()> {
    let (rows, cols) = (rng.u32(1..=5), rng.u32(2..=10));
    let scariness = pick(rng, &[0, 1])..=9;
    let map = random::map(rng, rows, cols, scariness.clone())?;
    let links = random::links(rng, &*map, 10, scariness, true);
    let map = Linked::new(&*map, &links);
    let terrain = Terrain::new(&map)?;
    let mut searcher = Searcher::new();
    for _ in 0..4 {
        let rule = random::rule(rng, 60);
        let query = random::query(rng, &map, rule, 9).with_ties(random::ties(rng, &map));
        let mut check = || {
            let answer = searcher.solve(&terrain, &query)?;
            Truth::new(&map, &query).check_answer(&answer)?;
            let Some(route) = answer.route() else { return Ok(()) };
            let replayed = replay_on_map(&map, &query, route.rooms())?;
            ensure!(replayed.fear() == route.fear(), "{route:?} was replayed as {replayed:?}");
            Ok(())
        };
        check().with_context(|| format!("{query:?} on {:?}", StepMap::copy(&map)))?;
    }
    Ok(())
}

/// The grid against the brute force, on a map with a few cheap steps and up to hundreds of links.
/// Tells whether its heuristic took shortcuts.
///
/// # Errors
/// A disagreement.
pub fn shortcuts(rng: &mut Rng) -> Result<bool> {
    let (rows, cols) = if rng.bool() {
        (rng.u32(30..=70), rng.u32(30..=70))
    } else {
        (rng.u32(4..=12), rng.u32(200..=400))
    };
    let usual = pick(rng, &[3, 9, 300]);
    let solid = pick(rng, &[0, 0, 5, 25]);
    let spread = pick(rng, &[0, 2]);
    let tile = |_| {
        if rng.u8(..100) < solid {
            Wall::Solid
        } else {
            Wall::with_cost(usual + rng.u32(..=spread))
        }
    };
    let tiles = TileMap::from_fn(rows, cols, tile)?;
    let most = pick(rng, &[0, 0, 4, 200]);
    let scariness = pick(rng, &[0..=3, 1..=30, 300..=999]);
    let links = random::links(rng, &tiles, most, scariness, true);
    let mut terrain = Terrain::new(&Linked::new(&tiles, &links))?;
    for _ in 0..pick(rng, &[0, 1, 3, 60]) {
        let cheap =
            pick(rng, &[Wall::with_cost(0), Wall::Empty, Wall::with_cost(2), Wall::with_cost(2)]);
        let mut room = random::room(rng, &terrain);
        for _ in 0..pick(rng, &[1, 1, 1, 12]) {
            // An edit outside the map is refused, and changes nothing.
            _ = match rng.u8(..8) {
                0 => terrain.set_step(room, random::side(rng), cheap),
                1 => terrain.set_step(room, random::side(rng), Wall::Solid),
                _ => terrain.set_tile(room, cheap),
            };
            room = room.towards(pick(rng, &Heading::ALL)).unwrap_or(room);
        }
    }
    let map = StepMap::copy(&terrain);
    let mut searcher = Searcher::logging();
    for _ in 0..5 {
        let rule = pick(
            rng,
            &[
                Rule::Sum,
                Rule::Sum,
                Rule::additive(|passage| [4, 3, 1][passage.scariness().min(3) as usize % 3]),
            ],
        );
        let query = random::query(rng, &map, rule, 99)
            .with_light(None)
            .with_powers(pick(rng, &[0, 0, 0, 1]));
        let mut check = || {
            let answer = searcher.solve(&terrain, &query)?;
            let afresh = Searcher::new().solve(&Terrain::new(&map)?, &query)?;
            ensure!(answer == afresh, "the route depends on the past");
            Truth::new(&map, &query).check_answer(&answer)
        };
        check().with_context(|| format!("{query:?} on {map:?}"))?;
    }
    Ok(searcher.take_log().iter().any(|(plan, _)| plan.has_shortcuts))
}
