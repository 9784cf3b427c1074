//! Tells arrays and pictures from text by their first bytes, and decodes them.

mod npy;
mod picture;
mod replay;

use std::io::Read;

use image::ImageFormat;

pub(crate) use npy::SIGNATURE as NPY_SIGNATURE;
pub(crate) use replay::Replay;

use crate::{Raster, ReadError, refusal::unsupported};

/// The array or the picture that the input holds. For text it is `None`, and the input is rewound.
pub(crate) fn raster(input: &mut Replay<'_>) -> Result<Option<Raster>, ReadError> {
    let mut head = Vec::new();
    input.take(256).read_to_end(&mut head)?;
    input.rewind();
    // A title may begin like a picture, with `BM` for one.
    let is_binary = head.contains(&0) || head.first().is_some_and(|byte| !byte.is_ascii());
    match image::guess_format(&head) {
        _ if head.starts_with(&NPY_SIGNATURE[..6]) => npy::decode(input).map(Some),
        _ if head.starts_with(b"PK\x03\x04") => Err(unsupported(
            "found a zip archive, such as a .npz or a workbook; \
             expected one map: unzip its .npy, or save its sheet as CSV",
        )),
        _ if [b"II*\0", b"II+\0", b"MM\0*", b"MM\0+"]
            .iter()
            .any(|tiff| head.starts_with(*tiff)) =>
        {
            Err(unsupported(
                "found a TIFF or GeoTIFF, which is not read; expected an ASCII grid: convert it with \
                 `gdal_translate -of AAIGrid -a_gt 0 1 0 0 0 -1 in.tif out.asc`. To keep the place \
                 of one that has a georeference, leave out -a_gt and its numbers",
            ))
        }
        Ok(ImageFormat::Pnm) => picture::decode_netpbm(input),
        Ok(format) if is_binary && format.reading_enabled() => {
            picture::decode(input, format).map(Some)
        }
        Ok(format) if is_binary => Err(unsupported(format!(
            "found a picture of the type {}, which is not read; expected PNG, JPEG, GIF, BMP or Netpbm",
            format.to_mime_type()
        ))),
        _ => Ok(None),
    }
}
