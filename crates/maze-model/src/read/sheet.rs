use std::{collections::BTreeMap, fmt};

use super::{
    Line, ReadError, ReadErrorKind,
    marks::{Mark, Marks},
};
use crate::{Maze, Room, TileMap, Wall, wall_list::WallList};

/// Bytes from here on stand for characters beyond ASCII, and for values of several characters.
const FIRST_OTHER: usize = 128;

/// The characters of a tile map, at a byte each. Rows may be short.
#[derive(Clone, Default)]
pub(super) struct Sheet {
    bytes: Vec<u8>,
    /// Where each row ends in `bytes`.
    ends: Vec<usize>,
    longest: usize,
    /// The columns at the left that are only an indent.
    pub(super) indent: usize,
    /// What the bytes from [`FIRST_OTHER`] on stand for. Once they run out, the last stands for all
    /// further values.
    others: Vec<String>,
    bytes_of_others: BTreeMap<String, u8>,
}

impl Sheet {
    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator {
        (0..self.ends.len()).map(|row| self.row(row))
    }

    pub(super) fn cols(&self) -> usize {
        self.longest - self.indent
    }

    /// The byte for a character or a value.
    pub(super) fn byte(&mut self, value: &str) -> u8 {
        if let &[ascii] = value.as_bytes() {
            return ascii;
        } else if let Some(&byte) = self.bytes_of_others.get(value) {
            return byte;
        }
        match u8::try_from(FIRST_OTHER + self.others.len()) {
            Ok(u8::MAX) => self.others.push(char::REPLACEMENT_CHARACTER.into()),
            Ok(byte) => {
                self.others.push(value.into());
                self.bytes_of_others.insert(value.into(), byte);
            }
            Err(_) => {}
        }
        (FIRST_OTHER + self.others.len() - 1) as u8
    }

    pub(super) fn value(&self, byte: u8) -> String {
        match usize::from(byte).checked_sub(FIRST_OTHER) {
            Some(index) => self.others[index].clone(),
            None => char::from(byte).into(),
        }
    }

    /// `None` for a value of several characters.
    pub(super) fn character(&self, room: Room) -> Option<char> {
        let byte = *self.row(room.row as usize).get(room.col as usize).unwrap_or(&b' ');
        match usize::from(byte).checked_sub(FIRST_OTHER) {
            Some(index) => self.others[index].parse().ok(),
            None => Some(byte.into()),
        }
    }

    /// Adds a row, which came from `line`.
    pub(super) fn push(&mut self, row: &[u8], line: &Line<'_>) -> Result<(), ReadError> {
        self.longest = self.longest.max(row.len());
        if !Maze::allows(self.ends.len() + 1, self.longest.max(1)) {
            return Err(line.error(ReadErrorKind::TooLarge, 0));
        }
        self.bytes.extend_from_slice(row);
        self.ends.push(self.bytes.len());
        Ok(())
    }

    /// A sheet with these rows, which are within the size limits.
    pub(super) fn of_matrix(bytes: Vec<u8>, cols: usize) -> Self {
        Self {
            ends: (cols..=bytes.len()).step_by(cols).collect(),
            bytes,
            longest: cols,
            ..Self::default()
        }
    }

    /// How often each byte occurs.
    pub(super) fn counts(&self) -> [usize; 256] {
        // Four tables, because a run of one character would wait on its own count at each step.
        let mut counts = [[0; 256]; 4];
        let (quads, rest) = self.bytes.as_chunks::<4>();
        for quad in quads {
            (0..4).for_each(|lane| counts[lane][usize::from(quad[lane])] += 1);
        }
        rest.iter().for_each(|&byte| counts[0][usize::from(byte)] += 1);
        std::array::from_fn(|byte| counts.iter().map(|table| table[byte]).sum())
    }

    /// The map in which each byte stands for its entry in `tiles`. There is at least one tile.
    pub(super) fn to_tiles(&self, tiles: &[Wall; 256]) -> TileMap {
        let mut bytes = Vec::with_capacity(self.ends.len() * self.cols());
        for row in self.rows() {
            bytes.extend_from_slice(row);
            bytes.resize(bytes.len() + self.cols() - row.len(), b' ');
        }
        let tiles = WallList::from_indices(bytes, tiles);
        TileMap { rows: self.ends.len() as u32, cols: self.cols() as u32, tiles }
    }

    /// Puts a mark in each room that holds this byte.
    pub(super) fn add_marks(&self, byte: u8, mark: Mark, marks: &mut Marks) {
        for (row, bytes) in (0..).zip(self.rows()) {
            memchr::memchr_iter(byte, bytes)
                .for_each(|col| marks.add(mark, Room::new(row, col as u32)));
        }
    }

    fn row(&self, row: usize) -> &[u8] {
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above]);
        self.bytes[start..self.ends[row]].get(self.indent..).unwrap_or_default()
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").finish_non_exhaustive()
    }
}
