//! The text around a map: a title, a size line or a note.

use super::cells::is_value;
use crate::alphabet::number;

/// A line of more numbers than this is a row.
const MAX_NUMBERS: usize = 6;
/// How the words begin with which a text names the ends of a route.
const END_WORDS: [&str; 9] =
    ["start", "source", "entr", "goal", "end", "exit", "target", "dest", "finish"];

/// The start of a long line, which is enough to judge it by.
pub(crate) fn head(line: &str) -> &str {
    let end = (0..=line.len().min(120)).rfind(|&end| line.is_char_boundary(end));
    &line[..end.unwrap_or(0)]
}

/// Whether a line begins with a run of letters that is as varied as a word. Tiles repeat themselves.
pub(crate) fn has_word(line: &str) -> bool {
    head(line).split(|c: char| !c.is_alphabetic()).filter(|run| run.len() >= 3).any(|run| {
        let kinds = run.char_indices().filter(|&(at, c)| !run[..at].contains(c)).count();
        kinds >= 3 && 2 * kinds >= run.chars().count() && number(run).is_none()
    })
}

/// Whether a line has a word, and is not mostly numbers or repeats, as a row with words is.
pub(super) fn is_prose(line: &str) -> bool {
    let tokens = || head(line).split([' ', ',', ';', '\t']).filter(|token| !token.is_empty());
    let is_cell = |token: &&str| is_value(token) || head(line).matches(token).count() > 1;
    has_word(line) && 2 * tokens().filter(is_cell).count() <= tokens().count()
}

/// The few whole numbers on a line that has nothing else, such as `3 5`, `# 3x5` or `(0, 4)`.
pub(super) fn numbers_alone(line: &str) -> Option<Vec<usize>> {
    let parts = line.trim_start_matches("# ").split(|c| " \t,;xX×()".contains(c));
    let numbers = parts.filter(|part| !part.is_empty()).take(MAX_NUMBERS + 1);
    let numbers: Vec<usize> = numbers.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    (1..=MAX_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

/// Whether a line outside the map may say where the start or the goal is.
pub(crate) fn names_rooms(line: &str) -> bool {
    let line = head(line).to_lowercase();
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let mut words = line.split(|c: char| !c.is_alphabetic());
    let has_end = words.any(|word| END_WORDS.iter().any(|end| word.starts_with(end)));
    numbers.count() >= 2 && (has_end || numbers_alone(&line).is_some())
}
