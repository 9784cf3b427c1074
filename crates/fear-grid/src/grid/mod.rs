mod strategy;

use std::fmt;

use fear_solvers::{Answer, Fear, Query, Route, SearchError, engine};
use maze_model::{Direction, Maze, MazeError, Room, Wall};

use crate::{
    Field,
    board::{AnyBoard, either},
    census::Census,
    dead_ends::DeadEnds,
    islands::Islands,
    layout::Layout,
};

/// A maze laid out for fast searches, with the state that they reuse. Clone it for each thread.
#[derive(Clone)]
pub struct Grid {
    maze: Maze,
    layout: Layout,
    board: AnyBoard,
    census: Census,
    islands: Islands,
    dead_ends: DeadEnds,
}

impl Grid {
    /// Lays out `maze`, in time linear in its rooms.
    pub fn new(maze: Maze) -> Self {
        let (board, census) = AnyBoard::new(&maze);
        Self {
            layout: Layout::new(&maze),
            maze,
            board,
            census,
            islands: Islands::default(),
            dead_ends: DeadEnds::default(),
        }
    }

    /// The maze as it stands now.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Changes a wall for all later queries, in constant time. The one exception is a grid's first
    /// spirit of scariness 255 or more, which makes it lay the maze out again in wider cells.
    ///
    /// # Errors
    /// As [`Maze::set_wall`].
    pub fn set_wall(
        &mut self,
        room: Room,
        direction: Direction,
        wall: Wall,
    ) -> Result<(), MazeError> {
        let old = self.maze.wall(room, direction).ok_or(MazeError::Outside(room))?;
        self.maze.set_wall(room, direction, wall)?;
        self.census.change(old, -1);
        self.census.change(wall, 1);
        if (old == Wall::Solid) != (wall == Wall::Solid) {
            self.islands.forget();
            self.dead_ends.forget();
        }
        match &mut self.board {
            AnyBoard::Narrow(_) if self.census.has_large() => {
                self.board = AnyBoard::wide(&self.maze)
            }
            board => either!(board, board => board.set_wall(room, direction, wall)),
        }
        Ok(())
    }

    /// Answers any query, with the same fear as [`fear_solvers::solve`]. The same maze and query
    /// always give the same route.
    ///
    /// # Errors
    /// Any [`SearchError`].
    pub fn solve(&mut self, query: &Query) -> Result<Answer, SearchError> {
        engine::check_rooms(query, |room| self.maze.contains(room))?;
        if query.goals().is_empty() || self.is_known_cut_off(query) {
            return Ok(Answer::NoRoute);
        }
        Ok(match self.best_route(query)? {
            Some(route) => engine::answer(query, Some(route)),
            None if self.is_cut_off(query)? => Answer::NoRoute,
            None => Answer::OverLimit,
        })
    }

    /// The least fear from the query's starts to every room. Its goals play no part.
    ///
    /// # Errors
    /// Any [`SearchError`].
    pub fn field(&mut self, query: &Query) -> Result<Field<'_>, SearchError> {
        engine::check_rooms(query, |room| self.maze.contains(room))?;
        self.search(query, &[], None)?;
        Ok(Field { grid: self, query: query.clone() })
    }

    /// The fear that the last search left in `room`.
    #[inline]
    pub(crate) fn fear(&self, room: Room) -> Option<Fear> {
        let place = self.maze.contains(room).then(|| self.layout.place(room))?;
        either!(&self.board, board => board.fear(place))
    }

    /// The route by which the last search reached `room`.
    pub(crate) fn retrace(&self, query: &Query, room: Room) -> Route {
        either!(&self.board, board => {
            let mut places = board.walk_back(self.layout.place(room));
            places.reverse();
            board.route(query, &places)
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("maze", &self.maze).finish_non_exhaustive()
    }
}
