//! Tells from a file's first lines how its table is written.

use super::{
    cell::Tally,
    labels::{FirstColumn, HeaderRow},
};
use crate::read::{
    LeftOutAs, Line, TileMeaning,
    legend::Legend,
    prose::{has_word, is_brackets, is_prose, size_line},
    rows::{LineKind, RowLayout},
    sample::most_common,
    split::{Separator, Splitter},
};
use crate::write::TILES_HEADER;

pub(in crate::read) struct Layout {
    pub(super) legend: Legend,
    pub(super) splitter: Splitter,
    pub(super) above: Vec<LeftOutAs>,
    /// A tally for each line of the sample.
    pub(super) tallies: Vec<Tally>,
    /// The cells in a row, labels included.
    pub(super) width: usize,
    /// The cells at the start of each row that are not tiles.
    pub(super) label_columns: usize,
    /// So many columns of tiles have a header, and are kept even if they are blank.
    pub(super) named_columns: usize,
    /// Whether empty rows at the top and bottom are solid tiles, and no margin.
    keeps_empty_rows: bool,
    /// Whether the user or an ASCII grid's header has said where the table begins.
    pub(super) is_exact: bool,
    /// Whether it is an ASCII grid, in which 0 is a cost.
    pub(super) is_raster: bool,
    /// Whether it is a tile map's own text, in which 0 is a cost even beside nothing but solid tiles.
    pub(super) is_saved: bool,
    /// The numbers of a size line, and its index in the sample.
    pub(super) size: Option<(Vec<u32>, usize)>,
    /// Whether a title speaks of costs, so that a table of 0 and 1 is no matrix of tiles.
    pub(super) says_costs: bool,
    /// Whether the first row could also be a comment, such as `# 3 3`.
    pub(super) starts_with_comment: bool,
}

impl Layout {
    /// With `skipped_columns`, the table begins at the first line and after so many cells.
    pub(in crate::read) fn of(
        sample: &[String],
        legend: &Legend,
        skipped_columns: Option<usize>,
    ) -> Self {
        let voters = first_numeric_lines(sample, skipped_columns.unwrap_or(0), legend);
        let separator = most_common(voters.iter().map(|&index| Separator::of(&sample[index])));
        let splitter = Splitter::new(separator.unwrap_or(Separator::Nothing));
        let mut tallies: Vec<Tally> =
            sample.iter().map(|line| Tally::of(&splitter, line, 0, legend)).collect();
        let width = most_common(voters.iter().map(|&index| tallies[index].width)).unwrap_or(0);
        let mut layout = Self::new(splitter, width, legend);
        if let Some(columns) = skipped_columns {
            let is_blank =
                |line: &&String| line.trim().is_empty() && !layout.splitter.is_empty_row(line);
            layout.above = vec![LeftOutAs::Title; sample.iter().take_while(is_blank).count()];
            layout.label_columns = columns;
        } else {
            layout.is_exact = false;
            layout.find_first_row(sample, &tallies);
            layout.find_header_and_labels(sample, &tallies);
        }
        if layout.label_columns > 0 {
            tallies = sample.iter().map(|line| layout.tally(line)).collect();
        }
        let (title, rows) = sample.split_at(layout.above.len());
        let words = title.iter().flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
        layout.says_costs =
            words.map(str::to_lowercase).any(|word| word == "cost" || word == "costs");
        layout.starts_with_comment = starts_with_comment(rows);
        Self { tallies, ..layout }
    }

    /// That of a tile map's own text, whose first line is its header.
    pub(in crate::read) fn of_saved(sample: &[String], legend: &Legend) -> Option<Self> {
        let [header, row, ..] = sample else { return None };
        let words =
            |line: &str| String::from_iter(line.chars().filter(char::is_ascii_alphanumeric));
        (words(header) == words(TILES_HEADER)).then(|| {
            let legend = legend.with_defaults([(".", TileMeaning::Floor)]);
            // A spreadsheet may have saved it again, with another separator.
            let splitter = Splitter::new(match Separator::of(row) {
                Separator::Nothing => Separator::Byte(b','),
                separator => separator,
            });
            let width = Tally::of(&splitter, row, 0, &legend).width;
            Self {
                above: vec![LeftOutAs::Header],
                is_saved: true,
                ..Self::new(splitter, width, &legend)
            }
        })
    }

