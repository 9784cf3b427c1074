//! Judges submissions side by side.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use fear_judge::{Finding, JudgeError, Submission};

use super::Row;
use crate::terminal;

/// A submission's share of the progress bar.
const TICKS: usize = 1000;

/// Judges one submission, and reports its rounds done and in all.
pub(super) type Ask<'a> =
    dyn Fn(&Submission, &dyn Fn(usize, usize)) -> Result<Vec<Finding>, JudgeError> + Sync + 'a;

/// Gives each row to `finished` as soon as it and all before it are known.
pub(super) fn judge_all(
    submissions: &[(String, Submission)],
    jobs: usize,
    ask: &Ask<'_>,
    mut finished: impl FnMut(Row),
) {
    let bar = terminal::progress("{spinner} {bar:30} {elapsed} {wide_msg}", "judging");
    bar.set_length((TICKS * submissions.len()) as u64);
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; jobs.min(submissions.len())] {
            let next = &next;
            let bar = &bar;
            scope.spawn(move || {
                while let index = next.fetch_add(1, Ordering::Relaxed)
                    && let Some((name, submission)) = submissions.get(index)
                {
                    let shown = AtomicUsize::new(0);
                    let show = |ticks: usize| {
                        bar.inc((ticks - shown.swap(ticks, Ordering::Relaxed)) as u64)
                    };
                    let result = ask(submission, &|done, total| show(TICKS * done / total));
                    show(TICKS);
                    let _ = sender.send((index, Row { name: name.clone(), result }));
                }
            });
        }
        let mut early = BTreeMap::new();
        let mut due = 0;
        for (index, row) in results {
            early.insert(index, row);
            while let Some(row) = early.remove(&due) {
                bar.suspend(|| finished(row));
                due += 1;
            }
        }
    });
}
