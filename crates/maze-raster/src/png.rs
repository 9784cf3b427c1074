//! PNG pictures.

use std::io::Cursor;

use maze_model::Raster;
use png::{BitDepth, Decoder, DecodingError, Transformations};

use crate::{
    RasterError,
    error::{check_size, cut_short},
    grey::greys_of_bytes,
};

/// A pixel takes at least one bit, and no stream of deflate unpacks to over 1032 times its size.
const MAX_PIXELS_PER_BYTE: u64 = 8 * 1032;

pub(crate) fn decode(file: &[u8]) -> Result<Raster, RasterError> {
    let mut decoder = Decoder::new(Cursor::new(file));
    // Palettes become colours, and samples get at least 8 bits.
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(explain)?;
    let (rows, cols) = check_size(header.height.into(), header.width.into())?;
    if u64::from(rows * cols) > file.len() as u64 * MAX_PIXELS_PER_BYTE {
        return Err(RasterError::CutShort);
    }
    let mut reader = decoder.read_info().map_err(explain)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(RasterError::TooLarge)?];
    let frame = reader.next_frame(&mut bytes).map_err(explain)?;
    let white = if frame.bit_depth == BitDepth::Sixteen { u16::MAX } else { u8::MAX.into() };
    let greys = greys_of_bytes(&bytes[..frame.buffer_size()], frame.color_type.samples(), white);
    Raster::of_greys(rows, cols, greys, white).map_err(cut_short)
}

fn explain(error: DecodingError) -> RasterError {
    match error {
        DecodingError::IoError(error) => error.into(),
        other => RasterError::Damaged(other.to_string()),
    }
}
