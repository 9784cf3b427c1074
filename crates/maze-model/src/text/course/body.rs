//! Turns the lines from the top wall to the bottom wall into walls.

use std::mem::discriminant;

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::{Frame, Line, ReadError, Reading, chars};
use crate::{
    Maze, Wall,
    text::{LeftOut, LeftOutAs, Place, Warning},
    wall::is_no_break_space,
    wall_list::WallList,
};

pub(super) struct Body {
    frame: Frame,
    top_line: usize,
    /// Lines so far, the top wall included. So when it is odd, a line of rooms comes next.
    lines: usize,
    last_line: Vec<u8>,
    east: WallList,
    south: WallList,
    /// The rooms of the latest row that hold a `#`, by their columns.
    solid_rooms: Vec<usize>,
    warnings: Vec<Warning>,
    /// Whether there is text to the left of the maze.
    has_labels: bool,
}

impl Body {
    pub(super) fn new(frame: Frame, top_wall: &Line<'_>) -> Result<Self, ReadError> {
        let chars = Vec::from_iter(top_wall.checked_text()?.chars());
        check_spacing(top_wall, &chars, frame)?;
        if frame.width.is_multiple_of(2) {
            let cause = format!(
                "found a top wall {} characters wide; expected an odd number: 2C+1 for C columns",
                frame.width
            );
            return Err(top_wall.damaged(cause, frame.end() - 1));
        }
        top_wall.check_size(1, frame.width / 2)?;
        let mut body = Self {
            frame,
            top_line: top_wall.number,
            lines: 1,
            last_line: top_wall.bytes.to_vec(),
            east: WallList::default(),
            south: WallList::default(),
            solid_rooms: Vec::new(),
            warnings: Vec::new(),
            has_labels: frame.has_label(&chars),
        };
        body.warn_of_gaps(top_wall);
        Ok(body)
    }

    pub(super) fn frame(&self) -> Frame {
        self.frame
    }

    pub(super) fn expects_rooms(&self) -> bool {
        self.lines % 2 == 1
    }

    pub(super) fn push(&mut self, line: &Line<'_>) -> Result<(), ReadError> {
        if !self.push_plain(line.bytes.trim_ascii_end()) {
            self.push_any(line)?;
        }
        if !self.expects_rooms() {
            self.warn_of_ways_into_solid_rooms(line.number - 1);
        }
        self.lines += 1;
        line.bytes.clone_into(&mut self.last_line);
        line.check_size(self.lines / 2, self.frame.width / 2)
    }

    pub(super) fn finish(mut self, mut left_out: Vec<LeftOut>) -> Result<Reading, ReadError> {
        let bytes = std::mem::take(&mut self.last_line);
        let last = Line { bytes: &bytes, number: self.top_line + self.lines - 1, was_utf16: false };
        if self.lines == 1 || self.lines.is_multiple_of(2) {
            let cause = format!(
                "found the end after {} line(s) of maze; expected a bottom wall: 2R+1 lines for R rows",
                self.lines
            );
            return Err(last.damaged(cause, self.frame.left));
        }
        self.warn_of_gaps(&last);
        let (rows, cols) = ((self.lines / 2) as u32, (self.frame.width / 2) as u32);
        let maze = Maze { rows, cols, east: self.east, south: self.south };
        if self.has_labels {
            left_out.push(LeftOut::Columns(1..=self.frame.left, LeftOutAs::Labels));
        }
        Ok(Reading { maze, warnings: self.warnings, left_out })
    }

    /// Takes a line of printable ASCII with nothing to remark on, in loops that vectorise.
    fn push_plain(&mut self, bytes: &[u8]) -> bool {
        let Some((margin, [b'#', inner @ ..])) = bytes.split_at_checked(self.frame.left) else {
            return false;
        };
        let is_full = inner.len() + 1 == self.frame.width && inner.ends_with(b"#");
        if !is_full || margin.iter().any(|&byte| byte != b' ') {
            return false;
        }
        // A pair is a room and its east wall, or a south wall and a post.
        let pairs = inner.as_chunks::<2>().0.iter().map(|&pair| u16::from_le_bytes(pair));
        let (walls, filler, shift) = match self.lines % 2 {
            1 => (&mut self.east, b' ', 8),
            _ => (&mut self.south, b'#', 0),
        };
        let wall = move |pair: u16| (pair >> shift) as u8;
        let is_plain = pairs.clone().fold(true, |is_plain, pair| {
            is_plain & ((pair >> (8 - shift)) as u8 == filler) & (b' '..=b'~').contains(&wall(pair))
        });
        if is_plain {
            walls.extend_ascii(pairs.map(wall));
        }
        is_plain
    }

