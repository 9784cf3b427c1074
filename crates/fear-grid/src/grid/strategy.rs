//! Picks the cheapest exact means for a query.

use fear_solvers::{Query, Route, Rule, SearchError, engine};
use maze_model::{Maze, Room};

use super::Grid;
use crate::{
    aim::Aim,
    board::{AnyBoard, Stop, either},
};

impl Grid {
    /// The best route if that is within the limit; otherwise any route, or none.
    pub(super) fn best_route(&mut self, query: &Query) -> Result<Option<Route>, SearchError> {
        let mut aim = None;
        if let Some((start, goal)) = engine::plain_ends(query)
            && let Rule::Sum | Rule::Steps | Rule::Max = query.rule()
        {
            if let Some(places) = self.dead_ends.only_walk(&self.maze, &self.layout, [start, goal])
            {
                return Ok(Some(either!(&self.board, board => board.route(query, &places))));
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
        let best = reached.min_by_key(|&(fear, _)| fear);
        Ok(best.map(|(_, goal)| self.retrace(query, goal)))
    }

    pub(super) fn search(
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
                Err(Stop::Outgrown) => self.board = AnyBoard::wide(&self.maze),
            }
        }
    }

    pub(super) fn is_known_cut_off(&self, query: &Query) -> bool {
        let [starts, goals] = [query.starts(), query.goals()]
            .map(|rooms| rooms.iter().map(|&room| self.layout.place(room)));
        query.powers() == 0
            && (self.islands.are_apart(starts.clone(), goals.clone())
                || self.islands.are_apart(goals, starts))
    }

    /// Whether no walk reaches a goal, after a search that reached none.
    pub(super) fn is_cut_off(&mut self, query: &Query) -> Result<bool, SearchError> {
        if query.powers() > 0 {
            if query.limit().is_none() {
                // Nothing held that search back, and islands say nothing about powers.
                return Ok(true);
            }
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

#[cfg(test)]
mod tests {
    use fear_solvers::Answer;
    use maze_gen::{Family, Recipe};
    use maze_model::{Direction, Wall};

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
