use std::fmt;

use super::{Line, ReadError, ReadErrorKind};
use crate::{Maze, Room, TileMap, wall_list::WallList};

/// Bytes from here on stand for characters beyond ASCII.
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
    /// What the bytes from [`FIRST_OTHER`] on stand for. The last stands for all that came too late.
    others: Vec<char>,
}

impl Sheet {
    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator {
        (0..self.ends.len()).map(|row| self.row(row))
    }

    pub(super) fn cols(&self) -> usize {
        self.longest - self.indent
    }

    /// The byte for a character.
    pub(super) fn byte(&mut self, c: char) -> u8 {
        if c.is_ascii() {
            return c as u8;
        }
        let index = self.others.iter().position(|&other| other == c).unwrap_or_else(|| {
            let free = 256 - FIRST_OTHER - self.others.len();
            self.others.extend((free > 0).then_some(if free > 1 {
                c
            } else {
                char::REPLACEMENT_CHARACTER
            }));
            self.others.len() - 1
        });
        (FIRST_OTHER + index) as u8
    }

    pub(super) fn char_of(&self, byte: u8) -> char {
        usize::from(byte).checked_sub(FIRST_OTHER).map_or(byte.into(), |index| self.others[index])
    }

    pub(super) fn character(&self, room: Room) -> char {
        self.row(room.row as usize).get(room.col as usize).map_or(' ', |&byte| self.char_of(byte))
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
        let (mut counts, (quads, rest)) = ([[0; 256]; 4], self.bytes.as_chunks::<4>());
        for quad in quads {
            (0..4).for_each(|lane| counts[lane][usize::from(quad[lane])] += 1);
        }
        rest.iter().for_each(|&byte| counts[0][usize::from(byte)] += 1);
        std::array::from_fn(|byte| counts.iter().map(|table| table[byte]).sum())
    }

    /// The map in which these bytes are solid, and all others empty. There is at least one tile.
    pub(super) fn to_tiles(&self, solid: &[u8]) -> TileMap {
        let (mut tiles, mut walls) = (WallList::default(), Vec::new());
        for row in self.rows() {
            walls.clear();
            walls.resize(self.cols(), b' ');
            for &solid in solid {
                for (wall, &byte) in walls.iter_mut().zip(row) {
                    *wall = if byte == solid { b'#' } else { *wall };
                }
            }
            tiles.extend_ascii(walls.iter().copied());
        }
        TileMap { rows: self.ends.len() as u32, cols: self.cols() as u32, tiles }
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
