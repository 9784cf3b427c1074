//! Weighs whether the lines that a layout was found for are a table at all.

use super::{Layout, cell::Tally, layout::tally_by_own_separator};
use crate::read::{
    LeftOutAs,
    prose::{has_word, is_brackets, is_prose, outweighs},
    sample::{is_framed, most_lines},
    split::Separator,
};

/// How much speaks for a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Evidence {
    None,
    /// Most lines are rows, if damaged ones count.
    Weak,
    /// Most lines are rows without a fault.
    Strong,
}

impl Layout {
    pub(in crate::read) fn evidence(&self, sample: &[String]) -> Evidence {
        let first = self.above.len();
        if is_drawing(&sample[first..], self.splitter.separator) {
            return Evidence::None;
        }
        let is_end = |line: &String| line.trim().is_empty() && !self.splitter.is_empty_row(line);
        let table = first..first + sample[first..].iter().take_while(|line| !is_end(line)).count();
        let mut clean = Vec::new();
        let mut damaged = 0;
        let mut text = 0;
        let mut others = 0;
        for (index, (line, &tally)) in sample.iter().zip(&self.tallies).enumerate() {
            let is_header = self.above.get(index) == Some(&LeftOutAs::Header);
            if is_header || is_end(line) || is_brackets(line) || self.splitter.is_empty_row(line) {
                continue;
            }
            match table.contains(&index) && self.could_be_row(line, tally) {
                true if tally.texts == 0 => clean.push(tally),
                true => damaged += 1,
                false if has_word(line, 2) || is_prose(line) => text += 1,
                false if tally_by_own_separator(line, 0, &self.legend).is_half_numbers() => {
                    text += 1
                }
                false => others += 1,
            }
        }
        let rows = clean.len() + damaged;
        let has_numbers = clean.iter().any(|row| row.numbers > 0);
        let is_column =
            damaged == 0 && clean.iter().all(|row| row.width <= 2 && row.numbers + row.signs == 1);
        // A column of single numbers is found in all sorts of files, so it may have one line of text at most.
        let headers = self.above.iter().filter(|&&reason| reason == LeftOutAs::Header).count();
        if !outweighs(rows, text) || is_column && text + headers > 1 {
            Evidence::None
        } else if has_numbers && clean.len() > damaged + others {
            Evidence::Strong
        } else if (has_numbers || damaged > 0) && rows > others {
            Evidence::Weak
        } else {
            Evidence::None
        }
    }

    /// Whether the rows differ in their number of cells.
    pub(in crate::read) fn is_ragged(&self) -> bool {
        let mut rows = self.tallies[self.above.len()..]
            .iter()
            .take_while(|row| row.is_half_numbers() || row.is_clean());
        rows.any(|row| row.width != self.width)
    }

    /// Whether the numbers are 0 and 1, and no title speaks of costs.
    pub(in crate::read) fn looks_like_matrix(&self) -> bool {
        !self.says_costs
            && self.clean_rows().all(|row| row.zeros + row.ones == row.numbers)
            && self.clean_rows().any(|row| row.zeros > 0)
            && self.clean_rows().any(|row| row.ones > 0)
    }

    fn clean_rows(&self) -> impl Iterator<Item = &Tally> {
        self.tallies[self.above.len()..].iter().take_while(|row| row.is_clean())
    }
}

/// Whether the lines are walls of `#` or of one digit, with spaces for a floor.
fn is_drawing(lines: &[String], separator: Separator) -> bool {
    let rows =
        || lines.iter().take_while(|line| !line.trim().is_empty()).filter(|line| !is_prose(line));
    if matches!(separator, Separator::Byte(_)) || !rows().any(|line| line.trim().contains(' ')) {
        return false;
    }
    if rows().any(|line| line.contains("##")) {
        return separator == Separator::Spaces || most_lines(lines, is_framed);
    }
    let mut digits = rows().flat_map(|line| line.chars()).filter(char::is_ascii_digit);
    let Some(wall) = digits.next().filter(|&wall| digits.all(|digit| digit == wall)) else {
        return false;
    };
    let pieces = || rows().map(|line| line.split_whitespace().count());
    rows().any(|line| line.contains(&String::from_iter([wall; 3])))
        && pieces().min() != pieces().max()
}
