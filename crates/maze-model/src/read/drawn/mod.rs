//! The `lines` format: a maze whose walls are drawn with `+--+` or `o---o`, and `|`.

mod layout;

pub(super) use layout::Layout;

use super::{
    AnyMap, EncodingCheck, Format, LeftOut, LeftOutAs, Line, Lines, MapFile, ReadError,
    ReadErrorKind, TextPosition, Warning,
    legend::Legend,
    marks::{Mark, Marks},
    prose::has_word,
};
use crate::{Maze, Room, wall_list::WallList};

const POSTS: &[u8] = b"+o";

pub(super) fn read(
    lines: &mut Lines<'_>,
    layout: Layout,
    legend: &Legend,
) -> Result<MapFile, ReadError> {
    let mut encoding = EncodingCheck::default();
    let mut drawing = Drawing { legend: legend.clone(), ..Drawing::default() };
    let mut count = 0_usize;
    let mut bytes = Vec::new();
    let mut has_labels = false;
    // The error for a top wall that is wider than all lines below it.
    let mut too_wide = None;
    lines.skip(layout.title_lines, LeftOutAs::Title)?;
    let lines_above = lines.number();
    while let Some(line) = lines.next()? {
        if layout.lacks_top_wall {
            return Err(line.error(ReadErrorKind::DrawnTopWall, 0));
        }
        if let Some(kind) = interruption(&line, layout, count) {
            let broken = line.error(kind, 0);
            lines.skip_note(broken, |line| is_stray_line(line, layout))?;
            break;
        }
        bytes.clear();
        drawing.letters.clear();
        if line.bytes.is_ascii() {
            bytes.extend_from_slice(line.bytes.trim_ascii_end());
        } else {
            drawing.warnings.extend(encoding.check(&line)?);
            let plain =
                |c: char| if c.is_whitespace() { b' ' } else { u8::try_from(c).unwrap_or(b'?') };
            drawing.letters.extend(line.text().trim_end().chars());
            bytes.extend(drawing.letters.iter().copied().map(plain));
        }
        let end = layout.left + layout.width();
        let found = bytes.len().saturating_sub(layout.left);
        let wrong_width = || {
            let kind = ReadErrorKind::Width { found, expected: layout.width() };
            line.error(kind, bytes.len().min(end))
        };
        let is_wall = count.is_multiple_of(layout.line_pitch);
        if let Some(index) = memchr::memchr(b'\t', &bytes) {
            return Err(line.error(ReadErrorKind::Tab, index));
        } else if bytes.len() > end || is_wall && found + layout.pitch < layout.width() {
            return Err(wrong_width());
        } else if !Maze::allows(count.div_ceil(layout.line_pitch).max(1), layout.cols) {
            return Err(line.error(ReadErrorKind::TooLarge, 0));
        }
        if count == 1 && bytes.len() < end {
            too_wide = Some(wrong_width());
        } else if bytes.len() == end {
            too_wide = None;
        }
        bytes.resize(end, b' ');
        has_labels |= !bytes[..layout.left].trim_ascii().is_empty();
        drawing.push(layout, &line, &bytes, count)?;
        drawing.marks.check().map_err(|kind| line.error(kind, 0))?;
        lines.count_rooms(layout.cols.div_ceil(layout.line_pitch));
        count += 1;
    }
    if count < 3 || count % layout.line_pitch != 1 {
        return Err(ReadError::new(
            ReadErrorKind::Unfinished(count),
            lines_above + count,
            layout.left + 1,
        ));
    }
    if let Some(error) = too_wide {
        return Err(error);
    }
    if has_labels {
        lines.leave_out(LeftOut::Columns(1..=layout.left, LeftOutAs::Labels));
    }
    Ok(drawing.finish(layout))
}

/// If the drawing ends before the line with this index, the error in case it goes on further down.
fn interruption(line: &Line<'_>, layout: Layout, index: usize) -> Option<ReadErrorKind> {
    let follows_wall = index % layout.line_pitch == 1;
    if matches!(line.bytes.get(layout.left), Some(b'|' | b'+')) {
        None
    } else if !line.is_blank() {
        (follows_wall && has_word(&line.text(), 3)).then_some(ReadErrorKind::TextInMap)
    } else if line.bytes.len() >= layout.left + layout.width() {
        Some(ReadErrorKind::OpenRow)
    } else {
        Some(ReadErrorKind::BlankLine)
    }
}

/// Whether a line that stands apart from the drawing is a part of it all the same.
fn is_stray_line(line: &Line<'_>, layout: Layout) -> bool {
    line.bytes.iter().any(|byte| b"|-+".contains(byte))
        && !has_word(&line.text(), 3)
        && 2 * line.bytes.trim_ascii().len() > layout.width()
}

