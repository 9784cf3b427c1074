//! The course's format: walls of `#`, with spirits between the rooms.

mod body;
mod frame;
mod lookalike;
mod surroundings;

pub(super) use lookalike::{Lookalike, lookalike};

use super::{LeftOutAs, Line, Lines, ReadError, ReadErrorKind, Reading};
use body::Body;
use frame::Frame;
use surroundings::Surroundings;

/// Where a maze stands in its file.
#[derive(Clone, Copy)]
pub(super) struct Position {
    top_line: usize,
    frame: Frame,
}

pub(super) fn read(lines: &mut Lines<'_>) -> Result<(Reading, Position), ReadError> {
    let mut body = read_to_top_wall(lines)?;
    let position = body.position();
    let mut below = Surroundings::default();
    lines.count_rooms(position.frame.rooms_per_line());
    while let Some(line) = lines.next()? {
        if line.is_blank() {
            let is_row = body.expects_rooms() && line.bytes.len() >= position.frame.end();
            let broken = line
                .error(if is_row { ReadErrorKind::OpenRow } else { ReadErrorKind::BlankLine }, 0);
            lines.skip_note(broken, |line| {
                below.add(line) == Some(position.frame)
                    || below.could_be_two_lines_of(position.frame)
            })?;
            break;
        }
        body.push(&line)?;
        lines.count_rooms(position.frame.rooms_per_line());
    }
    Ok((body.finish(lines.take_left_out())?, position))
}

fn read_to_top_wall(lines: &mut Lines<'_>) -> Result<Body, ReadError> {
    let mut above = Surroundings::default();
    while let Some(line) = lines.next()? {
        if line.bytes.trim_ascii_end().ends_with(b"#") || !line.bytes.is_ascii() {
            let chars = line.chars();
            if let Some(frame) = Frame::of_top_wall(&chars) {
                // If the real top wall is damaged, an inner wall can pass for it, and all above for a title.
                let has_only_posts =
                    chars[frame.left + 1..frame.end()].iter().step_by(2).all(|&c| c != '#');
                return match above.top_of(frame, has_only_posts) {
                    Some(error) => Err(error),
                    None => Body::new(frame, &line),
                };
            }
        }
        above.add(&line);
        lines.leave_out_latest(LeftOutAs::Title);
    }
    Err(above.first_row().unwrap_or_else(|| ReadError::new(ReadErrorKind::NoMaze, 1, 1)))
}
