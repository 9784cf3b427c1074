//! Tells a title or a note from the damaged rest of a maze, so that half a maze is never read.

use super::{Frame, Line, ReadError, ReadErrorKind, chars};

/// This many letters in a row make a word. A maze row with one wrong character has at most three.
const WORD: usize = 4;
const NO_TOP_WALL: &str = "found a row of the maze; expected its top wall, a line of `#`";

/// The lines above or below a maze, summed up by how much they look like more of it.
#[derive(Default)]
pub(super) struct Surroundings {
    /// The frames of the lines that begin and end with `#`, each with its first line.
    rows: Vec<(Frame, usize)>,
    /// The lines that have a `#` and no word: how many, and their characters and `#`s in all.
    lines: usize,
    chars: usize,
    hashes: usize,
    /// The first such line, and its number.
    first: Option<(String, usize)>,
    /// The length of the last line, if it is such a line.
    last_len: Option<usize>,
}

impl Surroundings {
    /// Counts a line, and gives its frame if it could be a row.
    pub(super) fn add(&mut self, line: &Line<'_>) -> Option<Frame> {
        self.last_len = None;
        memchr::memchr(b'#', line.bytes)?;
        let text = line.text();
        if !has_word(&text) {
            self.lines += 1;
            self.chars += text.chars().count();
            self.hashes += memchr::memchr_iter(b'#', line.bytes).count();
            self.first.get_or_insert_with(|| (text.to_string(), line.number));
            self.last_len = Some(text.trim_end().chars().count());
        }
        let frame = text.trim_end().ends_with('#').then(|| Frame::of_row(&chars(line)))??;
        self.rows.push((frame, line.number));
        Some(frame)
    }

    /// Whether these lines could be an outer wall and a row of this maze, with up to two characters wrong.
    pub(super) fn could_be_two_lines_of(&self, Frame { width, .. }: Frame) -> bool {
        // If a lost line end has joined the two, the line begins or ends with the wall.
        let is_wall = |end: &mut dyn Iterator<Item = char>| {
            end.take(width + 2).filter(|&c| c == '#').count() >= width
        };
        let is_joined = |(text, _): &(String, usize)| {
            is_wall(&mut text.chars()) || is_wall(&mut text.chars().rev())
        };
        self.hashes >= width
            && self.chars + 2 >= 2 * width
            && (self.lines > 1 || self.first.as_ref().is_some_and(is_joined))
    }

    /// The error, if these lines are the top of the maze whose supposed top wall has this frame.
    /// A top wall that `has_only_posts` may be a row of rooms itself.
    pub(super) fn top_of(&self, frame: Frame, has_only_posts: bool) -> Option<ReadError> {
        let row = self.rows.iter().find(|&&(row, _)| row == frame).map(|&(_, number)| number);
        let is_top = row.is_some()
            || self.could_be_two_lines_of(frame)
            || self.last_len == Some(frame.end())
            || has_only_posts && self.hashes + 2 >= frame.width && self.hashes > 0;
        is_top.then(|| self.error(frame, row))
    }

    /// The error for a file that has rows and no top wall.
    pub(super) fn first_row(&self) -> Option<ReadError> {
        self.rows.first().map(|&(frame, number)| self.error(frame, Some(number)))
    }

    fn error(&self, frame: Frame, row: Option<usize>) -> ReadError {
        let first = self.first.as_ref().filter(|(_, number)| row.is_none_or(|row| *number <= row));
        let Some((text, number)) = first else {
            return ReadError::new(ReadErrorKind::Damaged, NO_TOP_WALL).at_line(row.unwrap_or(1));
        };
        // In a top wall, `#` stands between the posts too. In a row of rooms it does not.
        let wall = || text.chars().enumerate().skip(frame.left).take(frame.width);
        let is_wall =
            2 * wall().skip(1).step_by(2).filter(|&(_, c)| c == '#').count() >= frame.width / 2;
        let (cause, index) = match wall().find(|&(_, c)| c != '#' && c != ' ') {
            Some((index, mark)) if is_wall => (
                format!(
                    "found `{mark}` in the top wall; expected `#` there, as on every post and corner"
                ),
                index,
            ),
            _ => (NO_TOP_WALL.into(), frame.left),
        };
        ReadError::new(ReadErrorKind::Damaged, cause).in_line(*number, text, index)
    }
}

fn has_word(text: &str) -> bool {
    let runs = text.split(|c: char| !c.is_alphabetic());
    let mut words = runs.filter(|run| run.chars().count() >= WORD);
    words.any(|word| word.chars().any(|c| !word.starts_with(c)))
}
