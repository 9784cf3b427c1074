//! Everything that goes to standard error. Text from files and solvers is escaped here.

use std::{
    env,
    io::{self, IsTerminal, Write},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use maze_io::{ReadError, Refusal};
use maze_render::escape;

/// Prints one line. If standard error is closed, there is nobody left to tell.
pub(crate) fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", escape(line));
}

/// Prints an error. Under a file's refusal come the offending line with a caret, and the remedies.
pub(crate) fn report(error: &anyhow::Error) {
    let refusal = error.downcast_ref::<Refusal>();
    let causes = error.chain().map(|cause| match cause.downcast_ref::<Refusal>() {
        Some(refusal) => refusal.error.to_string(),
        None => cause.to_string(),
    });
    note(&format!("error: {}", Vec::from_iter(causes).join(": ")));
    let error = refusal.map(|refusal| &refusal.error).or(error.downcast_ref());
    if let Some((before, after)) = error.and_then(ReadError::excerpt) {
        note(&format!("  | {before}{after}"));
        note(&format!("  | {}^", " ".repeat(console::measure_text_width(&escape(before)))));
    }
    refusal
        .iter()
        .flat_map(|refusal| &refusal.remedies)
        .for_each(|remedy| note(&remedy.to_string()));
}

/// Passes on any error but that of a closed pipe.
pub(crate) fn unless_pipe_closed(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

/// Whether to colour standard output. `NO_COLOR` forbids it, unless it is empty.
pub(crate) fn wants_colour() -> bool {
    let is_set_to = |name: &str, value: &str| env::var_os(name).is_some_and(|found| found == value);
    match env::var_os("NO_COLOR") {
        Some(value) if !value.is_empty() => false,
        // `console` takes an empty value for a yes.
        Some(_) if io::stdout().is_terminal() => {
            !is_set_to("TERM", "dumb") && !is_set_to("CLICOLOR", "0")
        }
        _ => console::colors_enabled(),
    }
}

/// A progress line that shows only on a terminal, and goes when it is dropped.
pub(crate) fn progress(template: &str, message: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(escape(message))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

/// Shows a spinner while `work` runs.
pub(crate) fn while_busy<T>(message: &str, work: impl FnOnce() -> T) -> T {
    let _spinner = progress("{spinner} {msg} {elapsed}", message);
    work()
}
