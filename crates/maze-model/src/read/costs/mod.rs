//! The `costs` format: a digit for each tile, or whole numbers with a separator between.

mod cell;
mod dialect;

use std::{hint::select_unpredictable, ops::Range};

pub(super) use dialect::Dialect;

use super::{
    AnyMap, Format, LeftOutAs, Line, Lines, MapFile, MapWarning, ReadError, ReadErrorKind,
    marks::Marks, prose::has_word, sheet::Sheet,
};
use crate::{Maze, Room, TileMap, Wall, wall_list::WallList};
use cell::{Cell, Separator};
use dialect::Tally;

/// With `may_be_matrix`, a table of nothing but 0 and 1 is read as tiles, of which 1 is solid.
pub(super) fn read(
    lines: &mut Lines<'_>,
    dialect: &Dialect,
    may_be_matrix: bool,
) -> Result<MapFile, ReadError> {
    let mut table = Table::default();
    let mut blank_rows = 0;
    let separator = dialect.separator;
    lines.skip(dialect.title_lines, LeftOutAs::Title)?;
    while let Some(line) = lines.next()? {
        let is_blank = line.is_blank()
            && !(separator == Separator::Byte(b'\t') && line.bytes.contains(&b'\t'));
        if !is_blank
            && !line
                .bytes
                .iter()
                .any(|&byte| byte.is_ascii_alphanumeric() || byte == b'#' || !byte.is_ascii())
            && Tally::of(separator, line.bytes).strangers == 0
        {
            // A row of empty cells is part of the table only if another row follows.
            blank_rows += usize::from(separator.cells(line.bytes).len() > 1);
            continue;
        }
        let is_note = || {
            let is_cut_like_a_row = || {
                separator != Separator::Spaces
                    && separator.cells(line.bytes).len() == table.cols
                    && Tally::of(separator, line.bytes).numbers > 0
            };
            let is_text = || line.bytes.starts_with(b"```") || has_word(&line.text(), 3);
            !line.bytes[0].is_ascii_digit()
                && !Tally::of(separator, line.bytes).is_row()
                && is_text()
                && (separator == Separator::Nothing || !is_cut_like_a_row())
        };
        if is_blank || table.rows > 0 && is_note() {
            let broken = line.error(
                if is_blank { ReadErrorKind::BlankLine } else { ReadErrorKind::TextInMap },
                0,
            );
            let cols = table.cols + usize::from(dialect.has_labels);
            lines.skip_note(broken, |line| {
                Tally::of(separator, line.bytes).is_row()
                    && !has_word(&line.text(), 3)
                    && separator.cells(line.bytes).len().abs_diff(cols) <= cols / 4
            })?;
            break;
        }
        table.push_solid_rows(std::mem::take(&mut blank_rows), &line)?;
        table.push(&line, dialect)?;
        table.marks.check().map_err(|kind| line.error(kind, 0))?;
        lines.count_rooms(table.cols);
    }
    table.finish(dialect, may_be_matrix)
}

#[derive(Default)]
struct Table {
    tiles: WallList,
    rows: usize,
    cols: usize,
    /// The columns from the first to the last that has a cell which is not blank.
    filled: Option<Range<usize>>,
    marks: Marks,
    /// The line of the first 0.
    first_zero: Option<usize>,
    /// Scratch space for a line.
    numbers: Vec<u32>,
}

impl Table {
    fn push(&mut self, line: &Line<'_>, dialect: &Dialect) -> Result<(), ReadError> {
        let (start, row, separator) = (self.tiles.len(), self.rows as u32, dialect.separator);
        let (mut filled, mut has_zero) =
            (self.filled.clone().unwrap_or(Range { start: usize::MAX, end: 0 }), false);
        let mut is_label = dialect.has_labels;
        if !dialect.has_labels && self.push_plain(line.bytes.trim_ascii_end(), separator) {
            (filled, has_zero) = (
                0..self.tiles.len() - start,
                self.first_zero.is_none() && self.tiles.has_empty(start),
            );
        } else {
            separator.split(line.bytes, |text, offset| {
                if std::mem::take(&mut is_label) {
                    return Ok(());
                }
                let col = self.tiles.len() - start;
                let cell =
                    separator.parse(text).map_err(|kind| line.error_at_byte(kind, offset))?;
                if cell != Cell::Blank {
                    filled = filled.start.min(col)..filled.end.max(col + 1);
                }
                has_zero |= cell == Cell::Tile(Wall::Empty);
                self.tiles.push(match cell {
                    Cell::Tile(tile) => tile,
                    Cell::Blank => Wall::Solid,
                    Cell::Mark(mark) => {
                        self.marks.add(mark, Room::new(row, col as u32));
                        Wall::Empty
                    }
                });
                Ok::<(), ReadError>(())
            })?;
        }
        let found = self.tiles.len() - start;
        if self.rows > 0 && found != self.cols {
            return Err(line.error_at_byte(
                ReadErrorKind::RowLength { found, expected: self.cols },
                line.bytes.len(),
            ));
        }
        self.first_zero = self.first_zero.or(has_zero.then_some(line.number));
        (self.filled, self.cols) = (Some(filled), found);
        self.grow(1, line)
    }

