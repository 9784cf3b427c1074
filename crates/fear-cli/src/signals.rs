//! Keeps Ctrl-C and its kin from leaving files or processes behind.

use std::{
    fs,
    io::{self, IsTerminal},
    sync::{Arc, atomic::AtomicBool},
};

use signal_hook::consts::signal;

/// A flag that is raised, instead of the program being stopped, by Ctrl-C and its kin.
pub(crate) fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let (flag, mut signals) = (Arc::default(), vec![signal::SIGINT, signal::SIGTERM]);
    #[cfg(unix)]
    signals
        .extend([signal::SIGQUIT].into_iter().chain((!is_under_nohup()).then_some(signal::SIGHUP)));
    signals
        .into_iter()
        .try_for_each(|signal| signal_hook::flag::register(signal, Arc::clone(&flag)).map(drop))?;
    Ok(flag)
}

/// Whether hang-ups are ignored. Only Linux tells; elsewhere, the sign is that `nohup` redirects output.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or(!io::stdout().is_terminal(), |signals| signals >> (signal::SIGHUP - 1) & 1 == 1)
}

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
