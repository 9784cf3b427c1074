//! A field as a raster, with a number for each room.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use maze_io::Georeference;
use maze_model::Room;

use super::Sheet;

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
        maze_io::write_npy(out, last.row + 1, last.col + 1, self.numbers())
    }

    pub(super) fn write_ascii_grid(
        &self,
        out: &mut dyn Write,
        place: Option<Georeference>,
    ) -> io::Result<()> {
        let last = self.sheet.last;
        maze_io::write_ascii_grid(out, last.row + 1, last.col + 1, self.numbers(), place)
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        (0..=self.sheet.last.row).flat_map(|row| self.row(row))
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
