//! Keeps Ctrl-C and its kin from leaving files or processes behind.

use std::{
    ffi::c_int,
    io,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{consts::signal, flag, low_level};

/// The signals by which a user stops a program.
const INTERRUPTS: &[c_int] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGQUIT,
    #[cfg(unix)]
    signal::SIGHUP,
];
/// The signal that stops a program whose file passes `ulimit -f`.
const FILE_TOO_LARGE: &[c_int] = &[
    #[cfg(unix)]
    signal::SIGXFSZ,
];

static ARE_INTERRUPTS_CAUGHT: AtomicBool = AtomicBool::new(false);

/// A flag that is raised, instead of the program being stopped, by Ctrl-C and its kin. Call this
/// before any [`deferred`] work.
pub(crate) fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let interrupt = Arc::default();
    ARE_INTERRUPTS_CAUGHT.store(true, SeqCst);
    for &signal in INTERRUPTS.iter().filter(|&&signal| !is_hang_up_under_nohup(signal)) {
        flag::register(signal, Arc::clone(&interrupt))?;
    }
    Ok(interrupt)
}

/// Lets a signal stop the program only once `work` has returned, and so has tidied up. It is given a
/// check that fails as soon as one is waiting.
pub(crate) fn deferred<T>(work: impl FnOnce(&dyn Fn() -> io::Result<()>) -> T) -> T {
    static DEFERRAL: OnceLock<Deferral> = OnceLock::new();
    let deferral = DEFERRAL.get_or_init(Deferral::register);
    deferral.is_idle.store(false, SeqCst);
    let result = work(&|| match deferral.pending.load(SeqCst) {
        0 => Ok(()),
        // Not `Interrupted`, which writers take as a reason to try again.
        _ => Err(io::Error::other("stopped by a signal")),
    });
    deferral.is_idle.store(true, SeqCst);
    if let signal @ 1.. = deferral.pending.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as c_int);
    }
    result
}

/// A handler cannot be removed, so between two pieces of work it does what the default would.
#[derive(Default)]
struct Deferral {
    is_idle: Arc<AtomicBool>,
    /// The last signal, or 0.
    pending: Arc<AtomicUsize>,
}

impl Deferral {
    /// A signal that cannot be handled is left as it is: the work is still worth doing.
    fn register() -> Self {
        let deferral = Self::default();
        let interrupts = if ARE_INTERRUPTS_CAUGHT.load(SeqCst) { &[] } else { INTERRUPTS };
        for &signal in interrupts.iter().chain(FILE_TOO_LARGE) {
            if is_ignored(signal) != Some(true) && !is_hang_up_under_nohup(signal) {
                let _ = flag::register_conditional_default(signal, Arc::clone(&deferral.is_idle));
                let _ =
                    flag::register_usize(signal, Arc::clone(&deferral.pending), signal as usize);
            }
        }
        deferral
    }
}

/// Where the system does not tell, the sign of `nohup` is that it redirects output.
#[cfg(unix)]
fn is_hang_up_under_nohup(signal: c_int) -> bool {
    signal == signal::SIGHUP
        && is_ignored(signal).unwrap_or_else(|| !io::IsTerminal::is_terminal(&io::stdout()))
}

#[cfg(not(unix))]
fn is_hang_up_under_nohup(_: c_int) -> bool {
    false
}

/// Only Linux tells.
fn is_ignored(signal: c_int) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}
