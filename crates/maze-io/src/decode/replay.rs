use std::io::{self, Read};

/// No tile map within the limits has more text than this.
const MAX_KEPT_BYTES: usize = 128 << 20;

/// A reader that can go back to its start, as long as it has not read too much.
pub(crate) struct Replay<'a> {
    input: &'a mut dyn Read,
    /// All that was read, until that is more than `limit`.
    kept: Option<Vec<u8>>,
    limit: usize,
    position: usize,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(input: &'a mut dyn Read) -> Self {
        Self { input, kept: Some(Vec::new()), limit: MAX_KEPT_BYTES, position: 0 }
    }

    pub(crate) fn keep_at_most(&mut self, limit: usize) {
        self.limit = limit;
    }

    /// Tells whether that was still possible.
    pub(crate) fn rewind(&mut self) -> bool {
        self.position = 0;
        self.kept.is_some()
    }

    /// The whole input, if it has at most this many bytes.
    pub(crate) fn all_within(&mut self, limit: usize) -> Option<Vec<u8>> {
        let mut all = Vec::new();
        let is_whole =
            self.rewind() && self.take(limit as u64 + 1).read_to_end(&mut all).ok()? <= limit;
        is_whole.then_some(all)
    }
}

impl Read for Replay<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(kept) = &mut self.kept else { return self.input.read(buffer) };
        let mut len = (&kept[self.position..]).read(buffer)?;
        if len == 0 {
            len = self.input.read(buffer)?;
            if kept.len() + len <= self.limit {
                kept.extend_from_slice(&buffer[..len]);
            } else if len > 0 {
                self.kept = None;
            }
        }
        self.position += len;
        Ok(len)
    }
}
