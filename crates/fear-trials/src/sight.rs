//! The trial of sight and waypoints.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use fear_grid::{Searcher, Terrain};
use fear_testkit::{
    StepMap,
    geometry::{check_waypoints, has_sight},
    random::{self, pick},
};
use maze_model::{Linked, Map};

/// Sight from one room to all others, and a route's waypoints, against exact geometry. Tells how many
/// rooms of the route the waypoints leave out.
///
/// # Errors
/// A disagreement.
pub fn against_geometry(rng: &mut Rng) -> Result<usize> {
    let (rows, cols) = (rng.u32(1..=12), rng.u32(1..=16));
    let map = if rng.bool() {
        random::level(rng, rows, cols)?
    } else {
        random::map(rng, rows, cols, 0..=4)?
    };
    let most = pick(rng, &[0, 3]);
    let links = random::links(rng, &*map, most, 0..=4, false);
    let map = &Linked::new(&*map, &links);
    let rule = random::rule(rng, 60);
    let query = &random::query(rng, map, rule, 9).with_limit(None);
    let from = random::room(rng, map);
    let check = || {
        for to in map.rooms() {
            let found = [query.has_sight(map, from, to)?, query.has_sight(map, to, from)?];
            ensure!(
                found == [has_sight(map, query, from, to); 2],
                "{found:?} between {from} and {to}"
            );
        }
        let answer = Searcher::new().solve(&Terrain::new(map)?, query)?;
        let Some(route) = answer.route() else { return Ok(0) };
        let waypoints = query.waypoints(map, route)?;
        check_waypoints(map, query, route, &waypoints)?;
        Ok(route.steps().len() - waypoints.len())
    };
    check().with_context(|| format!("{query:?} on {:?}", StepMap::copy(map)))
}
