use std::cell::Cell;

use fear_rules::SearchError;

/// The rooms that a query may still touch. All its searches draw on them.
pub(crate) struct Work {
    /// Below 0 once the limit has been passed.
    left: Cell<i64>,
}

impl Work {
    pub(crate) fn new(limit: Option<u64>) -> Self {
        Self { left: Cell::new(limit.and_then(|limit| limit.try_into().ok()).unwrap_or(i64::MAX)) }
    }

    pub(crate) fn left(&self) -> u64 {
        self.left.get().max(0) as u64
    }

    #[inline]
    pub(crate) fn spend(&self, rooms: usize) -> Result<(), SearchError> {
        self.left.set(self.left.get() - rooms as i64);
        self.check()
    }

    /// Fails if the limit has been passed.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), SearchError> {
        if self.left.get() < 0 { Err(SearchError::OutOfWork) } else { Ok(()) }
    }
}
