//! Goes through the lines of a tile map or a cost grid, which have no wall to show where they end.

use super::{LeftOut, LeftOutAs, Line, Lines, ReadError, ReadErrorKind, split::Splitter};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Row,
    /// A row with nothing in it. It is part of the map only if another row follows.
    EmptyRow,
    /// The brackets of a program's source, on a line of their own.
    Brackets,
    Blank,
    Text,
}

/// What a layout knows about the lines of its file.
pub(super) trait RowLayout {
    /// What each line above the map is.
    fn above(&self) -> &[LeftOutAs];

    fn splitter(&self) -> &Splitter;

    /// The cells at the start of each row that are not tiles.
    fn label_columns(&self) -> usize;

    /// Whether the user has said where the map begins, so that nothing is to be trimmed.
    fn is_exact(&self) -> bool;

    /// What a line is that touches the rows before it. If it could be a damaged row, it is a row.
    fn kind(&self, line: &Line<'_>) -> LineKind;

    /// Whether a line that stands apart from the map is one of its rows all the same.
    fn is_stray_row(&self, line: &Line<'_>) -> bool;
}

/// Calls `push` with each row and the number of empty rows just above it, and leaves out all else.
/// `push` gives the number of rooms in the row.
pub(super) fn read_rows(
    lines: &mut Lines<'_>,
    layout: &impl RowLayout,
    mut push: impl FnMut(&Line<'_>, usize) -> Result<usize, ReadError>,
) -> Result<(), ReadError> {
    layout.above().iter().try_for_each(|&reason| lines.skip(1, reason))?;
    let mut empty_rows = 0;
    let mut margin = None;
    let mut broken = None;
    while broken.is_none()
        && let Some(line) = lines.next()?
    {
        let kind = match layout.kind(&line) {
            LineKind::EmptyRow
                if layout.is_exact() && !line.bytes.iter().all(|&byte| byte == b' ') =>
            {
                LineKind::Row
            }
            kind => kind,
        };
        match kind {
            LineKind::Row => {
                let rooms = push(&line, std::mem::take(&mut empty_rows))?;
                lines.count_rooms(rooms);
                margin = None;
            }
            LineKind::EmptyRow => {
                empty_rows += 1;
                if !line.is_blank() {
                    margin = Some(line.number + 1 - empty_rows..=line.number);
                }
            }
            LineKind::Brackets => {}
            LineKind::Blank => broken = Some(line.error(ReadErrorKind::BlankLine, 0)),
            LineKind::Text => broken = Some(line.error(ReadErrorKind::TextInMap, 0)),
        }
    }
    if let Some(margin) = margin {
        lines.leave_out(LeftOut::Lines(margin, LeftOutAs::Margin));
    }
    if let Some(error) = broken {
        lines.skip_note(error, |line| layout.is_stray_row(line))?;
    }
    if layout.label_columns() > 0 {
        let reason = if layout.is_exact() { LeftOutAs::Skipped } else { LeftOutAs::Labels };
        lines.leave_out(LeftOut::Columns(1..=layout.label_columns(), reason));
    }
    Ok(())
}
