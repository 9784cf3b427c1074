//! Finds what separates the cells of a line, and splits it.

use super::prose::{has_word, head};
use crate::alphabet::number;

/// What stands between the cells of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Each character is a cell.
    Nothing,
    /// Every second character is a cell, even if it is a space.
    Gap,
    /// Any white space.
    Spaces,
    Byte(u8),
}

impl Separator {
    /// The first that cuts most of the `body` into values, after so many `labels`.
    pub(super) fn find(body: &[&str], labels: usize) -> Self {
        // A comma comes last, since it may be a decimal one.
        let [tab, semicolon, bar, comma] = b"\t;|,".map(Self::Byte);
        let all: usize = body.iter().map(|line| head(line).len()).sum();
        let found = [tab, semicolon, bar, Self::Spaces, comma].into_iter().find(|separator| {
            let ayes = body.iter().filter(|line| separator.suits(head(line), labels));
            let ayes = Vec::from_iter(ayes.map(|line| head(line).len()));
            2 * ayes.len() >= body.len() && 2 * ayes.iter().sum::<usize>() > all
        });
        match found {
            Some(Self::Spaces) => among_spaces(body),
            found => found.unwrap_or(Self::Nothing),
        }
    }

    pub(crate) fn has_cells(self) -> bool {
        matches!(self, Self::Spaces | Self::Byte(_))
    }

    /// The cells of a table's line without their quotes and padding, or else the characters.
    pub(crate) fn split(self, line: &str) -> impl Iterator<Item = &str> {
        let delimiters = if let Self::Byte(byte) = self { [byte; 2] } else { *b" \t" };
        let mut rest =
            Some(if self.has_cells() { without_brackets(line) } else { line.trim_end() });
        let cells = std::iter::from_fn(move || {
            let text = rest?;
            if !self.has_cells() {
                let (character, after) = text.split_at(text.chars().next()?.len_utf8());
                rest = Some(after);
                return Some(character);
            }
            let mut is_quoted = false;
            let end = text.bytes().position(|byte| {
                is_quoted ^= byte == b'"';
                (byte == delimiters[0] || byte == delimiters[1]) && !is_quoted
            });
            rest = end.map(|end| &text[end + 1..]);
            Some(&text[..end.unwrap_or(text.len())])
        });
        let cells = cells.filter(move |cell| self != Self::Spaces || !cell.is_empty());
        cells.map(|cell| unquoted(cell.trim()).unwrap_or(cell).trim())
    }

    /// Whether it cuts a line into values. The first cell may be a label, and a few may be damaged.
    fn suits(self, line: &str, labels: usize) -> bool {
        let first = self.split(line).next().unwrap_or_default();
        let is_label = first.contains(char::is_alphabetic) || line.starts_with("\"(");
        let cells = self.split(line).skip(labels).filter(|cell| !cell.is_empty());
        let cells = Vec::from_iter(cells);
        let is_name = |cell: &str| self != Self::Spaces && has_word(cell) && !cell.contains(' ');
        let values = cells.iter().filter(|cell| is_value(cell) || is_name(cell)).count();
        let has_number = cells.iter().any(|cell| number(cell).is_some());
        // A column of costs has a comma after each, or it would be a grid of digits.
        let is_column = self == Self::Byte(b',') && has_number && !line.contains(['"', '\'']);
        // A bar may be a wall, unless it stands between numbers.
        (cells.len() > 1
            || (is_column || labels > 0) && cells.len() == 1 && self.split(line).count() > 1)
            && (has_number || self != Self::Byte(b'|'))
            && 3 * (values + usize::from(is_label && !is_value(first))) >= 2 * cells.len()
    }
}

/// Whether a cell is a number or one character.
pub(super) fn is_value(cell: &str) -> bool {
    cell.chars().nth(1).is_none() || number(cell).is_some()
}

/// The string that is all of a line, but for the brackets and the comma of a list.
pub(super) fn string_in(line: &str) -> Option<&str> {
    unquoted(without_brackets(line).trim().trim_end_matches([',', ']', '}', ';']))
}

fn unquoted(text: &str) -> Option<&str> {
    let is_quoted = matches!(text.as_bytes(), [b'"', .., b'"'] | [b'\'', .., b'\'']);
    is_quoted.then(|| &text[1..text.len() - 1])
}

/// A row without what a program's source has around it, as in `maze = [[0, 1],`.
fn without_brackets(line: &str) -> &str {
    let row = head(line).find('=').map_or(line, |at| &line[at + 1..]);
    if !row.trim_start().starts_with(['[', '{', '(']) {
        return line;
    }
    row.trim_start_matches(|c| " \t[{(".contains(c)).trim_end_matches(|c| " \t]}),;".contains(c))
}

/// Spaces may part cells, or be floor, or both.
fn among_spaces(body: &[&str]) -> Separator {
    let rows = body.iter().filter(|line| Separator::Spaces.suits(head(line), 0));
    let widths = Vec::from_iter(rows.clone().map(|line| Separator::Spaces.split(line).count()));
    let is_even = widths.iter().all(|&width| width == widths[0]);
    let has = |c: char| rows.clone().any(|row| head(row).contains(c));
    let digits = ('0'..='9').filter(|&digit| has(digit)).count();
    // A wall is a run of a character that the rows have too, unless that is just part of a number.
    let is_wall = |run: &[char]| match run {
        [digit @ '0'..='9', _, _, ..] => digits == 1 && has(*digit),
        [character, _, _, ..] => *character != ' ' && has(*character),
        _ => false,
    };
    let has_wall = |line: &&str| Vec::from_iter(head(line).chars()).chunk_by(char::eq).any(is_wall);
    let has_gaps = |line: &&&str| head(line.trim()).chars().skip(1).step_by(2).all(|c| c == ' ');
    // One run in a line that is values otherwise is a slip.
    let walls = Vec::from_iter(body.iter().copied().filter(has_wall));
    let is_drawing =
        walls.len() > 1 || walls.iter().any(|line| !Separator::Spaces.suits(head(line), 0));
    if is_drawing && !(is_even && widths.len() == body.len()) {
        Separator::Nothing
    } else if !is_even && digits < 3 && rows.clone().all(|line| has_gaps(&line)) {
        Separator::Gap
    } else {
        Separator::Spaces
    }
}
