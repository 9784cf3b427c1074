use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};
use fear_solvers::{Fear, Query};
use rayon::prelude::*;

use crate::engine::Engine;

/// An engine for each thread, all on one maze.
pub(super) struct Pool {
    /// Those not in use. Never empty between calls.
    idle: Mutex<Vec<Engine>>,
}

impl Pool {
    pub(super) fn new(engine: Engine) -> Self {
        Self { idle: Mutex::new(vec![engine]) }
    }

    /// The answers, in the order of the queries.
    pub(super) fn solve(&mut self, queries: Vec<Result<Query>>) -> Vec<Result<Option<Fear>>> {
        // Engines are large, so there are only as many as can be busy at once.
        let busy = queries.len().min(rayon::current_num_threads());
        let idle = self.idle.get_mut().unwrap_or_else(PoisonError::into_inner);
        while idle.len() < busy {
            idle.push(idle[0].clone());
        }
        queries.into_par_iter().with_max_len(1).map(|query| self.solve_one(&query?)).collect()
    }

    fn solve_one(&self, query: &Query) -> Result<Option<Fear>> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut engine = idle().pop().ok_or_else(|| anyhow!("more threads than engines"))?;
        let answer = engine.solve(query);
        idle().push(engine);
        Ok(answer?.fear())
    }
}
