use std::{fmt, num::NonZeroU32};

use maze_model::{AnyMap, Map, Room, Wall};

use crate::{
    Flag, Format, Georeference, LeftOut, ReadError, Refusal, Warning,
    alphabet::MARGIN,
    ends::{self, GuessedWall},
    grid::Grid,
};

/// A map that a [`MapReader`](crate::MapReader) read, and what else its file said.
#[derive(Clone, Debug)]
pub struct MapFile {
    /// The map.
    pub map: AnyMap,
    /// The format that it was read in.
    pub format: Format,
    /// The rooms that are marked as starts, row by row. The course's format has no marks.
    pub starts: Vec<Room>,
    /// The rooms that are marked as goals, row by row.
    pub goals: Vec<Room>,
    /// In the `tiles` format, the symbols that were taken as solid.
    pub solid: Vec<String>,
    /// What the course's format has ignored.
    pub warnings: Vec<Warning>,
    /// Everything in the file that is neither blank nor part of the map.
    pub left_out: Vec<LeftOut>,
    /// The first line that was filled up with floor, since it was shorter than another.
    pub first_short_line: Option<usize>,
    /// The corners of a picture's outer wall, if a margin around that was made solid.
    pub outer_wall: Option<(Room, Room)>,
    /// What the file's costs were [multiplied by](crate::MapReader::with_scale). Scale the rule by it too.
    pub scale: NonZeroU32,
    /// The most by which a cost was rounded, in the file's own terms.
    pub rounding: f64,
    /// Where the map lies, if the header of an ASCII grid says so.
    pub georeference: Option<Georeference>,
    /// The start and the goal to take for those that are not marked.
    pub(crate) unmarked_ends: Result<(Room, Room), ReadError>,
    pub(crate) guessed_wall: Option<GuessedWall>,
    pub(crate) symbols: Option<Box<Symbols>>,
}

/// The author's own symbol for each room.
#[derive(Clone)]
pub(crate) struct Symbols {
    pub(crate) codes: Vec<u8>,
    /// The character for each code that is one. A picture has no such list.
    pub(crate) characters: Vec<Option<char>>,
}

impl Symbols {
    pub(crate) fn of(grid: &Grid, present: &[u8]) -> Self {
        let mut characters = vec![None; 256];
        for &code in present {
            characters[usize::from(code)] = grid.alphabet.symbol(code).as_char();
        }
        Self { codes: grid.codes.clone(), characters }
    }
}

impl MapFile {
    /// The starts and the goals that the file means.
    ///
    /// These are its marks; else the two gaps in its outer wall; else its first and last open rooms.
    /// In the course's format they are always the two corners.
    ///
    /// # Errors
    /// If the file does not show them: it has more gaps than that, or names rooms in its text, or is
    /// a picture without two gaps or spots. Also if they show that wall and floor may be swapped.
    pub fn ends(&self) -> Result<(Vec<Room>, Vec<Room>), Refusal> {
        let unmarked = || self.unmarked_ends.clone();
        let starts = if self.starts.is_empty() { vec![unmarked()?.0] } else { self.starts.clone() };
        let goals = if self.goals.is_empty() { vec![unmarked()?.1] } else { self.goals.clone() };
        if let Some(guess) = &self.guessed_wall {
            guess.check_way(self, &starts, &goals)?;
        }
        Ok((starts, goals))
    }

    /// Checks a start or a goal of your own against what the reader has assumed.
    ///
    /// # Errors
    /// If the room is solid only because the reader chose which of two symbols is the wall, or took
    /// it for a picture's margin.
    pub fn check_end(&self, room: Room) -> Result<(), Refusal> {
        if !self.map.contains(room) || ends::is_open(&self.map, room) {
            return Ok(());
        }
        if self.code(room) == Some(MARGIN) {
            let refusal =
                Refusal::ambiguous(&format!("the end {room} in the margin"), "what that is");
            return Err(refusal.or("the margin is floor", [Flag::Skip(0, 0)]));
        }
        match &self.guessed_wall {
            Some(guess) => Err(guess.refusal(&format!("the end {room} on a wall"))),
            None => Ok(()),
        }
    }

    /// In the `tiles` format, the author's own character for `room`. A value of several characters
    /// gives `#` if it is solid, and otherwise a space. A picture has none.
    pub fn character(&self, room: Room) -> Option<char> {
        let stand_in = if self.map.as_tiles()?.tile(room)? == Wall::Solid { '#' } else { ' ' };
        let character = self.symbols.as_ref()?.characters.get(usize::from(self.code(room)?))?;
        Some(character.unwrap_or(stand_in))
    }

    /// A file whose ends are the two corners, and which says nothing else.
    pub(crate) fn new(map: AnyMap, format: Format) -> Self {
        let last = Room::new(map.rows() - 1, map.cols() - 1);
        Self {
            map,
            format,
            starts: Vec::new(),
            goals: Vec::new(),
            solid: Vec::new(),
            warnings: Vec::new(),
            left_out: Vec::new(),
            first_short_line: None,
            outer_wall: None,
            scale: NonZeroU32::MIN,
            rounding: 0.0,
            georeference: None,
            unmarked_ends: Ok((Room::new(0, 0), last)),
            guessed_wall: None,
            symbols: None,
        }
    }

    fn code(&self, room: Room) -> Option<u8> {
        let index = room.row as usize * self.map.cols() as usize + room.col as usize;
        self.symbols.as_ref()?.codes.get(index).copied()
    }
}

impl fmt::Debug for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Symbols").finish_non_exhaustive()
    }
}
