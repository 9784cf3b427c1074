//! NumPy's `.npy` files: a signature, a header that is a Python dictionary, and the elements.

use std::io::{self, Read};

use crate::{
    Raster, ReadError,
    alphabet::Precision,
    refusal::{damaged, unsupported},
};

/// With the format's version, 1.0.
pub(crate) const SIGNATURE: &[u8; 8] = b"\x93NUMPY\x01\x00";
/// NumPy itself refuses a longer header.
const MAX_HEADER_BYTES: usize = 10_000;
/// The elements that are read at a time.
const CHUNK: usize = 1 << 12;

pub(super) fn decode(input: &mut dyn Read) -> Result<Raster, ReadError> {
    let header = Header::parse(&read_header(input)?)?;
    let element = header.element.trim_start_matches(['<', '>', '|', '=']);
    let numbers = match element {
        "f2" => header.read(input, |bytes| widen_half(u16::from_le_bytes(bytes)).into()),
        "f4" => header.read(input, |bytes| f32::from_le_bytes(bytes).into()),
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
        _ => Err(wrong_type(&header.element)),
    }?;
    if input.take(1).read_to_end(&mut Vec::new())? > 0 {
        return Err(damaged(
            "found data after the array's last element; expected just the shape that its header names",
        ));
    }
    let precision =
        if matches!(element, "f2" | "f4") { Precision::Single } else { Precision::Double };
    Ok(Raster::of_numbers(header.rows, header.cols, numbers, precision))
}

struct Header {
    /// The byte order, the kind and the size, such as `<f8`.
    element: String,
    is_by_columns: bool,
    rows: usize,
    cols: usize,
}

impl Header {
    /// `text` is like `{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }`.
    fn parse(text: &str) -> Result<Self, ReadError> {
        let text = text.replace('"', "'").replace(char::is_whitespace, "");
        let between = |before: &str, after: &[char]| {
            let value = text.split_once(before).and_then(|(_, rest)| rest.split_once(after));
            value.map(|(value, _)| value).ok_or_else(unreadable)
        };
        if text.contains("'descr':[") {
            return Err(wrong_type("of records"));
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
        let shape: Vec<usize> = shape.collect::<Result<_, _>>()?;
        // An axis for the bands of a raster stands first or last.
        let ([rows, cols] | [1, rows, cols] | [rows, cols, 1]) = shape[..] else {
            return Err(unsupported(format!(
                "found an array of the shape {shape:?}; expected two axes, and perhaps a third for one band"
            )));
        };
        ReadError::check_size(rows, cols)?;
        Ok(Self { element, is_by_columns, rows, cols })
    }

    /// All elements, row by row. `convert` gets each one's bytes, lowest first. The memory grows
    /// with the data that is really there.
    fn read<const SIZE: usize>(
        &self,
        input: &mut dyn Read,
        convert: impl Fn([u8; SIZE]) -> f64,
    ) -> Result<Vec<f64>, ReadError> {
        let count = self.rows * self.cols;
        let mut buffer = [[0; SIZE]; CHUNK];
        let mut numbers = Vec::new();
        while numbers.len() < count {
            let chunk = &mut buffer[..CHUNK.min(count - numbers.len())];
            fill(input, chunk.as_flattened_mut())?;
            if self.element.starts_with('>') {
                chunk.iter_mut().for_each(|bytes| bytes.reverse());
            }
            numbers.extend(chunk.iter().copied().map(&convert));
        }
        Ok(if self.is_by_columns { self.by_rows(&numbers) } else { numbers })
    }

    fn by_rows(&self, by_columns: &[f64]) -> Vec<f64> {
        let rows = self.rows;
        let mut numbers = Vec::with_capacity(by_columns.len());
        for row in 0..rows {
            numbers.extend(by_columns[row..].iter().step_by(rows));
        }
        numbers
    }
}

fn read_header(input: &mut dyn Read) -> Result<String, ReadError> {
    let mut signature = [0; SIGNATURE.len()];
    fill(input, &mut signature)?;
    let mut len = [0; 4];
    match signature {
        [.., 1, _] => fill(input, &mut len[..2])?,
        [.., 2 | 3, _] => fill(input, &mut len)?,
        _ => return Err(unreadable()),
    }
    let len = u32::from_le_bytes(len) as usize;
    if len > MAX_HEADER_BYTES {
        return Err(damaged(
            "found an array whose header is too long; expected 10,000 bytes at most",
        ));
    }
    let mut header = vec![0; len];
    fill(input, &mut header)?;
    Ok(String::from_utf8_lossy(&header).into_owned())
}

fn fill(input: &mut dyn Read, buffer: &mut [u8]) -> Result<(), ReadError> {
    input.read_exact(buffer).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            damaged("found an array that is cut short; expected all the data that its header names")
        }
        _ => error.into(),
    })
}

fn unreadable() -> ReadError {
    damaged("found an array whose header cannot be read; expected a file as `numpy.save` writes it")
}

fn wrong_type(name: &str) -> ReadError {
    unsupported(format!(
        "found an array of the type {name}; expected whole numbers or floats: convert it with astype(float)"
    ))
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
