//! Keeps Ctrl-C and its kin from leaving files or processes behind.

/// Runs `work` to its end, and only then lets a signal stop the program. No other thread may be
/// running, unless the signals are caught.
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let before = {
        use nix::sys::signal::{
            SigSet, SigmaskHow,
            Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ},
        };
        SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])
            .thread_swap_mask(SigmaskHow::SIG_BLOCK)
    };
    let result = work();
    #[cfg(unix)]
    let _ = before.and_then(|mask| mask.thread_set_mask());
    result
}
