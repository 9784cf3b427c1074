//! Picks the decoder by a file's signature.

use std::io::Read;

use maze_model::{MapFile, MapReader};

use crate::{RasterError, netpbm::Netpbm, npy, png};

const MAX_PICTURE_BYTES: u64 = 1 << 30;

/// Reads a map from an array, a picture or any text that `reader` takes. It needs no buffering.
///
/// ```
/// use maze_model::{Map, MapReader};
///
/// let bitmap = "P1\n3 2\n0 1 0\n0 0 0\n";
/// let file = maze_raster::read(&MapReader::new(), bitmap.as_bytes())?;
/// assert!(file.map.as_tiles().unwrap().to_string().ends_with("\n.,-1,.\n.,.,.\n"));
/// # Ok::<(), maze_raster::RasterError>(())
/// ```
///
/// # Errors
/// If the input cannot be read, or is not one whole map within the limits.
pub fn read(reader: &MapReader, mut input: impl Read) -> Result<MapFile, RasterError> {
    read_dyn(reader, &mut input)
}

fn read_dyn(reader: &MapReader, input: &mut dyn Read) -> Result<MapFile, RasterError> {
    let mut head = Vec::new();
    input.take(8).read_to_end(&mut head)?;
    let mut input = head.as_slice().chain(input);
    let raster = match head[..] {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => npy::decode(&mut input)?,
        [0x89, b'P', b'N', b'G', ..] => png::decode(&read_picture(input)?)?,
        [b'P', b'1'..=b'6', after, ..] if after.is_ascii_whitespace() => {
            let bytes = read_picture(input)?;
            match Netpbm::read_header(&bytes) {
                Ok(picture) => picture.decode()?,
                // So short a signature may as well be the title of a map.
                Err(error) => return reader.read(&bytes[..]).map_err(|_| error),
            }
        }
        [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..] => {
            return Err(RasterError::Tiff);
        }
        _ => return Ok(reader.read(input)?),
    };
    Ok(reader.read_raster(raster)?)
}

fn read_picture(input: impl Read) -> Result<Vec<u8>, RasterError> {
    let mut bytes = Vec::new();
    let len = input.take(MAX_PICTURE_BYTES).read_to_end(&mut bytes)?;
    if len as u64 == MAX_PICTURE_BYTES { Err(RasterError::TooLarge) } else { Ok(bytes) }
}
