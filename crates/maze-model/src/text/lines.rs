//! Cuts input into lines, whatever its encoding and line ends. Every text is read through this,
//! so the limits on text are kept here, and so is the record of what is left out.

use std::{
    borrow::Cow,
    io::{self, Read},
    ops::Range,
};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{LeftOut, LeftOutAs, ReadError, ReadErrorKind};

/// The text that one room may take: a cost written as a long float, and some padding.
const BYTES_PER_ROOM: usize = 32;
/// A row of the widest map.
const MAX_LINE_BYTES: usize = BYTES_PER_ROOM << 20;
/// All other text: titles, notes, blank lines, and what a row takes beyond its rooms' share.
const MAX_OTHER_BYTES: usize = 16 << 20;
/// The buffer grows from the first size to the second, and further only for a longer line.
const BUFFER_BYTES: Range<usize> = 1 << 10..1 << 16;
/// Python's `csv` module writes the first of these on Windows.
const LINE_ENDS: [&[u8]; 4] = [b"\r\r\n", b"\r\n", b"\n", b"\r"];

/// The lines of a text.
pub struct Lines<'a> {
    input: Box<dyn Read + 'a>,
    is_utf16: bool,
    has_ended: bool,
    buffer: Vec<u8>,
    /// The parts of `buffer` with the latest line, and with what follows its line end.
    latest: Range<usize>,
    unread: Range<usize>,
    number: usize,
    /// The bytes read so far, less the allowance of the rooms that they held.
    other_bytes: usize,
    left_out: Vec<LeftOut>,
    /// The latest line that held rooms.
    last_row: usize,
}

/// A line without its line end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// UTF-8, unless the line is damaged.
    pub bytes: &'a [u8],
    /// Counted from 1.
    pub number: usize,
    pub(super) was_utf16: bool,
}

impl<'a> Lines<'a> {
    /// The encoding is that of the byte-order mark, or else UTF-8.
    pub fn new(input: &'a mut dyn Read) -> io::Result<Self> {
        let mut head = Vec::new();
        input.take(3).read_to_end(&mut head)?;
        let is_utf16 = Encoding::for_bom(&head).is_some_and(|(encoding, _)| encoding != UTF_8);
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::Cursor::new(head).chain(input));
        Ok(Self {
            input: Box::new(decoded),
            is_utf16,
            has_ended: false,
            buffer: vec![0; BUFFER_BYTES.start],
            latest: 0..0,
            unread: 0..0,
            number: 0,
            other_bytes: 0,
            left_out: Vec::new(),
            last_row: 0,
        })
    }

    /// The next line. It counts as text around the map, unless [`Self::count_rooms`] follows.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        if self.other_bytes > MAX_OTHER_BYTES {
            let cause =
                "found over 16 MiB of padding or other text; expected a map, a title and a note";
            return Err(ReadError::new(ReadErrorKind::OutOfRange, cause).at_line(self.number));
        }
        self.number += 1;
        let len = self.buffer_line()?;
        if self.unread.is_empty() {
            return Ok(None);
        }
        self.latest = self.unread.start..self.unread.start + len;
        let rest = &self.buffer[self.latest.end..self.unread.end];
        if rest.first() == Some(&0) {
            let cause =
                "found a NUL byte; expected text: UTF-8, or UTF-16 with its byte-order mark";
            return Err(self.latest().damaged(cause, self.latest().text().chars().count()));
        }
        let line_end = LINE_ENDS.into_iter().find(|end| rest.starts_with(end));
        self.unread.start = self.latest.end + line_end.map_or(0, <[u8]>::len);
        self.other_bytes += len + 1;
        Ok(Some(self.latest()))
    }

    /// The number of the latest line.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Records that the latest line held this many rooms.
    pub fn count_rooms(&mut self, rooms: usize) {
        self.last_row = self.number;
        self.other_bytes -= (self.latest.len() + 1).min(rooms * BYTES_PER_ROOM);
    }

    /// Lines are joined to those left out before, if the reason is the same and no row is between.
    pub fn leave_out(&mut self, part: LeftOut) {
        match (self.left_out.last_mut(), part) {
            (Some(LeftOut::Lines(earlier, same)), LeftOut::Lines(later, reason))
                if *same == reason && *earlier.end() > self.last_row =>
            {
                *earlier = *earlier.start()..=*later.end();
            }
            (_, part) => self.left_out.push(part),
        }
    }

    /// Leaves out the latest line, unless it is blank.
    pub fn leave_out_latest(&mut self, reason: LeftOutAs) {
        if !self.latest().is_blank() {
            self.leave_out(LeftOut::Lines(self.number..=self.number, reason));
        }
    }

    /// The lines that were left out as a title or a note.
    pub fn lines_of_text(&self) -> usize {
        let count = |part: &LeftOut| match part {
            LeftOut::Lines(lines, LeftOutAs::Title | LeftOutAs::Note) => lines.clone().count(),
            _ => 0,
        };
        self.left_out.iter().map(count).sum()
    }

    /// All that was left out.
    pub fn take_left_out(&mut self) -> Vec<LeftOut> {
        std::mem::take(&mut self.left_out)
    }

    /// Leaves out the next lines.
    pub fn skip(&mut self, count: usize, reason: LeftOutAs) -> Result<(), ReadError> {
        for _ in 0..count {
            if self.next_line()?.is_none() {
                break;
            }
            self.leave_out_latest(reason);
        }
        Ok(())
    }

    /// Leaves out the latest line and all after it as a note. But if one of those `is_row`, the map
    /// broke off at the latest line, and the result is the error `broken`.
    pub fn skip_note(
        &mut self,
        broken: ReadError,
        mut is_row: impl FnMut(&Line<'_>) -> bool,
    ) -> Result<(), ReadError> {
        self.leave_out_latest(LeftOutAs::Note);
        while let Some(line) = self.next_line()? {
            if is_row(&line) {
                return Err(broken);
            }
            self.leave_out_latest(LeftOutAs::Note);
        }
        Ok(())
    }

    /// Reads until the next line and its line end are in the buffer, and gives the line's length.
    fn buffer_line(&mut self) -> Result<usize, ReadError> {
        let mut len = 0;
        loop {
            let rest = &self.buffer[self.unread.start + len..self.unread.end];
            len += memchr::memchr3(b'\n', b'\r', 0, rest).unwrap_or(rest.len());
            if len > MAX_LINE_BYTES {
                let cause = "found a line of over 32 MiB; expected at most 1,000,000 rooms a side";
                return Err(ReadError::new(ReadErrorKind::OutOfRange, cause).at_line(self.number));
            }
            if self.has_ended || len + LINE_ENDS[0].len() <= self.unread.len() {
                return Ok(len);
            }
            self.read_more()?;
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        if self.unread.end == self.buffer.len() {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
            if self.buffer.len() < BUFFER_BYTES.end.max(2 * self.unread.end) {
                self.buffer.resize(2 * self.buffer.len(), 0);
            }
        }
        match self.input.read(&mut self.buffer[self.unread.end..]) {
            Ok(0) => self.has_ended = true,
            Ok(len) => self.unread.end += len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn latest(&self) -> Line<'_> {
        let bytes = &self.buffer[self.latest.clone()];
        Line { bytes, number: self.number, was_utf16: self.is_utf16 }
    }
}

impl std::fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
    }
}

