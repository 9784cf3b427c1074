use std::{fmt, num::NonZeroU32, str::FromStr};

use super::{Georeference, LeftOut, Warning, marks::Marks, sheet::Sheet};
use crate::{Direction, Map, Maze, Room, TileMap, Wall};

/// A kind of map file. The crate's page describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The course's format: a maze with walls of `#`, and spirits between the rooms.
    Walls,
    /// A maze whose walls are drawn with `+--+` and `|`.
    Lines,
    /// A character for each tile.
    Tiles,
    /// A number for each tile.
    Costs,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Walls, Self::Lines, Self::Tiles, Self::Costs];

    /// The name in lower case, as it is displayed and parsed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walls => "walls",
            Self::Lines => "lines",
            Self::Tiles => "tiles",
            Self::Costs => "costs",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, ParseFormatError> {
        Self::ALL.iter().copied().find(|format| format.name() == name).ok_or(ParseFormatError)
    }
}

/// The text names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of walls, lines, tiles, costs")]
#[non_exhaustive]
pub struct ParseFormatError;

/// Whichever kind of map a file held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyMap {
    /// Walls and spirits stand between the rooms.
    Maze(Maze),
    /// They stand in the rooms.
    Tiles(TileMap),
}

impl Map for AnyMap {
    #[inline]
    fn rows(&self) -> u32 {
        match self {
            Self::Maze(maze) => maze.rows,
            Self::Tiles(tiles) => tiles.rows,
        }
    }

    #[inline]
    fn cols(&self) -> u32 {
        match self {
            Self::Maze(maze) => maze.cols,
            Self::Tiles(tiles) => tiles.cols,
        }
    }

    #[inline(always)]
    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        match self {
            Self::Maze(maze) => maze.wall(room, direction),
            Self::Tiles(tiles) => tiles.wall(room, direction),
        }
    }

    fn as_tiles(&self) -> Option<&TileMap> {
        match self {
            Self::Maze(_) => None,
            Self::Tiles(tiles) => Some(tiles),
        }
    }
}

/// A map that a [`MapReader`](crate::MapReader) read, and what else its file said.
#[derive(Clone, Debug)]
pub struct MapFile {
    /// The map.
    pub map: AnyMap,
    /// The format that it was read in.
    pub format: Format,
    /// The room marked `S`, `A` or `P`. The course's format has no marks.
    pub start: Option<Room>,
    /// The rooms marked `E`, `G`, `F` or `B`.
    pub goals: Vec<Room>,
    /// In the `tiles` format, the characters that were taken as solid, or the values with commas between.
    pub solid: String,
    /// What was odd about the file, at most once for each kind.
    pub warnings: Vec<Warning>,
    /// Everything in the file that is neither blank nor part of the map.
    pub left_out: Vec<LeftOut>,
    /// The line at which the map begins, counted from 1.
    pub first_line: usize,
    /// What the file's costs were [multiplied by](crate::MapReader::with_scale). Scale the rule by it too.
    pub scale: NonZeroU32,
    /// The most by which a cost was rounded, in the file's own terms.
    pub rounding: f64,
    /// Where the map lies, if the header of an ASCII grid says so.
    pub georeference: Option<Georeference>,
    /// The first three rooms at gaps in the border of a drawn maze or a picture.
    pub(super) doors: Vec<Room>,
    pub(super) sheet: Option<Box<Sheet>>,
}

impl MapFile {
    /// The start and the goals that the file's author most likely meant.
    ///
    /// These are the marks; else the two gaps in the border, if there are just two; else the first
    /// and the last open room. An end that is not marked differs from the other, if two rooms are
    /// open. In the course's format they are always the two corners.
    pub fn ends(&self) -> (Room, Vec<Room>) {
        let (rows, cols) = (self.map.rows(), self.map.cols());
        let is_open = |&room: &Room| match &self.map {
            AnyMap::Maze(_) => true,
            AnyMap::Tiles(tiles) => tiles.tile(room) != Some(Wall::Solid),
        };
        let border = (0..rows).flat_map(|row| {
            let stride = if row == 0 || row == rows - 1 { 1 } else { (cols as usize - 1).max(1) };
            (0..cols).step_by(stride).map(move |col| Room::new(row, col))
        });
        let mut doors: Vec<Room> = match self.map {
            AnyMap::Tiles(_) if self.doors.is_empty() => border.filter(is_open).take(3).collect(),
            _ => self.doors.clone(),
        };
        // With one end marked, one gap is enough for the other.
        let is_marked = self.start.is_some() || !self.goals.is_empty();
        if doors.len() > 2 || doors.len() < 2 && !is_marked {
            doors.clear();
        }
        doors.retain(|door| self.start != Some(*door) && !self.goals.contains(door));

        let open =
            || (0..rows * cols).map(|index| Room::new(index / cols, index % cols)).filter(is_open);
        let start = self
            .start
            .or(doors.first().copied())
            .or_else(|| open().find(|room| self.goals.binary_search(room).is_err()))
            .or(self.goals.first().copied())
            .unwrap_or(Room::new(0, 0));
        if !self.goals.is_empty() {
            return (start, self.goals.clone());
        }
        let goal = match (doors.last(), open().next_back()) {
            (Some(&door), _) => door,
            (None, Some(last)) if last != start => last,
            (None, Some(_)) => open().next().unwrap_or(start),
            (None, None) => Room::new(rows - 1, cols - 1),
        };
        (start, vec![goal])
    }

    /// In the `tiles` format, the author's own character for `room`. A value of several characters
    /// gives `#` if it is solid, and otherwise a space.
    pub fn character(&self, room: Room) -> Option<char> {
        let sheet = self.sheet.as_ref()?;
        let stand_in = if self.map.as_tiles()?.tile(room)? == Wall::Solid { '#' } else { ' ' };
        Some(sheet.character(room).unwrap_or(stand_in))
    }

    /// A map in the `tiles` format, in which each byte of the sheet stands for its entry in `tiles`.
    pub(super) fn of_sheet(
        sheet: Sheet,
        tiles: &[Wall; 256],
        solid: String,
        marks: Marks,
        warnings: Vec<Warning>,
    ) -> Self {
        let map = AnyMap::Tiles(sheet.to_tiles(tiles));
        Self {
            solid,
            sheet: Some(Box::new(sheet)),
            ..Self::new(map, Format::Tiles, marks, warnings)
        }
    }

    pub(super) fn new(
        map: AnyMap,
        format: Format,
        mut marks: Marks,
        mut warnings: Vec<Warning>,
    ) -> Self {
        let start = marks.start();
        marks.goals.sort_unstable();
        warnings.extend(start.filter(|_| marks.starts() > 1).map(Warning::SeveralStarts));
        Self {
            map,
            format,
            start,
            goals: marks.goals,
            solid: String::new(),
            warnings,
            left_out: Vec::new(),
            first_line: 1,
            scale: NonZeroU32::MIN,
            rounding: 0.0,
            georeference: None,
            doors: Vec::new(),
            sheet: None,
        }
    }
}
