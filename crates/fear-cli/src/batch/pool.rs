use std::{iter, num::NonZeroU32, sync::Mutex};

use anyhow::Result;
use fear_grid::Searcher;
use fear_solvers::{Fear, Query, SearchError};
use rayon::prelude::*;

use super::Indexes;
use crate::engine::Engine;

/// The most memory for all threads' searches together, so that many cores cannot multiply a huge map.
/// One search always runs, whatever it needs.
const MAX_BYTES: u64 = 4 << 30;
/// The most that a searcher holds for each room, with every kind of search behind it.
const GRID_BYTES_PER_ROOM: u64 = 48;
/// The same for a search on a graph.
const GRAPH_BYTES_PER_ROOM: u64 = 200;

/// One map, and a searcher for each busy thread.
pub(super) struct Pool {
    engine: Engine,
    indexes: Indexes,
    searchers: Vec<Searcher>,
    /// What the map's costs were multiplied by.
    pub(super) scale: NonZeroU32,
}

impl Pool {
    pub(super) fn new(engine: Engine, indexes: Indexes, scale: NonZeroU32) -> Self {
        Self { engine, indexes, searchers: Vec::new(), scale }
    }

    /// The answers, in the order of the queries.
    pub(super) fn solve(&mut self, queries: Vec<Result<Query>>) -> Vec<Result<Option<Fear>>> {
        let Self { engine, indexes, searchers, .. } = self;
        let checked = |query: Query| engine.check(&query).map(|()| query);
        let queries = Vec::from_iter(queries.into_iter().map(|query| query.and_then(checked)));
        let unaided = queries.iter().flatten().filter(|query| query.powers() == 0);
        unaided.for_each(|query| indexes.prepare(engine, query.rule()));
        let busy = queries.len().min(most_threads(engine, &queries));
        searchers.resize_with(busy.max(searchers.len()), Searcher::new);
        // Queries differ widely in cost, so each searcher takes the next when it is free.
        let queue = Mutex::new(
            queries
                .iter()
                .enumerate()
                .filter_map(|(index, query)| Some((index, query.as_ref().ok()?))),
        );
        let work = searchers[..busy].par_iter_mut().flat_map_iter(|searcher| {
            iter::from_fn(|| queue.lock().ok()?.next()).map(|(index, query)| {
                // The threads share one query's allowance for the states of powers.
                let share = query.clone().with_memory_limit(query.memory_limit() / busy);
                (index, indexes.fear(query, || engine.fear(searcher, &share)))
            })
        });
        let mut answers: Vec<_> = work.collect();
        answers.sort_by_key(|&(index, _)| index);
        let mut answers = answers.into_iter().map(|(_, answer)| answer);
        let mut finish = |query: Query| match answers.next() {
            // A query that outgrew its share gets all of it, now that it runs alone.
            Some(Err(SearchError::Memory(_))) | None if busy > 1 => {
                engine.fear(&mut searchers[0], &query)
            }
            answer => answer.unwrap_or(Ok(None)),
        };
        queries
            .into_iter()
            .map(|query| finish(query?).map_err(|error| engine.explain(error)))
            .collect()
    }
}

fn most_threads(engine: &Engine, queries: &[Result<Query>]) -> usize {
    let with_powers = queries.iter().flatten().filter(|query| query.powers() > 0);
    let for_states = with_powers.map(Query::memory_limit).max().unwrap_or(0) as u64;
    let per_room =
        if engine.terrain().is_some() { GRID_BYTES_PER_ROOM } else { GRAPH_BYTES_PER_ROOM };
    let affordable = MAX_BYTES.saturating_sub(for_states) / (per_room * engine.rooms() as u64);
    affordable.clamp(1, rayon::current_num_threads() as u64) as usize
}
