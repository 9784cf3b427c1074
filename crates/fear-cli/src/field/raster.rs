//! A field as a raster, with a number for each room.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use maze_model::{Georeference, Room};

use super::Sheet;

/// No 32-bit float holds this, which makes GDAL read the grid with 64 bits and so lose no digit.
const NO_DATA: &str = "-1e99";

/// The fears in the map's own terms or, if the sheet has sources, their numbers.
pub(super) struct Raster<'a> {
    sheet: &'a Sheet<'a>,
    source_numbers: Option<HashMap<Room, usize>>,
}

impl<'a> Raster<'a> {
    /// `sources` are numbered from 0. One that is listed twice keeps its first number.
    pub(super) fn new(sheet: &'a Sheet<'a>, sources: &[Room]) -> Self {
        let numbered =
            || sources.iter().enumerate().rev().map(|(number, &room)| (room, number)).collect();
        Self { sheet, source_numbers: sheet.has_sources.then(numbered) }
    }

    pub(super) fn write_npy(&self, out: &mut dyn Write) -> io::Result<()> {
        let last = self.sheet.last;
        let numbers = (0..=last.row).flat_map(|row| self.row(row));
        maze_raster::write_npy(out, last.row + 1, last.col + 1, numbers)
    }

    pub(super) fn write_ascii_grid(
        &self,
        out: &mut dyn Write,
        place: Option<Georeference>,
    ) -> io::Result<()> {
        let last = self.sheet.last;
        let (west, south) = place.map_or((0.0, 0.0), |place| (place.west, place.south));
        writeln!(out, "ncols {}\nnrows {}", last.col + 1, last.row + 1)?;
        writeln!(out, "xllcorner {west}\nyllcorner {south}")?;
        match place.map_or((1.0, 1.0), |place| (place.cell_width, place.cell_height)) {
            (width, height) if width == height => writeln!(out, "cellsize {width}")?,
            (width, height) => writeln!(out, "dx {width}\ndy {height}")?,
        }
        writeln!(out, "NODATA_value {NO_DATA}")?;
        for row in 0..=last.row {
            for (col, number) in self.row(row).into_iter().enumerate() {
                let gap = if col == 0 { "" } else { " " };
                match number.is_nan() {
                    true => write!(out, "{gap}{NO_DATA}")?,
                    false => write!(out, "{gap}{number}")?,
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// NaN where nothing reaches.
    fn row(&self, row: u32) -> Vec<f64> {
        let sheet = self.sheet;
        let number = |room: Room| match &self.source_numbers {
            Some(numbers) => numbers.get(&sheet.source(room)?).map(|&number| number as f64),
            None => sheet.fear(room).map(|fear| sheet.unit.to_f64(fear)),
        };
        (0..sheet.last.col + 1).map(|col| number(Room::new(row, col)).unwrap_or(f64::NAN)).collect()
    }
}
