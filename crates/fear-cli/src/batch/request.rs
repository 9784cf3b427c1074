//! Reads the lines of the protocol.

use std::io::{self, BufRead, Read};

use anyhow::{Result, anyhow};
use fear_judge::Request;

const MAX_LINE: u64 = 1 << 16;

/// The next line as a request, or `None` at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Request>>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    } else if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(anyhow!("the line is over {MAX_LINE} bytes"))));
    }
    Ok(Some(String::from_utf8_lossy(&bytes).parse().map_err(Into::into)))
}
