//! NumPy's `.npy` files.

use std::io::{self, BufWriter, Read, Write};

use maze_model::Raster;
use npyz::{DType, Deserialize, NpyHeader, Order, TypeChar, TypeRead, WriteOptions, WriterBuilder};

use crate::{
    RasterError,
    error::{check_size, cut_short},
};

/// NumPy itself refuses a longer header.
const MAX_HEADER_BYTES: u32 = 10_000;
/// The header of a plain array has two opening brackets, and that of an array of records some more.
const MAX_BRACKETS: usize = 8;

/// Writes an array of 64-bit floats, row by row. `out` needs no buffering.
///
/// # Errors
/// If writing fails, or there are not `rows` times `cols` numbers.
pub fn write_npy(
    out: impl Write,
    rows: u32,
    cols: u32,
    numbers: impl IntoIterator<Item = f64>,
) -> io::Result<()> {
    let options = WriteOptions::<f64>::new().default_dtype().shape(&[rows.into(), cols.into()]);
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let mut writer = options.writer(&mut out).begin_nd()?;
    writer.extend(numbers)?;
    writer.finish()?;
    out.flush()
}

pub(crate) fn decode(mut input: impl Read) -> Result<Raster, RasterError> {
    let header = read_header(&mut input)?;
    let &[rows, cols] = header.shape() else { return Err(RasterError::Axes(header.shape().len())) };
    let (rows, cols) = check_size(rows, cols)?;
    let DType::Plain(element) = header.dtype() else { return Err(wrong_type(&header.dtype())) };
    let data = Data { input, rows, cols, order: header.order(), dtype: header.dtype() };
    let doubles = match (element.type_char(), element.size_field()) {
        (TypeChar::Float, 2) => {
            let bits = format!("{}u2", element.endianness().to_str()).parse().map(DType::Plain);
            let data = Data { dtype: bits.map_err(|_| wrong_type(&data.dtype))?, ..data };
            return Raster::of_f32(rows, cols, data.read(widen_half)?).map_err(cut_short);
        }
        (TypeChar::Float, 4) => {
            return Raster::of_f32(rows, cols, data.read(|single: f32| single)?).map_err(cut_short);
        }
        (TypeChar::Float, 8) => data.read(|double: f64| double),
        (TypeChar::Bool, 1) => data.read::<bool, _>(f64::from),
        (TypeChar::Int, 1) => data.read::<i8, _>(f64::from),
        (TypeChar::Int, 2) => data.read::<i16, _>(f64::from),
        (TypeChar::Int, 4) => data.read::<i32, _>(f64::from),
        (TypeChar::Int, 8) => data.read(|whole: i64| whole as f64),
        (TypeChar::Uint, 1) => data.read::<u8, _>(f64::from),
        (TypeChar::Uint, 2) => data.read::<u16, _>(f64::from),
        (TypeChar::Uint, 4) => data.read::<u32, _>(f64::from),
        (TypeChar::Uint, 8) => data.read(|whole: u64| whole as f64),
        _ => Err(wrong_type(&data.dtype)),
    };
    Raster::of_f64(rows, cols, doubles?).map_err(cut_short)
}

/// Checks a header before npyz parses it. That crate allocates the length that the header claims,
/// recurses into nested brackets, and multiplies the axes without a check for overflow.
fn read_header(input: &mut impl Read) -> Result<NpyHeader, RasterError> {
    let mut start = [0; 12];
    input.read_exact(&mut start)?;
    let rest = match start {
        [.., 1, _, low, high, _, _] => u32::from(u16::from_le_bytes([low, high])).saturating_sub(2),
        [.., a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
    };
    let damaged = |why: &str| RasterError::Damaged(format!("the array's header {why}"));
    if rest > MAX_HEADER_BYTES {
        return Err(damaged("is too long"));
    }
    let mut header = start.to_vec();
    input.take(rest.into()).read_to_end(&mut header)?;
    let text = String::from_utf8_lossy(&header[10..]);
    let shape = text.split_once("shape").map_or("", |(_, shape)| shape);
    let axes =
        shape.split(|c: char| !c.is_ascii_digit()).filter_map(|axis| axis.parse::<f64>().ok());
    if text.matches(['(', '[', '{']).count() > MAX_BRACKETS {
        return Err(RasterError::ElementType("of records".into()));
    } else if axes.map(|axis| axis.max(1.0)).product::<f64>() > i64::MAX as f64 {
        return Err(damaged("claims a size that no file can have"));
    }
    NpyHeader::from_reader(&header[..]).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => RasterError::CutShort,
        _ => damaged("cannot be read"),
    })
}

/// What follows the header.
struct Data<R> {
    input: R,
    rows: u32,
    cols: u32,
    order: Order,
    dtype: DType,
}

impl<R: Read> Data<R> {
    /// All elements, row by row. The memory grows with the data that is really there.
    fn read<T: Deserialize, U: Copy>(
        mut self,
        convert: impl Fn(T) -> U,
    ) -> Result<Vec<U>, RasterError> {
        let reader = T::reader(&self.dtype).map_err(|_| wrong_type(&self.dtype))?;
        let rows = self.rows as usize;
        let cols = self.cols as usize;
        let mut numbers = Vec::new();
        for _ in 0..rows * cols {
            numbers.push(convert(reader.read_one(&mut self.input)?));
        }
        if self.order == Order::Fortran {
            let by_columns = &numbers;
            let row = |row: usize| (0..cols).map(move |col| by_columns[col * rows + row]);
            let mut by_rows = Vec::with_capacity(numbers.len());
            by_rows.extend((0..rows).flat_map(row));
            return Ok(by_rows);
        }
        Ok(numbers)
    }
}

fn wrong_type(dtype: &DType) -> RasterError {
    RasterError::ElementType(match dtype {
        DType::Plain(element) => element.to_string(),
        _ => "of records".into(),
    })
}

/// The value of a 16-bit float. npyz reads those only through another crate, which this spares.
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
