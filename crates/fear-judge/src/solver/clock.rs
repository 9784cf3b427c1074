//! Measures a solver's time without the time that it spends waiting for a processor.

use std::{
    collections::HashMap,
    fs,
    time::{Duration, Instant},
};

/// At least the wall clock divided by this counts, since a solver can cause its own waiting by
/// starting many threads.
const LEAST_SHARE: u32 = 20;

pub(super) struct Clock {
    began: Instant,
    /// How long each thread had waited when it was first seen, in nanoseconds.
    first_waits: HashMap<u32, u64>,
    waited: Duration,
}

impl Clock {
    pub(super) fn start() -> Self {
        Self { began: Instant::now(), first_waits: HashMap::new(), waited: Duration::ZERO }
    }

    pub(super) fn elapsed(&self) -> Duration {
        let wall = self.began.elapsed();
        wall.saturating_sub(self.waited).max(wall / LEAST_SHARE)
    }

    /// Looks up the longest wait among the threads of a process and its descendants. Only Linux
    /// tells; elsewhere this is the wall clock.
    pub(super) fn discount(&mut self, process: u32) {
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
        {
            let read =
                |name: &str| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
            let id = thread.file_name().to_str().and_then(|id| id.parse().ok());
            let wait: Option<u64> =
                read("schedstat").split(' ').nth(1).and_then(|wait| wait.parse().ok());
            if let Some((id, wait)) = id.zip(wait) {
                let since = wait.saturating_sub(*self.first_waits.entry(id).or_insert(wait));
                self.waited = self.waited.max(Duration::from_nanos(since));
            }
            read("children")
                .split_whitespace()
                .flat_map(str::parse)
                .for_each(|child| self.discount(child));
        }
    }
}
