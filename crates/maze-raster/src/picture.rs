//! PNG and Netpbm pictures, as greys.

use std::io::Cursor;

use image::{
    ImageDecoder, ImageError,
    codecs::{
        png::PngDecoder,
        pnm::{PnmDecoder, PnmSubtype},
    },
};
use maze_model::Raster;

use crate::{
    RasterError,
    error::{check_size, cut_short},
};

/// A pixel takes at least one bit.
const MAX_PIXELS_PER_BYTE: u64 = 8;
/// No stream of deflate unpacks to more than this many times its size.
const MAX_DEFLATE_RATIO: u64 = 1032;
/// The shares of red, green and blue in a grey, in ten-thousandths, as in Rec. 709.
const LUMA: [u32; 3] = [2126, 7152, 722];

pub(crate) fn decode_png(bytes: &[u8]) -> Result<Raster, RasterError> {
    // These bound the decoder's own buffers, such as that for a packed colour profile.
    let decoder =
        PngDecoder::with_limits(Cursor::new(bytes), image::Limits::default()).map_err(explain)?;
    decode(decoder, bytes.len() as u64 * MAX_DEFLATE_RATIO * MAX_PIXELS_PER_BYTE, None)
}

pub(crate) fn netpbm_header(bytes: &[u8]) -> Result<PnmDecoder<&[u8]>, RasterError> {
    PnmDecoder::new(bytes).map_err(explain)
}

/// `len` is that of the whole file.
pub(crate) fn decode_netpbm(decoder: PnmDecoder<&[u8]>, len: usize) -> Result<Raster, RasterError> {
    let is_bitmap = matches!(decoder.subtype(), PnmSubtype::Bitmap(_));
    let white = u16::try_from(decoder.header().maximal_sample()).ok().filter(|_| !is_bitmap);
    decode(decoder, len as u64 * MAX_PIXELS_PER_BYTE, white)
}

/// `most_pixels` is what the file can hold, so that its header alone decides no allocation. The decoder
/// stretches samples to 8 or 16 bits, which `own_white` undoes.
fn decode(
    decoder: impl ImageDecoder,
    most_pixels: u64,
    own_white: Option<u16>,
) -> Result<Raster, RasterError> {
    let (width, height) = decoder.dimensions();
    let (rows, cols) = check_size(height.into(), width.into())?;
    if u64::from(rows * cols) > most_pixels {
        return Err(RasterError::CutShort);
    }
    let colour = decoder.color_type();
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes).map_err(explain)?;

    let sample_bytes = usize::from(colour.bytes_per_pixel() / colour.channel_count());
    let full = if sample_bytes == 1 { u8::MAX.into() } else { u16::MAX };
    let white = own_white.unwrap_or(full);
    let greys = bytes.chunks_exact(colour.bytes_per_pixel().into()).map(|pixel| {
        let sample = |channel: usize| match sample_bytes {
            1 => u32::from(pixel[channel]),
            _ => u16::from_ne_bytes([pixel[2 * channel], pixel[2 * channel + 1]]).into(),
        };
        let luma = || (0..3).map(|channel| LUMA[channel] * sample(channel)).sum::<u32>();
        let mut grey = if colour.has_color() { (luma() + 5000) / 10_000 } else { sample(0) };
        if colour.has_alpha() {
            // The picture lies on white.
            let alpha = sample(usize::from(colour.channel_count()) - 1);
            grey = u32::from(full) - share(u32::from(full) - grey, alpha, full);
        }
        (if white == full { grey } else { share(grey, white.into(), full) }) as u16
    });
    Raster::of_greys(rows, cols, greys.collect(), white).map_err(cut_short)
}

/// `part` out of `whole` of a sample, rounded.
fn share(sample: u32, part: u32, whole: u16) -> u32 {
    (sample * part + u32::from(whole) / 2) / u32::from(whole)
}

fn explain(error: ImageError) -> RasterError {
    match error {
        ImageError::IoError(error) => error.into(),
        other => RasterError::Damaged(other.to_string()),
    }
}
