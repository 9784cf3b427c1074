use std::{panic, thread};

use super::Stop;

/// The threads that may work on one subtree of regions, the calling one included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threads(usize);

impl Threads {
    pub(super) fn new(count: usize) -> Self {
        Self(count.max(1))
    }

    pub(super) fn count(self) -> usize {
        self.0
    }

    /// Runs `work` on two halves, each with its subtree's part of `below` and its share of the
    /// threads. With more than one, they run side by side.
    pub(super) fn both<T: Send, R: Send>(
        self,
        [first, second]: [usize; 2],
        below: &mut [T],
        work: impl Fn(usize, &mut [T], Self) -> Result<R, Stop> + Sync,
    ) -> Result<[R; 2], Stop> {
        let (left, right) = below.split_at_mut(second - first);
        if self.0 == 1 {
            return Ok([work(first, left, self)?, work(second, right, self)?]);
        }
        thread::scope(|scope| {
            let other = scope.spawn(|| work(second, right, Self(self.0 / 2)));
            let ours = work(first, left, Self(self.0.div_ceil(2)));
            Ok([ours?, other.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?])
        })
    }
}
