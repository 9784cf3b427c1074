//! Cuts input into lines of bounded length, whatever its encoding and line ends.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::{ReadError, ReadErrorKind, utf16::Utf16};
use crate::Maze;

/// The widest maze in four-byte characters, and a generous margin.
const MAX_LINE_BYTES: usize = 4 * (2 * Maze::MAX_SIDE as usize + 1) + (1 << 16);

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    number: usize,
    has_mark: bool,
    after_cr: bool,
}

pub(super) struct Line<'a> {
    /// UTF-8 or Windows-1252, without the line end.
    pub(super) bytes: &'a [u8],
    /// Counted from 1.
    pub(super) number: usize,
    /// Whether a byte-order mark promised Unicode.
    pub(super) has_mark: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(input: &'a mut dyn Read) -> io::Result<Self> {
        let mut head = Vec::new();
        input.take(3).read_to_end(&mut head)?;
        let mark = Encoding::for_bom(&head);
        let rest = io::Cursor::new(head.split_off(mark.map_or(0, |(_, len)| len))).chain(input);
        let input: Box<dyn Read> = match mark {
            Some((encoding, _)) if encoding != UTF_8 => Box::new(Utf16::new(rest, encoding)),
            _ => Box::new(rest),
        };
        let input = BufReader::with_capacity(1 << 16, input);
        Ok(Self { input, bytes: Vec::new(), number: 0, has_mark: mark.is_some(), after_cr: false })
    }

    pub(super) fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.bytes.clear();
        self.number += 1;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!self.bytes.is_empty()).then(|| self.line())),
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, buffer);
            let (len, stop) = end.map_or((buffer.len(), None), |end| (end, Some(buffer[end])));
            self.bytes.extend_from_slice(&buffer[..len]);
            self.input.consume(len + usize::from(stop.is_some()));
            self.after_cr = stop == Some(b'\r');
            match stop {
                _ if self.bytes.len() > MAX_LINE_BYTES => {
                    return Err(self.line().error(ReadErrorKind::TooLarge, 0));
                }
                Some(0) => {
                    return Err(self.line().error(ReadErrorKind::Nul, self.line().chars().len()));
                }
                Some(_) => return Ok(Some(self.line())),
                None => {}
            }
        }
    }

    fn line(&self) -> Line<'_> {
        Line { bytes: &self.bytes, number: self.number, has_mark: self.has_mark }
    }
}

impl Line<'_> {
    /// The line as UTF-8 if it is that, else as Windows-1252.
    pub(super) fn chars(&self) -> Vec<char> {
        match str::from_utf8(self.bytes) {
            Ok(text) => text.chars().collect(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(self.bytes).0.chars().collect(),
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        !self.bytes.contains(&b'#') && self.chars().iter().all(|c| c.is_whitespace())
    }

    /// An error at the character with this index.
    pub(super) fn error(&self, kind: ReadErrorKind, index: usize) -> ReadError {
        ReadError::new(kind, self.number, index + 1).quoting(&self.chars())
    }
}
