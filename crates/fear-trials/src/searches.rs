//! Seeded random trials: a few thousand in the tests, and for as long as you like under stress.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use fastrand::Rng;
use fear_grid::{Searcher, Terrain};
use fear_testkit::random::{self, pick};
use maze_model::{Link, Linked, Map, Wall};

use crate::cross_check::{Engines, Oracle};

/// The engines against the brute force, on a small map with mild spirits.
///
/// # Errors
/// A disagreement.
pub fn against_brute_force(rng: &mut Rng) -> Result<()> {
    // Under `max` and `min`, a corridor must be longer than its spirits are scary to tell.
    let (rows, cols) = if rng.u8(..4) == 0 {
        (rng.u32(1..=2), rng.u32(8..=24))
    } else {
        (rng.u32(1..=5), rng.u32(1..=5))
    };
    let scariness = pick(rng, &[0, 1, 1])..=rng.u32(1..=12);
    let mut engines = engines(rng, rows, cols, scariness)?;
    (0..4).try_for_each(|_| {
        let rule = random::rule(rng, 60);
        let query = random::query(rng, &engines.map, rule, 9);
        engines.check(&query.with_ties(random::ties(rng, &engines.map)), Oracle::BruteForce)
    })
}

/// The engines against each other, on a map of up to `side` squared rooms that is edited between
/// queries. A terrain and a searcher with a past must also give the very route that new ones give.
///
/// # Errors
/// A disagreement.
pub fn engine_against_engine(rng: &mut Rng, side: u32) -> Result<()> {
    let long = rng.u32(1..=side * side / 4);
    let short = rng.u32(1..=4);
    let square = (rng.u32(1..=side), rng.u32(1..=side));
    let (rows, cols) = pick(rng, &[square, square, square, square, (long, short), (short, long)]);
    let ranges = [
        0..=0,
        0..=3,
        0..=999,
        1..=3,
        1..=256,
        33..=126,
        100..=103,
        33..=0x10ffff,
        1..=1 << 24,
        1..=u32::MAX,
        u32::MAX - 1..=u32::MAX,
    ];
    let scariness = pick(rng, &ranges);
    let mut engines = engines(rng, rows, cols, scariness.clone())?;
    for _ in 0..3 {
        for _ in 0..8 {
            let rule = random::rule(rng, i64::MAX);
            let scale = pick(rng, &[9, 999, 1 << 30, 10_i64.pow(18)]);
            let query = random::query(rng, &engines.map, rule, scale);
            let query = query.with_ties(random::ties(rng, &engines.map));
            engines.check(&query, Oracle::Graph)?;
            let afresh = Searcher::new().solve(&Terrain::new(&engines.map)?, &query)?;
            let is_same = engines.searcher.solve(&engines.terrain, &query)? == afresh;
            ensure!(is_same, "the route depends on the past: {query:?} on {:?}", engines.map);
        }
        for _ in 0..rng.u8(1..6) {
            let spirits = [rng.u32(scariness.clone()), rng.u32(1..270)].map(Wall::with_cost);
            let wall =
                pick(rng, &[Wall::Solid, Wall::Empty, Wall::with_cost(0), spirits[0], spirits[1]]);
            edit(rng, &mut engines, wall)?;
        }
        engines.rebuild()?;
    }
    Ok(())
}

/// For a random map. One in three has links.
fn engines(rng: &mut Rng, rows: u32, cols: u32, scariness: RangeInclusive<u32>) -> Result<Engines> {
    let map = random::map(rng, rows, cols, scariness.clone())?;
    let most = pick(rng, &[0, 0, 8]);
    Engines::new(&Linked::new(&*map, &random::links(rng, &*map, most, scariness, false)))
}

/// Puts `wall` in a random tile, wall, link or one-way step, of both the map and its terrain.
fn edit(rng: &mut Rng, engines: &mut Engines, wall: Wall) -> Result<()> {
    let Engines { map, terrain, .. } = engines;
    let room = random::room(rng, map);
    let side = random::side(rng);
    if !map.links.is_empty() && rng.bool() {
        let Link { from, to, .. } = pick(rng, &map.links);
        if rng.bool() {
            return engines.set_tile(to, wall);
        }
        // A link is refused if an edit has made its first tile solid.
        if terrain.set_link(from, to, wall).is_err() {
            return Ok(());
        }
        map.links.retain(|link| (link.from, link.to) != (from, to));
        map.links.extend(wall.passage().map(|passage| Link { from, to, passage }));
        return Ok(());
    }
    match (rng.u8(..3), map.step(room, side)) {
        (0, _) => engines.set_tile(room, wall)?,
        (1, Some(_)) => {
            terrain.set_step(room, side, wall)?;
            map.set(room, side, wall);
        }
        (_, Some((next, _))) => {
            terrain.set_wall(room, side, wall)?;
            // What the steps now meet depends on the tiles too.
            for (from, side) in [(room, side), (next, side.opposite())] {
                map.set(from, side, terrain.wall(from, side).unwrap_or(Wall::Solid));
            }
        }
        (_, None) => {
            ensure!(terrain.set_wall(room, side, wall).is_err(), "the outer wall was changed")
        }
    }
    Ok(())
}
