//! The trial of a work limit.

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use fear_grid::{Approach, Query, SearchError, Searcher, Terrain};
use fear_solvers::replay_on_map;
use fear_testkit::{
    StepMap,
    random::{self, pick},
};
use maze_model::Linked;

/// A limit gives the answer that there is without it, or says that it was reached, whatever the searcher
/// has been asked before. Tells how many of four queries were cut short.
///
/// # Errors
/// A disagreement.
pub fn against_no_limit(rng: &mut Rng) -> Result<usize> {
    let (rows, cols) = (rng.u32(1..=50), rng.u32(1..=50));
    let map = if rng.u8(..4) == 0 {
        random::level(rng, rows, cols)?
    } else {
        random::map(rng, rows, cols, 0..=300)?
    };
    let most = pick(rng, &[0, 0, 9]);
    let links = random::links(rng, &*map, most, 0..=9, false);
    let terrain = &Terrain::new(&Linked::new(&*map, &links))?;
    let searcher = &mut Searcher::new();
    let mut cut_short = 0;
    for _ in 0..4 {
        let rule = random::rule(rng, i64::MAX);
        let query = random::query(rng, terrain, rule, 9).with_ties(random::ties(rng, terrain));
        let limit = pick(rng, &[30, 300, 3000, 30_000]);
        let query = query.with_work_limit(rng.u64(..limit));
        let result = check(searcher, terrain, &query);
        cut_short += usize::from(
            result.with_context(|| format!("{query:?} on {:?}", StepMap::copy(terrain)))?,
        );
    }
    Ok(cut_short)
}

fn check(searcher: &mut Searcher, terrain: &Terrain, limited: &Query) -> Result<bool> {
    let free = &limited.clone().with_work_limit(None);
    agree(searcher.solve(terrain, free), searcher.solve(terrain, limited))?;
    agree(searcher.fear(terrain, free), searcher.fear(terrain, limited))?;
    agree(searcher.is_reachable(terrain, free), searcher.is_reachable(terrain, limited))?;
    let mut counts = |query: &Query| searcher.field(terrain, query).map(|field| field.counts());
    agree(counts(free), counts(limited))?;
    ensure!(
        searcher.solve(terrain, limited) == Searcher::new().solve(terrain, limited),
        "the outcome depends on the past"
    );

    let approach = searcher.approach(terrain, limited)?;
    let Some(Approach::CutShort(route)) = approach else {
        // With a limit on fear, a search that is cut short may not have found any room within that.
        let is_excused = approach.is_none() && limited.limit().is_some();
        ensure!(is_excused || approach == searcher.approach(terrain, free)?, "got {approach:?}");
        return Ok(false);
    };
    let end = route.goal();
    let may_end = end == route.start() || !free.avoids(end) || free.goals().contains(&end);
    let replayed = replay_on_map(terrain, &free.clone().with_goals([end]), route.rooms())?;
    ensure!(may_end && replayed == route, "{route:?} was replayed as {replayed:?}");
    Ok(true)
}

fn agree<T: PartialEq + std::fmt::Debug>(
    free: Result<T, SearchError>,
    limited: Result<T, SearchError>,
) -> Result<()> {
    if limited != free && limited != Err(SearchError::OutOfWork) {
        bail!("{limited:?} within the limit, but {free:?} without");
    }
    Ok(())
}
