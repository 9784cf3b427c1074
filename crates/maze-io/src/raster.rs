//! Numbers that are in memory already: arrays of costs, and the pixels of pictures.

use std::fmt;

use maze_model::MazeError;

use crate::{
    Format, LeftOut, LeftOutAs, MapFile, ReadError, Refusal,
    alphabet::{Alphabet, LISTED, Precision},
    ends,
    grid::{Dialect, Grid},
    legend,
    options::{Options, Skip},
    parse::Tones,
    refusal::{out_of_range, unsupported},
};

/// This bounds the memory for a picture's regions. The finest maze within the limits has fewer.
const MAX_EDGES: usize = 56_000_000;

/// A number for each room, row by row, for [`MapReader::read_raster`](crate::MapReader::read_raster).
#[derive(Clone)]
pub struct Raster {
    rows: usize,
    cols: usize,
    values: Values,
}

#[derive(Clone)]
enum Values {
    Numbers(Vec<f64>, Precision),
    Picture(Picture),
}

#[derive(Clone)]
pub(crate) struct Picture {
    /// From 0 for black up to `white`.
    pub(crate) greys: Vec<u16>,
    pub(crate) white: u16,
    /// Red, green and blue. A picture in greys has none.
    pub(crate) colours: Vec<[u8; 3]>,
}

impl Raster {
    /// An array of costs, in which a negative number, an infinite one or NaN is a solid tile.
    ///
    /// # Errors
    /// [`MazeError::Size`], also if there are not `rows` times `cols` numbers.
    pub fn of_f64(rows: u32, cols: u32, numbers: Vec<f64>) -> Result<Self, MazeError> {
        Self::checked(rows, cols, numbers.len(), Values::Numbers(numbers, Precision::Double))
    }

    /// [`Self::of_f64`] for numbers of single precision, in which 0.1 is taken to be a tenth.
    ///
    /// # Errors
    /// As [`Self::of_f64`].
    pub fn of_f32(rows: u32, cols: u32, numbers: Vec<f32>) -> Result<Self, MazeError> {
        let numbers = Vec::from_iter(numbers.into_iter().map(f64::from));
        Self::checked(rows, cols, numbers.len(), Values::Numbers(numbers, Precision::Single))
    }

    /// A picture, whose greys run from 0 for black up to `white`.
    ///
    /// # Errors
    /// As [`Self::of_f64`].
    pub fn of_greys(rows: u32, cols: u32, greys: Vec<u16>, white: u16) -> Result<Self, MazeError> {
        Self::checked(
            rows,
            cols,
            greys.len(),
            Values::Picture(Picture { greys, white, colours: Vec::new() }),
        )
    }

    pub(crate) fn of_numbers(
        rows: usize,
        cols: usize,
        numbers: Vec<f64>,
        precision: Precision,
    ) -> Self {
        Self { rows, cols, values: Values::Numbers(numbers, precision) }
    }

    pub(crate) fn of_picture(rows: usize, cols: usize, picture: Picture) -> Self {
        Self { rows, cols, values: Values::Picture(picture) }
    }

    /// The numbers or the greys, as symbols.
    pub(crate) fn into_grid(self, options: &Options) -> Grid {
        let (mut listed, precision) = match self.values {
            Values::Numbers(numbers, precision) => (numbers, precision),
            Values::Picture(picture) => {
                (picture.greys.into_iter().map(f64::from).collect(), Precision::Double)
            }
        };
        let dialect = Dialect::Raster { no_data: Vec::new(), multiplier: 1.0 };
        let mut grid = Grid::new(dialect, options);
        grid.alphabet = Alphabet::new(options, precision);
        grid.codes = listed.iter().map(|&number| grid.alphabet.insert_number(number)).collect();
        let mut codes = grid.codes.iter();
        listed.retain(|_| codes.next() == Some(&LISTED));
        Grid { rows: self.rows, cols: self.cols, listed, ..grid }
    }

    fn checked(rows: u32, cols: u32, len: usize, values: Values) -> Result<Self, MazeError> {
        let raster = Self { rows: rows as usize, cols: cols as usize, values };
        let is_full = ReadError::check_size(raster.rows, raster.cols).is_ok()
            && len == raster.rows * raster.cols;
        is_full.then_some(raster).ok_or(MazeError::Size { rows, cols })
    }

    /// Drops the first rows and columns, and says which.
    fn crop(&mut self, skip: Skip) -> Result<Vec<LeftOut>, ReadError> {
        fn keep<T>(values: &mut Vec<T>, cols: usize, skip: Skip) {
            let mut places = (0..).map(|index| (index / cols, index % cols));
            values.retain(|_| {
                places.next().is_some_and(|(row, col)| row >= skip.lines && col >= skip.columns)
            });
        }
        let Skip { lines, columns } = skip;
        ReadError::check_size(self.rows.saturating_sub(lines), self.cols.saturating_sub(columns))?;
        match &mut self.values {
            Values::Numbers(numbers, _) => keep(numbers, self.cols, skip),
            Values::Picture(picture) => {
                keep(&mut picture.greys, self.cols, skip);
                keep(&mut picture.colours, self.cols, skip);
            }
        }
        self.rows -= lines;
        self.cols -= columns;
        let above = (lines > 0).then_some(LeftOut::Lines(1..=lines, LeftOutAs::Skipped));
        let beside = (columns > 0).then_some(LeftOut::Columns(1..=columns, LeftOutAs::Skipped));
        Ok(above.into_iter().chain(beside).collect())
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Raster")
            .field("rows", &self.rows)
            .field("cols", &self.cols)
            .finish_non_exhaustive()
    }
}

pub(crate) fn read(mut raster: Raster, options: &Options) -> Result<MapFile, Refusal> {
    if let Some(format @ (Format::Walls | Format::Lines)) = options.format {
        let cause = format!("found an array or a picture; expected text for the format `{format}`");
        return Err(unsupported(cause).into());
    }
    let left_out = options.skip.map(|skip| raster.crop(skip)).transpose()?.unwrap_or_default();
    let file = match raster.values {
        Values::Picture(picture) if options.format != Some(Format::Costs) => {
            read_picture(Tones::new(picture, raster.rows, raster.cols, options), options)?
        }
        _ => ends::of_tiles(legend::apply(raster.into_grid(options), options)?),
    };
    Ok(MapFile { left_out, ..file })
}

/// What lies in the margin needs no meaning, so the margin is found before the other tones are.
fn read_picture(mut tones: Tones, options: &Options) -> Result<MapFile, Refusal> {
    if tones.grid.codes.windows(2).filter(|pair| pair[0] != pair[1]).count() > MAX_EDGES {
        return Err(out_of_range("found over 56,000,000 changes of tone; expected a maze").into());
    }
    let is_solid = legend::solid_codes(&tones.grid, options);
    let outline = ends::Outline::find(&tones.grid, &is_solid);
    let has_wall = outline.is_some();
    let outline = outline.filter(|_| options.skip.is_none());
    let outer_wall = outline.and_then(|outline| outline.fill_margin(&mut tones.grid));
    let grid = tones.into_grid();
    let gaps = if has_wall { ends::gaps_in_picture(&grid, &is_solid) } else { Vec::new() };
    let file = legend::apply(grid, options).map_err(|refusal| {
        refusal.or("its greys are costs", [crate::Flag::Format(Format::Costs)])
    })?;
    Ok(ends::of_picture(MapFile { outer_wall, ..file }, gaps, options))
}
