//! Maps from numbers that are in memory already: arrays of costs, and the greys of pictures.

mod frame;
mod numbers;
mod picture;

use super::{
    Format, LeftOut, LeftOutAs, MapFile, MapReader, ReadError, ReadErrorKind, layout::Skip,
    scale::Precision,
};
use crate::{MazeError, Room, map::check_size};

/// A number for each room, row by row, for [`MapReader::read_raster`]. `maze-raster` decodes files into it.
#[derive(Clone)]
pub struct Raster {
    rows: u32,
    cols: u32,
    values: Values,
}

#[derive(Clone)]
enum Values {
    Numbers(Vec<f64>, Precision),
    /// From 0 for black up to `white`.
    Greys {
        greys: Vec<u16>,
        white: u16,
    },
}

impl Raster {
    /// An array of costs, in which a negative number, an infinite one or NaN is a solid tile.
    ///
    /// # Errors
    /// [`MazeError::Size`], also if there are not `rows` times `cols` numbers.
    pub fn of_f64(rows: u32, cols: u32, numbers: Vec<f64>) -> Result<Self, MazeError> {
        Self::new(rows, cols, numbers.len(), Values::Numbers(numbers, Precision::Double))
    }

    /// [`Self::of_f64`] for numbers of single precision, in which 0.1 is taken to be a tenth.
    ///
    /// # Errors
    /// As [`Self::of_f64`].
    pub fn of_f32(rows: u32, cols: u32, numbers: Vec<f32>) -> Result<Self, MazeError> {
        let numbers = Vec::from_iter(numbers.into_iter().map(f64::from));
        Self::new(rows, cols, numbers.len(), Values::Numbers(numbers, Precision::Single))
    }

    /// A picture, whose greys run from 0 for black up to `white`.
    ///
    /// # Errors
    /// As [`Self::of_f64`].
    pub fn of_greys(rows: u32, cols: u32, greys: Vec<u16>, white: u16) -> Result<Self, MazeError> {
        Self::new(rows, cols, greys.len(), Values::Greys { greys, white })
    }

    fn new(rows: u32, cols: u32, len: usize, values: Values) -> Result<Self, MazeError> {
        check_size(rows, cols)?;
        let is_full = len == rows as usize * cols as usize;
        is_full.then_some(Self { rows, cols, values }).ok_or(MazeError::Size { rows, cols })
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
        if lines >= self.rows as usize || columns >= self.cols as usize {
            return Err(ReadError::without_place(ReadErrorKind::NoMap));
        }
        match &mut self.values {
            Values::Numbers(numbers, _) => keep(numbers, self.cols as usize, skip),
            Values::Greys { greys, .. } => keep(greys, self.cols as usize, skip),
        }
        self.rows -= lines as u32;
        self.cols -= columns as u32;
        let above = (lines > 0).then_some(LeftOut::Lines(1..=lines, LeftOutAs::Skipped));
        let beside = (columns > 0).then_some(LeftOut::Columns(1..=columns, LeftOutAs::Skipped));
        Ok(above.into_iter().chain(beside).collect())
    }
}

impl MapReader {
    /// Makes a map of an array or a picture, with the format, the tiles, the skip and the scale given.
    ///
    /// An array is a cost grid, unless it has just 0 and 1. A picture is a tile map, whose pixels are solid if darker than half.
    /// A blank margin around a dark outer wall is solid too, unless there is a skip.
    ///
    /// ```
    /// use maze_model::{MapReader, Raster, Room};
    ///
    /// let greys = [[0, 255, 0], [0, 255, 0], [0, 255, 0]].concat();
    /// let file = MapReader::new().read_raster(Raster::of_greys(3, 3, greys, 255)?)?;
    /// assert_eq!(file.ends(), (Room::new(0, 1), vec![Room::new(2, 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the format is one of a maze, nothing is left after the skip, or a cost does not suit the scale.
    pub fn read_raster(&self, mut raster: Raster) -> Result<MapFile, ReadError> {
        let options = &self.options;
        let left_out = options.skip.map(|skip| raster.crop(skip)).transpose()?;
        let Raster { rows, cols, values } = raster;
        let size = Size { rows, cols };
        let file = match (values, options.format()) {
            (_, Some(format @ (Format::Walls | Format::Lines))) => {
                Err(ReadError::without_place(ReadErrorKind::NotText(format)))
            }
            (Values::Numbers(numbers, precision), _) => {
                numbers::read(size, numbers, precision, options)
            }
            (Values::Greys { greys, .. }, Some(Format::Costs)) => {
                let numbers = greys.into_iter().map(f64::from).collect();
                numbers::read(size, numbers, Precision::Double, options)
            }
            (Values::Greys { greys, white }, _) => picture::read(size, &greys, white, options),
        }?;
        Ok(MapFile { left_out: left_out.unwrap_or_default(), ..file })
    }
}

impl std::fmt::Debug for Raster {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Raster")
            .field("rows", &self.rows)
            .field("cols", &self.cols)
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy)]
struct Size {
    rows: u32,
    cols: u32,
}

impl Size {
    fn room(self, index: usize) -> Room {
        Room::new(index as u32 / self.cols, index as u32 % self.cols)
    }
}
