//! The trials of links that no graph can hold.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use fear_grid::{Searcher, Terrain};
use fear_solvers::replay_on_map;
use fear_testkit::{
    StepMap, Truth,
    random::{self, pick},
};
use maze_model::Linked;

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
