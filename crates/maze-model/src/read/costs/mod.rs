//! The `costs` format: a digit for each tile, or numbers with a separator between.

mod ascii_grid;
mod cell;
mod evidence;
mod fractions;
mod georeference;
mod labels;
mod layout;
mod plain;
mod warnings;

use std::ops::Range;

pub(super) use ascii_grid::AsciiGrid;
pub(super) use evidence::Evidence;
pub use georeference::Georeference;
pub(super) use layout::Layout;

use super::{
    AnyMap, Format, LeftOut, LeftOutAs, Line, Lines, MapFile, ReadError, ReadErrorKind, Scale,
    TileMeaning,
    marks::{Mark, Marks},
    rows::read_rows,
    scale::{Costs, Precision, number_of},
    sheet::Sheet,
    split::Separator,
};
use crate::{Maze, Room, TileMap, Wall, wall_list::WallList};
use cell::{Cell, DecimalMark};
use fractions::Fractions;

/// With `may_be_matrix`, a table of nothing but 0 and 1 is read as tiles, of which 1 is solid,
/// and 0 among other whole numbers is an error.
pub(super) fn read(
    lines: &mut Lines<'_>,
    layout: &Layout,
    may_be_matrix: bool,
    scale: Option<Scale>,
) -> Result<MapFile, ReadError> {
    let mut table = Table::new(layout, scale);
    read_rows(lines, layout, |line, empty_rows| {
        table.push_empty_rows(empty_rows, line)?;
        table.push(line)?;
        Ok(table.cols)
    })?;
    table.trim(lines)?;
    table.check_size()?;
    table.into_file(may_be_matrix)
}

struct Table<'a> {
    layout: &'a Layout,
    /// Without one, a fraction is an error.
    scale: Option<Scale>,
    tiles: WallList,
    fractions: Fractions,
    rows: usize,
    cols: usize,
    /// The columns from the first to the last that has a header, or a cell which is not blank.
    filled: Option<Range<usize>>,
    /// The error for the first row that lacks its last cell. It is void if the last column is
    /// blank throughout, since the row then lacks only a trailing separator.
    short_row: Option<ReadError>,
    marks: Marks,
    /// The line of the first 0.
    first_zero: Option<usize>,
    /// Whether the legend has applied to a cell.
    has_named_value: bool,
    /// Whether it has made a cell floor or a cost.
    has_named_passage: bool,
    scratch: Vec<u32>,
}

impl<'a> Table<'a> {
    fn new(layout: &'a Layout, scale: Option<Scale>) -> Self {
        Self {
            layout,
            scale,
            fractions: Fractions::default(),
            tiles: WallList::default(),
            rows: 0,
            cols: layout.width.saturating_sub(layout.label_columns),
            filled: Some(0..layout.named_columns).filter(|named| !named.is_empty()),
            short_row: None,
            marks: Marks::default(),
            first_zero: None,
            has_named_value: false,
            has_named_passage: false,
            scratch: Vec::new(),
        }
    }

    fn push(&mut self, line: &Line<'_>) -> Result<(), ReadError> {
        let start = self.tiles.len();
        let filled = self.push_values(line)?;
        let found = self.tiles.len() - start;
        let ends_in_value = filled.as_ref().is_some_and(|filled| filled.end == found);
        self.filled = filled.into_iter().chain(self.filled.take()).reduce(span);
        if found != self.cols {
            let kind = ReadErrorKind::RowLength { found, expected: self.cols };
            let error = line.error_at_byte(kind, line.bytes.len());
            if found + 1 != self.cols || !ends_in_value {
                return Err(error);
            }
            self.short_row.get_or_insert(error);
            self.tiles.push(Wall::Solid);
        }
        if self.filled.as_ref().is_some_and(|filled| filled.end == self.cols)
            && let Some(error) = self.short_row.take()
        {
            return Err(error);
        }
        self.grow(1, line)
    }

