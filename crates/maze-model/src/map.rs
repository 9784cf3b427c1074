use std::ops::Range;

use crate::{Direction, Link, Maze, MazeDiGraph, MazeError, Room, TileMap, Wall};

/// A grid of rooms that says what each step meets. It is all that the engines need to know.
///
/// [`Maze`] and [`TileMap`] are maps. Implement it for a type of your own to get
/// slopes, doors or one-way ledges:
///
/// ```
/// use maze_model::{Direction, Map, Room, Wall};
///
/// /// A hillside that falls to the east, and is too steep to climb.
/// struct Hillside;
///
/// impl Map for Hillside {
///     fn rows(&self) -> u32 { 4 }
///     fn cols(&self) -> u32 { 6 }
///     fn wall(&self, _: Room, direction: Direction) -> Option<Wall> {
///         Some(if direction == Direction::West { Wall::Solid } else { Wall::Empty })
///     }
/// }
///
/// let top = Room::new(0, 0);
/// let below = Room::new(0, 1);
/// assert_eq!(Hillside.step(top, Direction::East), Some((below, Wall::Empty)));
/// assert_eq!(Hillside.step(below, Direction::West), Some((top, Wall::Solid)));
/// assert_eq!(Hillside.step(top, Direction::North), None);
/// ```
pub trait Map {
    /// The number of rows of rooms.
    fn rows(&self) -> u32;

    /// The number of columns of rooms.
    fn cols(&self) -> u32;

    /// What a step out of `room` meets, or `None` if there is no such room. The way back may differ.
    ///
    /// The engines ask only about steps between two rooms of the map, so the outer wall is never
    /// passable. If the answer for such a step is `None`, they take the wall to be solid.
    fn wall(&self, room: Room, direction: Direction) -> Option<Wall>;

    /// Its stairs and portals. Of several links from one room to another, the last counts.
    fn links(&self) -> Vec<Link> {
        Vec::new()
    }

    /// The tile map that has just the same steps between neighbours, if there is one at hand. An engine can then read
    /// each tile once, instead of asking about the four steps into it.
    ///
    /// If your own type wraps a `TileMap` and changes none of its steps, give that here.
    #[inline]
    fn as_tiles(&self) -> Option<&TileMap> {
        None
    }

    /// Whether `room` is in the map.
    #[inline]
    fn contains(&self, room: Room) -> bool {
        room.row < self.rows() && room.col < self.cols()
    }

    /// Every room, row by row.
    fn rooms(&self) -> Rooms {
        Rooms::new(self.rows(), self.cols())
    }

    /// The room that a step leads to and what it meets, or `None` if either room is outside the map.
    #[inline]
    fn step(&self, room: Room, direction: Direction) -> Option<(Room, Wall)> {
        let next = room.neighbour(direction)?;
        (self.contains(room) && self.contains(next))
            .then(|| (next, self.wall(room, direction).unwrap_or(Wall::Solid)))
    }

    /// Checks that the map has at least one room, and is within [`Maze::MAX_SIDE`] and
    /// [`Maze::MAX_ROOMS`].
    ///
    /// # Errors
    /// [`MazeError::Size`].
    fn check_size(&self) -> Result<(), MazeError> {
        check_size(self.rows(), self.cols())
    }

    /// Its [links](Self::links), once each has been [checked](Link::check).
    ///
    /// # Errors
    /// As [`Link::check`].
    fn checked_links(&self) -> Result<Vec<Link>, MazeError> {
        let links = self.links();
        links.iter().try_for_each(|link| link.check(self))?;
        Ok(links)
    }

    /// The directed graph of all rooms, with an edge for each link and each step that is not solid. It is a copy.
    ///
    /// # Errors
    /// [`MazeError::Size`], [`MazeError::LinkBesideStep`], or as [`Link::check`].
    fn to_digraph(&self) -> Result<MazeDiGraph, MazeError> {
        self.check_size()?;
        crate::graph::directed(self)
    }
}

/// The rooms of a map, row by row, from [`Map::rooms`].
#[derive(Clone, Debug)]
pub struct Rooms {
    /// The rows that are not finished yet.
    rows: Range<u32>,
    cols: u32,
    col: u32,
}

impl Rooms {
    pub(crate) fn new(rows: u32, cols: u32) -> Self {
        Self { rows: 0..if cols == 0 { 0 } else { rows }, cols, col: 0 }
    }
}

impl Iterator for Rooms {
    type Item = Room;

    #[inline]
    fn next(&mut self) -> Option<Room> {
        let room = (!self.rows.is_empty()).then_some(Room::new(self.rows.start, self.col))?;
        self.col += 1;
        if self.col == self.cols {
            self.rows.start += 1;
            self.col = 0;
        }
        Some(room)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len =
            self.rows.len().checked_mul(self.cols as usize).map(|len| len - self.col as usize);
        (len.unwrap_or(usize::MAX), len)
    }
}

pub(crate) fn check_size(rows: u32, cols: u32) -> Result<(), MazeError> {
    let is_allowed = Maze::allows(rows as usize, cols as usize);
    if is_allowed { Ok(()) } else { Err(MazeError::Size { rows, cols }) }
}

/// The most rooms that `Debug` spells out.
pub(crate) const MAX_ROOMS_DEBUGGED: u32 = 400;
