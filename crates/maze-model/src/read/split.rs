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
            Some(byte) => Self::Byte(byte),
            None if line.trim_end().contains(' ') => Self::Spaces,
            None => Self::Nothing,
        }
    }
}

pub(super) struct Splitter {
    pub(super) separator: Separator,
    /// A reader is slow to build, so one serves all lines.
    csv: Option<Box<RefCell<Reader>>>,
}

impl Splitter {
    pub(super) fn new(separator: Separator) -> Self {
        let delimiter = match separator {
            Separator::Nothing | Separator::Gap => None,
            Separator::Spaces => Some(b' '),
            Separator::Byte(byte) => Some(byte),
        };
        let csv = delimiter.map(|byte| ReaderBuilder::new().delimiter(byte).build());
        Self { separator, csv: csv.map(|csv| Box::new(RefCell::new(csv))) }
    }

    /// Calls `visit` with each cell and its byte offset in the line, until that fails. A cell comes
    /// without its quotes and padding.
    pub(super) fn try_for_each<E>(
        &self,
        line: &str,
        mut visit: impl FnMut(&str, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut offset, row) = self.without_brackets(line);
        let Some(csv) = &self.csv else {
            let mut cells = row.char_indices().filter(|&(_, c)| c != '"');
            return cells.try_for_each(|(at, c)| visit(&row[at..][..c.len_utf8()], offset + at));
        };
        let mut csv = csv.borrow_mut();
        csv.reset();
        let mut rest = row.as_bytes();
        let mut field = vec![0; row.len() + 1];
        let mut has_more = !rest.is_empty();
        while has_more {
            let (result, read, written) = csv.read_field(rest, &mut field);
            if written > 0 || read > 1 || self.separator != Separator::Spaces {
                // The reader removes only ASCII characters, so the field is still UTF-8.
                let cell = str::from_utf8(&field[..written]).unwrap_or_default();
                visit(
                    cell.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\''),
                    offset,
                )?;
            }
            offset += read;
            rest = &rest[read..];
            has_more = result == ReadFieldResult::Field { record_end: false };
        }
        Ok(())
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
