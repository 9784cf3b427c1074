use std::fmt;

use fear_rules::{Answer, Query, SearchError};
use maze_model::{Direction, Maze, MazeError, Room, Wall};

use crate::{field::Field, searcher::Searcher, terrain::Terrain};

/// A maze with a [`Terrain`] and a [`Searcher`] of its own: the short way to search it on one thread.
///
/// For any other map, for threads, and for the other kinds of query, use those two directly.
///
/// ```
/// # use {fear_grid::{Grid, Query}, maze_model::Room};
/// let mut grid = Grid::new("#######\n# a b #\n#######".parse()?);
/// let answer = grid.solve(&Query::new(Room::new(0, 0), Room::new(0, 2)))?;
/// assert_eq!(answer.fear(), Some(97 + 98));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    maze: Maze,
    terrain: Terrain,
    searcher: Searcher,
}

impl Grid {
    /// Lays out `maze`, in time linear in its rooms.
    pub fn new(maze: Maze) -> Self {
        Self { terrain: Terrain::of_checked(&maze), maze, searcher: Searcher::new() }
    }

    /// The maze as it stands now.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Its terrain, which other searchers may share.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Changes a wall for all later queries, in constant time.
    ///
    /// # Errors
    /// As [`Maze::set_wall`].
    pub fn set_wall(
        &mut self,
        room: Room,
        direction: Direction,
        wall: Wall,
    ) -> Result<(), MazeError> {
        self.maze.set_wall(room, direction, wall)?;
        self.terrain.set_wall(room, direction, wall)
    }

    /// [`Searcher::solve`] on this maze.
    ///
    /// # Errors
    /// Any [`SearchError`].
    pub fn solve(&mut self, query: &Query) -> Result<Answer, SearchError> {
        self.searcher.solve(&self.terrain, query)
    }

    /// [`Searcher::field`] on this maze.
    ///
    /// # Errors
    /// Any [`SearchError`].
    pub fn field(&mut self, query: &Query) -> Result<Field<'_>, SearchError> {
        self.searcher.field(&self.terrain, query)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("maze", &self.maze).finish_non_exhaustive()
    }
}
