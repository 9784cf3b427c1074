//! Netpbm pictures: PBM, PGM and PPM, each as text (`P1` to `P3`) or as bytes (`P4` to `P6`).

use maze_model::Raster;

use crate::{
    RasterError,
    error::{check_size, cut_short},
    grey::{grey, greys_of_bytes, sample_bytes},
};

/// The grey of a bitmap's 0. Its 1 is black.
const BITMAP_WHITE: u16 = 255;

/// A file whose header has been read.
pub(crate) struct Netpbm<'a> {
    /// The digit after the `P`.
    kind: u8,
    width: u64,
    height: u64,
    white: u16,
    body: Text<'a>,
}

/// The rest of a file, in which a comment runs from `#` to the end of its line.
struct Text<'a>(&'a [u8]);

impl<'a> Netpbm<'a> {
    /// `file` must begin with one of the six signatures.
    pub(crate) fn read_header(file: &'a [u8]) -> Result<Self, RasterError> {
        let kind = file[1];
        let mut body = Text(&file[2..]);
        let width = body.number()?;
        let height = body.number()?;
        let white = match kind {
            b'1' | b'4' => BITMAP_WHITE,
            _ => u16::try_from(body.number()?)
                .ok()
                .filter(|&white| white > 0)
                .ok_or_else(|| damaged("its maximum is not from 1 to 65535"))?,
        };
        Ok(Self { kind, width, height, white, body })
    }

    /// The memory grows with the data that is really there.
    pub(crate) fn decode(mut self) -> Result<Raster, RasterError> {
        let (rows, cols) = check_size(self.height, self.width)?;
        let pixels = 0..rows * cols;
        let white = self.white;
        let greys = match self.kind {
            b'1' => pixels.map(|_| self.body.bit().map(bitmap_grey)).collect(),
            b'2' => pixels.map(|_| self.sample()).collect(),
            b'3' => pixels
                .map(|_| Ok(grey(&[self.sample()?, self.sample()?, self.sample()?], white)))
                .collect(),
            b'4' => self.packed_bits(),
            b'5' => self.packed_samples(1),
            _ => self.packed_samples(3),
        };
        Raster::of_greys(rows, cols, greys?, white).map_err(cut_short)
    }

    fn sample(&mut self) -> Result<u16, RasterError> {
        let sample = u16::try_from(self.body.number()?).ok().filter(|&sample| sample <= self.white);
        sample.ok_or_else(|| damaged("a sample is over its maximum"))
    }

    /// Each row begins in a new byte, with its highest bit.
    fn packed_bits(&self) -> Result<Vec<u16>, RasterError> {
        let cols = self.width as usize;
        let rows = self.packed_rows(cols.div_ceil(8))?.chunks_exact(cols.div_ceil(8));
        let bits = rows.flat_map(|row| (0..cols).map(|col| row[col / 8] << (col % 8) >= 0x80));
        Ok(bits.map(bitmap_grey).collect())
    }

    fn packed_samples(&self, channels: usize) -> Result<Vec<u16>, RasterError> {
        let bytes = self.packed_rows(self.width as usize * channels * sample_bytes(self.white))?;
        Ok(greys_of_bytes(bytes, channels, self.white))
    }

    /// They follow the one white-space character that ends the header.
    fn packed_rows(&self, row_bytes: usize) -> Result<&'a [u8], RasterError> {
        self.body.0.get(1..=self.height as usize * row_bytes).ok_or(RasterError::CutShort)
    }
}

impl Text<'_> {
    fn number(&mut self) -> Result<u64, RasterError> {
        self.skip_to_word()?;
        let len = self.0.iter().take_while(|&&byte| !byte.is_ascii_whitespace() && byte != b'#');
        let (word, rest) = self.0.split_at(len.count());
        self.0 = rest;
        let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        number.ok_or_else(|| damaged("it has text where a number belongs"))
    }

    /// Bits need no spaces between them.
    fn bit(&mut self) -> Result<bool, RasterError> {
        self.skip_to_word()?;
        match self.0.split_off_first() {
            Some(b'0') => Ok(false),
            Some(b'1') => Ok(true),
            _ => Err(damaged("a pixel is neither 0 nor 1")),
        }
    }

    fn skip_to_word(&mut self) -> Result<(), RasterError> {
        self.0 = self.0.trim_ascii_start();
        while self.0.starts_with(b"#") {
            let comment = self.0.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            self.0 = self.0[comment..].trim_ascii_start();
        }
        if self.0.is_empty() { Err(RasterError::CutShort) } else { Ok(()) }
    }
}

fn bitmap_grey(is_black: bool) -> u16 {
    if is_black { 0 } else { BITMAP_WHITE }
}

fn damaged(why: &str) -> RasterError {
    RasterError::Damaged(format!("it begins as a Netpbm picture, but {why}"))
}
