//! NumPy's `.npy` files: a signature, a header that is a Python dictionary, and the elements.

use std::io::{self, BufWriter, Read, Write};

use maze_model::Raster;

use crate::{
    RasterError,
    error::{check_size, cut_short},
};

/// With the format's version, 1.0.
const SIGNATURE: &[u8; 8] = b"\x93NUMPY\x01\x00";
/// NumPy itself refuses a longer header.
const MAX_HEADER_BYTES: usize = 10_000;
/// The elements begin at a multiple of this.
const ALIGNMENT: usize = 64;
/// The elements that are read at a time.
const CHUNK: usize = 1 << 12;

/// Writes an array of 64-bit floats, row by row. `out` needs no buffering.
///
/// ```
/// let mut file = Vec::new();
/// maze_raster::write_npy(&mut file, 1, 2, [0.5, f64::NAN])?;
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
    let before = SIGNATURE.len() + size_of::<u16>();
    let len = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before;
    let mut out = BufWriter::with_capacity(1 << 16, out);
    out.write_all(SIGNATURE)?;
    out.write_all(&(len as u16).to_le_bytes())?;
    writeln!(out, "{header:width$}", width = len - 1)?;
    let mut count = 0;
    for number in numbers {
        out.write_all(&number.to_le_bytes())?;
        count += 1;
    }
    if count != u64::from(rows) * u64::from(cols) {
        let why = format!("{count} numbers do not make an array of {rows} x {cols}");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
    }
    out.flush()
}

pub(crate) fn decode(input: &mut dyn Read) -> Result<Raster, RasterError> {
    let header = Header::parse(&read_header(input)?)?;
    let Header { rows, cols, .. } = header;
    let singles = |numbers| Raster::of_f32(rows, cols, numbers).map_err(cut_short);
    let doubles = match header.element.trim_start_matches(['<', '>', '|', '=']) {
        "f2" => return singles(header.read(input, |bytes| widen_half(u16::from_le_bytes(bytes)))?),
        "f4" => return singles(header.read(input, f32::from_le_bytes)?),
        "f8" => header.read(input, f64::from_le_bytes),
        "b1" => header.read(input, |[byte]| (byte != 0).into()),
        "i1" => header.read(input, |bytes| i8::from_le_bytes(bytes).into()),
        "i2" => header.read(input, |bytes| i16::from_le_bytes(bytes).into()),
        "i4" => header.read(input, |bytes| i32::from_le_bytes(bytes).into()),
        "i8" => header.read(input, |bytes| i64::from_le_bytes(bytes) as f64),
        "u1" => header.read(input, |[byte]| byte.into()),
        "u2" => header.read(input, |bytes| u16::from_le_bytes(bytes).into()),
        "u4" => header.read(input, |bytes| u32::from_le_bytes(bytes).into()),
        "u8" => header.read(input, |bytes| u64::from_le_bytes(bytes) as f64),
        _ => return Err(RasterError::ElementType(header.element)),
    };
    Raster::of_f64(rows, cols, doubles?).map_err(cut_short)
}

struct Header {
    /// The byte order, the kind and the size, such as `<f8`.
    element: String,
    is_by_columns: bool,
    rows: u32,
    cols: u32,
}

impl Header {
    /// `text` is like `{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }`.
    fn parse(text: &str) -> Result<Self, RasterError> {
        let text = text.replace('"', "'").replace(char::is_whitespace, "");
        let between = |before: &str, after: &[char]| {
            let value = text.split_once(before).and_then(|(_, rest)| rest.split_once(after));
            value.map(|(value, _)| value).ok_or_else(unreadable)
        };
        if text.contains("'descr':[") {
            return Err(RasterError::ElementType("of records".into()));
        }
        let element = between("'descr':'", &['\''])?.to_owned();
        let is_by_columns = match between("'fortran_order':", &[',', '}'])? {
            "True" => true,
            "False" => false,
            _ => return Err(unreadable()),
        };
        // Python 2 wrote an `L` after each number.
        let axes = between("'shape':(", &[')'])?.split_terminator(',');
        let shape = axes.map(|axis| axis.trim_end_matches('L').parse().map_err(|_| unreadable()));
        let shape: Vec<u64> = shape.collect::<Result<_, _>>()?;
        let [rows, cols] = shape[..] else { return Err(RasterError::Axes(shape.len())) };
        let (rows, cols) = check_size(rows, cols)?;
        Ok(Self { element, is_by_columns, rows, cols })
    }

    /// All elements, row by row. `convert` gets each one's bytes, lowest first. The memory grows
    /// with the data that is really there.
    fn read<const SIZE: usize, T: Copy>(
        &self,
        input: &mut dyn Read,
        convert: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<T>, RasterError> {
        let count = self.rows as usize * self.cols as usize;
        let mut buffer = [[0; SIZE]; CHUNK];
        let mut numbers = Vec::new();
        while numbers.len() < count {
            let chunk = &mut buffer[..CHUNK.min(count - numbers.len())];
            input.read_exact(chunk.as_flattened_mut())?;
            if self.element.starts_with('>') {
                chunk.iter_mut().for_each(|bytes| bytes.reverse());
            }
            numbers.extend(chunk.iter().copied().map(&convert));
        }
        Ok(if self.is_by_columns { self.by_rows(&numbers) } else { numbers })
    }

    fn by_rows<T: Copy>(&self, by_columns: &[T]) -> Vec<T> {
        let rows = self.rows as usize;
        let mut numbers = Vec::with_capacity(by_columns.len());
        for row in 0..rows {
            numbers.extend(by_columns[row..].iter().step_by(rows));
        }
        numbers
    }
}

fn read_header(input: &mut dyn Read) -> Result<String, RasterError> {
    let mut signature = [0; SIGNATURE.len()];
    input.read_exact(&mut signature)?;
    let mut len = [0; 4];
    match signature {
        [.., 1, _] => input.read_exact(&mut len[..2])?,
        [.., 2 | 3, _] => input.read_exact(&mut len)?,
        _ => return Err(unreadable()),
    }
    let len = u32::from_le_bytes(len) as usize;
    if len > MAX_HEADER_BYTES {
        return Err(RasterError::Damaged("the array's header is too long".into()));
    }
    let mut header = vec![0; len];
    input.read_exact(&mut header)?;
    Ok(String::from_utf8_lossy(&header).into_owned())
}

fn unreadable() -> RasterError {
    RasterError::Damaged("the array's header cannot be read".into())
}

/// The value of a 16-bit float.
fn widen_half(bits: u16) -> f32 {
    let fraction = f32::from(bits & 0x3ff);
    let size = match i32::from(bits >> 10 & 0x1f) {
        0 => fraction * 2_f32.powi(-24),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        exponent => (1024.0 + fraction) * 2_f32.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
