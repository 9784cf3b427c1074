//! Tells from a file's first lines how its tiles are written, and which lines are text.

use std::collections::BTreeSet;

use crate::read::{
    LeftOutAs, Line,
    legend::Legend,
    marks::is_mark,
    prose::{has_word, is_brackets, is_prose, size_line},
    rows::{LineKind, RowLayout},
    sample::{is_framed, most_common, most_lines},
    split::{Separator, Splitter},
};

pub(in crate::read) struct Layout {
    splitter: Splitter,
    above: Vec<LeftOutAs>,
    /// The columns before the map, if the user has said where it begins.
    skipped_columns: Option<usize>,
    /// The characters in a typical row, without trailing spaces.
    typical_len: usize,
    /// The characters that rows are made of.
    alphabet: BTreeSet<char>,
}

impl Layout {
    pub(in crate::read) fn of(
        sample: &[String],
        legend: &Legend,
        skipped_columns: Option<usize>,
    ) -> Self {
        let sure = sure_rows(sample);
        let mut layout = Self {
            splitter: Splitter::new(Separator::Nothing),
            above: Vec::new(),
            skipped_columns,
            typical_len: most_common(sure.iter().map(|row| len(row))).unwrap_or(0),
            alphabet: BTreeSet::new(),
        };
        layout.alphabet.extend(sure.iter().flat_map(|row| row.trim().chars()));
        let named = legend.values().chain(legend.solid_values(false));
        layout.alphabet.extend(named.filter_map(|value| value.parse::<char>().ok()));
        let above = (0..sample.len()).map_while(|index| layout.reason_above(&sample[index..]));
        layout.above = above.collect();
        let rest = &sample[layout.above.len()..];
        let is_row = |line: &&String| !line.trim().is_empty() && !layout.is_text(line);
        layout.splitter =
            find_separator(&rest[..rest.iter().take_while(is_row).count()], layout.label_columns());
        layout
    }

    /// Whether most lines of the sample are rows of one length.
    pub(in crate::read) fn is_grid(&self, sample: &[String]) -> bool {
        most_lines(sample, |line| len(line) == self.typical_len && !is_prose(line))
    }

    /// What the first of these lines is, if it stands above the map.
    fn reason_above(&self, lines: &[String]) -> Option<LeftOutAs> {
        let line = &lines[0];
        let is_set_apart = lines.get(1).is_some_and(|below| below.trim().is_empty());
        let is_unlike_rows =
            || len(line) != self.typical_len && self.count_native_and_foreign(line).0 == 0;
        if self.skipped_columns.is_some() {
            (len(line) == 0 && line.len() < self.typical_len).then_some(LeftOutAs::Title)
        } else if lines.len() == 1 {
            None
        } else if line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';')) {
            Some(LeftOutAs::Margin)
        } else if size_line(line).is_some()
            && (self.is_numbers(line) || 2 * len(line) <= self.typical_len)
        {
            Some(LeftOutAs::Header)
        } else if self.is_text(line)
            || self.is_numbers(line)
            || is_brackets(line)
            || is_set_apart && (is_prose(line) || is_unlike_rows())
        {
            Some(LeftOutAs::Title)
        } else {
            None
        }
    }

    /// Whether a line is text, and not a row with one or two wrong characters.
    fn is_text(&self, line: &str) -> bool {
        let is_typical = len(line) == self.typical_len;
        // In a line as long as the rows, letters may be tiles. It is a title only if it has a space
        // and the rows have none.
        if is_typical && (self.alphabet.contains(&' ') || !line.trim().contains(' ')) {
            return false;
        } else if !is_prose(line) {
            return !is_typical && self.is_numbers(line);
        }
        let (native, foreign) = self.count_native_and_foreign(line);
        let is_map_like = is_framed(line) && !line.contains("# ") || line.starts_with('.');
        !is_map_like && (foreign > 2 * native || foreign > 0 && has_lone_word(line))
    }

    /// Whether a line is a size or a ruler.
    fn is_numbers(&self, line: &str) -> bool {
        let is_foreign = || {
            let (native, foreign) = self.count_native_and_foreign(line);
            foreign >= native
        };
        is_numeric(line) && is_foreign()
    }

    /// How many of a line's characters the rows have too, and how many they lack. Spaces and
    /// brackets do not count.
    fn count_native_and_foreign(&self, line: &str) -> (usize, usize) {
        let visible = || line.chars().filter(|&c| !c.is_whitespace() && !"[]{}".contains(c));
        let native = visible().filter(|&c| self.alphabet.contains(&c) || is_mark(c)).count();
        (native, visible().count() - native)
    }
}

