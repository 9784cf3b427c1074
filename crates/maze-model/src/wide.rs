use crate::{Direction, Map, MazeError, Passage, Room, TileMap, Wall};

/// A map as a walker sees it who covers a square of rooms, and is named by the top left one.
///
/// The walker never steps to where it would stand over a solid tile or wall, or over the edge of
/// the map. A step meets the scariest of what its leading edge meets. An engine takes this like any
/// other map, but give the walker no powers, since those would take it where it does not fit.
///
/// It holds no copy, and each step takes time for all the rooms that the walker covers.
///
/// ```
/// use maze_model::{Direction, Map, Room, TileMap, Wall, Wide};
///
/// let mut tiles = TileMap::new(3, 3, Wall::Empty)?;
/// tiles.set_tile(Room::new(1, 2), Wall::with_scariness(5))?;
/// tiles.set_tile(Room::new(2, 0), Wall::Solid)?;
/// let ogre = Wide::new(&tiles, 2)?;
/// assert_eq!(ogre.wall(Room::new(0, 0), Direction::East), Some(Wall::with_scariness(5)));
/// assert_eq!(ogre.wall(Room::new(0, 0), Direction::South), Some(Wall::Solid));
/// # Ok::<(), maze_model::MazeError>(())
/// ```
#[doc(alias = "clearance", alias = "agent size")]
#[derive(Debug)]
pub struct Wide<'a, M: ?Sized> {
    map: &'a M,
    size: u32,
}

impl<'a, M: Map + ?Sized> Wide<'a, M> {
    /// `map` for a walker of `size` x `size` rooms.
    ///
    /// # Errors
    /// [`MazeError::NoWidth`] for a size of 0.
    pub fn new(map: &'a M, size: u32) -> Result<Self, MazeError> {
        if size == 0 { Err(MazeError::NoWidth) } else { Ok(Self { map, size }) }
    }

    /// Checks that the walker can stand in `room`.
    ///
    /// # Errors
    /// [`MazeError::Outside`] or [`MazeError::NoFit`].
    pub fn check_fit(&self, room: Room) -> Result<(), MazeError> {
        if !self.contains(room) {
            Err(MazeError::Outside(room))
        } else if self.fits(room) {
            Ok(())
        } else {
            Err(MazeError::NoFit(room, self.size))
        }
    }

    /// The rooms in which the walker covers `room`, whether or not it fits there.
    ///
    /// These are the goals for touching `room`, the rooms to avoid if it is occupied, and those
    /// whose steps change when it does.
    pub fn covering(&self, room: Room) -> impl Iterator<Item = Room> + use<M> {
        let size = self.size;
        // A room outside the map is passed on as it is, so that a query can report it.
        let reach = if self.contains(room) { size - 1 } else { 0 };
        let up_to = move |last: u32| last.saturating_sub(reach)..=last;
        up_to(room.row).flat_map(move |row| up_to(room.col).map(move |col| Room::new(row, col)))
    }

    fn is_within_bounds(&self, room: Room) -> bool {
        self.rows().saturating_sub(room.row) >= self.size
            && self.cols().saturating_sub(room.col) >= self.size
    }

    fn fits(&self, corner: Room) -> bool {
        self.is_within_bounds(corner)
            && self.covered(corner).all(|room| match self.map.as_tiles() {
                Some(tiles) => tiles.tile(room) != Some(Wall::Solid),
                None => self.is_clear(corner, room),
            })
    }

    /// Whether a covered room is no solid tile, and has no solid wall towards another such room.
    /// A ledge is solid only one way, so the walker may stand across it.
    fn is_clear(&self, corner: Room, room: Room) -> bool {
        let is_covered = |next: &Room| {
            next.row.wrapping_sub(corner.row) < self.size
                && next.col.wrapping_sub(corner.col) < self.size
        };
        let mut can_be_entered = self.size == 1;
        for side in Direction::ALL {
            let Some(next) = room.neighbour(side).filter(is_covered) else { continue };
            if self.passage(next, side.opposite()).is_some() {
                can_be_entered = true;
            } else if self.passage(room, side).is_none() {
                return false;
            }
        }
        can_be_entered
    }

    fn covered(&self, corner: Room) -> impl Iterator<Item = Room> {
        let cols = move |row: u32| (0..self.size).map(move |col| Room::new(row, corner.col + col));
        (corner.row..corner.row + self.size).flat_map(cols)
    }

    fn passage(&self, room: Room, side: Direction) -> Option<Passage> {
        self.map.wall(room, side)?.passage()
    }

    /// What the step from `corner` goes through; `None` if it is solid.
    fn wide_passage(&self, corner: Room, side: Direction) -> Option<Passage> {
        if !self.is_within_bounds(corner) || !self.fits(corner.neighbour(side)?) {
            return None;
        }
        let is_leading = |room: Room| match side {
            Direction::North => room.row == corner.row,
            Direction::South => room.row == corner.row + self.size - 1,
            Direction::West => room.col == corner.col,
            Direction::East => room.col == corner.col + self.size - 1,
        };
        let mut scariest = Passage::Empty;
        for room in self.covered(corner) {
            // The rest of the walker cannot climb a ledge either.
            let passage = self.passage(room, side)?;
            if is_leading(room) {
                scariest = scariest.max(passage);
            }
        }
        Some(scariest)
    }
}

impl<M: Map + ?Sized> Map for Wide<'_, M> {
    fn rows(&self) -> u32 {
        self.map.rows()
    }

    fn cols(&self) -> u32 {
        self.map.cols()
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        if self.size == 1 {
            return self.map.wall(room, direction);
        }
        let wall = || self.wide_passage(room, direction).map_or(Wall::Solid, Wall::from);
        self.contains(room).then(wall)
    }

    fn as_tiles(&self) -> Option<&TileMap> {
        self.map.as_tiles().filter(|_| self.size == 1)
    }
}
