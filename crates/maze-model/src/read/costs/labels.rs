//! Finds the header and the row labels that R, pandas and spreadsheets write around a table.

use std::collections::BTreeSet;

use super::{Layout, cell::Cell};
use crate::read::split::Separator;

/// What a line says of the table below it, if it is its header.
#[derive(Clone, Copy)]
pub(super) struct Header {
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

impl Header {
    pub(super) fn of(line: &str, below: &FirstColumn, layout: &Layout) -> Option<Self> {
        let width = layout.width;
        let mut cells = Vec::new();
        layout
            .splitter
            .for_each(line, |cell| cells.extend((cells.len() <= width).then(|| cell.to_owned())));
        if below.has_trailing_separator {
            cells.pop_if(|last| last.is_empty());
        }
        // Under a header of full width, the last column is only blank.
        let has_trailing_separator = below.has_trailing_separator && cells.len() < width;
        let width = width.checked_sub(usize::from(has_trailing_separator))?;
        let all = Names::new(cells.iter().cloned(), layout);
        let after_corner = Names::new(cells.iter().skip(1).cloned(), layout);
        let labels = &below.names;
        let labelled = Some(Self { columns: width.checked_sub(1)?, has_labels: true });

        if cells.len() + 1 == width {
            // A title or a short row can have this width too, so it takes two signs.
            let is_set_like_one =
                layout.splitter.separator != Separator::Spaces || line.starts_with([' ', '"']);
            let is_named =
                cells.len() > 1 && all.are_words() && (is_set_like_one || all.count_up());
            let is_numbered = all.count_up() && (is_named || cells[0] == "0" || cells.len() > 3);
            let is_long = is_named && cells.len() > 2 && labels.are_distinct();
            let signs = [is_named, is_numbered || is_long, below.are_labels() || labels.count_up()];
            return labelled.filter(|_| signs.into_iter().filter(|&sign| sign).count() >= 2);
        } else if cells.len() != width {
            return None;
        }
        let has_labels = match all.cells.first()? {
            Cell::Blank => {
                let is_axis = after_corner.are_words()
                    || after_corner.count_up() && (cells.len() > 3 || cells[1] == "0")
                    || after_corner.are_sorted() && labels.are_sorted();
                below.are_labels() || is_axis && labels.are_distinct()
            }
            Cell::Text if below.are_labels() => all.are_words() || after_corner.count_up(),
            // A corner with a name, as in `row,a,b,c`. In `a,b,c,d` it is a column like the others.
            Cell::Text if labels.count_up() && !all.count_up() => {
                after_corner.count_up()
                    || all.are_words() && labels.cells.len() > 2 && labels.texts[0] == "0"
            }
            _ => false,
        };
        if has_labels {
            labelled
        } else {
            all.are_words().then_some(Self { columns: width, has_labels: false })
        }
    }
}

impl FirstColumn {
    pub(super) fn of(rows: &[String], layout: &Layout) -> Self {
        let first_cell =
            |row: &String| layout.splitter.try_for_each(row, |cell, _| Err(cell.to_owned())).err();
        let has_one_quoted = |row: &String| row.starts_with('"') && row.matches('"').count() == 2;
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
