//! Splits a line of a cost grid into cells, and reads one cell.

use crate::{
    Wall,
    read::{ReadErrorKind, marks::is_mark},
};

/// What stands between the cells of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    /// Each character is a cell.
    Nothing,
    Spaces,
    Byte(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Tile(Wall),
    /// Nothing at all, which inside the table is a solid tile.
    Blank,
    Mark(char),
}

impl Separator {
    pub(super) fn of(line: &str) -> Self {
        let line = line.trim_matches([' ', '[', ']']);
        // A comma may be a decimal comma, so any other separator comes first.
        let byte = [b'\t', b';', b'|', b',']
            .into_iter()
            .find(|&byte| line.trim_end_matches('\t').contains(char::from(byte)));
        byte.map_or(
            if line.trim_end().contains(' ') { Self::Spaces } else { Self::Nothing },
            Self::Byte,
        )
    }

    /// Calls `visit` with each cell's text and its offset in the line, until that fails.
    #[inline]
    pub(super) fn split<E>(
        self,
        line: &[u8],
        mut visit: impl FnMut(&[u8], usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let start = line
            .iter()
            .position(|&byte| !is_wrapping(byte) || self == Self::Byte(byte) || byte == b'"')
            .unwrap_or(line.len());
        let mut end = line.len();
        while let [.., last] = line[start..end] {
            // In a program's source, a comma follows the bracket that ends a row.
            let follows_bracket =
                last == b',' && end > start + 1 && b"]})".contains(&line[end - 2]);
            if !(is_wrapping(last) && self != Self::Byte(last) && last != b'"' || follows_bracket) {
                break;
            }
            end -= 1;
        }
        let (mut from, mut is_quoted) = (start, false);
        for (at, &byte) in line.iter().enumerate().take(end).skip(start) {
            match self {
                Self::Nothing if byte != b'"' => visit(&line[at..=at], at)?,
                Self::Spaces if byte == b' ' => {
                    if from < at {
                        visit(&line[from..at], from)?;
                    }
                    from = at + 1;
                }
                Self::Byte(separator) if byte == separator && !is_quoted => {
                    visit(&line[from..at], from)?;
                    from = at + 1;
                }
                _ => is_quoted ^= byte == b'"',
            }
        }
        if self == Self::Nothing || start == end { Ok(()) } else { visit(&line[from..end], from) }
    }

    #[inline]
    pub(super) fn parse(self, text: &[u8]) -> Result<Cell, ReadErrorKind> {
        // Nine digits cannot overflow.
        if (1..=9).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
            let cost = text.iter().fold(0, |cost, digit| 10 * cost + u32::from(digit - b'0'));
            return Ok(Cell::Tile(Wall::with_scariness(cost)));
        }
        self.parse_any(text)
    }

    fn parse_any(self, text: &[u8]) -> Result<Cell, ReadErrorKind> {
        let text = str::from_utf8(text).map_err(|_| ReadErrorKind::NotANumber)?;
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'');
        match text.as_bytes() {
            [] if self != Self::Nothing => return Ok(Cell::Blank),
            b"#" => return Ok(Cell::Tile(Wall::Solid)),
            &[mark] if is_mark(mark.into()) => return Ok(Cell::Mark(mark.into())),
            _ => {}
        }
        // Where commas may be decimal, `1,000` and `1.000` are 1 to some and 1000 to others.
        let fraction = text.rfind(['.', ',']).map(|point| &text.as_bytes()[point..]);
        let is_ambiguous = fraction.is_some_and(|end| {
            end.len() == 4
                && end[1..].iter().all(u8::is_ascii_digit)
                && (end[0] == b',' || self == Self::Byte(b';'))
        });
        let number: Option<f64> = match text.parse() {
            Ok(number) => Some(number),
            Err(_) => text.replacen(',', ".", 1).replacen('−', "-", 1).parse().ok(),
        };
        match number.filter(|number| number.is_finite()) {
            None => Err(ReadErrorKind::NotANumber),
            Some(number) if number < 0.0 => Ok(Cell::Tile(Wall::Solid)),
            Some(number) if number > u32::MAX.into() => Err(ReadErrorKind::CostTooLarge),
            Some(number) if is_ambiguous || f64::from(number as u32) != number => {
                Err(ReadErrorKind::Fraction)
            }
            Some(number) => Ok(Cell::Tile(Wall::with_scariness(number as u32))),
        }
    }

    /// Each cell of a line, or why it is none.
    pub(super) fn cells(self, line: &[u8]) -> Vec<Result<Cell, ReadErrorKind>> {
        let mut cells = Vec::new();
        let Ok(()) = self.split::<std::convert::Infallible>(line, |text, _| {
            cells.push(self.parse(text));
            Ok(())
        });
        cells
    }
}

/// What a programming language puts around a row.
fn is_wrapping(byte: u8) -> bool {
    b" \t[]{}()\"".contains(&byte)
}
