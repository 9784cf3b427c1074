//! One submission's verdicts, with the evidence.

use std::io::{self, Write};

use fear_judge::{Call, Failure, JudgeError, Reply};
use maze_model::Maze;
use maze_render::{Scene, escape};

use super::Row;
use crate::show;

/// The most rooms a side of a maze that is printed.
const MAX_SIDE_SHOWN: u32 = 30;
/// The most mazes, and calls on one maze, that are printed.
const MAX_HISTORY_SHOWN: usize = 6;

pub(super) fn write(out: &mut dyn Write, row: &Row, is_java: bool) -> io::Result<()> {
    let findings = match &row.result {
        Ok(findings) => findings,
        Err(error) => {
            writeln!(out, "{}", escape(&error.to_string()))?;
            return if let JudgeError::Compile(words) = error {
                indented(out, words)
            } else {
                Ok(())
            };
        }
    };
    for finding in findings {
        let calls = if finding.calls == 1 { "call" } else { "calls" };
        writeln!(
            out,
            "{:5}  {} after {} {calls}",
            finding.task.name(),
            finding.verdict,
            finding.calls
        )?;
    }
    for finding in findings {
        if let Some(failure) = &finding.failure {
            writeln!(out, "\n{}: {}", finding.task.name(), finding.verdict)?;
            write_failure(out, failure, is_java)?;
        }
    }
    Ok(())
}

fn write_failure(
    out: &mut dyn Write,
    Failure { case, reply, .. }: &Failure,
    is_java: bool,
) -> io::Result<()> {
    let spell = |call: &Call| if is_java { call.to_java() } else { call.to_string() };
    let skipped = case.history().len().saturating_sub(MAX_HISTORY_SHOWN);
    if skipped > 0 {
        writeln!(out, "  after {skipped} earlier mazes, which --save keeps")?;
    }
    for (index, (is_new, maze, calls)) in case.history().enumerate().skip(skipped) {
        let object = if is_new { "a new solver" } else { "the same solver" };
        writeln!(out, "  {object} is given this maze of {} x {} rooms", maze.rows(), maze.cols())?;
        write_maze(out, maze)?;
        let earlier = &calls[..calls.len() - usize::from(index + 1 == case.history().len())];
        for call in earlier.iter().take(MAX_HISTORY_SHOWN) {
            writeln!(out, "  earlier  {}", spell(call))?;
        }
        if earlier.len() > MAX_HISTORY_SHOWN {
            writeln!(
                out,
                "  and {} more calls, which --save keeps",
                earlier.len() - MAX_HISTORY_SHOWN
            )?;
        }
    }
    writeln!(out, "  call     {}", spell(&case.call()))?;
    let given = reply.to_string();
    let (first, rest) = given.split_once('\n').unwrap_or((&given, ""));
    writeln!(out, "  given    {}", escape(first))?;
    indented(out, rest)?;
    if matches!(reply, Reply::Timeout(_)) && !is_java {
        writeln!(out, "           (a solver must flush each reply)")?;
    }
    let answer = case.answer();
    let Some(route) = answer.route() else {
        return writeln!(out, "  right    null: there is no route");
    };
    writeln!(out, "  right    {}", route.fear())?;
    writeln!(out, "  route    {}", show::rooms(route).unwrap_or_else(|| show::summary(route)))?;
    let drawing = show::drawing(
        case.maze(),
        Scene::new(case.maze()),
        &case.call().query(),
        Some(route),
        true,
    )
    .unwrap_or_default();
    drawing.lines().try_for_each(|line| writeln!(out, "    {line}"))
}

/// Without marks, so that it can be pasted into a file.
fn write_maze(out: &mut dyn Write, maze: &Maze) -> io::Result<()> {
    if maze.rows().max(maze.cols()) > MAX_SIDE_SHOWN {
        return writeln!(out, "    (too large to show; --save keeps it)");
    }
    indented(out, &Scene::new(maze).to_text())
}

fn indented(out: &mut dyn Write, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "    {}", escape(&line.replace('\t', " "))))
}
