//! Spreads the queries on one map over the threads.

use std::{
    iter,
    num::NonZeroU32,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use fear_index::Index;
use fear_solvers::{Fear, Query, SearchError};
use maze_io::{MapFile, Refusal};
use rayon::prelude::*;

use super::{Indexes, MAX_BYTES, rental::Answerer};
use crate::engine::Engine;

/// After this long, a round takes no more queries. So replies keep coming, and an index that falls
/// due is soon built.
const ROUND: Duration = Duration::from_millis(50);
/// The most that a searcher holds for each room, with every kind of search behind it.
const GRID_BYTES_PER_ROOM: u64 = 48;
/// The same for a search on a graph.
const GRAPH_BYTES_PER_ROOM: u64 = 200;

/// One map, its indexes, and a worker for each busy thread.
pub(super) struct Pool {
    engine: Engine,
    /// A tile map's file, which the ends of each query are held against.
    file: Option<MapFile>,
    pub(super) indexes: Indexes,
    workers: Vec<Worker>,
    /// What the map's costs were multiplied by.
    pub(super) scale: NonZeroU32,
}

/// What one thread keeps from query to query.
#[derive(Default)]
struct Worker {
    grid: fear_grid::Searcher,
    index: fear_index::Searcher,
}

struct Attempt {
    answer: Result<Option<Fear>, SearchError>,
    answerer: Answerer,
    seconds: f64,
}

impl Pool {
    pub(super) fn new(
        engine: Engine,
        file: Option<MapFile>,
        indexes: Indexes,
        scale: NonZeroU32,
    ) -> Self {
        Self { engine, file, indexes, workers: Vec::new(), scale }
    }

    /// Checks what the searches cannot.
    pub(super) fn check(&self, query: &Query) -> Result<()> {
        if let Some(file) = &self.file {
            let mut ends = query.starts().iter().chain(query.goals());
            // A reply is one line.
            let in_one_line =
                |refusal: Refusal| Error::msg(refusal.to_string().replace('\n', "; "));
            ends.try_for_each(|&room| file.check_end(room)).map_err(in_one_line)?;
        }
        self.engine.check(query)
    }

    /// Builds the indexes that are due for these queries.
    pub(super) fn provide_indexes(&mut self, queries: &[Query]) {
        if let Some(terrain) = self.engine.terrain() {
            self.indexes.provide(terrain, queries, || self.workers.clear());
        }
    }

    /// Runs one round, and gives the answers to the first of these checked queries: at least one.
    pub(super) fn solve_some(&mut self, queries: &[Query]) -> Vec<Result<Option<Fear>>> {
        self.provide_indexes(queries);
        let bytes_per_room = match self.engine.terrain() {
            Some(_) => GRID_BYTES_PER_ROOM,
            None => GRAPH_BYTES_PER_ROOM,
        };
        let search_bytes = bytes_per_room * self.engine.rooms() as u64;
        let affordable = affordable_searches(search_bytes, self.indexes.memory(), queries);
        let busy = affordable.min(rayon::current_num_threads()).min(queries.len());
        self.workers.resize_with(self.workers.len().clamp(busy, affordable), Worker::default);

        let attempts = self.attempt_all(queries, busy);
        let finish = |(query, attempt): (&Query, Attempt)| {
            let answer = match attempt.answer {
                Ok(fear) => {
                    self.indexes.record(query, attempt.answerer, attempt.seconds);
                    Ok(fear)
                }
                // A query that outgrew its share of memory gets all of it, now that it runs alone.
                Err(SearchError::Memory(_)) if busy > 1 => {
                    self.engine.fear(&mut self.workers[0].grid, query)
                }
                Err(error) => Err(error),
            };
            answer.map_err(|error| self.engine.explain(error))
        };
        queries.iter().zip(attempts).map(finish).collect()
    }

    /// Queries differ widely in cost, so each of the `busy` workers takes the next when it is free.
    fn attempt_all(&mut self, queries: &[Query], busy: usize) -> Vec<Attempt> {
        let engine = &self.engine;
        let indexes = &self.indexes;
        let next = AtomicUsize::new(0);
        let began = Instant::now();
        let take = || {
            // A round that started late must still answer something, or the batch would never end.
            let is_over = began.elapsed() > ROUND && next.load(Relaxed) >= busy;
            (!is_over).then(|| next.fetch_add(1, Relaxed)).filter(|&place| place < queries.len())
        };
        let work = self.workers[..busy].par_iter_mut().flat_map_iter(|worker| {
            iter::from_fn(take).map(move |place| {
                let query = &queries[place];
                (place, worker.attempt(engine, indexes.choose(query), query, busy))
            })
        });
        let mut attempts: Vec<_> = work.collect();
        attempts.sort_by_key(|&(place, _)| place);
        attempts.into_iter().map(|(_, attempt)| attempt).collect()
    }
}

impl Worker {
    /// The `busy` workers share one query's allowance for the states of powers.
    fn attempt(
        &mut self,
        engine: &Engine,
        index: Option<&Index>,
        query: &Query,
        busy: usize,
    ) -> Attempt {
        let began = Instant::now();
        let (answerer, answer) = match index {
            Some(index) => (Answerer::Index, self.index.fear(index, query)),
            None if query.powers() == 0 => (Answerer::Grid, engine.fear(&mut self.grid, query)),
            None => {
                let share = query.clone().with_memory_limit(query.memory_limit() / busy);
                (Answerer::Grid, engine.fear(&mut self.grid, &share))
            }
        };
        Attempt { answer, answerer, seconds: began.elapsed().as_secs_f64() }
    }
}

/// How many searches fit beside the indexes and the states of powers. One always runs.
fn affordable_searches(search_bytes: u64, index_bytes: u64, queries: &[Query]) -> usize {
    let with_powers = queries.iter().filter(|query| query.powers() > 0);
    let state_bytes = with_powers.map(|query| query.memory_limit() as u64).max().unwrap_or(0);
    (MAX_BYTES.saturating_sub(index_bytes + state_bytes) / search_bytes).max(1) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indexes_and_powers_leave_room_for_fewer_searches() {
        let gib = 1 << 30;
        let plain = Query::from_starts([]).with_memory_limit(gib as usize);
        let queries = [plain.clone(), plain.with_powers(1)];
        assert_eq!(affordable_searches(gib, 0, &queries[..1]), 4);
        assert_eq!(affordable_searches(gib, gib, &queries[..1]), 3);
        assert_eq!(affordable_searches(gib, gib, &queries), 2);
        assert_eq!(affordable_searches(gib, 4 * gib, &queries), 1);
    }
}
