use std::io;

use maze_model::{Maze, MazeError, ReadError};

/// Why input is not a map.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RasterError {
    /// The input could not be read, or its text or its numbers are no map.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The file has less data than its header says.
    #[error(
        "found the end of the file too early; expected all the data that its header names: it is cut short"
    )]
    CutShort,
    /// The decoder has refused the file, for this reason.
    #[error("found a damaged file: {0}")]
    Damaged(String),
    /// The header's size is 0, or past the limits of a map.
    #[error(
        "found a size of {rows} x {cols}; expected 1 to 1,000,000 rooms a side and at most 100,000,000 in all"
    )]
    Size {
        /// The rows in the header.
        rows: u64,
        /// The columns in the header.
        cols: u64,
    },
    /// A picture's file is over 1 GiB.
    #[error("found a picture file of over 1 GiB; expected less")]
    TooLarge,
    /// An array has this many axes.
    #[error(
        "found an array whose shape has {0} dimension(s); expected two axes, for the rows and the columns"
    )]
    Axes(usize),
    /// An array has this type, which is no whole number and no float of up to 64 bits.
    #[error(
        "found an array of the type {0}; expected whole numbers or floats: convert it with astype(float)"
    )]
    ElementType(String),
    /// The file is a TIFF, which is recognised and not read.
    #[error(
        "found a TIFF or GeoTIFF, which cannot be read; expected an Esri ASCII grid, a .npy or a PNG"
    )]
    Tiff,
}

impl From<io::Error> for RasterError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutShort,
            io::ErrorKind::InvalidData => Self::Damaged(error.to_string()),
            _ => Self::Read(error.into()),
        }
    }
}

/// The size that a header claims, if a map may have it.
pub(crate) fn check_size(rows: u64, cols: u64) -> Result<(u32, u32), RasterError> {
    let sides = 1..=u64::from(Maze::MAX_SIDE);
    if sides.contains(&rows) && sides.contains(&cols) && rows * cols <= Maze::MAX_ROOMS {
        Ok((rows as u32, cols as u32))
    } else {
        Err(RasterError::Size { rows, cols })
    }
}

/// The size was checked before decoding, so a raster can only lack numbers.
pub(crate) fn cut_short(_: MazeError) -> RasterError {
    RasterError::CutShort
}