    fn push_any(&mut self, line: &Line<'_>) -> Result<(), ReadError> {
        let chars = Vec::from_iter(line.checked_text()?.chars());
        check_spacing(line, &chars, self.frame)?;
        self.check_frame(line, &chars)?;
        self.has_labels |= self.frame.has_label(&chars);
        let has_rooms = self.expects_rooms();
        let Frame { left, width } = self.frame;
        for (offset, &c) in chars[left..left + width].iter().enumerate() {
            let is_wall = (offset % 2 == 0) == has_rooms;
            if is_wall && offset > 0 {
                if has_rooms { &mut self.east } else { &mut self.south }.push(Wall::from_char(c));
            }
            if offset == 0 || offset == width - 1 {
                if c != '#' {
                    self.warn(Warning::OuterGap, line.number, offset);
                }
            } else if !is_wall && c == '#' {
                self.solid_rooms.extend(has_rooms.then_some(offset / 2));
            } else if !is_wall && c != ' ' {
                if c.is_whitespace() || is_combining(c) {
                    return Err(line.damaged(false_spacing(c), left + offset));
                }
                let kind = if has_rooms { Warning::MarkInRoom } else { Warning::MarkOnPost };
                self.warn(kind, line.number, offset);
            }
        }
        Ok(())
    }

    /// Checks the latest row, on this line, now that its south walls are known.
    fn warn_of_ways_into_solid_rooms(&mut self, line: usize) {
        let cols = self.frame.width / 2;
        let first = self.east.len() - cols;
        let has_way_in = |&col: &usize| {
            let index = first + col;
            let west = (col > 0).then(|| self.east.get(index - 1));
            let north = index.checked_sub(cols).map(|above| self.south.get(above));
            let walls = [Some(self.east.get(index)), Some(self.south.get(index)), west, north];
            walls.into_iter().flatten().any(|wall| wall != Wall::Solid)
        };
        if let Some(col) = self.solid_rooms.iter().copied().find(has_way_in) {
            self.warn(Warning::MarkInRoom, line, 2 * col + 1);
        }
        self.solid_rooms.clear();
    }

    fn check_frame(&self, line: &Line<'_>, chars: &[char]) -> Result<(), ReadError> {
        let Frame { left, width } = self.frame;
        let end = self.frame.end();
        let trimmed = chars.iter().rposition(|&c| c != ' ' && c != '\t').map_or(0, |last| last + 1);
        // Only beside a room can a last space be a gap. Beside a post, it may as well pad a short line.
        let ends_in_spaces = trimmed < end && chars.len() >= end;
        if trimmed != end && !(ends_in_spaces && self.expects_rooms()) {
            let found = trimmed.saturating_sub(left);
            return Err(match chars.iter().position(|&c| is_combining(c)) {
                Some(index) => line.damaged(false_spacing(chars[index]), index),
                None if ends_in_spaces => {
                    let cause = "found a gap beside a post in the right wall; \
                                 expected `#`: a gap may stand only beside a room";
                    line.damaged(cause, end - 1)
                }
                None => {
                    let cause = format!(
                        "found a line {found} characters wide; expected {width}, like the top wall"
                    );
                    line.damaged(cause, trimmed.min(end))
                }
            });
        }
        match chars[..left].iter().position(|&c| c == '#') {
            Some(index) => {
                let cause = format!(
                    "found `#` in the margin; expected the left wall in column {}, like the top wall",
                    left + 1
                );
                Err(line.damaged(cause, index))
            }
            None => Ok(()),
        }
    }

    fn warn_of_gaps(&mut self, outer_wall: &Line<'_>) {
        let wall = &chars(outer_wall)[self.frame.left..self.frame.end()];
        if let Some(offset) = wall.iter().position(|&c| c != '#') {
            self.warn(Warning::OuterGap, outer_wall.number, offset);
        }
    }

    fn warn(&mut self, kind: fn(Place) -> Warning, line: usize, offset: usize) {
        let warning = kind(Place::Character(line, self.frame.left + offset + 1));
        if self.warnings.iter().all(|known| discriminant(known) != discriminant(&warning)) {
            self.warnings.push(warning);
        }
    }
}

/// Refuses what editors put in the place of spaces, since it would pass for spirits. After the right
/// wall, a tab is just trailing space.
fn check_spacing(line: &Line<'_>, chars: &[char], frame: Frame) -> Result<(), ReadError> {
    let is_trailing = |index: usize| index >= frame.end();
    match (0..chars.len()).find(|&index| {
        chars[index] == '\t' && !is_trailing(index) || is_no_break_space(chars[index])
    }) {
        Some(index) => Err(line.damaged(false_spacing(chars[index]), index)),
        None => Ok(()),
    }
}

fn false_spacing(c: char) -> String {
    let code = format!("U+{:04X}", u32::from(c));
    match c {
        '\t' => "found a tab; expected spaces".into(),
        _ if is_combining(c) => format!(
            "found a combining mark ({code}); expected one character per spirit: save the text as NFC"
        ),
        _ if is_no_break_space(c) => {
            format!("found a no-break space ({code}); expected a plain space")
        }
        _ => format!("found an unusual space ({code}); expected a plain space"),
    }
}

fn is_combining(c: char) -> bool {
    c.general_category_group() == GeneralCategoryGroup::Mark
}
