//! Splits a line into cells.

use std::{cell::RefCell, convert::Infallible};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// What stands between the cells of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Separator {
    /// Each character is a cell.
    Nothing,
    /// Every second character is a cell, even if it is a space.
    Gap,
    /// One space or several.
    Spaces,
    Byte(u8),
}

impl Separator {
    /// The separator that this one line suggests.
    pub(super) fn of(line: &str) -> Self {
        let line = line.trim_matches([' ', '[', ']']).trim_end_matches('\t');
        // A comma may be a decimal comma, so any other separator comes first.
        match [b'\t', b';', b'|', b','].into_iter().find(|&byte| line.contains(char::from(byte))) {
            Some(b',') if has_decimal_commas(line) => Self::Spaces,
            Some(byte) => Self::Byte(byte),
            None if line.trim_end().contains(' ') => Self::Spaces,
            None => Self::Nothing,
        }
    }
}

/// Whether spaces divide a line into several numbers, whose commas all stand between digits.
fn has_decimal_commas(line: &str) -> bool {
    let is_number = |cell: &str| match cell.split_once(',') {
        Some((whole, fraction)) => {
            whole.parse::<i64>().is_ok()
                && fraction.starts_with(|c: char| c.is_ascii_digit())
                && fraction.parse::<f64>().is_ok()
        }
        None => cell == "#" || cell.parse::<f64>().is_ok(),
    };
    line.contains(' ') && line.split_ascii_whitespace().all(is_number)
}

pub(super) struct Splitter {
    pub(super) separator: Separator,
    /// For lines with quotes. A reader is slow to build, so one serves them all.
    csv: RefCell<Option<Box<Reader>>>,
}

impl Splitter {
    pub(super) fn new(separator: Separator) -> Self {
        Self { separator, csv: RefCell::default() }
    }

    /// Calls `visit` with each cell and its byte offset in the line, until that fails. A cell comes
    /// without its quotes and padding.
    pub(super) fn try_for_each<E>(
        &self,
        line: &str,
        mut visit: impl FnMut(&str, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut offset, row) = self.without_brackets(line);
        let delimiter = match self.separator {
            _ if row.is_empty() => return Ok(()),
            Separator::Nothing | Separator::Gap => {
                let mut cells = row.char_indices().filter(|&(_, c)| c != '"');
                return cells
                    .try_for_each(|(at, c)| visit(&row[at..][..c.len_utf8()], offset + at));
            }
            Separator::Spaces => b' ',
            Separator::Byte(byte) => byte,
        };
        // `len` is what the cell takes of the line, with its quotes and its delimiter.
        let mut take = |cell: &str, len: usize| {
            let start = offset;
            offset += len;
            if len == 1 && cell.is_empty() && delimiter == b' ' {
                return Ok(());
            }
            visit(cell.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\''), start)
        };
        if !row.contains('"') {
            return row
                .split([char::from(delimiter)])
                .try_for_each(|cell| take(cell, cell.len() + 1));
        }
        let mut csv = self.csv.borrow_mut();
        let csv =
            csv.get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        csv.reset();
        let mut rest = row.as_bytes();
        let mut field = vec![0; row.len() + 1];
        loop {
            let (result, read, written) = csv.read_field(rest, &mut field);
            // The reader removes only whole characters, so the field is still UTF-8.
            take(str::from_utf8(&field[..written]).unwrap_or_default(), read)?;
            rest = &rest[read..];
            if result != (ReadFieldResult::Field { record_end: false }) {
                return Ok(());
            }
        }
    }

    pub(super) fn for_each(&self, line: &str, mut visit: impl FnMut(&str)) {
        let Ok(()) = self.try_for_each::<Infallible>(line, |cell, _| {
            visit(cell);
            Ok(())
        });
    }

    /// Whether a line has several cells, and nothing in any of them.
    pub(super) fn is_empty_row(&self, line: &str) -> bool {
        let Separator::Byte(separator) = self.separator else { return false };
        let is_padding = |c: char| c.is_whitespace() || c == '"' || c == char::from(separator);
        line.chars().all(is_padding) && line.contains(char::from(separator))
    }

    /// The row without what a programming language puts around it, and the offset where it begins.
    fn without_brackets<'a>(&self, line: &'a str) -> (usize, &'a str) {
        let is_wrapping =
            |c: char| " \t[]{}()".contains(c) && self.separator != Separator::Byte(c as u8);
        let row = line.trim_start_matches(is_wrapping);
        let offset = line.len() - row.len();
        let row = match row.trim_end().strip_suffix(',') {
            Some(list) if list.ends_with([']', '}', ')']) => list,
            _ => row,
        };
        (offset, row.trim_end_matches(is_wrapping))
    }
}