    /// The layout of a table that has nothing above it or beside it.
    pub(super) fn new(splitter: Splitter, width: usize, legend: &Legend) -> Self {
        let is_list = splitter.separator != Separator::Nothing;
        Self {
            legend: legend.with_solid_values(legend.solid_values(is_list)),
            splitter,
            above: Vec::new(),
            tallies: Vec::new(),
            width,
            label_columns: 0,
            named_columns: 0,
            keeps_empty_rows: false,
            is_exact: true,
            is_raster: false,
            is_saved: false,
            size: None,
            says_costs: false,
            starts_with_comment: false,
        }
    }

    fn find_first_row(&mut self, sample: &[String], tallies: &[Tally]) {
        let is_row = |index: usize| self.could_be_row(&sample[index], tallies[index]);
        let mut above = Vec::new();
        let mut size = None;
        for (index, line) in sample.iter().enumerate() {
            let tally = tallies[index];
            let is_unlike_rows =
                tally.width != self.width || Separator::of(line) != self.splitter.separator;
            let is_comment = is_unlike_rows && starts_with_comment(&sample[index..]);
            let is_set_apart = index + 1 < sample.len() && !is_row(index + 1);
            let is_caption = is_set_apart && !tally.is_clean() && size_line(line).is_none();
            // Above rows of digits, `3x5` may be as wide as they are.
            let breaks_digits = self.splitter.separator == Separator::Nothing && !tally.is_clean();
            if self.splitter.is_empty_row(line) {
                above.push(LeftOutAs::Margin);
            } else if !is_row(index) || is_comment || is_caption {
                above.push(LeftOutAs::Title);
            } else if let Some(numbers) = size_line(line)
                && (is_unlike_rows || breaks_digits)
                && size.is_none()
                && (index + 1..sample.len()).any(is_row)
            {
                size = Some((numbers, index));
                above.push(LeftOutAs::Header);
            } else {
                break;
            }
        }
        self.above = above;
        self.size = size;
    }

    fn find_header_and_labels(&mut self, sample: &[String], tallies: &[Tally]) {
        if self.splitter.separator == Separator::Nothing {
            return;
        }
        let first = self.above.len();
        let is_row = |&index: &usize| {
            tallies[index].width == self.width && !self.splitter.is_empty_row(&sample[index])
        };
        let first_column = |from: usize| {
            let rows = (from..sample.len()).take_while(is_row).count();
            FirstColumn::of(&sample[from..from + rows], self)
        };
        // So far, a header of numbers was taken for the first row, and a header of words for a
        // title.
        let last_title = self.above.iter().rposition(|&reason| reason != LeftOutAs::Margin);
        let candidates = [Some(first).filter(|&first| first < sample.len()), last_title];
        let found = candidates.into_iter().flatten().find_map(|index| {
            let below = first_column(index + 1);
            Some((index, HeaderRow::of(&sample[index], &below, self)?))
        });
        let Some((index, header)) = found else {
            let has_rows = first + 1 < sample.len() && is_row(&(first + 1));
            self.label_columns = usize::from(has_rows && first_column(first).are_labels());
            return;
        };
        self.label_columns = usize::from(header.has_labels);
        self.named_columns = header.columns;
        // A spreadsheet with a title may have empty rows anywhere. A data frame has no title, and
        // if it has labels, then so does each of its rows.
        self.keeps_empty_rows = index == 0 && !header.has_labels;
        self.size = self.size.take().filter(|&(_, size)| size != index);
        self.above.truncate(index);
        self.above.push(LeftOutAs::Header);
    }

    fn tally(&self, line: &str) -> Tally {
        Tally::of(&self.splitter, line, self.label_columns, &self.legend)
    }

