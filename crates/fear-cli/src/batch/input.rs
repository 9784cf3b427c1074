//! Reads the lines of the protocol.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, anyhow};
use fear_judge::Request;

const MAX_LINE: usize = 1 << 16;

pub(super) struct Input<R>(BufReader<R>);

impl<R: Read> Input<R> {
    pub(super) fn new(source: R) -> Self {
        Self(BufReader::with_capacity(MAX_LINE, source))
    }

    /// Whether the next line can be read without waiting.
    pub(super) fn has_line(&self) -> bool {
        self.0.buffer().contains(&b'\n')
    }

    /// The next request, or why its line is none. `None` at the end of the input.
    pub(super) fn next(&mut self) -> io::Result<Option<Result<Request>>> {
        let mut bytes = Vec::with_capacity(64);
        if (&mut self.0).take(MAX_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        } else if bytes.len() == MAX_LINE && !bytes.ends_with(b"\n") {
            self.0.skip_until(b'\n')?;
            return Ok(Some(Err(anyhow!("the line is over {MAX_LINE} bytes"))));
        }
        Ok(Some(String::from_utf8_lossy(&bytes).parse().map_err(Into::into)))
    }
}
