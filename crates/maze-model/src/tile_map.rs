use std::fmt;

use crate::{
    Direction, Map, MazeError, Room, Wall,
    map::{MAX_ROOMS_DEBUGGED, Rooms, check_size},
    wall_list::WallList,
};

/// A map whose walls and spirits stand in the rooms: a game level, or a raster of costs.
///
/// A step meets the tile that it enters, so the start's own tile never counts, and a solid tile can
/// be left freely. A tile of cost `c` is [`Wall::with_cost(c)`](Wall::with_cost).
///
/// ```
/// use maze_model::{Direction, Map, Room, TileMap, Wall};
///
/// let costs = [[1, 9, 1], [1, 2, 1]];
/// let mut tiles = TileMap::from_fn(2, 3, |room| {
///     Wall::with_cost(costs[room.row as usize][room.col as usize])
/// })?;
/// assert_eq!(tiles.wall(Room::new(0, 0), Direction::East), Some(Wall::with_cost(9)));
///
/// tiles.set_tile(Room::new(1, 1), Wall::Solid)?;
/// assert_eq!(tiles.to_string(), "# costs, version 2\n1,9,1\n1,-1,1\n");
/// # Ok::<(), maze_model::MazeError>(())
/// ```
#[doc(alias = "grid", alias = "cost map", alias = "raster")]
#[derive(Clone)]
pub struct TileMap {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    /// Row by row.
    pub(crate) tiles: WallList,
}

impl TileMap {
    /// A map in which every tile is `tile`.
    ///
    /// ```
    /// # use maze_model::{TileMap, Wall};
    /// assert!(TileMap::new(1, 3, Wall::with_cost(5))?.to_string().ends_with("\n5,5,5\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`MazeError::Size`].
    pub fn new(rows: u32, cols: u32, tile: Wall) -> Result<Self, MazeError> {
        check_size(rows, cols)?;
        Ok(Self { rows, cols, tiles: WallList::filled(rows as usize * cols as usize, tile) })
    }

    /// A map whose tiles come from `tile`, which is called once for each room, row by row.
    ///
    /// ```
    /// # use maze_model::{TileMap, Wall};
    /// let slope = TileMap::from_fn(2, 2, |room| Wall::with_cost(2 + room.row + room.col))?;
    /// assert!(slope.to_string().ends_with("\n2,3\n3,4\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`MazeError::Size`].
    pub fn from_fn(
        rows: u32,
        cols: u32,
        tile: impl FnMut(Room) -> Wall,
    ) -> Result<Self, MazeError> {
        check_size(rows, cols)?;
        Ok(Self { rows, cols, tiles: Rooms::new(rows, cols).map(tile).collect() })
    }

    /// A map whose tiles are given as indices into a `palette`, row by row. It is several times as
    /// fast as [`Self::from_fn`].
    ///
    /// ```
    /// # use maze_model::{TileMap, Wall};
    /// let mut palette = [Wall::Empty; 256];
    /// palette[usize::from(b'#')] = Wall::Solid;
    /// let tiles = TileMap::from_palette(2, 2, b".#..".to_vec(), &palette)?;
    /// assert!(tiles.to_string().ends_with("\n.,-1\n.,.\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`MazeError::Size`], also if there are not `rows` times `cols` indices.
    pub fn from_palette(
        rows: u32,
        cols: u32,
        indices: Vec<u8>,
        palette: &[Wall; 256],
    ) -> Result<Self, MazeError> {
        check_size(rows, cols)?;
        if indices.len() != rows as usize * cols as usize {
            return Err(MazeError::Size { rows, cols });
        }
        Ok(Self { rows, cols, tiles: WallList::from_indices(indices, palette) })
    }

    /// The tile in `room`, or `None` if the room is outside the map.
    #[inline]
    pub fn tile(&self, room: Room) -> Option<Wall> {
        self.index(room).map(|index| self.tiles.get(index))
    }

    /// Replaces the tile in `room`.
    ///
    /// # Errors
    /// [`MazeError::Outside`].
    pub fn set_tile(&mut self, room: Room, tile: Wall) -> Result<(), MazeError> {
        let index = self.index(room).ok_or(MazeError::Outside(room))?;
        self.tiles.set(index, tile);
        Ok(())
    }

    #[inline]
    fn index(&self, room: Room) -> Option<usize> {
        self.contains(room).then(|| room.row as usize * self.cols as usize + room.col as usize)
    }
}

impl Map for TileMap {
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
        let entered = room.neighbour(direction).and_then(|next| self.tile(next));
        self.contains(room).then_some(entered.unwrap_or(Wall::Solid))
    }

    fn as_tiles(&self) -> Option<&TileMap> {
        Some(self)
    }
}

impl PartialEq for TileMap {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.cols) == (other.rows, other.cols)
            && self.tiles.iter().eq(other.tiles.iter())
    }
}

impl Eq for TileMap {}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileMap of {} x {} ", self.rows, self.cols)?;
        if self.rows * self.cols > MAX_ROOMS_DEBUGGED {
            return f.debug_list().finish_non_exhaustive();
        }
        f.debug_list().entries(self.to_string().lines().skip(1)).finish()
    }
}