    /// Whether a line is a row, perhaps with one or two wrong characters.
    pub(super) fn could_be_row(&self, line: &str, tally: Tally) -> bool {
        let separator = self.splitter.separator;
        if tally.is_clean()
            || self.label_columns > 0 && tally.width == self.width && tally.texts == 0
        {
            true
        } else if tally.width == self.width && tally.is_half_numbers() {
            // `Level 1` is no row of two cells, and `Map2020` none of seven digits.
            matches!(separator, Separator::Byte(_))
                || !is_prose(line)
                || separator == Separator::Spaces && self.width > 2 && tally.texts == 1
        } else {
            // The separators themselves may be wrong.
            let own = tally_by_own_separator(line, self.label_columns, &self.legend);
            let has_lost_all = self.width <= 2 && own.numbers > 1;
            !has_word(line, 2)
                && own.is_half_numbers()
                && (Separator::of(line) != Separator::Nothing
                    || separator == Separator::Nothing
                    || has_lost_all)
        }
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
        self.label_columns
    }

    fn is_exact(&self) -> bool {
        self.is_exact
    }

    fn kind(&self, line: &Line<'_>) -> LineKind {
        // This spares nearly all rows the tests below.
        if line.bytes.first().is_some_and(u8::is_ascii_digit)
            && line.bytes.iter().copied().max() <= Some(b';')
        {
            return LineKind::Row;
        }
        let text = line.text();
        if self.splitter.is_empty_row(&text) {
            if self.keeps_empty_rows { LineKind::Row } else { LineKind::EmptyRow }
        } else if line.is_blank() {
            LineKind::Blank
        } else if is_brackets(&text) {
            LineKind::Brackets
        } else if is_prose(&text) && !self.could_be_row(&text, self.tally(&text)) {
            LineKind::Text
        } else {
            LineKind::Row
        }
    }

    fn is_stray_row(&self, line: &Line<'_>) -> bool {
        let text = line.text();
        let tally = self.tally(&text);
        let is_numeric = tally.is_clean() || tally.numbers > tally.texts && !is_prose(&text);
        is_numeric && tally.width.abs_diff(self.width) <= self.width / 4
    }
}

/// The indices of the first run of lines that are mostly numbers. They vote on the separator and
/// the width, since a size line above the table or a list below it may be written otherwise.
fn first_numeric_lines(sample: &[String], labels: usize, legend: &Legend) -> Vec<usize> {
    let numeric = |allows_words: bool| -> Vec<usize> {
        let is_numeric = |&index: &usize| {
            let tally = tally_by_own_separator(&sample[index], labels, legend);
            if is_prose(&sample[index]) && !tally.is_clean() {
                allows_words && tally.numbers > tally.texts
            } else {
                tally.is_clean() || tally.is_half_numbers()
            }
        };
        (0..sample.len()).filter(is_numeric).collect()
    };
    let first_run = |indices: &[usize]| {
        let mut runs = indices.chunk_by(|&above, &below| above + 1 == below);
        runs.find(|run| run.len() > 1).map(<[usize]>::to_vec)
    };
    // Rows have words only if their labels are words.
    let wordless = numeric(false);
    first_run(&wordless).or_else(|| first_run(&numeric(true))).unwrap_or(wordless)
}

pub(super) fn tally_by_own_separator(line: &str, labels: usize, legend: &Legend) -> Tally {
    /// The start of a long line is enough to judge it by.
    const MAX_CHARS: usize = 200;
    let start: String = line.trim_start().chars().take(MAX_CHARS).collect();
    Tally::of(&Splitter::new(Separator::of(&start)), &start, labels, legend)
}

/// Whether the first line begins with `# `, and the table has no other use for a `#`.
fn starts_with_comment(lines: &[String]) -> bool {
    let is_comment = |line: &&String| line.starts_with("# ") && !line[1..].contains('#');
    let comments = lines.iter().take_while(is_comment).count();
    comments > 0
        && comments < lines.len()
        && !lines[comments..].iter().any(|line| line.contains('#'))
}
