//! Finds the header and the row labels that R, pandas and spreadsheets write around a table.

use std::collections::BTreeSet;

use super::{GridLayout, rows::LineKind};
use crate::{
    Format, LeftOutAs, Refusal, TileMeaning,
    alphabet::{Symbol, number},
    options::Options,
    refusal::unsupported,
};

/// A header with all the names of an entry belongs to a list.
const LIST_NAMES: [&str; 8] = [
    "x y",
    "row col",
    "row column",
    "lat lon",
    "latitude longitude",
    "from to",
    "source target",
    "cell",
];
/// What a header calls the column of the labels.
const CORNER_NAMES: [&str; 4] = ["row", "index", "id", "unnamed: 0"];

/// Sets the layout's header and labels, or its doubt.
pub(super) fn find(layout: &mut GridLayout, sample: &[String], options: &Options) {
    let first = layout.above.len();
    let is_filled = |reason: &_| !matches!(reason, None | Some(LeftOutAs::Margin));
    let width = layout.rows.width;
    // So far, a header of letters or numbers was taken for the first row, and one of words for a title.
    let mut candidates =
        [Some(first), layout.above.iter().rposition(is_filled)].into_iter().flatten();
    let header = candidates.find_map(|index| {
        let mut names = Vec::from_iter(layout.rows.separator.split(&sample[index]));
        while names.pop_if(|name| name.is_empty()).is_some() {}
        let table = Table::of(layout, &sample[first.max(index + 1)..]);
        let (labels, names) = table.under_header(&names)?;
        Some((index, labels, names.iter().map(|&name| name.into()).collect()))
    });
    if let Some((index, labels, names)) = header {
        layout.above.resize(first.max(index + 1), None);
        layout.above[index] = Some(LeftOutAs::Header);
        layout.size = layout.size.take().filter(|&(_, line)| line <= index);
        (layout.rows.labels, layout.names) = (labels, names);
    }
    let table = Table::of(layout, &sample[layout.above.len()..]);
    if width > 1 && table.are_names(&table.column(0)) {
        layout.rows.labels = 1;
    }
    let doubt = table.as_list(layout, options).or_else(|| table.as_labelled(layout, options));
    layout.doubt = doubt.map(|refusal| refusal.at_line(layout.first_line()));
}

/// The first cells of a table's first rows.
struct Table<'a> {
    rows: Vec<Vec<&'a str>>,
    /// The cells in a row, without the empty one after a separator that ends each.
    width: usize,
}

impl<'a> Table<'a> {
    fn of(layout: &GridLayout, lines: &'a [String]) -> Self {
        let rows = &layout.rows;
        let lines = lines.iter().take_while(|line| rows.kind(line) == LineKind::Row);
        let is_open = |line: &String| line.ends_with([',', ';']) && !line.contains([']', '}']);
        Self {
            width: rows.width - usize::from(lines.clone().all(is_open)).min(rows.width),
            rows: lines.map(|line| rows.separator.split(line).take(24).collect()).collect(),
        }
    }

