//! Tells from a file's first lines whether it is a cost grid, and how it is written.

use std::convert::Infallible;

use super::cell::{Cell, Separator};
use crate::{
    Wall,
    read::{
        ReadErrorKind,
        prose::{has_word, size_line},
    },
};

/// Of a long line, this many bytes are enough to judge it by.
const GLIMPSE: usize = 2000;
/// What programs write for a number that they lack. Such a cell is an error, and never makes a header.
const MISSING: [&str; 8] = ["nan", "na", "n/a", "#n/a", "inf", "infinity", "null", "none"];

pub(in crate::read) struct Dialect {
    pub(super) separator: Separator,
    /// The lines above the table.
    pub(super) title_lines: usize,
    /// The numbers of a size line, and that line's number.
    pub(super) size: Option<(Vec<u32>, usize)>,
    /// Whether each row begins with its number.
    pub(super) has_labels: bool,
    /// Whether a title speaks of costs, so that a table of 0 and 1 is no matrix of tiles.
    pub(super) says_costs: bool,
    /// Whether the table is numbers throughout, give or take a slip.
    pub(in crate::read) is_evident: bool,
}

/// How many of a line's cells are numbers, marks or `#`, and how many are something else.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) numbers: usize,
    signs: usize,
    pub(super) strangers: usize,
}

impl Tally {
    pub(super) fn of(separator: Separator, line: &[u8]) -> Self {
        let mut tally = Self::default();
        let Ok(()) = separator.split::<Infallible>(&line[..line.len().min(GLIMPSE)], |text, _| {
            let is_missing = |name: &&str| text.trim_ascii().eq_ignore_ascii_case(name.as_bytes());
            match separator.parse(text) {
                Ok(Cell::Blank) => {}
                Ok(Cell::Mark(_) | Cell::Tile(Wall::Solid)) => tally.signs += 1,
                Err(ReadErrorKind::NotANumber) if !MISSING.iter().any(is_missing) => {
                    tally.strangers += 1
                }
                _ => tally.numbers += 1,
            }
            Ok(())
        });
        tally
    }

    /// Whether the line is a row of the table, perhaps with a slip in it, and no header.
    pub(super) fn is_row(self) -> bool {
        self.numbers + self.signs > 0 && (self.strangers == 0 || self.numbers > self.strangers)
    }
}

impl Dialect {
    pub(in crate::read) fn of(sample: &[String]) -> Self {
        // The last line of the first run of numeric lines is neither a title nor a size line.
        let is_numeric = |line: &&String| {
            line.contains(|c: char| c.is_ascii_digit() || c == '#') && !has_word(line, 2)
        };
        let run = sample
            .iter()
            .skip_while(|line| !is_numeric(line))
            .take_while(|line| !has_word(line, 2));
        let separators: Vec<Separator> =
            run.filter(is_numeric).map(|line| Separator::of(line)).collect();
        let votes =
            |separator: &Separator| separators.iter().filter(|other| *other == separator).count();
        let separator = separators.iter().copied().max_by_key(votes).unwrap_or(Separator::Nothing);

        let tally = |line: &str| Tally::of(separator, line.as_bytes());
        let width = |line: &str| separator.cells(line.as_bytes()).len();
        let is_row =
            |line: &str| tally(line).is_row() && (tally(line).strangers == 0 || !has_word(line, 3));
        let first_row = |from: usize| (from..sample.len()).find(|&index| is_row(&sample[index]));
        let mut first = first_row(0).unwrap_or(sample.len());
        // A line of the table's own width is a row, even if it has a slip or could be a size.
        while first > 0
            && first < sample.len()
            && width(&sample[first - 1]) == width(&sample[first])
            && tally(&sample[first - 1]).numbers >= tally(&sample[first - 1]).strangers.max(1)
            && (separator != Separator::Spaces || width(&sample[first]) > 2)
        {
            first -= 1;
        }
        let mut size = None;
        if let (Some(line), Some(next)) = (sample.get(first), first_row(first + 1))
            && line.len() < 40
            && (sample[next..].iter().take(2).all(|row| width(row) != width(line))
                || Separator::of(line) != separator)
            && let Some(numbers) = size_line(line)
        {
            (size, first) = (Some((numbers, first + 1)), next);
        }

        // A data frame has a header with an empty corner, and a column that counts the rows.
        let counts_up = |cells: &mut dyn Iterator<Item = Option<Cell>>| {
            let cells: Vec<_> = cells.collect();
            (0..2).any(|from| {
                cells
                    .iter()
                    .zip(from..)
                    .all(|(cell, n)| *cell == Some(Cell::Tile(Wall::with_scariness(n))))
            })
        };
        let cells = |line: &str| separator.cells(line.as_bytes()).into_iter().map(Result::ok);
        let first_cell = |line: &str| {
            separator.cells(&line.as_bytes()[..line.len().min(40)]).into_iter().next()?.ok()
        };
        let is_header = |index: usize| {
            sample.get(index).is_some_and(|line| {
                first_cell(line) == Some(Cell::Blank)
                    && width(line) > 2
                    && (index < first && tally(line).strangers > 0
                        || counts_up(&mut cells(line).skip(1)))
            })
        };
        let header = [first, first.wrapping_sub(1)].into_iter().find(|&index| is_header(index));
        let table = |from: usize| sample[from..].iter().take_while(|line| !line.trim().is_empty());
        let has_labels = header.is_some_and(|header| {
            table(header + 1).count() > 1
                && counts_up(&mut table(header + 1).map(|line| first_cell(line)))
        });
        if let (true, Some(header)) = (has_labels, header) {
            first = header + 1;
        }

        let rows = || {
            table(first)
                .enumerate()
                .take_while(|(index, line)| {
                    *index == 0
                        || tally(line).is_row()
                        || !has_word(line, 3) && !line.starts_with("```")
                })
                .map(|(_, line)| line)
        };
        let total =
            |count: fn(Tally) -> usize| rows().map(|line| count(tally(line))).sum::<usize>();
        let (numbers, strangers) = (total(|tally| tally.numbers), total(|tally| tally.strangers));
        // Only the marks and `#` that are written as negative numbers are evidence by themselves.
        let has_digits = rows().any(|line| line.contains(|c: char| c.is_ascii_digit()));
        let is_drawing = separator == Separator::Spaces && rows().any(|line| line.contains("##"));
        let is_evident = has_digits
            && !is_drawing
            && (strangers == 0
                || strangers <= numbers / 3 && !rows().any(|line| line.contains("..")));
        let says_costs = sample[..first].iter().any(|line| line.to_lowercase().contains("cost"));
        Self { separator, title_lines: first, size, has_labels, says_costs, is_evident }
    }
}