#[derive(Default)]
struct Drawing {
    legend: Legend,
    east: WallList,
    south: WallList,
    marks: Marks,
    /// The first three rooms at a gap in the outer wall.
    doors: Vec<Room>,
    warnings: Vec<Warning>,
    has_warned: bool,
    /// The walls of the latest line.
    walls: Vec<u8>,
    /// The characters of the latest line, if it is more than ASCII.
    letters: Vec<char>,
}

impl Drawing {
    /// Takes the line with this `index`, whose `bytes` are as wide as the drawing.
    fn push(
        &mut self,
        layout: Layout,
        line: &Line<'_>,
        bytes: &[u8],
        index: usize,
    ) -> Result<(), ReadError> {
        let Layout { left, pitch, line_pitch, cols, .. } = layout;
        let is_wall = index.is_multiple_of(line_pitch);
        let row = (index.saturating_sub(1) / line_pitch) as u32;
        let room = |x: usize| Room::new(row, (x / pitch).min(cols - 1) as u32);
        let mut walls = std::mem::take(&mut self.walls);
        walls.clear();
        for (col, cell) in bytes[left + 1..].chunks_exact(pitch).enumerate() {
            let inside = &cell[..pitch - 1];
            let edge = cell[pitch - 1];
            // Masks and no branches, since it is unpredictable where the walls are.
            let expected = |byte: u8| (byte == b' ') | (is_wall & (byte == b'-'));
            let is_plain_edge = expected(edge) | (edge == b'|') | (is_wall & POSTS.contains(&edge));
            let (is_plain, has_dash) =
                inside.iter().fold((is_plain_edge, false), |(all, any), &byte| {
                    (all & expected(byte), any | (byte == b'-'))
                });
            if !is_plain {
                for (x, &byte) in (col * pitch + 1..)
                    .zip(cell)
                    .filter(|&(x, &byte)| !(expected(byte) || x % pitch == 0 && is_plain_edge))
                {
                    self.remark(line, left + x, byte, room(x))?;
                }
            }
            walls.push(if (is_wall & has_dash) | (!is_wall & (edge == b'|')) {
                b'#'
            } else {
                b' '
            });
        }
        if !b"|+o ".contains(&bytes[left]) {
            self.remark(line, left, bytes[left], room(0))?;
        }
        if index == 0 {
            self.add_doors(&walls, 0);
        } else if is_wall {
            self.south.extend_ascii(walls.iter().copied());
        } else if index % line_pitch == 1 {
            self.east.extend_ascii(walls.iter().copied());
            let gaps = [(0, bytes[left] != b'|'), (cols * pitch, walls[cols - 1] == b' ')];
            self.doors.extend(gaps.into_iter().filter(|&(_, is_gap)| is_gap).map(|(x, _)| room(x)));
            self.doors.truncate(3);
        }
        self.walls = walls;
        Ok(())
    }

    /// Deals with a character that is neither a wall in its place nor a space.
    fn remark(
        &mut self,
        line: &Line<'_>,
        index: usize,
        byte: u8,
        room: Room,
    ) -> Result<(), ReadError> {
        if b"|+-".contains(&byte) {
            return Err(line.error(ReadErrorKind::WallOutOfPlace(byte.into()), index));
        }
        let letter = self.letters.get(index).copied().unwrap_or(byte.into());
        let meaning = self.legend.get(letter.encode_utf8(&mut [0; 4]));
        if let Some(mark) = meaning.map_or(Mark::of_letter(letter), Mark::of_meaning) {
            self.marks.add(mark, room);
        } else if meaning.is_none() && !std::mem::replace(&mut self.has_warned, true) {
            let position = TextPosition { line: line.number, column: index + 1 };
            self.warnings.push(Warning::Scribble(position));
        }
        Ok(())
    }

    fn add_doors(&mut self, walls: &[u8], row: u32) {
        let gaps = memchr::memchr_iter(b' ', walls).map(|col| Room::new(row, col as u32));
        self.doors.extend(gaps.take(3));
        self.doors.truncate(3);
    }

    fn finish(mut self, layout: Layout) -> MapFile {
        let (rows, cols) = ((self.south.len() / layout.cols) as u32, layout.cols as u32);
        let bottom = std::mem::take(&mut self.walls);
        self.add_doors(&bottom, rows - 1);
        let maze = Maze { rows, cols, east: self.east, south: self.south };
        MapFile {
            doors: self.doors,
            ..MapFile::new(AnyMap::Maze(maze), Format::Lines, self.marks, self.warnings)
        }
    }
}
