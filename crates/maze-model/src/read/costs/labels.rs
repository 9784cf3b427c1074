//! Finds the header and the row labels that R, pandas and spreadsheets write around a table.

use std::collections::BTreeSet;

use super::{Layout, cell::Cell};
use crate::read::split::Separator;

/// What a line says of the table below it, if it is its header.
#[derive(Clone, Copy)]
pub(super) struct HeaderRow {
    /// The columns that it names, the labels' own not counted.
    pub(super) columns: usize,
    pub(super) has_labels: bool,
}

/// The first cells of a table's rows.
pub(super) struct FirstColumn {
    names: Names,
    /// Whether these cells have quotes, and no others have.
    is_quoted: bool,
    /// Whether each row ends in a separator, which makes it a cell wider than its header.
    has_trailing_separator: bool,
}

impl HeaderRow {
    /// `None` if the line is no header.
    pub(super) fn of(line: &str, below: &FirstColumn, layout: &Layout) -> Option<Self> {
        let width = layout.width;
        let mut cells = Vec::new();
        layout
            .splitter
            .for_each(line, |cell| cells.extend((cells.len() <= width).then(|| cell.to_owned())));
        if below.has_trailing_separator {
            cells.pop_if(|last| last.is_empty());
        }
        // If the header names the last column too, that is a column of empty cells, and the rows
        // have no trailing separator.
        let has_trailing_separator = below.has_trailing_separator && cells.len() < width;
        let width = width.checked_sub(usize::from(has_trailing_separator))?;
        let names = Names::new(cells.into_iter(), layout);
        let has_labels = if names.cells.len() + 1 == width {
            let is_aligned =
                layout.splitter.separator != Separator::Spaces || line.starts_with([' ', '"']);
            lacks_only_corner(&names, is_aligned, below).then_some(true)?
        } else if names.cells.len() == width && width > 0 {
            begins_with_corner(&names, below, layout)
        } else {
            return None;
        };
        let columns = width - usize::from(has_labels);
        (has_labels || names.are_words()).then_some(Self { columns, has_labels })
    }
}

/// Whether a line that is one cell short is a header, with no corner cell above the labels.
/// A title or a damaged row can have this width too, so it takes two signs of three.
fn lacks_only_corner(header: &Names, is_aligned: bool, below: &FirstColumn) -> bool {
    let count = header.cells.len();
    let is_named = count > 1 && header.are_words() && (is_aligned || header.count_up());
    let is_numbered = header.count_up() && (is_named || header.texts[0] == "0" || count > 3);
    let is_long = is_named && count > 2 && below.names.are_distinct();
    let has_labels = below.are_labels() || below.names.count_up();
    [is_named, is_numbered || is_long, has_labels].into_iter().filter(|&sign| sign).count() >= 2
}

/// Whether a line of full width is a header whose first cell stands above labels.
fn begins_with_corner(header: &Names, below: &FirstColumn, layout: &Layout) -> bool {
    let columns = Names::new(header.texts[1..].iter().cloned(), layout);
    let labels = &below.names;
    match header.cells[0] {
        Cell::Blank => {
            let is_axis = columns.are_words()
                || columns.count_up() && (columns.cells.len() > 2 || columns.texts[0] == "0")
                || columns.are_sorted() && labels.are_sorted();
            below.are_labels() || is_axis && labels.are_distinct()
        }
        Cell::Text if below.are_labels() => header.are_words() || columns.count_up(),
        // A corner with a name, as in `row,a,b,c`. In `a,b,c,d` it is a column like the others.
        Cell::Text if labels.count_up() && !header.count_up() => {
            columns.count_up()
                || header.are_words() && labels.cells.len() > 2 && labels.texts[0] == "0"
        }
        _ => false,
    }
}

impl FirstColumn {
    pub(super) fn of(rows: &[String], layout: &Layout) -> Self {
        let first_cell =
            |row: &String| layout.splitter.try_for_each(row, |cell, _| Err(cell.to_owned())).err();
        // A number with a decimal comma has quotes for that reason alone.
        let needs_quotes = |cell: String| {
            cell.contains(',') && Cell::of(&cell, layout.splitter.separator) != Cell::Text
        };
        let has_one_quoted = |row: &String| {
            row.starts_with('"')
                && row.matches('"').count() == 2
                && !first_cell(row).is_some_and(needs_quotes)
        };
        Self {
            names: Names::new(rows.iter().filter_map(first_cell), layout),
            has_trailing_separator: rows
                .iter()
                .all(|row| row.trim_end_matches(' ').ends_with([',', ';', '\t']))
                && rows.iter().all(|row| !row.contains([']', '}'])),
            is_quoted: !rows.is_empty() && rows.iter().all(has_one_quoted),
        }
    }

    /// Whether they cannot be costs, whatever stands above them.
    pub(super) fn are_labels(&self) -> bool {
        self.names.are_distinct() && (self.is_quoted || self.names.are_words())
    }
}

/// Cells that may name columns or rows.
struct Names {
    texts: Vec<String>,
    cells: Vec<Cell>,
}

impl Names {
    fn new(texts: impl Iterator<Item = String>, layout: &Layout) -> Self {
        let texts: Vec<String> = texts.collect();
        let cell = |text: &String| match Cell::of(text, layout.splitter.separator) {
            // A word that the user has given a meaning is a tile, and no name.
            Cell::Text if layout.legend.named(text).is_some() => Cell::Solid,
            cell => cell,
        };
        let cells = texts.iter().map(cell).collect();
        Self { texts, cells }
    }

    fn are_distinct(&self) -> bool {
        !self.texts.is_empty()
            && !self.cells.contains(&Cell::Blank)
            && BTreeSet::from_iter(&self.texts).len() == self.texts.len()
    }

    fn are_words(&self) -> bool {
        self.are_distinct()
            && self.cells.contains(&Cell::Text)
            && self.cells.iter().all(|cell| matches!(cell, Cell::Text | Cell::Mark(_)))
    }

    /// Whether they are numbers that rise or fall, as coordinates do.
    fn are_sorted(&self) -> bool {
        let order = |pair: &[Cell]| match pair {
            [Cell::Number(a), Cell::Number(b)] => a.partial_cmp(b).filter(|order| order.is_ne()),
            _ => None,
        };
        let first = self.cells.get(..2).and_then(order);
        self.count_up() || first.is_some() && self.cells.windows(2).all(|pair| order(pair) == first)
    }

    /// Whether they go like `0 1 2`, `V1 V2 V3` or `a b c`.
    fn count_up(&self) -> bool {
        let follows = |pair: &[String]| match (ordinal(&pair[0]), ordinal(&pair[1])) {
            (Some((stem, a)), Some((same, b))) => stem == same && b.checked_sub(a) == Some(1),
            _ => false,
        };
        self.texts.len() > 1 && self.texts.windows(2).all(follows)
    }
}

/// A name's stem, and the number or the one letter that ends it.
fn ordinal(name: &str) -> Option<(&str, u32)> {
    if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = name.as_bytes() {
        return Some(("letter", u32::from(*letter)));
    }
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}
