//! Writes a number for each room, in the formats of NumPy and of GIS programs.

use std::io::{self, BufWriter, Write};

use crate::{Georeference, decode::NPY_SIGNATURE};

/// The elements of an array begin at a multiple of this.
const ALIGNMENT: usize = 64;
/// No 32-bit float holds this, which makes GDAL read the grid with 64 bits and so lose no digit.
const NO_DATA: &str = "-1e99";

/// Writes an array of 64-bit floats, row by row. `out` needs no buffering.
///
/// ```
/// let mut file = Vec::new();
/// maze_io::write_npy(&mut file, 1, 2, [0.5, f64::NAN])?;
/// assert_eq!(file.len(), 128 + 2 * 8);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If writing fails, or there are not `rows` times `cols` numbers.
pub fn write_npy(
    out: impl Write,
    rows: u32,
    cols: u32,
    numbers: impl IntoIterator<Item = f64>,
) -> io::Result<()> {
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    let before = NPY_SIGNATURE.len() + size_of::<u16>();
    let len = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before;
    let mut out = BufWriter::with_capacity(1 << 16, out);
    out.write_all(NPY_SIGNATURE)?;
    out.write_all(&(len as u16).to_le_bytes())?;
    writeln!(out, "{header:width$}", width = len - 1)?;
    for_each_cell(rows, cols, numbers, |_, number| out.write_all(&number.to_le_bytes()))?;
    out.flush()
}

/// Writes an Esri ASCII grid, row by row, in which NaN is no data. Without a `place`, its corner is
/// at 0,0 and its cells have the size 1. `out` needs no buffering.
///
/// ```
/// let mut file = Vec::new();
/// maze_io::write_ascii_grid(&mut file, 1, 2, [0.5, f64::NAN], None)?;
/// assert!(file.ends_with(b"cellsize 1\nNODATA_value -1e99\n0.5 -1e99\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// As [`write_npy`].
pub fn write_ascii_grid(
    out: impl Write,
    rows: u32,
    cols: u32,
    numbers: impl IntoIterator<Item = f64>,
    place: Option<Georeference>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let (west, south) = place.map_or((0.0, 0.0), |place| (place.west, place.south));
    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {west}\nyllcorner {south}")?;
    match place.map_or((1.0, 1.0), |place| (place.cell_width, place.cell_height)) {
        (width, height) if width == height => writeln!(out, "cellsize {width}")?,
        (width, height) => writeln!(out, "dx {width}\ndy {height}")?,
    }
    writeln!(out, "NODATA_value {NO_DATA}")?;
    for_each_cell(rows, cols, numbers, |col, number| {
        let after = if col + 1 < cols { ' ' } else { '\n' };
        if number.is_nan() {
            write!(out, "{NO_DATA}{after}")
        } else {
            write!(out, "{number}{after}")
        }
    })?;
    out.flush()
}

/// Calls `write` with each number and its column.
fn for_each_cell(
    rows: u32,
    cols: u32,
    numbers: impl IntoIterator<Item = f64>,
    mut write: impl FnMut(u32, f64) -> io::Result<()>,
) -> io::Result<()> {
    let mut numbers = numbers.into_iter();
    let wrong_count = || {
        let why = format!("the numbers do not make a raster of {rows} x {cols}");
        io::Error::new(io::ErrorKind::InvalidInput, why)
    };
    for col in (0..rows).flat_map(|_| 0..cols) {
        write(col, numbers.next().ok_or_else(wrong_count)?)?;
    }
    numbers.next().map_or(Ok(()), |_| Err(wrong_count()))
}
