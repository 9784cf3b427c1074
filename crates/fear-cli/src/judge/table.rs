//! The verdicts of a whole class.

use std::io::{self, Write};

use fear_judge::{Failure, Finding, JudgeError, Task};
use maze_render::escape;
use serde_json::{Value, json};

use super::Row;

pub(super) fn write_text(out: &mut dyn Write, rows: &[Row], tasks: &[Task]) -> io::Result<()> {
    let lines = cells(rows, tasks);
    let width = |column: usize| {
        lines.iter().map(|line| console::measure_text_width(&line[column])).fold(0, usize::max)
    };
    let widths: Vec<usize> = (0..=tasks.len()).map(width).collect();
    for line in &lines {
        let cells = line
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| console::pad_str(cell, width, console::Alignment::Left, None));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

pub(super) fn write_csv(out: &mut dyn Write, rows: &[Row], tasks: &[Task]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for mut line in cells(rows, tasks) {
        // A spreadsheet would run a folder's name as a formula.
        if line[0].trim_start().starts_with(['=', '+', '-', '@']) {
            line[0].insert(0, '\'');
        }
        csv.write_record(line)?;
    }
    out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

pub(super) fn write_json(out: &mut dyn Write, rows: &[Row], seed: u64) -> io::Result<()> {
    let submissions = rows.iter().map(|Row { name, result }| {
        let error = result.as_ref().err().map(|error| match error {
            JudgeError::Compile(words) => format!("{error}:\n{words}"),
            _ => error.to_string(),
        });
        let tasks: Value = result.iter().flatten().map(finding_json).collect();
        json!({"name": name, "error": error, "tasks": tasks})
    });
    let json =
        format!("{:#}", json!({"seed": seed, "submissions": submissions.collect::<Value>()}));
    // JSON lets the controls from U+007F on stand raw, but a terminal may obey them.
    for c in json.chars() {
        if c.is_control() && c != '\n' {
            write!(out, "\\u{:04x}", u32::from(c))
        } else {
            write!(out, "{c}")
        }?;
    }
    writeln!(out)
}

fn finding_json(finding: &Finding) -> Value {
    let failure = finding.failure.as_ref().map(|Failure { case, reply, .. }| {
        let answer = case.answer();
        let steps = answer.route().into_iter().flat_map(|route| route.steps());
        let route: Value = steps
            .map(|step| json!({"row": step.room.row, "col": step.room.col, "fear": step.fear}))
            .collect();
        json!({
            "case": serde_json::from_str::<Value>(&case.to_json()).ok(),
            "given": reply.to_string(),
            "right": answer.fear(),
            "route": route,
        })
    });
    json!({"task": finding.task.name(), "verdict": finding.verdict.to_string(), "calls": finding.calls, "failure": failure})
}

/// A header, and a line for each row.
fn cells(rows: &[Row], tasks: &[Task]) -> Vec<Vec<String>> {
    let header = ["submission"].into_iter().chain(tasks.iter().map(|task| task.name()));
    let lines = rows.iter().map(|Row { name, result }| {
        let verdicts = match result {
            Ok(findings) => findings.iter().map(|finding| finding.verdict.to_string()).collect(),
            Err(JudgeError::Compile(_)) => vec!["does not compile".into(); tasks.len()],
            Err(_) => vec!["not judged".into(); tasks.len()],
        };
        [vec![escape(name)], verdicts].concat()
    });
    [header.map(String::from).collect()].into_iter().chain(lines).collect()
}