    fn column(&self, col: usize) -> Vec<&'a str> {
        self.rows.iter().map(|row| row.get(col).copied().unwrap_or_default()).collect()
    }

    /// Whether these cells are words or letters, and no tiles. Two letters may be the marks.
    fn are_names(&self, cells: &[&str]) -> bool {
        let is_name = |cell: &&str| {
            let is_tile = self.rows.iter().any(|row| row[1.min(row.len())..].contains(cell));
            !is_tile && number(cell).is_none() && cell.contains(char::is_alphabetic)
        };
        are_distinct(cells)
            && cells.iter().all(is_name)
            && (cells.concat().len() > 2 || count_up(cells))
    }

    /// If a line's `cells` are a header, the columns of labels below it, and the other columns' names.
    fn under_header<'b>(&self, cells: &'b [&'b str]) -> Option<(usize, &'b [&'b str])> {
        let (corner, rest) = cells.split_first().filter(|_| !self.rows.is_empty())?;
        let labels = self.column(0);
        let is_axis = |names: &[&str]| {
            self.are_names(names) || count_up(names) && (names.len() > 2 || names[0] == "0")
        };
        if cells.len() + 1 == self.width {
            // R leaves out the corner. A title may have that width too.
            let is_index = count_up(cells) || count_up(&labels) && cells.len() > 2;
            return (is_axis(cells) && are_distinct(&labels) && is_index).then_some((1, cells));
        }
        let is_named = CORNER_NAMES.contains(&corner.to_lowercase().as_str()) && count_up(&labels);
        let is_corner = corner.is_empty() || is_named && !is_list(cells) || self.are_names(&labels);
        match cells.len().checked_sub(self.width)? {
            0 | 1 if is_corner && is_axis(rest) && are_distinct(&labels) => Some((1, rest)),
            0 | 1 if self.are_names(cells) => Some((0, cells)),
            _ => None,
        }
    }

    /// The refusal for a list of points, cells or edges.
    fn as_list(&self, layout: &GridLayout, options: &Options) -> Option<Refusal> {
        let cause = "found a list of points or cells; expected a grid, with a line for each row";
        let refusal = Refusal::from(unsupported(cause));
        if is_list(&layout.names) {
            return Some(refusal);
        }
        let cols = self.width.saturating_sub(layout.rows.labels);
        let rows = self.rows.len();
        let [first, second] = [0, 1].map(|col| self.column(layout.rows.labels + col));
        // The points of a grid pair each of some values with each of some others.
        let kinds = [&first, &second].map(|column| BTreeSet::from_iter(column).len());
        // A long list goes on after the sample.
        let missing = if rows < 24 { 0 } else { kinds[0].max(kinds[1]) };
        let are_points = kinds[0] > 1 && kinds[1] > 1 && kinds[0] * kinds[1] <= rows + missing;
        let is_list = (2..=8).contains(&cols)
            && BTreeSet::from_iter(first.iter().zip(&second)).len() == rows
            && (are_points && rows >= 6 || cols <= 3 && rows + 1 >= 3 * cols);
        (is_list && options.format.is_none()).then(|| refusal.or("it is a grid", layout.skip(0, 0)))
    }

    /// The refusal for a first row or column that counts up, since it may be labels or costs.
    fn as_labelled(&self, layout: &GridLayout, options: &Options) -> Option<Refusal> {
        // A saved map of version 1 has no labels, and its migration must open it.
        let are_costs = options.format == Some(Format::Costs);
        let is_floor = |entry: &_| matches!(entry, (Symbol::Number(0.0), TileMeaning::Floor));
        let counts = |line: &[&str], next: &[&str]| match line {
            ["0", _, _, ..] => count_up(line) && !(are_costs && options.tiles.iter().any(is_floor)),
            ["1", _, _, _, ..] => count_up(line) && !count_up(next) && !are_costs,
            ["", rest @ ..] => rest.len() > 2 && are_evenly_spaced(rest),
            _ => false,
        };
        let row = |index: usize| self.rows.get(index).map(|row| &row[..row.len().min(self.width)]);
        let has_header = layout.names.is_empty() && counts(row(0)?, row(1)?);
        let has_labels =
            layout.rows.labels == 0 && self.width > 1 && counts(&self.column(0), &self.column(1));
        let found =
            if has_header { "a first row that counts" } else { "a first column that counts" };
        let mut refusal = Refusal::ambiguous(found, "whether these are labels")
            .or("they are", layout.skip(has_header.into(), has_labels.into()));
        if has_header && has_labels {
            refusal = refusal.or("only the row is", layout.skip(1, 0));
        }
        (has_header || has_labels).then(|| refusal.or("they are tiles", layout.skip(0, 0)))
    }
}

fn is_list(names: &[impl AsRef<str>]) -> bool {
    let has = |wanted: &str| names.iter().any(|name| name.as_ref().eq_ignore_ascii_case(wanted));
    // A long row of letters has an x and a y too.
    names.len() <= 12 && LIST_NAMES.iter().any(|entry| entry.split(' ').all(has))
}

fn are_distinct(cells: &[&str]) -> bool {
    !cells.is_empty() && !cells.contains(&"") && BTreeSet::from_iter(cells).len() == cells.len()
}

/// Whether they are numbers that rise or fall as coordinates do.
fn are_evenly_spaced(cells: &[&str]) -> bool {
    let step = |pair: &[&str]| number(pair[1]).zip(number(pair[0])).map_or(0.0, |(b, a)| b - a);
    cells.windows(2).all(|pair| (step(pair) - step(cells)).abs() < step(cells).abs() / 100.0)
}

/// Whether they go like `0 1 2`, `V1 V2 V3` or `a b c`.
fn count_up(cells: &[&str]) -> bool {
    let ordinal = |name: &str| match name.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(u64::from(letter)),
        _ => name.trim_start_matches(|c: char| c.is_alphabetic() || c == '_').parse().ok(),
    };
    let step = |pair: &[&str]| ordinal(pair[1])?.checked_sub(ordinal(pair[0])?);
    cells.len() > 1 && cells.windows(2).all(|pair| step(pair) == Some(1))
}
