//! The text around a map: a title, a size line or a note.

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
