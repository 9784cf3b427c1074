//! Tells the rows of a grid from the lines around them.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    cells::{Separator, is_value, string_in},
    prose::{has_word, head, is_prose, numbers_alone},
};
use crate::{legend::is_mark_letter, options::Options};

/// So many lines decide what a row is.
const VOTERS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// A row, or what could be one with a slip in it.
    Row,
    /// A row with nothing in it.
    EmptyRow,
    Blank,
    Text,
}

/// What the rows of a grid look like.
pub(crate) struct Rows {
    pub(crate) separator: Separator,
    /// The cells or the characters in a typical row, with its labels.
    pub(crate) width: usize,
    /// The cells or the characters at the start of each row that are not tiles.
    pub(crate) labels: usize,
    /// Whether each row of characters is a string in a program's source.
    is_quoted: bool,
    /// The characters or words that are named, or that several rows have.
    pub(super) natives: BTreeSet<String>,
    /// Whether most rows have a digit.
    pub(super) has_digits: bool,
}

impl Rows {
    /// `None` if no line could be a row. The `separator` is found unless it is known.
    pub(super) fn find(
        lines: &[String],
        separator: Option<Separator>,
        options: &Options,
    ) -> Option<Self> {
        let body = body(lines);
        let labels = options.skip.map_or(0, |skip| skip.columns);
        let separator = separator.unwrap_or_else(|| Separator::find(&body, labels));
        let most = |test: fn(&&&str) -> bool| 2 * body.iter().filter(test).count() > body.len();
        let mut rows = Self {
            separator,
            width: 0,
            labels,
            is_quoted: !separator.has_cells() && most(|line| string_in(line).is_some()),
            natives: options.symbols().map(|symbol| symbol.to_string()).collect(),
            has_digits: most(|line| head(line).contains(|c: char| c.is_ascii_digit())),
        };
        let mut seen = BTreeSet::new();
        // A size line is narrower than the rows, and so has less weight.
        let mut weights = BTreeMap::new();
        for line in body.iter().map(|line| rows.unwrap(line)).collect::<Vec<_>>() {
            *weights.entry(rows.width_of(line)).or_insert(0) += rows.width_of(line) + 4;
            if rows.has_digits || numbers_alone(line).is_none() {
                let cells = BTreeSet::from_iter(separator.split(head(line))).into_iter();
                rows.natives.extend(cells.filter(|&cell| !seen.insert(cell)).map(String::from));
            }
        }
        rows.width = weights.into_iter().max_by_key(|&(_, weight)| weight)?.0;
        Some(rows)
    }

    /// A line of characters without its quotes, if it has those.
    pub(crate) fn unwrap<'a>(&self, line: &'a str) -> &'a str {
        if self.is_quoted { string_in(line).unwrap_or(line) } else { line }
    }

    pub(crate) fn kind(&self, line: &str) -> LineKind {
        match self.separator {
            Separator::Byte(byte) if is_padding(line) && line.contains(char::from(byte)) => {
                LineKind::EmptyRow
            }
            Separator::Nothing if line.trim().is_empty() && line.len() >= self.width => {
                LineKind::EmptyRow
            }
            _ if line.trim().is_empty() => LineKind::Blank,
            _ if is_wrapping(line) || self.is_text(self.unwrap(line)) => LineKind::Text,
            _ => LineKind::Row,
        }
    }

    /// Whether a line that stands apart from the map is one of its rows all the same.
    pub(crate) fn is_stray(&self, line: &str) -> bool {
        let (native, foreign) = self.tally(self.unwrap(line));
        native > 2 * foreign
            && self.kind(line) == LineKind::Row
            && 4 * self.width_of(self.unwrap(line)) >= 3 * self.width
    }

    /// The numbers of a line that is unlike the rows, and so may give their size.
    pub(super) fn size_in(&self, line: &str) -> Option<Vec<usize>> {
        let is_split = self.separator == Separator::Nothing && line.trim().contains([' ', 'x']);
        numbers_alone(line)
            .filter(|_| self.width_of(line) != self.width || !self.has_digits || is_split)
    }

    fn width_of(&self, line: &str) -> usize {
        if self.separator.has_cells() {
            self.separator.split(line).count()
        } else {
            line.trim_end().chars().count()
        }
    }

    fn is_text(&self, line: &str) -> bool {
        let start = head(line);
        let is_full = || self.width_of(line) == self.width;
        // The first test spares most rows the second.
        if start.bytes().max() < Some(b'A') || !has_word(line) {
            return match start.bytes().any(|byte| byte.is_ascii_digit()) {
                true => {
                    !self.has_digits && numbers_alone(line).is_some() && self.tally(line).0 == 0
                }
                false => !is_full() && matches!(self.tally(line), (0, 1..)),
            };
        }
        let (native, foreign) = self.tally(line);
        let begins_as_row = !self.separator.has_cells()
            && !start.contains(' ')
            && !start.starts_with(char::is_alphabetic)
            && native > 0;
        // A spreadsheet fills up a title's line with empty cells.
        let is_filled_up = line.ends_with([',', ';', '\t']) && foreign == native;
        !begins_as_row
            && (foreign > native || native == 0 || is_filled_up || foreign > 0 && !is_full())
    }

    /// How many of a line's cells are like those of the rows, and how many are not. Blanks and the
    /// letters of marks do not count.
    fn tally(&self, line: &str) -> (usize, usize) {
        let is_native = |cell: &&str| {
            self.natives.contains(*cell)
                || is_value(cell) && self.separator.has_cells()
                || self.has_digits && cell.parse::<u8>().is_ok()
        };
        let cells =
            self.separator.split(head(line)).skip(self.labels).filter(|cell| !cell.is_empty());
        let foreign = |cell: &&str| !is_native(cell) && !cell.parse().is_ok_and(is_mark_letter);
        let cells = Vec::from_iter(cells);
        (
            cells.iter().copied().filter(is_native).count(),
            cells.iter().copied().filter(foreign).count(),
        )
    }
}

/// The lines that vote. A row may have words, but not one that stands apart below the map.
fn body(lines: &[String]) -> Vec<&str> {
    let mut body = Vec::new();
    let mut is_below = false;
    for line in lines {
        is_below |= body.len() > 1 && line.trim().is_empty();
        let is_text = if is_below { has_word(line) } else { is_prose(line) };
        if body.len() < VOTERS && !is_text && !is_padding(line) && !is_wrapping(line) {
            body.push(line.as_str());
        }
    }
    body
}

/// Whether a line has nothing but white space and empty cells.
fn is_padding(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c))
}

/// Whether a line is a fence of Markdown, or only opens or closes a list in a program's source.
fn is_wrapping(line: &str) -> bool {
    let line = line.trim().trim_end_matches([',', ';']);
    line.starts_with("```")
        || (1..=3).contains(&line.len()) && line.chars().all(|c| "[]{}()".contains(c))
}
