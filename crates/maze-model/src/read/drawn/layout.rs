//! Measures a drawn maze from a file's first lines.

use super::POSTS;
use crate::read::prose::has_word;

/// The most lines that may be damaged in a drawing whose measures are still found.
const MAX_SLIPS: usize = 2;

/// The measures of a drawing, in characters and lines.
#[derive(Clone, Copy)]
pub(in crate::read) struct Layout {
    pub(super) title_lines: usize,
    pub(super) left: usize,
    pub(super) cols: usize,
    /// From one post to the next, across and down.
    pub(super) pitch: usize,
    pub(super) line_pitch: usize,
    /// Whether the first line is something else than a top wall, although the drawing begins there.
    pub(super) lacks_top_wall: bool,
}

impl Layout {
    /// `None` unless the sample has a wall, and a line of rooms below it.
    pub(in crate::read) fn find(sample: &[String]) -> Option<Self> {
        let top_index = sample.iter().position(|line| is_top_wall(line))?;
        let top = sample[top_index].trim_end();
        let left = top.len() - top.trim_start().len();
        let post = char::from(*top.as_bytes().last()?);
        let is_drawing = |line: &&String| !line.trim().is_empty() && !has_word(line, 3);
        let body = || sample[top_index..].iter().take_while(is_drawing);
        let is_wall = |line: &str| line.contains('-') || line.trim_start().starts_with(post);
        let is_piece =
            |line: &&String| line.contains('|') || line.contains('-') && line.contains(post);
        let above = sample[..top_index].iter().rev().take_while(is_drawing);
        let pieces_above =
            above.enumerate().filter(|(_, line)| is_piece(line)).map(|(up, _)| up + 1).max();
        let lines =
            || sample[top_index - pieces_above.unwrap_or(0)..].iter().take_while(is_drawing);
        if !lines().any(|line| line.contains('|')) || !lines().any(|line| line.contains('-')) {
            return None;
        }

        let uprights_of = |line: &String| -> Vec<usize> {
            // Only on a line of walls is the post's character sure to be a post.
            let has_posts = is_wall(line);
            let chars = line.chars().skip(left).enumerate();
            chars.filter(|&(_, c)| c == '|' || has_posts && c == post).map(|(x, _)| x).collect()
        };
        let uprights: Vec<Vec<usize>> = body().map(uprights_of).collect();
        let walls = body().enumerate().filter(|(_, line)| is_wall(line)).map(|(index, _)| index);
        let span = top.len() - 1 - left;
        let pitch = pitch_across(span, &uprights);
        Some(Self {
            title_lines: top_index - pieces_above.unwrap_or(0),
            left,
            cols: span / pitch,
            pitch,
            line_pitch: common_divisor(0, walls).max(2),
            lacks_top_wall: pieces_above.is_some(),
        })
    }

    pub(super) fn width(self) -> usize {
        self.cols * self.pitch + 1
    }
}

fn is_top_wall(line: &str) -> bool {
    let wall = line.trim().as_bytes();
    let is_post = |end: Option<&u8>| end.is_some_and(|byte| POSTS.contains(byte));
    wall.len() > 2
        && is_post(wall.first())
        && is_post(wall.last())
        && !has_word(line, 2)
        && line.is_ascii()
        && (wall.contains(&b'-') || wall.contains(&b' '))
}

/// The width of a cell, from the places of each line's posts and upright walls. A slip that moves
/// them to the middle of their cells must not halve all cells.
fn pitch_across(span: usize, uprights: &[Vec<usize>]) -> usize {
    let finest = common_divisor(span, uprights.iter().flatten().copied());
    let inner_lines = || uprights.iter().filter(|line| line.iter().any(|&x| 0 < x && x < span));
    let fits = |&pitch: &usize| {
        let strays =
            inner_lines().filter(|line| line.iter().any(|x| !x.is_multiple_of(pitch))).count();
        span.is_multiple_of(pitch) && strays <= MAX_SLIPS && 2 * strays < inner_lines().count()
    };
    (2..=4).rev().map(|times| times * finest).find(fits).unwrap_or(finest)
}

/// The greatest common divisor, without any number that would make it 1. That is a misplaced wall,
/// which the parser reports.
fn common_divisor(first: usize, rest: impl Iterator<Item = usize>) -> usize {
    rest.fold(first, |divisor, number| match gcd(divisor, number) {
        1 => divisor,
        smaller => smaller,
    })
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
