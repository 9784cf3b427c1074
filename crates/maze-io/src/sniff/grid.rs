//! Finds where a grid of characters or cells begins.

use maze_model::text::TILES_HEADER;

use super::{
    cells::Separator,
    labels,
    prose::{head, names_rooms, numbers_alone},
    rows::{LineKind, Rows},
};
use crate::{Flag, LeftOutAs, Refusal, grid::Dialect, options::Options, refusal::damaged};

pub(crate) struct GridLayout {
    pub(crate) rows: Rows,
    /// The lines that the user skips.
    pub(crate) skipped: usize,
    /// What each further line above the map is. A blank line or a part of the format is `None`.
    pub(crate) above: Vec<Option<LeftOutAs>>,
    /// The spaces before each row of characters.
    pub(crate) indent: usize,
    /// The header's names for the columns of tiles.
    pub(crate) names: Vec<String>,
    /// The numbers that stand above the map, and the first line with any.
    pub(crate) size: Option<(Vec<usize>, usize)>,
    pub(crate) dialect: Dialect,
    /// Whether the user has said where the map begins, so that nothing is trimmed.
    pub(crate) is_exact: bool,
    /// A line above the map that may say where its ends are.
    pub(crate) line_with_rooms: Option<usize>,
    /// Why the sample cannot be read as a map, although it is a grid.
    pub(crate) doubt: Option<Refusal>,
}

impl GridLayout {
    /// `None` if no line could be a row.
    pub(super) fn find(sample: &[String], is_drawn: bool, options: &Options) -> Option<Self> {
        let letters = |line: &str| head(line).replace(|c: char| !c.is_ascii_alphanumeric(), "");
        if let Some(header) = sample.iter().position(|line| letters(line) == letters(TILES_HEADER))
        {
            // A spreadsheet may have saved a tile map's own text again, with another separator.
            let row = sample.get(header + 1)?.trim();
            let byte = b"\t;|".iter().copied().find(|&byte| row.contains(char::from(byte)));
            let separator = Separator::Byte(byte.unwrap_or(b','));
            let layout = Self::new(&sample[header + 1..], Some(separator), options)?;
            let above = [vec![Some(LeftOutAs::Title); header], vec![None]].concat();
            return Some(Self { above, dialect: Dialect::Saved, ..layout });
        }
        let mut layout = Self::new(sample, is_drawn.then_some(Separator::Nothing), options)?;
        if layout.is_exact {
            let is_blank = |line: &&String| layout.rows.kind(line) == LineKind::Blank;
            layout.above = vec![None; sample.iter().take_while(is_blank).count()];
        } else {
            layout.find_first_row(sample)?;
            match layout.rows.separator.has_cells() {
                true => labels::find(&mut layout, sample, options),
                false => layout.find_indent(sample),
            }
        }
        if is_drawn {
            layout.dialect = Dialect::Drawn;
        }
        Some(layout)
    }

    /// The layout of a grid that has nothing above it.
    pub(super) fn new(
        lines: &[String],
        separator: Option<Separator>,
        options: &Options,
    ) -> Option<Self> {
        Some(Self {
            rows: Rows::find(lines, separator, options)?,
            skipped: options.skip.map_or(0, |skip| skip.lines),
            above: Vec::new(),
            indent: 0,
            names: Vec::new(),
            size: None,
            dialect: Dialect::Plain,
            is_exact: options.skip.is_some(),
            line_with_rooms: None,
            doubt: None,
        })
    }

    /// The line of the first row, counted from 1.
    pub(crate) fn first_line(&self) -> usize {
        self.skipped + self.above.len() + 1
    }

    /// The flag that begins the map so many lines and columns further on.
    pub(crate) fn skip(&self, lines: usize, columns: usize) -> [Flag; 1] {
        [Flag::Skip(self.first_line() - 1 + lines, self.rows.labels + columns)]
    }

