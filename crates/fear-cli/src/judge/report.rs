//! One submission's verdicts, with the evidence.

use std::{
    collections::BTreeSet,
    fmt::{self, Write},
};

use fear_judge::{Call, Case, Failure, JudgeError, Reply, Verdict};
use maze_model::{Maze, Wall};
use maze_render::{Scene, escape};

use super::Row;
use crate::{Status, show};

/// The most rooms a side of a maze that is printed.
const MAX_SIDE_SHOWN: u32 = 30;
/// The most mazes, and calls on one maze, that are printed.
const MAX_HISTORY_SHOWN: usize = 6;

/// For whom and where a report is written.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub(super) is_java: bool,
    pub(super) is_replay: bool,
    pub(super) medium: Medium<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Medium<'a> {
    StandardOutput,
    /// A file, beside which the [`large_mazes`] lie under these names.
    File(&'a [(&'a Maze, String)]),
}

pub(super) fn text(row: &Row, style: Style<'_>) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = write(&mut text, row, style);
    if style.is_replay && row.status() == Status::Done {
        text +=
            "This case passes. Now run without --replay: the full run often finds a second bug.\n";
    }
    text
}

/// The mazes that a report speaks of, but has no room for.
pub(super) fn large_mazes(row: &Row) -> Vec<&Maze> {
    let failures = row.result.iter().flatten().filter_map(|finding| finding.failure.as_ref());
    let listed =
        failures.flat_map(|failure| failure.case.history().skip(unlisted_mazes(&failure.case)));
    let mut large = Vec::new();
    for (_, maze, _) in listed {
        if is_large(maze) && !large.contains(&maze) {
            large.push(maze);
        }
    }
    large
}

fn is_large(maze: &Maze) -> bool {
    maze.rows().max(maze.cols()) > MAX_SIDE_SHOWN
}

fn unlisted_mazes(case: &Case) -> usize {
    case.history().len().saturating_sub(MAX_HISTORY_SHOWN)
}

fn write(out: &mut dyn Write, row: &Row, style: Style<'_>) -> fmt::Result {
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
            write_call(out, failure, style)?;
            if finding.verdict == Verdict::TooSlow {
                write_growth(out, failure)?;
            } else {
                write_answer(out, failure, matches!(style.medium, Medium::StandardOutput))?;
            }
            failure.likely_cause.map_or(Ok(()), |cause| writeln!(out, "  likely   {cause}"))?;
        }
    }
    Ok(())
}

fn write_call(
    out: &mut dyn Write,
    Failure { case, reply, .. }: &Failure,
    Style { is_java, medium, .. }: Style<'_>,
) -> fmt::Result {
    let spell = |call: &Call| if is_java { call.to_java() } else { call.to_string() };
    let skipped = unlisted_mazes(case);
    if skipped > 0 {
        writeln!(out, "  after {skipped} earlier mazes, which --save keeps")?;
    }
    for (index, (is_new, maze, calls)) in case.history().enumerate().skip(skipped) {
        let object = if is_new { "a new solver" } else { "the same solver" };
        writeln!(out, "  {object} is given this maze of {} x {} rooms", maze.rows(), maze.cols())?;
        write_maze(out, maze, medium)?;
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
    Ok(())
}

/// How the time grew with the size of the maze, up to the one that failed.
fn write_growth(out: &mut dyn Write, Failure { case, growth, .. }: &Failure) -> fmt::Result {
    let times = growth.iter().map(|(rooms, time)| (*rooms, format!("{:.3} s", time.as_secs_f64())));
    let last =
        (!growth.is_empty()).then(|| (case.maze().rows() * case.maze().cols(), "no answer".into()));
    for (index, (rooms, time)) in times.chain(last).enumerate() {
        writeln!(out, "  {:7}  {rooms:>7} rooms  {time}", if index == 0 { "growth" } else { "" })?;
    }
    Ok(())
}

fn write_answer(
    out: &mut dyn Write,
    Failure { case, .. }: &Failure,
    may_colour: bool,
) -> fmt::Result {
    let answer = case.answer();
    let Some(route) = answer.route() else {
        return writeln!(out, "  right    null: there is no route")
            .and(write_spirits(out, case.maze()));
    };
    writeln!(out, "  right    {}", route.fear())?;
    writeln!(out, "  route    {}", show::rooms(route).unwrap_or_else(|| show::summary(route)))?;
    let drawing = show::drawing(
        case.maze(),
        Scene::new(case.maze()),
        &case.call().query(),
        Some(route),
        may_colour,
    )
    .unwrap_or_default();
    drawing.lines().try_for_each(|line| writeln!(out, "    {line}"))?;
    if !drawing.is_empty() {
        let light = if case.call().query().light().is_some() { ", L light" } else { "" };
        writeln!(out, "  legend   S start, G goal{light}")?;
    }
    write_spirits(out, case.maze())
}

/// The scariness of each kind of spirit, if they are few enough to read.
fn write_spirits(out: &mut dyn Write, maze: &Maze) -> fmt::Result {
    let spirits: BTreeSet<char> = maze
        .inner_walls()
        .filter(|(_, _, wall)| matches!(wall, Wall::Spirit(_)))
        .filter_map(|(_, _, wall)| wall.to_char())
        .collect();
    let values: Vec<String> = spirits
        .iter()
        .map(|&spirit| escape(&format!("{spirit} is {}", u32::from(spirit))))
        .collect();
    match values.len() {
        0 => Ok(()),
        1..=10 => writeln!(out, "  spirits  {}", values.join(", ")),
        _ => writeln!(out, "  spirits  each is as scary as its character's code"),
    }
}

/// Without marks, so that it can be pasted into a file.
fn write_maze(out: &mut dyn Write, maze: &Maze, medium: Medium<'_>) -> fmt::Result {
    if !is_large(maze) {
        return indented(out, &Scene::new(maze).to_text());
    }
    let files = if let Medium::File(files) = medium { files } else { &[] };
    match files.iter().find(|(kept, _)| *kept == maze) {
        Some((_, name)) => writeln!(out, "    (too large to show; it is in {name})"),
        None => writeln!(out, "    (too large to show; --save keeps it)"),
    }
}

fn indented(out: &mut dyn Write, text: &str) -> fmt::Result {
    text.lines().try_for_each(|line| writeln!(out, "    {}", escape(&line.replace('\t', " "))))
}
