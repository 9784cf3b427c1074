use crate::{Direction, Map, Maze, Room, TileMap, Wall};

/// Either kind of map, such as a file may hold.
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
