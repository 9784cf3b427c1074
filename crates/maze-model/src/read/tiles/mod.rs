//! The `tiles` format: a character for each tile, perhaps with a separator between.

mod census;
mod layout;
mod meaning;

pub(super) use census::Fit;
pub(super) use layout::Layout;

use std::borrow::Cow;

use super::{
    EncodingCheck, LeftOut, LeftOutAs, Line, Lines, MapFile, ReadError, ReadErrorKind, Warning,
    legend::Legend,
    rows::{RowLayout, read_rows},
    sheet::Sheet,
    split::{Separator, Splitter},
};

/// A tile map, and how well the file fits the format.
pub(super) fn read(
    lines: &mut Lines<'_>,
    layout: &impl RowLayout,
    legend: &Legend,
) -> Result<(MapFile, Fit), ReadError> {
    let mut parser = Parser {
        splitter: layout.splitter(),
        label_columns: layout.label_columns(),
        is_exact: layout.is_exact(),
        legend,
        sheet: Sheet::default(),
        row: Vec::new(),
        first_row: None,
        uneven_line: None,
        encoding: EncodingCheck::default(),
        warnings: Vec::new(),
    };
    // A sheet has only so many bytes, and the values that the user names must each get one.
    for value in legend.values().chain(legend.solid_values(true)).chain(legend.solid_values(false))
    {
        parser.sheet.byte(&canonical(value));
    }
    read_rows(lines, layout, |line, empty_rows| parser.push(line, empty_rows))?;
    let Parser { sheet, mut warnings, uneven_line, first_row, .. } = parser;
    if sheet.rows().all(|row| row.trim_ascii().is_empty()) {
        return Err(ReadError::new(ReadErrorKind::NoMap, 1, 1));
    }
    let labels = layout.label_columns();
    if let Some(FirstRow { tiles, .. }) = first_row.filter(|first| first.tiles > sheet.cols()) {
        lines.leave_out(LeftOut::Columns(
            labels + sheet.cols() + 1..=labels + tiles,
            LeftOutAs::Margin,
        ));
    }
    warnings.extend(uneven_line.map(|line| Warning::UnevenRows { line }));
    meaning::interpret(sheet, legend, warnings, layout, lines)
}

struct Parser<'a> {
    splitter: &'a Splitter,
    label_columns: usize,
    is_exact: bool,
    legend: &'a Legend,
    sheet: Sheet,
    /// The sheet's bytes for the latest line.
    row: Vec<u8>,
    first_row: Option<FirstRow>,
    /// The first line that has more or fewer tiles than the first row.
    uneven_line: Option<usize>,
    encoding: EncodingCheck,
    warnings: Vec<Warning>,
}

#[derive(Clone, Copy)]
struct FirstRow {
    tiles: usize,
    /// Where spaces separate the tiles, whether those stand at even (0) or odd (1) indices.
    parity: usize,
}

impl Parser<'_> {
    fn push(&mut self, line: &Line<'_>, empty_rows: usize) -> Result<usize, ReadError> {
        self.warnings.extend(self.encoding.check(line)?);
        self.row.clear();
        let separator = self.splitter.separator;
        match separator {
            Separator::Byte(_) | Separator::Spaces => self.take_cells(line)?,
            Separator::Nothing | Separator::Gap => self.take_characters(line)?,
        }
        let indent = self.row.len() - self.row.trim_ascii_start().len();
        let parity = self.first_row.map_or(indent % 2, |first| first.parity);
        if separator == Separator::Gap {
            self.drop_gaps(line, parity)?;
        }
        if matches!(separator, Separator::Nothing | Separator::Gap) {
            self.row.drain(..self.label_columns.min(self.row.len()));
        }
        let tiles = self.row.len();
        if tiles != self.first_row.get_or_insert(FirstRow { tiles, parity }).tiles {
            self.uneven_line.get_or_insert(line.number);
        }
        (0..empty_rows).try_for_each(|_| self.sheet.push(&[], line))?;
        // Empty cells at the end of every row are a margin, and no floor.
        if let Separator::Byte(byte) = separator
            && !self.is_exact
        {
            let kept = tiles.saturating_sub(trailing_separators(line, byte));
            self.row.truncate(kept.max(self.row.trim_ascii_end().len()));
        }
        self.sheet.push(&self.row, line)?;
        Ok(tiles)
    }

    fn take_cells(&mut self, line: &Line<'_>) -> Result<(), ReadError> {
        let text = line.text();
        let mut labels = 0..self.label_columns;
        self.splitter.try_for_each(&text, |cell, offset| {
            if labels.next().is_some() {
                return Ok(());
            }
            let is_value = || cell.parse::<f64>().is_ok() || self.legend.get(cell).is_some();
            if cell.chars().nth(1).is_some() && !is_value() {
                return Err(line.error(ReadErrorKind::NotOneTile, text[..offset].chars().count()));
            }
            self.row.push(if cell.is_empty() { b' ' } else { self.sheet.byte(&canonical(cell)) });
            Ok(())
        })
    }

    fn take_characters(&mut self, line: &Line<'_>) -> Result<(), ReadError> {
        let bytes = line.bytes.trim_ascii_end();
        if bytes.is_ascii() && memchr::memchr(b'\t', bytes).is_none() {
            self.row.extend_from_slice(bytes);
            return Ok(());
        }
        for (index, c) in line.text().trim_end().chars().enumerate() {
            match c {
                '\t' => return Err(line.error(ReadErrorKind::Tab, index)),
                // A variation selector only changes how the character before it is drawn.
                '\u{fe0f}' => {}
                _ if c.is_whitespace() => self.row.push(b' '),
                _ => self.row.push(self.sheet.byte(c.encode_utf8(&mut [0; 4]))),
            }
        }
        Ok(())
    }

    fn drop_gaps(&mut self, line: &Line<'_>, parity: usize) -> Result<(), ReadError> {
        let mut gaps = (1 - parity..self.row.len()).step_by(2);
        if let Some(index) = gaps.find(|&index| self.row[index] != b' ') {
            return Err(line.error(ReadErrorKind::NotOneTile, index));
        }
        self.row = self.row.iter().skip(parity).step_by(2).copied().collect();
        Ok(())
    }
}

/// The separators that end a line. The comma after a list in brackets is none.
fn trailing_separators(line: &Line<'_>, separator: u8) -> usize {
    if memchr::memchr2(b']', b'}', line.bytes).is_some() {
        return 0;
    }
    let ending = line.bytes.iter().rev().skip_while(|&&last| last == b' ');
    ending.take_while(|&&last| last == separator).count()
}

/// One spelling for all numbers that are equal.
fn canonical(value: &str) -> Cow<'_, str> {
    let is_plain = !value.starts_with('0') && value.bytes().all(|byte| byte.is_ascii_digit());
    if value.len() == 1 || is_plain {
        return value.into();
    }
    value.parse::<f64>().map_or(value.into(), |number| number.to_string().into())
}