impl RowLayout for Layout {
    fn above(&self) -> &[LeftOutAs] {
        &self.above
    }

    fn splitter(&self) -> &Splitter {
        &self.splitter
    }

    fn label_columns(&self) -> usize {
        self.skipped_columns.unwrap_or(0)
    }

    fn is_exact(&self) -> bool {
        self.skipped_columns.is_some()
    }

    fn kind(&self, line: &Line<'_>) -> LineKind {
        let text = line.text();
        if line.is_blank() && line.bytes.len() >= self.typical_len
            || self.splitter.is_empty_row(&text) && len(&text) != self.typical_len
        {
            LineKind::EmptyRow
        } else if line.is_blank() {
            LineKind::Blank
        } else if is_brackets(&text) && len(&text) < self.typical_len {
            LineKind::Brackets
        } else if self.is_text(&text) {
            LineKind::Text
        } else {
            LineKind::Row
        }
    }

    fn is_stray_row(&self, line: &Line<'_>) -> bool {
        let text = line.text();
        let (native, foreign) = self.count_native_and_foreign(&text);
        self.kind(line) == LineKind::Row
            && 2 * len(text.trim()) > self.typical_len
            && native >= 3 * foreign
    }
}

/// The lines that are surely rows. Those with a word, and those of numbers, count only where they
/// are the majority.
fn sure_rows(sample: &[String]) -> Vec<&str> {
    let blocks = || sample.split(|line| line.trim().is_empty());
    let has_rows = |block: &&[String]| block.iter().filter(|line| !is_prose(line)).count() > 2;
    let lines = blocks().find(has_rows).unwrap_or(sample).iter().map(String::as_str);
    let mut rows: Vec<&str> = lines.filter(|line| len(line) > 0 && !is_brackets(line)).collect();
    let typical_len = most_common(rows.iter().filter(|row| !is_prose(row)).map(|row| len(row)))
        .or_else(|| most_common(rows.iter().map(|row| len(row))));
    let is_typical = |row: &str| Some(len(row)) == typical_len;
    for is_doubtful in [is_prose, is_numeric] {
        let typical = || rows.iter().filter(|row| is_typical(row));
        let are_most = 2 * typical().filter(|row| is_doubtful(row)).count() > typical().count();
        rows.retain(|row| !is_doubtful(row) || are_most && is_typical(row));
    }
    rows
}

/// The separator with which most rows have one tile in each cell.
fn find_separator(rows: &[String], labels: usize) -> Splitter {
    let splits = |splitter: &Splitter, row: &str| {
        let mut is_tiles = true;
        let mut labels = 0..labels;
        splitter.for_each(row, |cell| {
            is_tiles &= labels.next().is_some() || cell.chars().nth(1).is_none()
        });
        is_tiles
    };
    for separator in [',', ';', '\t'] {
        if most_lines(rows, |row| row.trim_end().contains(separator) && len(row) > 2) {
            let splitter = Splitter::new(Separator::Byte(separator as u8));
            if most_lines(rows, |row| splits(&splitter, row)) {
                return splitter;
            }
        }
    }
    Splitter::new(if is_spaced(rows) { Separator::Gap } else { Separator::Nothing })
}

/// Whether every second character is a space that only separates two tiles.
fn is_spaced(rows: &[String]) -> bool {
    let indents = rows.iter().map(|row| row.len() - row.trim_start_matches(' ').len());
    let indent = indents.min().unwrap_or(0);
    let has_gaps =
        |row: &str| row[indent..].trim_end().chars().skip(1).step_by(2).all(|c| c == ' ');
    let is_dense = |row: &str| row.trim().contains(' ') && !row.trim().contains("  ");
    // Where spaces are the floor, a plain map has such rows by chance, so then all rows must agree.
    let has_other_floor = rows.iter().any(|row| row.contains(['.', '0']));
    rows.iter().any(|row| row.trim().contains(' '))
        && (rows.iter().all(|row| has_gaps(row))
            || has_other_floor && most_lines(rows, |row| has_gaps(row) && is_dense(row)))
}

/// Whether a word stands between spaces, as in a sentence. Letters among tiles do not.
fn has_lone_word(line: &str) -> bool {
    let mut tokens = line.split_whitespace().map(|token| token.trim_end_matches([':', ',']));
    tokens.any(|token| token.chars().all(char::is_alphabetic) && has_word(token, 3))
}

fn is_numeric(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || " \t,;".contains(c)) || size_line(line).is_some()
}

fn len(line: &str) -> usize {
    line.trim_end().chars().count()
}
