use std::{iter, sync::Mutex};

use anyhow::Result;
use fear_solvers::{Fear, Query};
use rayon::prelude::*;

use crate::engine::Engine;

/// The most rooms in all engines together, so that many cores cannot multiply a huge maze.
const MAX_ROOMS: usize = 200_000_000;

/// An engine for each busy thread, all on one maze.
pub(super) struct Pool(Vec<Engine>);

impl Pool {
    pub(super) fn new(engine: Engine) -> Self {
        Self(vec![engine])
    }

    /// The answers, in the order of the queries.
    pub(super) fn solve(&mut self, queries: Vec<Result<Query>>) -> Vec<Result<Option<Fear>>> {
        let maze = self.0[0].maze();
        let affordable = MAX_ROOMS / (maze.rows() as usize * maze.cols() as usize);
        let busy = queries.len().min(rayon::current_num_threads()).min(affordable);
        while self.0.len() < busy {
            self.0.push(self.0[0].clone());
        }
        // Queries differ widely in cost, so each engine takes the next when it is free.
        let queue = Mutex::new(queries.into_iter().enumerate());
        let work = self.0[..busy].par_iter_mut().flat_map_iter(|engine| {
            iter::from_fn(|| queue.lock().ok()?.next()).map(|(index, query)| {
                (index, query.and_then(|query| Ok(engine.solve(&query)?.fear())))
            })
        });
        let mut answers: Vec<_> = work.collect();
        answers.sort_by_key(|&(index, _)| index);
        answers.into_iter().map(|(_, answer)| answer).collect()
    }
}
