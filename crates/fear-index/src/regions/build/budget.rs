use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Stop;

/// The memory that a build holds, on all its threads, against its limit.
pub(super) struct Budget {
    held: AtomicUsize,
    limit: usize,
}

impl Budget {
    pub(super) fn new(held: usize, limit: usize) -> Self {
        Self { held: held.into(), limit }
    }

    pub(super) fn take(&self, bytes: usize) -> Result<(), Stop> {
        let held = self.held.fetch_add(bytes, Relaxed).saturating_add(bytes);
        if held > self.limit { Err(Stop::Memory) } else { Ok(()) }
    }

    pub(super) fn free(&self, bytes: usize) {
        self.held.fetch_sub(bytes, Relaxed);
    }
}
