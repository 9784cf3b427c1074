//! A table, with a separator between its cells.

use maze_model::text::{Line, Lines};

use super::decimals::Decimals;
use crate::{
    Flag, LeftOut, LeftOutAs, Place, ReadError, Refusal,
    alphabet::{BLANK, number},
    grid::Grid,
    options::Options,
    sniff::{GridLayout, Separator},
};

/// The cells so far.
pub(super) struct Table {
    pub(super) grid: Grid,
    separator: Separator,
    labels: usize,
    decimals: Decimals,
    /// The error for the first row that lacks its last cell. It is void if the last column is
    /// empty throughout, since the row then lacks only a trailing separator.
    short_row: Option<ReadError>,
}

impl Table {
    pub(super) fn new(grid: Grid, separator: Separator, options: &Options) -> Self {
        Self { grid, separator, labels: 0, decimals: Decimals::new(options), short_row: None }
    }

    pub(super) fn of(layout: &GridLayout, options: &Options) -> Self {
        let labels = layout.rows.labels;
        let mut grid = Grid::new(layout.dialect.clone(), options);
        grid.origin.0 = Place::Cell(layout.first_line(), labels.saturating_add(1));
        grid.may_be_saved =
            layout.rows.separator == Separator::Byte(b',') && layout.first_line() == 1;
        grid.cols = layout.rows.width.saturating_sub(labels);
        Self { labels, ..Self::new(grid, layout.rows.separator, options) }
    }

    pub(super) fn push_row(&mut self, line: &Line<'_>, text: &str) -> Result<usize, ReadError> {
        let cols = self.grid.cols;
        let found = self.push_cells(line, text);
        if found != cols {
            let cause = format!("found a row of {found} tiles; expected {cols}, like the others");
            let error = line.damaged(cause, text.chars().count());
            if found + 1 != cols {
                return Err(error);
            }
            self.short_row.get_or_insert(error);
            self.grid.codes.push(BLANK);
        }
        self.grid.rows += 1;
        // One column more may be only a separator at the end of each line.
        let is_open = self.grid.codes.ends_with(&[BLANK]) && cols > 1;
        line.check_size(self.grid.rows, cols.max(1) - usize::from(is_open))?;
        Ok(cols)
    }

    /// Appends a line's cells, and tells how many those are.
    pub(super) fn push_cells(&mut self, line: &Line<'_>, text: &str) -> usize {
        let before = self.grid.codes.len();
        let listed = self.grid.listed.len();
        let delimiter = if let Separator::Byte(byte) = self.separator { byte } else { b' ' };
        if self.labels > 0
            || !(self.push_digits(line.bytes, delimiter)
                || self.push_whole_numbers(line.bytes, delimiter))
        {
            self.grid.may_be_saved = false;
            self.grid.codes.truncate(before);
            self.grid.listed.truncate(listed);
            for (index, cell) in self.separator.split(text).enumerate().skip(self.labels) {
                self.push_cell(cell, Place::Cell(line.number, index + 1));
            }
        }
        self.grid.codes.len() - before
    }

    pub(super) fn into_grid(self) -> Result<Grid, Refusal> {
        self.decimals.check()?;
        Ok(self.grid)
    }

    /// Leaves out the empty columns at the right. At the left, that would move the coordinates.
    pub(super) fn finish(
        mut self,
        lines: &mut Lines<'_>,
        layout: &GridLayout,
    ) -> Result<Grid, Refusal> {
        let short_row = self.short_row.take();
        let mut grid = self.into_grid()?;
        let cols = grid.cols;
        let is_empty =
            |&col: &usize| grid.codes.iter().skip(col).step_by(cols).all(|&code| code == BLANK);
        let left = (0..cols).take_while(is_empty).count();
        let filled = cols - (left..cols).rev().take_while(is_empty).count();
        let kept = match short_row {
            Some(error) if filled == cols => return Err(error.into()),
            _ if layout.is_exact => cols - usize::from(short_row.is_some()),
            _ => filled.max(layout.names.len()).min(cols),
        };
        check_margin(layout, if left < cols { left } else { 0 })?;
        let labels = layout.rows.labels;
        if kept + 1 < cols {
            lines.leave_out(LeftOut::Columns(labels + kept + 1..=labels + cols, LeftOutAs::Margin));
        }
        if kept < cols {
            grid.codes = grid.codes.chunks(cols).flat_map(|row| &row[..kept]).copied().collect();
            grid.cols = kept;
        }
        Ok(grid)
    }

    /// Takes a row of single digits, in loops that vectorise.
    fn push_digits(&mut self, row: &[u8], delimiter: u8) -> bool {
        let (pairs, &[last @ b'0'..=b'9']) = row.as_chunks::<2>() else { return false };
        let pairs = pairs.iter().map(|&pair| u16::from_le_bytes(pair));
        let zero = u16::from_le_bytes([b'0', delimiter]);
        let is_plain = pairs.clone().fold(true, |all, pair| all & (pair.wrapping_sub(zero) < 10));
        if is_plain {
            self.grid.codes.extend(pairs.map(|pair| pair as u8));
            self.grid.codes.push(last);
        }
        is_plain
    }

    /// Takes a row of short whole numbers without padding.
    fn push_whole_numbers(&mut self, row: &[u8], delimiter: u8) -> bool {
        let has_signs = row.contains(&b'-');
        let is_plain = |byte: u8| byte.is_ascii_digit() | (byte == delimiter) | (byte == b'-');
        let mut push = |cell: &[u8]| {
            let digits = cell.strip_prefix(b"-").unwrap_or(cell);
            let is_short =
                (1..10).contains(&digits.len()) && !(has_signs && digits.contains(&b'-'));
            if is_short {
                let size =
                    digits.iter().fold(0, |size, &digit| 10 * size + i32::from(digit - b'0'));
                self.grid.push_number(if digits.len() < cell.len() { -size } else { size }.into());
            }
            is_short
        };
        // A fold has no early exit, so it vectorises.
        row.iter().fold(true, |all, &byte| all & is_plain(byte))
            && row.split(|&byte| byte == delimiter).all(&mut push)
    }

    fn push_cell(&mut self, cell: &str, place: Place) {
        match number(cell) {
            Some(number) => {
                self.decimals.note(cell, self.separator, place);
                self.grid.push_number(number);
            }
            None => self.grid.codes.push(self.grid.alphabet.insert_text(cell)),
        }
    }
}

/// Refuses empty rows and columns before a table, unless a title or a header explains them.
fn check_margin(layout: &GridLayout, columns: usize) -> Result<(), Refusal> {
    let rows =
        layout.above.iter().rev().take_while(|&&reason| reason == Some(LeftOutAs::Margin)).count();
    let is_below_title = layout.names.is_empty()
        && layout.above.iter().flatten().any(|&reason| reason != LeftOutAs::Margin);
    let rows = if is_below_title { 0 } else { rows };
    let columns = if layout.names.is_empty() { columns } else { 0 };
    if layout.is_exact || rows + columns == 0 {
        return Ok(());
    }
    let first = layout.first_line() - rows;
    let refusal = Refusal::ambiguous("an empty first row or column", "whether it is tiles");
    let refusal = refusal.at_line(first).or("it is", [Flag::Skip(first - 1, layout.rows.labels)]);
    Err(refusal.or("it is a margin", layout.skip(0, columns)))
}