    /// The rows of the sample, up to the first line that is none.
    pub(crate) fn first_rows<'a>(&self, sample: &'a [String]) -> Vec<&'a str> {
        let rest = sample[self.above.len()..].iter();
        let rows = rest.take_while(|line| self.rows.kind(line) == LineKind::Row);
        rows.map(|row| self.rows.unwrap(row)).collect()
    }

    /// Fails unless the numbers above the map begin with its size.
    pub(crate) fn check_size(&self, rows: usize, cols: usize) -> Result<(), Refusal> {
        let Some((numbers, line)) = &self.size else { return Ok(()) };
        let cause = format!("found a map of {rows} rows and {cols} columns");
        let refusal =
            |expected: String| damaged(format!("{cause}; {expected}")).at_line(*line).into();
        match (&self.dialect, &numbers[..]) {
            (Dialect::Fixed(_), [height, width]) if (*height, *width) != (rows, cols) => {
                Err(refusal(format!("expected the height {height} and the width {width}")))
            }
            // A drawn maze is measured in rooms.
            (Dialect::Drawn, _) => Ok(()),
            (_, &[side]) if side == rows || side == cols => Ok(()),
            (_, &[a, b, ..]) if (a, b) == (rows, cols) || (b, a) == (rows, cols) => Ok(()),
            _ => Err(Refusal::or(
                refusal("expected that size here, or a whole row".into()),
                "the line is no part of the map",
                self.skip(0, 0),
            )
            .or("it is a row", [Flag::Skip(line - 1, self.rows.labels)])),
        }
    }

    fn find_first_row(&mut self, sample: &[String]) -> Option<()> {
        let rows = &self.rows;
        for (index, line) in sample.iter().enumerate() {
            let below = &sample[index + 1..];
            let has_map_below = || below.iter().any(|line| rows.is_stray(line));
            let is_set_apart = || rows.kind(&below[0]) != LineKind::Row && !rows.is_stray(line);
            let is_ruler = !rows.has_digits && head(line).replace(' ', "").starts_with("012");
            // NumPy writes a header after a `#`.
            let is_comment = line.starts_with("# ") && !below.iter().any(|row| row.contains('#'));
            let size = rows.size_in(line).or_else(|| numbers_alone(line).filter(|_| is_comment));
            let reason = match (rows.kind(line), size) {
                (LineKind::EmptyRow, _) if rows.separator.has_cells() => Some(LeftOutAs::Margin),
                (LineKind::Blank | LineKind::EmptyRow, _) => None,
                _ if is_ruler => Some(LeftOutAs::Header),
                (_, Some(numbers)) if has_map_below() => {
                    self.size.get_or_insert((Vec::new(), index + 1)).0.extend(numbers);
                    Some(LeftOutAs::Header)
                }
                (LineKind::Row, _) if !(has_map_below() && is_set_apart()) => return Some(()),
                _ => Some(LeftOutAs::Title),
            };
            let mut words = head(line).split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
            if words.any(|word| word == "cost" || word == "costs") {
                self.dialect = Dialect::TitledCosts;
            }
            // Two numbers after the size may be a room.
            let has_more = self.size.as_ref().is_some_and(|(numbers, _)| numbers.len() > 3);
            if has_more || reason == Some(LeftOutAs::Title) && names_rooms(line) {
                self.line_with_rooms.get_or_insert(index + 1);
            }
            self.above.push(reason);
        }
        None
    }

    /// Spaces before every row are an indent, unless they may be the floor of a map without a left wall.
    pub(super) fn find_indent(&mut self, sample: &[String]) {
        let indent = |row: &str| row.len() - row.trim_start_matches(' ').len();
        let indents = Vec::from_iter(self.first_rows(sample).into_iter().map(indent));
        self.indent = indents.iter().copied().min().unwrap_or(0);
        let at_left = indents.iter().filter(|&&indent| indent == self.indent).count();
        if self.indent > 0 && 2 * at_left <= indents.len() {
            let refusal = Refusal::ambiguous("spaces before every row", "whether they are tiles");
            let refusal = refusal.at_line(self.first_line()).or("they are", self.skip(0, 0));
            self.doubt = Some(refusal.or("they are an indent", self.skip(0, self.indent)));
        }
    }
}
