use std::fmt;

use fear_solvers::{Answer, Fear, Query, Route, Rule, SearchError, engine};
use maze_model::{Direction, Maze, MazeError, Room, Wall};

use crate::{
    Field,
    aim::Aim,
    board::{Board, Narrow, Stop, Wide},
    census::Census,
    dead_ends::DeadEnds,
    islands::Islands,
    layout::{Layout, Place},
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

/// Narrow until a scariness or a fear does not fit, then wide for good.
#[derive(Clone)]
enum AnyBoard {
    Narrow(Board<Narrow>),
    Wide(Board<Wide>),
}

macro_rules! either {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            AnyBoard::Narrow($board) => $body,
            AnyBoard::Wide($board) => $body,
        }
    };
}

impl Grid {
    /// Lays out `maze`, in time linear in its rooms.
    pub fn new(maze: Maze) -> Self {
        let (narrow, census) = Board::new(&maze);
        let board = if census.has_large() {
            drop(narrow);
            AnyBoard::Wide(Board::new(&maze).0)
        } else {
            AnyBoard::Narrow(narrow)
        };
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
            AnyBoard::Narrow(_) if self.census.has_large() => self.widen(),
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
        let mut places = either!(&self.board, board => board.walk_back(self.layout.place(room)));
        places.reverse();
        self.route(query, &places)
    }

    fn route(&self, query: &Query, places: &[Place]) -> Route {
        either!(&self.board, board => board.route(query, places))
    }

    /// The best route, by the cheapest means that the query allows. It may miss one over the limit.
    fn best_route(&mut self, query: &Query) -> Result<Option<Route>, SearchError> {
        let is_plain = query.light().is_none() && query.powers() == 0;
        let mut aim = None;
        if let (true, &[start], &[goal]) = (is_plain, query.starts(), query.goals())
            && let Rule::Sum | Rule::Steps | Rule::Max = query.rule()
        {
            if let Some(places) = self.dead_ends.only_walk(&self.maze, &self.layout, [start, goal])
            {
                return Ok(Some(self.route(query, &places)));
            }
            aim = Aim::new(query.rule(), goal, &self.census);
            if let Some(route) = aim.and_then(|aim| aim.beeline(&self.maze, query, start)) {
                return Ok(Some(route));
            }
            if aim.is_some_and(|aim| !aim.is_sharp()) {
                return self.run(|any, _| either!(any, board => board.meet(query, start, goal)));
            }
        }
        self.search(query, query.goals(), aim)?;
        let reached = query.goals().iter().filter_map(|&goal| Some((self.fear(goal)?, goal)));
        let best = reached
            .filter(|&(fear, _)| engine::within_limit(query, fear))
            .min_by_key(|&(fear, _)| fear);
        Ok(best.map(|(_, goal)| self.retrace(query, goal)))
    }

    fn search(
        &mut self,
        query: &Query,
        goals: &[Room],
        aim: Option<Aim>,
    ) -> Result<(), SearchError> {
        self.run(|any, maze| either!(any, board => board.search(maze, query, goals, aim)))
    }

    /// Runs a search, and again in wide cells if it outgrows narrow ones.
    fn run<T>(
        &mut self,
        search: impl Fn(&mut AnyBoard, &Maze) -> Result<T, Stop>,
    ) -> Result<T, SearchError> {
        loop {
            let result = search(&mut self.board, &self.maze);
            self.dead_ends.charge(either!(&self.board, board => board.touched()));
            match result {
                Ok(found) => return Ok(found),
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Outgrown) => self.widen(),
            }
        }
    }

    fn widen(&mut self) {
        self.board = AnyBoard::Wide(Board::new(&self.maze).0);
    }

    fn is_known_cut_off(&self, query: &Query) -> bool {
        let [starts, goals] = [query.starts(), query.goals()]
            .map(|rooms| rooms.iter().map(|&room| self.layout.place(room)));
        query.powers() == 0
            && (self.islands.are_apart(starts.clone(), goals.clone())
                || self.islands.are_apart(goals, starts))
    }

    /// Whether no walk reaches a goal, after a search that reached none within the limit.
    fn is_cut_off(&mut self, query: &Query) -> Result<bool, SearchError> {
        if query.powers() > 0 {
            // If fear never changes, no further power improves a room, so each is visited once.
            let flood = query
                .clone()
                .with_rule(Rule::custom(|fear, _| fear))
                .with_light(None)
                .with_limit(None);
            self.search(&flood, query.goals(), None)?;
            return Ok(query.goals().iter().all(|&goal| self.fear(goal).is_none()));
        }
        for &start in query.starts() {
            if self.islands.label(self.layout.place(start)).is_none() {
                self.search(&Query::from_starts([start]).with_rule(Rule::Steps), &[], None)?;
                either!(&self.board, board => self.islands.add(self.layout.len(), board.changed()));
            }
        }
        Ok(self.is_known_cut_off(query))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("maze", &self.maze).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use maze_gen::{Family, Recipe};

    use super::*;

    fn touched(grid: &Grid) -> usize {
        either!(&grid.board, board => board.touched())
    }

    #[test]
    fn a_short_query_works_only_near_its_rooms() {
        let mut grid = Grid::new(Recipe::new(Family::Dense, 400, 400).generate(1).unwrap());
        grid.solve(&Query::new(Room::new(200, 200), Room::new(203, 203))).unwrap();
        assert!((1..2000).contains(&touched(&grid)));
    }

    #[test]
    fn no_route_is_searched_for_once_until_a_wall_opens() {
        let mut grid = Grid::new("#######\n#   # #\n#######".parse().unwrap());
        let query = Query::new(Room::new(0, 0), Room::new(0, 2));
        assert!(!grid.is_known_cut_off(&query));
        assert_eq!(grid.solve(&query), Ok(Answer::NoRoute));
        assert!(grid.is_known_cut_off(&Query::new(Room::new(0, 2), Room::new(0, 1))));
        grid.set_wall(Room::new(0, 2), Direction::West, Wall::Empty).unwrap();
        assert_eq!(grid.solve(&query).unwrap().fear(), Some(2));
    }
}