    /// Appends a line's tiles, however many, and gives the columns from its first to its last cell
    /// that is not blank.
    fn push_values(&mut self, line: &Line<'_>) -> Result<Option<Range<usize>>, ReadError> {
        let start = self.tiles.len();
        let separator = self.layout.splitter.separator;
        let may_be_plain = self.layout.label_columns == 0 && !self.layout.legend.names_a_cost();
        if !may_be_plain || !plain::push(line.bytes, separator, &mut self.tiles, &mut self.scratch)
        {
            return self.push_cells(line);
        }
        if self.first_zero.is_none() && self.tiles.has_zero(start) {
            self.first_zero = Some(line.number);
        }
        Ok(Some(0..self.tiles.len() - start))
    }

    fn push_cells(&mut self, line: &Line<'_>) -> Result<Option<Range<usize>>, ReadError> {
        let splitter = &self.layout.splitter;
        let start = self.tiles.len();
        let text = line.text();
        let mut filled: Option<Range<usize>> = None;
        let mut labels = 0..self.layout.label_columns;
        splitter.try_for_each(&text, |cell, offset| {
            if labels.next().is_some() {
                return Ok(());
            }
            let col = self.tiles.len() - start;
            let error = |kind: ReadErrorKind| line.error(kind, text[..offset].chars().count());
            let tile = self.tile(cell, line.number, error)?;
            if !cell.is_empty() || self.layout.legend.get(cell).is_some() {
                filled.get_or_insert(col..col).end = col + 1;
            }
            self.tiles.push(tile);
            Ok::<(), ReadError>(())
        })?;
        self.marks.check().map_err(|kind| line.error(kind, 0))?;
        Ok(filled)
    }

    /// The tile for the next cell. It notes what else the cell says.
    fn tile(
        &mut self,
        text: &str,
        line: usize,
        error: impl Fn(ReadErrorKind) -> ReadError,
    ) -> Result<Wall, ReadError> {
        if let Some(meaning) = self.layout.legend.get(text) {
            self.has_named_value = true;
            self.has_named_passage |= matches!(meaning, TileMeaning::Floor | TileMeaning::Cost(_));
            if let Some(mark) = Mark::of_meaning(meaning) {
                self.mark_next_room(mark);
            }
            return Ok(self.named_tile(meaning));
        }
        let cell = Cell::of(text, self.layout.splitter.separator);
        match cell {
            Cell::Mark(mark) => self.mark_next_room(mark),
            Cell::Number(0.0) => _ = self.first_zero.get_or_insert(line),
            _ => {}
        }
        match cell {
            _ if self.scale.is_none() => cell.tile().map_err(error),
            Cell::Number(cost) if (0.0..=u32::MAX.into()).contains(&cost) => {
                self.fractions.learn_from(text);
                Ok(self.fractions.tile(cost))
            }
            Cell::Ambiguous(cost, mark) => {
                // Between semicolons, a comma is nearly always a decimal one.
                let has_semicolons = self.layout.splitter.separator == Separator::Byte(b';');
                if has_semicolons && mark == DecimalMark::Comma && cost.fract() != 0.0 {
                    self.fractions.trust(mark);
                }
                self.fractions.doubt(mark, || error(ReadErrorKind::ThousandsOrFraction));
                Ok(self.fractions.tile(cost))
            }
            _ => cell.tile().map_err(error),
        }
    }

    fn named_tile(&mut self, meaning: TileMeaning) -> Wall {
        match meaning {
            TileMeaning::Cost(_) if self.scale.is_some() => {
                self.fractions.tile(number_of(meaning.tile()))
            }
            _ => meaning.tile(),
        }
    }

    fn mark_next_room(&mut self, mark: Mark) {
        let index = self.tiles.len();
        let cols = self.cols.max(1);
        self.marks.add(mark, Room::new((index / cols) as u32, (index % cols) as u32));
    }

    fn push_empty_rows(&mut self, count: usize, line: &Line<'_>) -> Result<(), ReadError> {
        if count > 0 {
            self.grow(count, line)?;
            let meaning = self.layout.legend.get("").unwrap_or(TileMeaning::Solid);
            for _ in 0..count * self.cols {
                let tile = self.named_tile(meaning);
                self.tiles.push(tile);
            }
        }
        Ok(())
    }

