//! Pictures, through the `image` crate.

use std::io::{Cursor, Read};

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, codecs::pnm::PnmDecoder,
};

use super::Replay;
use crate::{
    Raster, ReadError,
    raster::Picture,
    refusal::{damaged, out_of_range},
};

const MAX_FILE_BYTES: u64 = 512 << 20;
/// A Netpbm header is looked for in this many bytes.
const MAX_HEADER_BYTES: u64 = 1 << 16;
/// The shares of red, green and blue in a grey, in ten-thousandths, as in Rec. 709.
const LUMA: [u32; 3] = [2126, 7152, 722];

pub(super) fn decode(input: &mut Replay<'_>, format: ImageFormat) -> Result<Raster, ReadError> {
    let bytes = read_file(input)?;
    check_what_decoders_miss(&bytes, format)?;
    let reader = ImageReader::with_format(Cursor::new(&bytes[..]), format);
    let image = load(Box::new(reader.into_decoder().map_err(refused)?))?;
    drop(bytes);
    Ok(to_raster(&image, None))
}

/// `None` without a whole header, since so short a signature may as well be the title of a map.
pub(super) fn decode_netpbm(input: &mut Replay<'_>) -> Result<Option<Raster>, ReadError> {
    let mut head = Vec::new();
    input.take(MAX_HEADER_BYTES).read_to_end(&mut head)?;
    input.rewind();
    if PnmDecoder::new(&mut &head[..]).is_err() {
        return Ok(None);
    }
    let bytes = read_file(input)?;
    let mut rest = &bytes[..];
    let decoder = PnmDecoder::new(&mut rest).map_err(refused)?;
    // The decoder stretches all samples to 8 or 16 bits. A bitmap's maximum is 1.
    let white = Some(decoder.header().maximal_sample() as u16).filter(|&white| white > 1);
    let image = load(Box::new(decoder))?;
    if !rest.trim_ascii().is_empty() {
        return Err(damaged(
            "found data after the picture's last pixel; expected just the size that its header names",
        ));
    }
    drop(bytes);
    Ok(Some(to_raster(&image, white)))
}

fn read_file(input: &mut Replay<'_>) -> Result<Vec<u8>, ReadError> {
    input.keep_at_most(0);
    let mut bytes = Vec::new();
    if input.take(MAX_FILE_BYTES).read_to_end(&mut bytes)? as u64 == MAX_FILE_BYTES {
        return Err(out_of_range("found a picture file of over 512 MiB; expected less"));
    }
    Ok(bytes)
}

/// The PNG decoder panics on a palette with part of a colour, and the JPEG decoder makes up what is
/// cut off.
fn check_what_decoders_miss(bytes: &[u8], format: ImageFormat) -> Result<(), ReadError> {
    if format == ImageFormat::Png {
        // A chunk is its length, its name, its data and a checksum.
        let mut chunks = bytes.get(8..).unwrap_or_default();
        while let Some((&len, rest)) = chunks.split_first_chunk() {
            let len = u32::from_be_bytes(len) as usize;
            if rest.starts_with(b"PLTE") && !len.is_multiple_of(3) {
                return Err(damaged(
                    "found a damaged palette; expected three bytes for each colour",
                ));
            }
            chunks = rest.get(len.saturating_add(8)..).unwrap_or_default();
        }
    } else if format == ImageFormat::Jpeg {
        // The last scan must be followed by the marker for the end of the image.
        let last = |marker: &[u8]| memchr::memmem::rfind(bytes, marker);
        if last(b"\xff\xd9") <= last(b"\xff\xda") {
            return Err(damaged("found a picture that is cut short; expected its end"));
        }
    }
    Ok(())
}

/// The picture, turned as a viewer shows it. Its size is checked before anything is decoded.
fn load(mut decoder: Box<dyn ImageDecoder + '_>) -> Result<DynamicImage, ReadError> {
    let (cols, rows) = decoder.dimensions();
    ReadError::check_size(rows as usize, cols as usize)?;
    let orientation = decoder.orientation().map_err(refused)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(refused)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn refused(error: ImageError) -> ReadError {
    damaged(format!("found a picture that is damaged or cut short: {error}"))
}

/// What is transparent lies on white. The greys run up to `white`, if that is given.
fn to_raster(image: &DynamicImage, white: Option<u16>) -> Raster {
    let channels = usize::from(image.color().channel_count());
    let size = usize::from(image.color().bytes_per_pixel()) / channels;
    let full = if size == 1 { 0xff } else { 0xffff_u32 };
    let white = white.map_or(full, u32::from);
    let greys = Vec::with_capacity(image.width() as usize * image.height() as usize);
    let mut picture = Picture { greys, colours: Vec::new(), white: white as u16 };
    for pixel in image.as_bytes().chunks_exact(channels * size) {
        let sample = |index: usize| match size {
            1 => u32::from(pixel[index]),
            _ => u16::from_ne_bytes([pixel[2 * index], pixel[2 * index + 1]]).into(),
        };
        let mut colour =
            if channels < 3 { [sample(0); 3] } else { [sample(0), sample(1), sample(2)] };
        let opacity = if channels % 2 == 0 { sample(channels - 1) } else { full };
        for part in colour.iter_mut().filter(|_| opacity < full) {
            *part = full - ((full - *part) * opacity + full / 2) / full;
        }
        let grey =
            (LUMA[0] * colour[0] + LUMA[1] * colour[1] + LUMA[2] * colour[2] + 5000) / 10_000;
        picture
            .greys
            .push(if white == full { grey } else { (grey * white + full / 2) / full } as u16);
        if channels >= 3 {
            picture.colours.push(colour.map(|part| (part >> (8 * (size - 1))) as u8));
        }
    }
    // Many a picture in greys is saved with colours.
    if picture.colours.iter().all(|&[red, green, blue]| red == green && green == blue) {
        picture.colours = Vec::new();
    }
    Raster::of_picture(image.height() as usize, image.width() as usize, picture)
}
