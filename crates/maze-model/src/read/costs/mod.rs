//! The `costs` format: a digit for each tile, or whole numbers with a separator between.

mod cell;
mod dialect;

use std::ops::Range;

pub(super) use dialect::Dialect;

use super::{
    AnyMap, Format, Line, Lines, MapFile, MapWarning, Prose, ReadError, ReadErrorKind,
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
    let (mut prose, mut table, mut blank_rows) = (Prose::default(), Table::default(), 0);
    let separator = dialect.separator;
    prose.skip_lines(lines, dialect.title_lines)?;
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
            prose.skip(&line)?;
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
        if is_blank || is_note() {
            let broken = line.error(
                if is_blank { ReadErrorKind::BlankLine } else { ReadErrorKind::TextInMap },
                0,
            );
            let cols = table.cols + usize::from(dialect.has_labels);
            prose.skip_note(lines, broken, |line| {
                Tally::of(separator, line.bytes).is_row()
                    && !has_word(&line.text(), 3)
                    && separator.cells(line.bytes).len().abs_diff(cols) <= cols / 4
            })?;
            break;
        }
        table.push_solid_rows(std::mem::take(&mut blank_rows), &line)?;
        table.push(&line, dialect)?;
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
}

impl Table {
    fn push(&mut self, line: &Line<'_>, dialect: &Dialect) -> Result<(), ReadError> {
        let (start, row, separator) = (self.tiles.len(), self.rows as u32, dialect.separator);
        let (mut filled, mut has_zero) =
            (self.filled.clone().unwrap_or(Range { start: usize::MAX, end: 0 }), false);
        let mut is_label = dialect.has_labels;
        let digits = line.bytes.trim_ascii();
        if separator == Separator::Nothing
            && digits.iter().fold(true, |all, byte| all & byte.is_ascii_digit())
        {
            self.tiles.extend_ascii(
                digits.iter().map(|&digit| if digit == b'0' { b' ' } else { digit - b'0' }),
            );
            (filled, has_zero) = (0..digits.len(), memchr::memchr(b'0', digits).is_some());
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
