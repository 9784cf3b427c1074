//! What one cell of a table holds.

use crate::{
    Wall,
    read::{
        ReadErrorKind,
        legend::Legend,
        marks::Mark,
        split::{Separator, Splitter},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Number(f64),
    /// Such as `1,000`, which is 1 to some and 1000 to others. It holds the first.
    Ambiguous(f64, DecimalMark),
    /// `nan`, `inf` or `NA`.
    NoData,
    /// `#`.
    Solid,
    Mark(Mark),
    Blank,
    Text,
}

/// What may stand between a number and its fraction.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

impl Cell {
    #[inline]
    pub(super) fn of(text: &str, separator: Separator) -> Self {
        match *text.as_bytes() {
            [] => Self::Blank,
            [b'#'] => Self::Solid,
            [digit @ b'0'..=b'9'] => Self::Number((digit - b'0').into()),
            [letter] => Mark::of_letter(letter.into()).map_or(Self::Text, Self::Mark),
            _ => Self::of_several_bytes(text, separator),
        }
    }

    #[inline]
    pub(super) fn tile(self) -> Result<Wall, ReadErrorKind> {
        match self {
            Self::Number(..0.0) | Self::NoData | Self::Solid | Self::Blank => Ok(Wall::Solid),
            Self::Number(cost) if cost > u32::MAX.into() => Err(ReadErrorKind::CostTooLarge),
            Self::Number(cost) if f64::from(cost as u32) == cost => {
                Ok(Wall::with_cost(cost as u32))
            }
            Self::Number(_) | Self::Ambiguous(..) => Err(ReadErrorKind::Fraction),
            Self::Mark(_) => Ok(Wall::Empty),
            Self::Text => Err(ReadErrorKind::NotANumber),
        }
    }

    fn of_several_bytes(text: &str, separator: Separator) -> Self {
        if let Ok(whole) = text.parse::<i32>() {
            return Self::Number(whole.into());
        } else if !text.contains(|c: char| c.is_ascii_digit()) {
            let is_no_data = text.eq_ignore_ascii_case("na") || text.parse::<f64>().is_ok();
            return if is_no_data { Self::NoData } else { Self::Text };
        }
        // Semicolons separate the cells where a comma is the decimal mark.
        let doubtful_mark = if groups_thousands(text, DecimalMark::Comma) {
            Some(DecimalMark::Comma)
        } else {
            let has_semicolons = separator == Separator::Byte(b';');
            Some(DecimalMark::Point).filter(|&mark| has_semicolons && groups_thousands(text, mark))
        };
        let number = text.parse::<f64>();
        match number.or_else(|_| text.replacen(',', ".", 1).replacen('−', "-", 1).parse()) {
            Ok(number) => {
                doubtful_mark.map_or(Self::Number(number), |mark| Self::Ambiguous(number, mark))
            }
            Err(_) => Self::Text,
        }
    }
}

/// Whether the text could be a whole number from 1000 to 999999, with `mark` after its thousands.
pub(super) fn groups_thousands(text: &str, mark: DecimalMark) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.len() <= "+999,999".len()
        && text.trim_start_matches('+').split_once(mark.symbol()).is_some_and(
            |(thousands, rest)| {
                (1..=3).contains(&thousands.len())
                    && rest.len() == 3
                    && !thousands.starts_with('0')
                    && is_digits(thousands)
                    && is_digits(rest)
            },
        )
}

/// How many cells of each sort a line has.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) width: usize,
    pub(super) numbers: usize,
    /// Marks and `#`.
    pub(super) signs: usize,
    pub(super) texts: usize,
    pub(super) zeros: usize,
    pub(super) ones: usize,
}

impl Tally {
    /// The first `labels` cells count only towards the width.
    pub(super) fn of(splitter: &Splitter, line: &str, labels: usize, legend: &Legend) -> Self {
        let mut tally = Self::default();
        splitter.for_each(line, |text| {
            tally.width += 1;
            let cell =
                if tally.width > labels { Cell::of(text, splitter.separator) } else { Cell::Blank };
            tally.zeros += usize::from(cell == Cell::Number(0.0));
            tally.ones += usize::from(cell == Cell::Number(1.0));
            match cell {
                Cell::Number(_) | Cell::Ambiguous(..) | Cell::NoData => tally.numbers += 1,
                Cell::Solid | Cell::Mark(_) => tally.signs += 1,
                Cell::Text if legend.named(text).is_none() => tally.texts += 1,
                // A character that the user has named is no sign of a table, since tile maps have
                // those too.
                Cell::Text if text.chars().count() == 1 => tally.signs += 1,
                Cell::Text => tally.numbers += 1,
                Cell::Blank => {}
            }
        });
        tally
    }

    /// Whether the line has cells that a table may hold, and no others.
    pub(super) fn is_clean(self) -> bool {
        self.texts == 0 && self.numbers + self.signs > 0
    }

    pub(super) fn is_half_numbers(self) -> bool {
        self.numbers >= self.texts.max(1)
    }
}
