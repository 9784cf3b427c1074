//! Goes through the lines of a grid, which has no wall to show where it ends.

use maze_model::text::{Line, Lines};

use super::{cells::Table, characters::Sheet};
use crate::{
    LeftOut, LeftOutAs, ReadError, Refusal,
    grid::Grid,
    options::Options,
    sniff::{GridLayout, LineKind, names_rooms, no_map},
};

pub(crate) struct Parsed {
    pub(crate) grid: Grid,
    /// The first line that was padded with spaces.
    pub(crate) first_short_line: Option<usize>,
    /// A line outside the map that may say where its ends are.
    pub(crate) line_with_rooms: Option<usize>,
}

pub(crate) fn read_grid(
    lines: &mut Lines<'_>,
    layout: &GridLayout,
    options: &Options,
) -> Result<Parsed, Refusal> {
    let mut line_with_rooms = layout.line_with_rooms;
    let (grid, first_short_line) = if layout.rows.separator.has_cells() {
        let mut table = Table::of(layout, options);
        for_each_row(lines, layout, &mut line_with_rooms, |line, text| table.push_row(line, text))?;
        (table.finish(lines, layout)?, None)
    } else {
        let mut sheet = Sheet::new(layout, options);
        for_each_row(lines, layout, &mut line_with_rooms, |line, text| sheet.push_row(line, text))?;
        sheet.finish()?
    };
    // In a page of text, one or two lines that look like rows are chance.
    let is_chance = grid.rows < 3 && lines.lines_of_text() > 2 * grid.rows * grid.rows;
    if grid.codes.is_empty() || is_chance {
        return Err(no_map().at_line(layout.first_line()).into());
    }
    layout.check_size(grid.rows, grid.cols)?;
    if layout.rows.labels > 0 {
        let reason = if layout.is_exact { LeftOutAs::Skipped } else { LeftOutAs::Labels };
        lines.leave_out(LeftOut::Columns(1..=layout.rows.labels, reason));
    }
    Ok(Parsed { grid, first_short_line, line_with_rooms })
}

/// Calls `push` with each row and its text, and leaves out all else. `push` gives the row's rooms.
fn for_each_row(
    lines: &mut Lines<'_>,
    layout: &GridLayout,
    line_with_rooms: &mut Option<usize>,
    mut push: impl FnMut(&Line<'_>, &str) -> Result<usize, ReadError>,
) -> Result<(), Refusal> {
    for &reason in &layout.above {
        lines.next_line()?;
        reason.inspect(|&reason| lines.leave_out_latest(reason));
    }
    let rows = &layout.rows;
    // The first of the empty rows that no row has followed yet.
    let mut first_empty = None;
    while let Some(line) = lines.next_line()? {
        let text = line.text();
        match rows.kind(&text) {
            LineKind::EmptyRow if !layout.is_exact => {
                first_empty.get_or_insert(line.number);
                lines.leave_out_latest(LeftOutAs::Margin);
                continue;
            }
            LineKind::Row | LineKind::EmptyRow => {}
            _ if layout.is_exact && line.number == layout.first_line() => {}
            _ => {
                let broken = line.interruption();
                let mut note_rooms = |line: &Line<'_>| {
                    *line_with_rooms =
                        line_with_rooms.or(names_rooms(&line.text()).then_some(line.number));
                };
                note_rooms(&line);
                return Ok(lines.skip_note(broken, |line| {
                    note_rooms(line);
                    rows.is_stray(&line.text())
                })?);
            }
        }
        if let Some(empty) = first_empty {
            let refusal = Refusal::ambiguous(
                "a blank line or an empty row in the map",
                "whether it is tiles",
            );
            return Err(refusal.at_line(empty).or("it is", layout.skip(0, layout.indent)));
        }
        if !line.bytes.is_ascii() {
            line.checked_text()?;
        }
        let rooms = push(&line, &text)?;
        lines.count_rooms(rooms);
    }
    Ok(())
}
