use std::fmt;

use crate::{
    Direction, Map, Room, Wall,
    map::{MAX_ROOMS_DEBUGGED, Rooms, check_size},
    wall_list::WallList,
};

/// A grid of at least one room, with a [`Wall`] between each two neighbours and a solid outer wall.
///
/// ```
/// use maze_model::{Direction, Maze, Room, Wall};
///
/// let mut maze = Maze::new(1, 3, Wall::Empty)?;
/// maze.set_wall(Room::new(0, 0), Direction::East, Wall::with_scariness(97))?;
/// assert_eq!(maze.to_string(), "#######\n# a   #\n#######\n");
/// # Ok::<(), maze_model::MazeError>(())
/// ```
#[derive(Clone)]
pub struct Maze {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    /// Each room's east wall, row by row. The entries on the outer wall are never looked at.
    pub(crate) east: WallList,
    /// Each room's south wall, likewise.
    pub(crate) south: WallList,
}

/// Why a map could not be built, edited or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The size is 0, or past [`Maze::MAX_SIDE`] or [`Maze::MAX_ROOMS`].
    #[error(
        "a maze of {rows} x {cols} rooms is out of range: \
         use 1 to 1,000,000 a side and at most 100,000,000 in all"
    )]
    Size {
        /// The rows asked for.
        rows: u32,
        /// The columns asked for.
        cols: u32,
    },
    /// The room is not in the maze.
    #[error("room {0} is outside the maze")]
    Outside(Room),
    /// The wall is part of the outer wall.
    #[error("the wall to the {1:?} of room {0} is the outer wall, which is always solid")]
    OuterWall(Room, Direction),
    /// The spirit on that side of that room has [no character](Wall::to_char).
    #[error("the spirit to the {1:?} of room {0} has a scariness with no usable character")]
    NoCharacter(Room, Direction),
    /// A [wide walker](crate::Wide) was given the size 0.
    #[error("a walker of size 0 covers no room: use 1 or more")]
    NoWidth,
    /// In this room, a [wide walker](crate::Wide) of this size stands over something solid, or over the edge.
    #[error("a walker of {1} x {1} rooms does not fit with its top left in {0}")]
    NoFit(Room, u32),
    /// An end of a [link](crate::Link) is not in the maze.
    #[error("a link ends in {0}, which is outside the maze")]
    LinkOutside(Room),
    /// An end of a link is a solid tile.
    #[error("a link ends in {0}, which is a solid tile")]
    LinkInSolid(Room),
    /// Both ends of a link are this room.
    #[error("a link leads from {0} to the same room")]
    LinkToItself(Room),
    /// A link joins these neighbours. A graph has one edge for them, so it cannot tell the link from their step.
    #[error(
        "a graph cannot tell a link from the step between the neighbours {0} and {1}: use the grid engine"
    )]
    LinkBesideStep(Room, Room),
    /// A copy was to be brought up to date from a map of another size.
    #[error("the map does not have the size of its copy, which is {rows} x {cols} rooms")]
    OtherSize {
        /// The copy's rows.
        rows: u32,
        /// The copy's columns.
        cols: u32,
    },
}

impl Maze {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: u32 = 1_000_000;
    /// The most rooms.
    pub const MAX_ROOMS: u64 = 100_000_000;

    /// A maze in which every inner wall is `wall`.
    ///
    /// ```
    /// # use maze_model::{Maze, Wall};
    /// assert_eq!(Maze::new(1, 2, Wall::with_scariness(97))?.to_string(), "#####\n# a #\n#####\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`MazeError::Size`].
    pub fn new(rows: u32, cols: u32, wall: Wall) -> Result<Self, MazeError> {
        check_size(rows, cols)?;
        let east = WallList::filled(rows as usize * cols as usize, wall);
        Ok(Self { rows, cols, south: east.clone(), east })
    }