impl<'a> Line<'a> {
    /// The line, with `�` for damaged bytes. Those are harmless in a title.
    pub fn text(&self) -> Cow<'a, str> {
        // The lossy conversion is slower than the check.
        str::from_utf8(self.bytes).map_or_else(|_| String::from_utf8_lossy(self.bytes), Cow::from)
    }

    /// The text of a line of the map, in which no byte may be damaged.
    pub fn checked_text(&self) -> Result<&'a str, ReadError> {
        const STAND_IN: char = char::REPLACEMENT_CHARACTER;
        match str::from_utf8(self.bytes) {
            // The decoder has replaced what was damaged in UTF-16.
            Ok(text) if !(self.was_utf16 && text.contains(STAND_IN)) => Ok(text),
            _ => {
                let index = self.text().chars().position(|c| c == STAND_IN).unwrap_or(0);
                let cause =
                    "found damaged text or another encoding; expected UTF-8: save the file so";
                Err(self.damaged(cause, index))
            }
        }
    }

    /// Whether it has nothing but white space.
    pub fn is_blank(&self) -> bool {
        !self.bytes.iter().any(u8::is_ascii_graphic) && self.text().trim().is_empty()
    }

    /// Whether it opens or closes a code block in Markdown.
    pub fn is_fence(&self) -> bool {
        self.bytes.trim_ascii_start().starts_with(b"```")
    }

    /// An error at the character with this index.
    pub fn damaged(&self, cause: impl Into<String>, index: usize) -> ReadError {
        ReadError::new(ReadErrorKind::Damaged, cause).in_line(self.number, &self.text(), index)
    }

    /// The error for a map that breaks off at this line, and goes on further down.
    pub fn interruption(&self) -> ReadError {
        let found = if self.is_blank() { "a blank line" } else { "text" };
        let cause = format!(
            "found {found} with more of the map below it; expected one map, and nothing between its rows"
        );
        self.damaged(cause, 0)
    }

    /// Fails if the map has grown past the limits with this line.
    pub fn check_size(&self, rows: usize, cols: usize) -> Result<(), ReadError> {
        ReadError::check_size(rows, cols).map_err(|error| error.at_line(self.number))
    }
}
