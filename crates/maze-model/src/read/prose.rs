//! The text around a map: a title, a size line or a note.

use super::{Line, Lines, ReadError, ReadErrorKind};

/// Counts the text around the map, so that endless input ends.
#[derive(Default)]
pub(super) struct Prose {
    bytes: usize,
}

impl Prose {
    /// Room for a column ruler above the widest maze, several times over.
    const MAX_BYTES: usize = 16 << 20;

    pub(super) fn skip(&mut self, line: &Line<'_>) -> Result<(), ReadError> {
        self.bytes += line.bytes.len() + 1;
        if self.bytes > Self::MAX_BYTES {
            return Err(line.error(ReadErrorKind::TooMuchText, 0));
        }
        Ok(())
    }

    /// Skips this many lines.
    pub(super) fn skip_lines(
        &mut self,
        lines: &mut Lines<'_>,
        count: usize,
    ) -> Result<(), ReadError> {
        for _ in 0..count {
            lines.next()?.map(|line| self.skip(&line)).transpose()?;
        }
        Ok(())
    }

    /// Skips the rest of the input, which is a note unless some line `is_row` of the map. In that
    /// case, gives the error `broken`, for the line at which the map broke off.
    pub(super) fn skip_note(
        &mut self,
        lines: &mut Lines<'_>,
        broken: ReadError,
        mut is_row: impl FnMut(&Line<'_>) -> bool,
    ) -> Result<(), ReadError> {
        while let Some(line) = lines.next()? {
            self.skip(&line)?;
            if is_row(&line) {
                return Err(broken);
            }
        }
        Ok(())
    }
}

/// Whether `text` has this many letters in a row, not all the same. Maps seldom do.
pub(super) fn has_word(text: &str, letters: usize) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        word.chars().nth(letters - 1).is_some_and(|_| word.chars().any(|c| !word.starts_with(c)))
    })
}

/// The one to three numbers on a line that has nothing else, such as `3 5` or `3x5`.
pub(super) fn size_line(text: &str) -> Option<Vec<u32>> {
    let numbers = text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|part| !part.is_empty());
    let numbers: Vec<u32> = numbers.take(4).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}