    /// A maze whose walls come from `wall`, which is called once for each inner wall, in the order
    /// of [`Maze::inner_walls`]: with a room, and either east or south.
    ///
    /// ```
    /// # use maze_model::{Direction, Maze, Wall};
    /// let lanes = Maze::from_fn(2, 2, |_, side| match side {
    ///     Direction::East => Wall::Empty,
    ///     _ => Wall::Solid,
    /// })?;
    /// assert_eq!(lanes.to_string(), "#####\n#   #\n#####\n#   #\n#####\n");
    /// # Ok::<(), maze_model::MazeError>(())
    /// ```
    ///
    /// # Errors
    /// [`MazeError::Size`].
    pub fn from_fn(
        rows: u32,
        cols: u32,
        mut wall: impl FnMut(Room, Direction) -> Wall,
    ) -> Result<Self, MazeError> {
        let mut maze = Self::new(rows, cols, Wall::Solid)?;
        for (index, room) in maze.rooms().enumerate() {
            if room.col + 1 < cols {
                maze.east.set(index, wall(room, Direction::East));
            }
            if room.row + 1 < rows {
                maze.south.set(index, wall(room, Direction::South));
            }
        }
        Ok(maze)
    }

    /// The number of rows of rooms.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns of rooms.
    #[inline]
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// Whether `room` is in the maze.
    #[inline]
    pub fn contains(&self, room: Room) -> bool {
        room.row < self.rows && room.col < self.cols
    }

    /// Every room, row by row.
    pub fn rooms(&self) -> impl Iterator<Item = Room> + use<> {
        Rooms::new(self.rows, self.cols)
    }

    /// The wall on one side of `room`, or `None` if the room is outside the maze.
    #[inline]
    pub fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        self.contains(room).then(|| match (self.index(room, direction), direction) {
            (None, _) => Wall::Solid,
            (Some(index), Direction::East | Direction::West) => self.east.get(index),
            (Some(index), Direction::North | Direction::South) => self.south.get(index),
        })
    }

    /// Every inner wall once, as the east or the south side of a room, row by row.
    pub fn inner_walls(&self) -> impl Iterator<Item = (Room, Direction, Wall)> {
        self.rooms().flat_map(move |room| {
            [(Direction::East, &self.east), (Direction::South, &self.south)].into_iter().filter_map(
                move |(side, walls)| Some((room, side, walls.get(self.index(room, side)?))),
            )
        })
    }

    /// Replaces the wall on one side of `room`. The neighbour sees the same wall.
    ///
    /// # Errors
    /// [`MazeError::Outside`] or [`MazeError::OuterWall`].
    pub fn set_wall(
        &mut self,
        room: Room,
        direction: Direction,
        wall: Wall,
    ) -> Result<(), MazeError> {
        if !self.contains(room) {
            return Err(MazeError::Outside(room));
        }
        let index = self.index(room, direction).ok_or(MazeError::OuterWall(room, direction))?;
        match direction {
            Direction::East | Direction::West => self.east.set(index, wall),
            Direction::North | Direction::South => self.south.set(index, wall),
        }
        Ok(())
    }

    pub(crate) fn allows(rows: usize, cols: usize) -> bool {
        let sides = 1..=Self::MAX_SIDE as usize;
        sides.contains(&rows)
            && sides.contains(&cols)
            && rows as u64 * cols as u64 <= Self::MAX_ROOMS
    }

    /// Where an inner wall is kept: with the upper or left of its two rooms.
    #[inline]
    fn index(&self, room: Room, direction: Direction) -> Option<usize> {
        let other = room.neighbour(direction).filter(|&other| self.contains(other))?;
        Some(
            room.row.min(other.row) as usize * self.cols as usize
                + room.col.min(other.col) as usize,
        )
    }
}

impl Map for Maze {
    #[inline]
    fn rows(&self) -> u32 {
        self.rows
    }

    #[inline]
    fn cols(&self) -> u32 {
        self.cols
    }

    #[inline]
    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        Self::wall(self, room, direction)
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.cols) == (other.rows, other.cols)
            && self.inner_walls().eq(other.inner_walls())
    }
}

impl Eq for Maze {}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Maze of {} x {} ", self.rows, self.cols)?;
        if self.rows * self.cols > MAX_ROOMS_DEBUGGED {
            return f.debug_list().finish_non_exhaustive();
        }
        match self.to_text() {
            Ok(text) => f.debug_list().entries(text.lines()).finish(),
            Err(_) => f.debug_list().entries(self.inner_walls()).finish(),
        }
    }
}
