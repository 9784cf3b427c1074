//! What every parser gives, and the legend takes: a grid of symbols, at a byte each.

use maze_model::Room;

use crate::{
    Place, TileMeaning,
    alphabet::{Alphabet, LISTED, Precision, Symbol},
    options::Options,
};

/// What a file's format or header says about its symbols.
#[derive(Clone)]
pub(crate) enum Dialect {
    Plain,
    /// A title speaks of costs, so 0 and 1 are no floor and wall.
    TitledCosts,
    /// A tile map's own text.
    Saved,
    /// An array or an ASCII grid, whose costs are multiplied by a number.
    Raster {
        no_data: Vec<Symbol>,
        multiplier: f64,
    },
    /// The format has a legend of its own, and nothing is guessed.
    Fixed(Vec<(&'static str, TileMeaning)>),
    /// The characters of a drawn maze.
    Drawn,
}

pub(crate) struct Grid {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// Row by row.
    pub(crate) codes: Vec<u8>,
    /// The cost for each code that is [`LISTED`], in order.
    pub(crate) listed: Vec<f64>,
    pub(crate) alphabet: Alphabet,
    /// Where the first tile stands in the file, and the characters or cells that a tile takes.
    pub(crate) origin: (Place, usize),
    pub(crate) dialect: Dialect,
    /// Whether the file is nothing but whole numbers and commas, as a saved map of version 1 is.
    pub(crate) may_be_saved: bool,
}

impl Grid {
    /// A grid without rows, whose places are its rooms.
    pub(crate) fn new(dialect: Dialect, options: &Options) -> Self {
        let alphabet = Alphabet::new(options, Precision::Double);
        let origin = (Place::Room(Room::new(0, 0)), 1);
        Self {
            rows: 0,
            cols: 0,
            codes: Vec::new(),
            listed: Vec::new(),
            alphabet,
            origin,
            dialect,
            may_be_saved: false,
        }
    }

    #[inline]
    pub(crate) fn push_number(&mut self, number: f64) {
        let code = self.alphabet.insert_number(number);
        self.codes.push(code);
        if code == LISTED {
            self.listed.push(number);
        }
    }

    /// How often each code occurs.
    pub(crate) fn counts(&self) -> [usize; 256] {
        /// Up to this many codes, a vectorised pass for each is faster than one pass for all.
        const FEW: usize = 12;
        let mut counts = [0; 256];
        let mut known: Vec<u8> = Vec::new();
        for chunk in self.codes.chunks(1 << 13) {
            let count = |&code: &u8| memchr::memchr_iter(code, chunk).count();
            let found = Vec::from_iter(known.iter().map(count));
            if found.iter().sum::<usize>() == chunk.len() {
                known.iter().zip(found).for_each(|(&code, n)| counts[usize::from(code)] += n);
            } else {
                chunk.iter().for_each(|&code| counts[usize::from(code)] += 1);
                known = (0..=u8::MAX).filter(|&code| counts[usize::from(code)] > 0).collect();
                known.truncate(if known.len() > FEW { 0 } else { FEW });
            }
        }
        counts
    }

    pub(crate) fn code_at(&self, room: Room) -> u8 {
        self.codes[room.row as usize * self.cols + room.col as usize]
    }

    /// The rooms that hold this code, row by row.
    pub(crate) fn rooms_with(&self, code: u8) -> impl DoubleEndedIterator<Item = Room> {
        memchr::memchr_iter(code, &self.codes).map(|index| self.room(index))
    }

    fn room(&self, index: usize) -> Room {
        Room::new((index / self.cols) as u32, (index % self.cols) as u32)
    }

    /// The index at which a code first occurs.
    pub(crate) fn first(&self, code: u8) -> usize {
        memchr::memchr(code, &self.codes).unwrap_or(0)
    }

    pub(crate) fn place(&self, index: usize) -> Place {
        let room = self.room(index);
        let (row, col) = (room.row as usize, room.col as usize);
        match self.origin {
            (Place::Character(line, first), pitch) => {
                Place::Character(line + row, first + pitch * col)
            }
            (Place::Cell(line, first), _) => Place::Cell(line + row, first + col),
            _ => Place::Room(room),
        }
    }
}
