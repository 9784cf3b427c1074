use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding};

/// Reads UTF-16 as UTF-8. Damage comes out as a byte that is not UTF-8, never as U+FFFD, which
/// would pass for a spirit.
pub(super) struct Utf16<R> {
    input: BufReader<R>,
    decoder: Option<Decoder>,
    decoded: io::Cursor<Vec<u8>>,
}

impl<R: Read> Utf16<R> {
    pub(super) fn new(input: R, encoding: &'static Encoding) -> Self {
        let decoder = Some(encoding.new_decoder_without_bom_handling());
        Self { input: BufReader::new(input), decoder, decoded: io::Cursor::default() }
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let Some(decoder) = &mut self.decoder else { break };
            let source = self.input.fill_buf()?;
            let last = source.is_empty();
            let mut text = vec![0; 2 * source.len() + 8];
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(source, &mut text, last);
            self.input.consume(read);
            text.truncate(written);
            if let DecoderResult::Malformed(..) = result {
                text.push(0xff);
            }
            if last {
                self.decoder = None;
            }
            self.decoded = io::Cursor::new(text);
        }
        self.decoded.read(buffer)
    }
}
