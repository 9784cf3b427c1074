//! The text around a map: a title, a size line or a note.

/// Whether `text` has this many letters in a row, not all the same. Maps seldom do.
pub(super) fn has_word(text: &str, letters: usize) -> bool {
    let runs = text.split(|c: char| !c.is_alphabetic());
    let mut words = runs.filter(|run| run.len() >= letters && run.chars().count() >= letters);
    words.any(|word| word.chars().any(|c| !word.starts_with(c)))
}

/// Whether a line has a word, or is the fence of a Markdown code block.
pub(super) fn is_prose(line: &str) -> bool {
    has_word(line, 3) || line.starts_with("```")
}

/// Whether a line only opens or closes a list in a program's source.
pub(super) fn is_brackets(line: &str) -> bool {
    let brackets = line.trim().trim_end_matches([',', ';']);
    !brackets.is_empty() && brackets.chars().all(|c| "[]{}".contains(c))
}

/// The one to three numbers on a line that has nothing else, such as `3 5` or `3x5`.
pub(super) fn size_line(text: &str) -> Option<Vec<u32>> {
    let numbers = text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|part| !part.is_empty());
    let numbers: Vec<u32> = numbers.take(4).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}

/// Whether a map of this many rows can have this many lines of title and note. In a page of text,
/// one or two lines that look like rows are chance.
pub(super) fn outweighs(rows: usize, lines_of_text: usize) -> bool {
    match rows {
        0 => false,
        1 => lines_of_text <= 1,
        2 => lines_of_text <= 6,
        _ => true,
    }
}