    fn grow(&mut self, rows: usize, line: &Line<'_>) -> Result<(), ReadError> {
        self.rows += rows;
        // One column more may be only a separator at the end of each line.
        let filled = self.filled.as_ref().map_or(0, Range::len);
        let filled = if self.layout.is_exact { self.cols } else { filled };
        let cols = filled.max(self.cols.saturating_sub(1)).max(1);
        if Maze::allows(self.rows, cols) {
            Ok(())
        } else {
            Err(line.error(ReadErrorKind::TooLarge, 0))
        }
    }

    /// Leaves out the blank columns at either side.
    fn trim(&mut self, lines: &mut Lines<'_>) -> Result<(), ReadError> {
        let Some(filled) = self.filled.clone().filter(|_| self.rows > 0) else {
            return Err(ReadError::new(ReadErrorKind::NoMap, 1, 1));
        };
        // After a trailing separator that some rows lack, there is no cell.
        let right = self.cols - usize::from(self.short_row.is_some());
        let kept = if self.layout.is_exact { 0..right } else { filled };
        if kept.len() == self.cols {
            return Ok(());
        }
        let labels = self.layout.label_columns;
        for margin in [labels + 1..=labels + kept.start, labels + kept.end + 1..=labels + right] {
            if !margin.is_empty() {
                lines.leave_out(LeftOut::Columns(margin, LeftOutAs::Margin));
            }
        }
        let rows = (0..self.rows).map(|row| row * self.cols);
        let indices = rows.flat_map(|first| first + kept.start..first + kept.end);
        self.tiles = indices.map(|index| self.tiles.get(index)).collect();
        self.marks.shift_left(kept.start as u32);
        self.cols = kept.len();
        Ok(())
    }

    fn check_size(&self) -> Result<(), ReadError> {
        let Some((size, index)) = &self.layout.size else { return Ok(()) };
        let (rows, cols) = (self.rows as u32, self.cols as u32);
        if size[..] == [rows] || size.starts_with(&[rows, cols]) || size.starts_with(&[cols, rows])
        {
            return Ok(());
        }
        Err(ReadError::new(ReadErrorKind::SizeLine { rows, cols }, index + 1, 1))
    }

    fn into_file(mut self, may_be_matrix: bool) -> Result<MapFile, ReadError> {
        self.scale.map_or(Ok(()), |scale| self.fractions.check(scale))?;
        if may_be_matrix
            && !self.layout.says_costs
            && !self.has_named_value
            && self.first_zero.is_some()
            && let Some(digits) = self.tiles.as_matrix()
        {
            let mut tiles = [Wall::Empty; 256];
            tiles[usize::from(b'1')] = Wall::Solid;
            let sheet = Sheet::of_matrix(digits, self.cols);
            return Ok(MapFile::of_sheet(sheet, &tiles, "1".into(), self.marks, Vec::new()));
        }
        if let Some(line) = self.first_zero {
            let is_floor =
                !self.has_named_passage && !self.layout.is_saved && self.tiles.clear_zeros();
            let is_cost = !may_be_matrix || self.layout.is_raster || !self.fractions.are_whole();
            if !is_floor && !is_cost {
                return Err(ReadError::new(ReadErrorKind::AmbiguousZero, line, 1));
            }
        }
        let warnings = self.warnings();
        let (rows, cols) = (self.rows as u32, self.cols as u32);
        if self.fractions.is_empty() && matches!(self.scale, None | Some(Scale::Auto)) {
            let tiles = TileMap { rows, cols, tiles: self.tiles };
            return Ok(MapFile::new(AnyMap::Tiles(tiles), Format::Costs, self.marks, warnings));
        }
        let values = self.fractions.among(&self.tiles);
        let costs = Costs { rows, cols, values, precision: Precision::Double };
        let mut file = costs.into_file(self.scale, |index| self.tiles.get(index), self.marks)?;
        file.warnings.splice(..0, warnings);
        Ok(file)
    }
}

/// The shortest range that covers both.
fn span(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}