    /// Takes a line of nothing but short numbers with one separator between each two.
    fn push_plain(&mut self, line: &[u8], separator: Separator) -> bool {
        let digit = |byte: u8| if byte == b'0' { b' ' } else { byte - b'0' };
        let between = match separator {
            Separator::Nothing => b'0',
            Separator::Spaces => b' ',
            Separator::Byte(byte) => byte,
        };
        let is_plain =
            line.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == between)));
        let ([first, ..], [.., last], true) = (line, line, is_plain) else { return false };
        if separator == Separator::Nothing {
            self.tiles.extend_ascii(line.iter().copied().map(digit));
            return true;
        }
        let pairs = line.as_chunks::<2>().0;
        if line.len() % 2 == 1
            && *last != between
            && pairs.iter().fold(true, |all, &[a, b]| all & (a != between) & (b == between))
        {
            self.tiles.extend_ascii(pairs.iter().map(|&[byte, _]| digit(byte)));
            self.tiles.extend_ascii([digit(*last)].into_iter());
            return true;
        }
        // No branch on where the numbers end: each is written in any case, and kept by a separator.
        self.numbers.resize(line.len() + 1, 0);
        let (mut count, mut number, mut digits, mut is_odd) = (0, 0_u32, 0_u32, *first == between);
        for &byte in line.iter().chain([&between]) {
            let is_end = byte == between;
            self.numbers[count] = number;
            is_odd |= is_end & (digits.wrapping_sub(1) >= 9);
            let longer = number.wrapping_mul(10).wrapping_add(u32::from(byte & 15));
            (number, digits) = select_unpredictable(is_end, (0, 0), (longer, digits + 1));
            count += usize::from(is_end);
        }
        if !is_odd {
            self.tiles.extend_scariness(&self.numbers[..count]);
        }
        !is_odd
    }

    fn push_solid_rows(&mut self, count: usize, line: &Line<'_>) -> Result<(), ReadError> {
        if count > 0 && self.rows > 0 {
            self.grow(count, line)?;
            self.tiles.extend_ascii(std::iter::repeat_n(b'#', count * self.cols));
        }
        Ok(())
    }

    fn grow(&mut self, rows: usize, line: &Line<'_>) -> Result<(), ReadError> {
        self.rows += rows;
        // One column more may be only a separator at the end of each line.
        let cols =
            self.filled.as_ref().map_or(0, Range::len).max(self.cols.saturating_sub(1)).max(1);
        if Maze::allows(self.rows, cols) {
            Ok(())
        } else {
            Err(line.error(ReadErrorKind::TooLarge, 0))
        }
    }

    fn finish(mut self, dialect: &Dialect, may_be_matrix: bool) -> Result<MapFile, ReadError> {
        let filled = self.filled.filter(|filled| !filled.is_empty());
        let filled = filled.ok_or_else(|| ReadError::new(ReadErrorKind::NoMap, 1, 1))?;
        if filled.len() < self.cols {
            let is_kept = |&(index, _): &(usize, Wall)| filled.contains(&(index % self.cols));
            self.tiles =
                self.tiles.iter().enumerate().filter(is_kept).map(|(_, tile)| tile).collect();
            self.marks.shift_left(filled.start as u32);
        }
        let (rows, cols) = (self.rows as u32, filled.len() as u32);
        if let Some((size, line)) = &dialect.size
            && !matches!(size[..], [n] if n == rows)
            && !size.starts_with(&[rows, cols])
            && !size.starts_with(&[cols, rows])
        {
            return Err(ReadError::new(ReadErrorKind::SizeLine { rows, cols }, *line, 1));
        }
        if may_be_matrix
            && !dialect.says_costs
            && self.first_zero.is_some()
            && let Some(bytes) = self.tiles.as_matrix()
        {
            let sheet = Sheet::of_matrix(bytes, cols as usize);
            let file = MapFile::new(
                AnyMap::Tiles(sheet.to_tiles(b"1")),
                Format::Tiles,
                self.marks,
                Vec::new(),
            );
            return Ok(MapFile { solid: "1".into(), sheet: Some(Box::new(sheet)), ..file });
        }
        let mut warnings =
            Vec::from_iter(self.first_zero.map(|line| MapWarning::ZeroCost { line }));
        let counts_from = |first: u32| {
            (0..cols).all(|col| self.tiles.get(col as usize) == Wall::with_scariness(first + col))
        };
        if dialect.separator != Separator::Nothing
            && rows > 1
            && (cols > 2 && counts_from(0) || cols > 4 && counts_from(1))
        {
            warnings.push(MapWarning::NumberedHeader);
        }
        Ok(MapFile::new(
            AnyMap::Tiles(TileMap { rows, cols, tiles: self.tiles }),
            Format::Costs,
            self.marks,
            warnings,
        ))
    }
}
