//! The verdicts of a whole class.

use std::collections::{BTreeMap, BTreeSet};

use fear_judge::{JudgeError, Submission, Task, Verdict};
use maze_render::escape;
use serde_json::json;

use super::Row;
use crate::Status;

/// The columns are known beforehand, so that each row can be printed as soon as it is known.
pub(super) struct Table {
    header: Vec<String>,
    name_width: usize,
    is_csv: bool,
}

impl Table {
    pub(super) fn new(submissions: &[(String, Submission)], tasks: &[Task], is_csv: bool) -> Self {
        let header: Vec<String> = ["submission"]
            .into_iter()
            .chain(tasks.iter().map(|task| task.name()))
            .map(String::from)
            .collect();
        let widths = submissions.iter().map(|(name, _)| console::measure_text_width(&escape(name)));
        Self { name_width: widths.fold(header[0].len(), usize::max), header, is_csv }
    }

    /// A row's line, below the header if it `is_first`.
    pub(super) fn line(&self, Row { name, result }: &Row, is_first: bool) -> String {
        let verdicts = match result {
            Ok(findings) => findings.iter().map(|finding| finding.verdict.to_string()).collect(),
            Err(error) => vec![refusal(error).into(); self.header.len() - 1],
        };
        let mut name = escape(name);
        if self.is_csv {
            name = csv_cell(name);
        }
        let lines = [is_first.then(|| self.header.clone()), Some([vec![name], verdicts].concat())];
        lines.into_iter().flatten().map(|cells| self.join(&cells) + "\n").collect()
    }

    fn join(&self, cells: &[String]) -> String {
        if self.is_csv {
            return cells.join(",");
        }
        let widths = [self.name_width]
            .into_iter()
            .chain(std::iter::repeat(Verdict::DependsOnEarlierCalls.to_string().len()));
        let padded = cells
            .iter()
            .zip(widths)
            .map(|(cell, width)| console::pad_str(cell, width, console::Alignment::Left, None));
        padded.collect::<Vec<_>>().join("  ").trim_end().into()
    }
}

/// How many submissions passed, how many only left out a bonus, and how many have each other verdict.
pub(super) fn summary(rows: &[Row], submissions: usize) -> String {
    let passed = rows.iter().filter(|row| row.status() == Status::Done).count();
    let mut summary = format!("{passed} of {submissions} passed");
    let (skippers, others): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| only_skips_a_bonus(row));
    if !skippers.is_empty() {
        summary += &format!(", and {} more only skipped a bonus", skippers.len());
    }
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for fault in others.into_iter().flat_map(faults) {
        *counts.entry(fault).or_default() += 1;
    }
    if rows.len() < submissions {
        counts.insert("not finished".into(), submissions - rows.len());
    }
    summary.extend(counts.iter().map(|(fault, count)| format!("; {fault}: {count}")));
    summary
}

/// Whether the submission passed all that it attempted, and left out one bonus or both.
fn only_skips_a_bonus(row: &Row) -> bool {
    let Ok(findings) = &row.result else { return false };
    let passed = findings.iter().filter(|finding| finding.verdict == Verdict::Pass).count();
    let skipped = findings
        .iter()
        .filter(|finding| finding.task != Task::Sum && finding.verdict == Verdict::NotAttempted)
        .count();
    passed > 0 && skipped > 0 && passed + skipped == findings.len()
}

fn faults(row: &Row) -> BTreeSet<String> {
    match &row.result {
        Ok(findings) => findings
            .iter()
            .filter(|finding| finding.verdict != Verdict::Pass)
            .map(|finding| finding.verdict.to_string())
            .collect(),
        Err(error) => BTreeSet::from([refusal(error).into()]),
    }
}

pub(super) fn json(rows: &[Row], seed: u64) -> String {
    let submissions = rows.iter().map(|Row { name, result }| {
        let error = result.as_ref().err().map(|error| match error {
            JudgeError::Compile(words) => format!("{error}:\n{words}"),
            _ => error.to_string(),
        });
        json!({"name": name, "error": error, "tasks": result.as_deref().unwrap_or_default()})
    });
    let json = format!("{:#}\n", json!({"seed": seed, "submissions": Vec::from_iter(submissions)}));
    // JSON lets the controls from U+007F on stand raw, but a terminal may obey them.
    let safe = |c: char| {
        if c.is_control() && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    json.chars().map(safe).collect()
}

fn refusal(error: &JudgeError) -> &'static str {
    match error {
        JudgeError::Compile(_) => "does not compile",
        JudgeError::Load(_) => "does not start",
        JudgeError::Misread(_) | JudgeError::AddedMembers(_) => "changed Maze or Room",
        JudgeError::EarlierPart => "not part 3",
        _ => "not judged",
    }
}

/// A name that stays text in a spreadsheet, whichever separator that takes the file to have.
fn csv_cell(mut name: String) -> String {
    if name.trim_start().starts_with(['=', '+', '-', '@']) {
        name.insert(0, '\'');
    }
    // A tab has been spelled out as `\t` by now.
    if name.contains([',', ';', '"']) || name.contains("\\t") {
        format!("\"{}\"", name.replace('"', "\"\""))
    } else {
        name
    }
}
