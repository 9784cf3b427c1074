//! Cuts input into lines, whatever its encoding and line ends. Every format is read through this,
//! so the limits on text are kept here, and so is the record of what is left out.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
    ops::{Range, RangeInclusive},
};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{LeftOut, LeftOutAs, ReadError, ReadErrorKind, TextPosition, Warning};

/// The text that one room may take: a cost written as a long float, and some padding.
const BYTES_PER_ROOM: usize = 32;
/// A row of the widest map.
const MAX_LINE_BYTES: usize = BYTES_PER_ROOM << 20;
/// All other text: titles, notes, blank lines, and what a row takes beyond its rooms' share.
const MAX_OTHER_BYTES: usize = 16 << 20;
/// The most text that is kept to be read again as a tile map. No tile map within the limits has
/// more.
const MAX_KEPT_BYTES: usize = 128 << 20;
/// A sample ends after this many lines that are not blank, or once it has the fewest lines
/// and this many bytes.
const SAMPLE_LINES: usize = 200;
const MIN_SAMPLE_LINES: usize = 10;
const SAMPLE_BYTES: usize = 1 << 13;

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    declared: Option<&'static Encoding>,
    after_cr: bool,
    /// The lines that can be read again, each followed by a line feed, or else the latest line.
    kept: Vec<u8>,
    is_keeping: bool,
    /// The latest line in `kept`, with its line feed.
    latest: Range<usize>,
    number: usize,
    /// The lines that the user skips. They are never read again.
    skipped: usize,
    /// The bytes read so far, less the allowance of the rooms that they held.
    other_bytes: usize,
    left_out: Vec<LeftOut>,
    /// The first and the latest line that held rooms.
    rows: Option<RangeInclusive<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// UTF-8 or Windows-1252, without the line end.
    pub(super) bytes: &'a [u8],
    /// Counted from 1.
    pub(super) number: usize,
    /// The encoding that the file's byte-order mark declared.
    pub(super) declared: Option<&'static Encoding>,
}

impl<'a> Lines<'a> {
    /// The lines can be read again, until [`Self::stop_keeping`].
    pub(super) fn new(input: &'a mut dyn Read) -> io::Result<Self> {
        let mut head = Vec::new();
        input.take(3).read_to_end(&mut head)?;
        let declared = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::Cursor::new(head).chain(input));
        Ok(Self {
            input: BufReader::with_capacity(1 << 16, Box::new(decoded)),
            declared,
            after_cr: false,
            kept: Vec::new(),
            is_keeping: true,
            latest: 0..0,
            number: 0,
            skipped: 0,
            other_bytes: 0,
            left_out: Vec::new(),
            rows: None,
        })
    }

    /// The next line. It counts as text around the map, unless [`Self::count_rooms`] follows.
    pub(super) fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        if self.other_bytes > MAX_OTHER_BYTES {
            return Err(ReadError::new(ReadErrorKind::TooMuchText, self.number, 1));
        }
        self.number += 1;
        self.is_keeping &= self.kept.len() <= MAX_KEPT_BYTES;
        if self.latest.end == self.kept.len() && !self.is_keeping {
            self.kept.clear();
            self.latest = 0..0;
        }
        let start = self.latest.end;
        let end = match memchr::memchr(b'\n', &self.kept[start..]) {
            Some(len) => start + len,
            None if self.read_line()? => self.kept.len() - 1,
            None => return Ok(None),
        };
        self.latest = start..end + 1;
        self.other_bytes += self.latest.len();
        Ok(Some(self.line(&self.kept[start..end])))
    }

    /// The number of the latest line.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    /// Records that the latest line held this many rooms.
    pub(super) fn count_rooms(&mut self, rooms: usize) {
        self.rows = Some(self.first_row().unwrap_or(self.number)..=self.number);
        self.other_bytes -= self.latest.len().min(rooms * BYTES_PER_ROOM);
    }

    pub(super) fn first_row(&self) -> Option<usize> {
        self.rows.as_ref().map(|rows| *rows.start())
    }

    /// Lines are joined to those left out before, if the reason is the same and no row is between.
    pub(super) fn leave_out(&mut self, part: LeftOut) {
        let last_row = self.rows.as_ref().map_or(0, |rows| *rows.end());
        match (self.left_out.last_mut(), part) {
            (Some(LeftOut::Lines(earlier, same)), LeftOut::Lines(later, reason))
                if *same == reason && *earlier.end() > last_row =>
            {
                *earlier = *earlier.start()..=*later.end();
            }
            (_, part) => self.left_out.push(part),
        }
    }

    /// Leaves out the latest line, unless it is blank.
    pub(super) fn leave_out_latest(&mut self, reason: LeftOutAs) {
        if !self.line(&self.kept[self.latest.clone()]).is_blank() {
            self.leave_out(LeftOut::Lines(self.number..=self.number, reason));
        }
    }

    pub(super) fn lines_left_out(&self) -> usize {
        let count = |part: &LeftOut| match part {
            LeftOut::Lines(lines, LeftOutAs::Title | LeftOutAs::Note) => lines.clone().count(),
            _ => 0,
        };
        self.left_out.iter().map(count).sum()
    }

    pub(super) fn take_left_out(&mut self) -> Vec<LeftOut> {
        std::mem::take(&mut self.left_out)
    }

    /// Leaves out the next lines.
    pub(super) fn skip(&mut self, count: usize, reason: LeftOutAs) -> Result<(), ReadError> {
        for _ in 0..count {
            if self.next()?.is_none() {
                break;
            }
            self.leave_out_latest(reason);
        }
        Ok(())
    }

    /// Leaves out the first lines for good.
    pub(super) fn begin_after(&mut self, count: usize) -> Result<(), ReadError> {
        self.skip(count, LeftOutAs::Skipped)?;
        self.skipped = self.number;
        self.kept.clear();
        self.latest = 0..0;
        Ok(())
    }

    /// Leaves out the latest line and all after it as a note. But if one of those `is_row`, the map
    /// broke off at the latest line, and the result is the error `broken`.
    pub(super) fn skip_note(
        &mut self,
        broken: ReadError,
        mut is_row: impl FnMut(&Line<'_>) -> bool,
    ) -> Result<(), ReadError> {
        self.leave_out_latest(LeftOutAs::Note);
        while let Some(line) = self.next()? {
            if is_row(&line) {
                return Err(broken);
            }
            self.leave_out_latest(LeftOutAs::Note);
        }
        Ok(())
    }

    /// Goes back to the first line that is not skipped, and tells whether that was still possible.
    pub(super) fn rewind(&mut self) -> bool {
        if self.is_keeping {
            self.latest = 0..0;
            self.number = self.skipped;
            self.other_bytes = 0;
            self.left_out.retain(|part| matches!(part, LeftOut::Lines(_, LeftOutAs::Skipped)));
            self.rows = None;
        }
        self.is_keeping
    }

    pub(super) fn stop_keeping(&mut self) {
        self.is_keeping = false;
    }

    /// The first lines, from which a format and its dialect are told. Then it rewinds.
    pub(super) fn sample(&mut self) -> Result<Vec<String>, ReadError> {
        let mut sample = Vec::new();
        let mut filled = 0;
        while filled < SAMPLE_LINES
            && self.latest.end < MAX_LINE_BYTES
            && (self.latest.end < SAMPLE_BYTES
                || filled < MIN_SAMPLE_LINES && sample.len() < SAMPLE_BYTES)
            && let Some(line) = self.next()?
        {
            filled += usize::from(!line.is_blank());
            sample.push(line.text().into_owned());
            // The sample has limits of its own.
            self.other_bytes = 0;
        }
        self.rewind();
        Ok(sample)
    }

    /// Appends a line of the input to `kept`, unless the input has ended.
    fn read_line(&mut self) -> Result<bool, ReadError> {
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) if self.kept.len() == self.latest.end => return Ok(false),
                Ok([]) => break,
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, buffer);
            let (len, stop) = end.map_or((buffer.len(), None), |end| (end, Some(buffer[end])));
            self.kept.extend_from_slice(&buffer[..len]);
            self.input.consume(len + usize::from(stop.is_some()));
            self.after_cr = stop == Some(b'\r');
            let line = self.line(&self.kept[self.latest.end..]);
            match stop {
                _ if line.bytes.len() > MAX_LINE_BYTES => {
                    return Err(line.error(ReadErrorKind::TooLarge, 0));
                }
                Some(0) => return Err(line.error_at_byte(ReadErrorKind::Nul, line.bytes.len())),
                Some(_) => break,
                None => {}
            }
        }
        self.kept.push(b'\n');
        Ok(true)
    }

    fn line<'b>(&self, bytes: &'b [u8]) -> Line<'b> {
        Line { bytes, number: self.number, declared: self.declared }
    }
}

