//! A grid with a character for each tile.

use maze_model::text::Line;

use crate::{
    Place, ReadError,
    grid::Grid,
    options::Options,
    refusal::damaged,
    sniff::{GridLayout, Separator},
};

/// The rows so far, which may differ in length.
pub(super) struct Sheet<'a> {
    layout: &'a GridLayout,
    grid: Grid,
    /// The tiles in each row.
    lengths: Vec<usize>,
    /// The characters that a tile takes.
    pitch: usize,
    /// The characters before the first tile of a row.
    left: usize,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(layout: &'a GridLayout, options: &Options) -> Self {
        let pitch = if layout.rows.separator == Separator::Gap { 2 } else { 1 };
        let left = layout.rows.labels.saturating_mul(pitch).saturating_add(layout.indent);
        let origin = (Place::Character(layout.first_line(), left.saturating_add(1)), pitch);
        let grid = Grid { origin, ..Grid::new(layout.dialect.clone(), options) };
        Self { layout, grid, lengths: Vec::new(), pitch, left }
    }

    pub(super) fn push_row(&mut self, line: &Line<'_>, text: &str) -> Result<usize, ReadError> {
        let start = self.grid.codes.len();
        let row =
            self.layout.rows.unwrap(text).trim_end_matches(|c: char| c.is_whitespace() && c != ' ');
        if let Some(index) = row.bytes().take(self.layout.indent).position(|byte| byte != b' ') {
            return Err(line.damaged(
                "found a row with less indent than those above; expected the same",
                index,
            ));
        }
        if self.pitch == 1 && row.is_ascii() && memchr::memchr(b'\t', row.as_bytes()).is_none() {
            self.grid.codes.extend_from_slice(row.as_bytes().get(self.left..).unwrap_or_default());
        } else {
            self.push_any(line, row)?;
        }
        let len = self.grid.codes[start..].trim_ascii_end().len();
        self.grid.codes.truncate(start + len);
        self.lengths.push(len);
        self.grid.rows += 1;
        self.grid.cols = self.grid.cols.max(len);
        line.check_size(self.grid.rows, self.grid.cols.max(1))?;
        Ok(len)
    }

    /// The grid, and the first line that was padded. That is done only where spaces are a tile anyway,
    /// since an editor may have trimmed them.
    pub(super) fn finish(self) -> Result<(Grid, Option<usize>), ReadError> {
        let Self { mut grid, lengths, layout, .. } = self;
        let Some(short) = lengths.iter().position(|&len| len < grid.cols) else {
            return Ok((grid, None));
        };
        if !grid.codes.contains(&b' ') {
            let mut sorted = lengths.clone();
            let usual = *sorted.select_nth_unstable(lengths.len() / 2).1;
            let row = lengths.iter().position(|&len| len != usual).unwrap_or(short);
            let cause =
                format!("found a row of {} tiles; expected {usual}, like the others", lengths[row]);
            return Err(damaged(cause).at_line(layout.first_line() + row));
        }
        let mut padded = Vec::with_capacity(grid.rows * grid.cols);
        let mut rest = &grid.codes[..];
        for len in lengths {
            padded.extend_from_slice(rest.split_off(..len).unwrap_or_default());
            padded.resize(padded.len() + grid.cols - len, b' ');
        }
        grid.codes = padded;
        Ok((grid, Some(layout.first_line() + short)))
    }

    fn push_any(&mut self, line: &Line<'_>, row: &str) -> Result<(), ReadError> {
        // A variation selector only changes how the character before it is drawn.
        let characters = row.trim_end().chars().filter(|&c| c != '\u{fe0f}');
        for (index, c) in characters.enumerate().skip(self.left) {
            let is_tile = (index - self.left).is_multiple_of(self.pitch);
            match c {
                '\t' => return Err(line.damaged("found a tab; expected spaces", index)),
                _ if c.is_whitespace() => self.grid.codes.extend(is_tile.then_some(b' ')),
                _ if is_tile => {
                    self.grid.codes.push(self.grid.alphabet.insert_text(c.encode_utf8(&mut [0; 4])))
                }
                _ => {
                    return Err(line.damaged(
                        format!("found `{c}` between two tiles; expected a space"),
                        index,
                    ));
                }
            }
        }
        Ok(())
    }
}
