//! The course's format: walls of `#`, with spirits between the rooms.

mod body;
mod frame;
mod surroundings;

use std::{fs::File, io::Read, path::Path, str::FromStr};

use super::{LeftOut, LeftOutAs, Line, Lines, ReadError, ReadErrorKind, Warning};
use crate::Maze;
use body::Body;
use frame::Frame;
use surroundings::Surroundings;

/// A maze that was read, and what was odd about its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The maze.
    pub maze: Maze,
    /// At most one warning of each kind.
    pub warnings: Vec<Warning>,
    /// The text around the maze.
    pub left_out: Vec<LeftOut>,
}

impl Maze {
    /// Reads a maze in the course's format from any reader, such as a `&[u8]`. It needs no buffering.
    ///
    /// ```
    /// # use maze_model::Maze;
    /// let reading = Maze::read("Week 7\n#####\n# a #\n#####\n".as_bytes())?;
    /// assert_eq!((reading.maze.rows(), reading.maze.cols()), (1, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input cannot be read, or is not one whole maze within the limits.
    pub fn read(mut input: impl Read) -> Result<Reading, ReadError> {
        read_course(&mut Lines::new(&mut input)?)
    }

    /// Reads a maze file.
    ///
    /// ```no_run
    /// # use maze_model::Maze;
    /// let reading = Maze::open("haunted-maze.txt")?;
    /// reading.warnings.iter().for_each(|warning| eprintln!("{warning}"));
    /// print!("{}", reading.maze);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Maze::read`], and the error names the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        let path = path.as_ref();
        File::open(path)
            .map_err(ReadError::from)
            .and_then(Self::read)
            .map_err(|error| error.in_file(path))
    }
}

/// [`Maze::read`] for text, without the warnings.
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::read(text.as_bytes())?.maze)
    }
}

/// Reads all further lines as one maze, with its title and its note.
pub fn read_course(lines: &mut Lines<'_>) -> Result<Reading, ReadError> {
    let mut body = read_to_top_wall(lines)?;
    let frame = body.frame();
    lines.count_rooms(frame.rooms_per_line());
    while let Some(line) = lines.next_line()? {
        if line.is_blank() || line.is_fence() {
            let is_row = body.expects_rooms() && line.bytes.len() >= frame.end();
            let broken = if is_row && line.is_blank() {
                let cause = "found a blank line, or a corridor that is open at both ends; \
                             expected a wall at one end";
                line.damaged(cause, 0)
            } else {
                line.interruption()
            };
            let mut below = Surroundings::default();
            lines.skip_note(broken, |line| {
                below.add(line) == Some(frame) || below.could_be_two_lines_of(frame)
            })?;
            break;
        }
        body.push(&line)?;
        lines.count_rooms(frame.rooms_per_line());
    }
    body.finish(lines.take_left_out())
}

fn read_to_top_wall(lines: &mut Lines<'_>) -> Result<Body, ReadError> {
    let mut above = Surroundings::default();
    while let Some(line) = lines.next_line()? {
        if line.bytes.trim_ascii_end().ends_with(b"#") || !line.bytes.is_ascii() {
            let chars = chars(&line);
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
    Err(above.first_row().unwrap_or_else(|| {
        let cause = "found no maze; expected a top wall such as `#####`";
        ReadError::new(ReadErrorKind::Unsupported, cause).at_line(1)
    }))
}

fn chars(line: &Line<'_>) -> Vec<char> {
    line.text().chars().collect()
}