impl<'a> Line<'a> {
    /// The line as UTF-8 if it is that, else as Windows-1252.
    pub(super) fn text(&self) -> Cow<'a, str> {
        str::from_utf8(self.bytes)
            .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(self.bytes).0, Cow::Borrowed)
    }

    pub(super) fn chars(&self) -> Vec<char> {
        self.text().chars().collect()
    }

    pub(super) fn is_blank(&self) -> bool {
        !self.bytes.iter().any(u8::is_ascii_graphic) && self.text().trim().is_empty()
    }

    /// An error at the character with this index.
    pub(super) fn error(&self, kind: ReadErrorKind, index: usize) -> ReadError {
        ReadError::new(kind, self.number, index + 1).quoting(&self.text())
    }

    pub(super) fn error_at_byte(&self, kind: ReadErrorKind, offset: usize) -> ReadError {
        self.error(kind, Line { bytes: &self.bytes[..offset], ..*self }.text().chars().count())
    }
}

/// Checks that the lines of a map are all in one encoding.
#[derive(Default)]
pub(super) struct EncodingCheck {
    /// Whether the lines that are more than ASCII have been UTF-8.
    is_utf8: Option<bool>,
}

impl EncodingCheck {
    /// Gives a warning at the first line that is Windows-1252.
    pub(super) fn check(&mut self, line: &Line<'_>) -> Result<Option<Warning>, ReadError> {
        if line.bytes.is_ascii() {
            return Ok(None);
        }
        let index = line.bytes.iter().take_while(|byte| byte.is_ascii()).count();
        // The decoder replaces damaged UTF-16 with U+FFFD, which would pass for a spirit.
        if line.declared.is_some_and(|encoding| encoding != UTF_8)
            && let Some(index) = line.text().chars().position(|c| c == char::REPLACEMENT_CHARACTER)
        {
            return Err(line.error(ReadErrorKind::Encoding, index));
        }
        let is_first = self.is_utf8.is_none();
        let is_utf8 = str::from_utf8(line.bytes).is_ok();
        if *self.is_utf8.get_or_insert(is_utf8 || line.declared.is_some()) != is_utf8 {
            return Err(line.error(ReadErrorKind::Encoding, index));
        }
        let warning = Warning::Windows1252(TextPosition { line: line.number, column: index + 1 });
        Ok((is_first && !is_utf8).then_some(warning))
    }
}
