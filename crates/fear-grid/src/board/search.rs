//! Every query, as rounds of two passes.
//!
//! Round k finds what k powers can do that fewer cannot. Its first pass spreads from the starts or,
//! later, across the walls around whatever the round before improved, and passes all resets by.
//! Its second pass spreads from the resets that the first one reached. Only a walk's last reset
//! matters, so two passes are enough.

use fear_solvers::{
    Query, Rule, SearchError,
    engine::{self, Climb},
};
use maze_model::{Direction, Maze, Room, Wall};

use super::{
    Board, Stop,
    cell::{Level, Size, Way, to_level},
    horizon::Horizon,
    walker::{self, Aimed, Walker},
};
use crate::{aim::Aim, layout::Place};

impl<S: Size> Board<S> {
    /// Settles the best of `goals`, or every room if there are none, up to the query's limit.
    pub(crate) fn search(
        &mut self,
        maze: &Maze,
        query: &Query,
        goals: &[Room],
        aim: Option<Aim>,
    ) -> Result<(), Stop> {
        self.clear();
        match (query.rule(), aim) {
            (rule @ (Rule::Sum | Rule::Steps), None) => {
                self.rounds(maze, query, goals, &mut S::additive(walker::cost(rule)))
            }
            (rule @ (Rule::Sum | Rule::Steps), Some(aim)) => {
                let walker = S::additive(walker::cost(rule));
                self.rounds(maze, query, goals, &mut Aimed { walker, aim, layout: self.layout })
            }
            (Rule::Max, _) => self.rounds(maze, query, goals, &mut walker::max),
            (rule, _) => {
                let mut climb = Climb::new(rule);
                self.rounds(maze, query, goals, &mut climb)?;
                climb.verdict().map_err(|law| Stop::Failed(SearchError::BrokenLaw(law)))
            }
        }
    }

    fn rounds(
        &mut self,
        maze: &Maze,
        query: &Query,
        goals: &[Room],
        walker: &mut impl Walker<S>,
    ) -> Result<(), Stop> {
        let mut horizon =
            Horizon::new(query, goals.iter().map(|&goal| self.layout.place(goal)).collect());
        let light = query.light().map(|light| self.layout.place(light));
        let is_min = *query.rule() == Rule::Min;
        for &start in query.starts() {
            let level = to_level(engine::start(query, start));
            self.seed(walker, 0, self.layout.place(start), level, Way::HERE);
        }
        for spent in 0.. {
            // While a reset may lie ahead, no fear is too high to go on from.
            self.spread(walker, 0, |cells, rooms| {
                let is_dark =
                    light.is_some_and(|light| cells[light as usize].level.into() == S::UNREACHED);
                if is_min || is_dark { Level::MAX } else { horizon.get(cells, rooms) }
            })?;
            if let Some(light) = light.filter(|&light| self.fear(light).is_some()) {
                self.seed(walker, 1, light, to_level(engine::LIT), Way::HERE);
            }
            if is_min {
                self.seed_spirits(query, walker);
            }
            self.spread(walker, 1, |cells, rooms| horizon.get(cells, rooms))?;
            if spent == query.powers() || self.touched() == 0 {
                break;
            }
            self.cross_walls(maze, query, walker)?;
        }
        Ok(())
    }

    /// Seeds the second pass with the resets of `min`.
    fn seed_spirits(&mut self, query: &Query, walker: &impl Walker<S>) {
        let reached: Vec<Place> = self
            .changed()
            .filter(|&place| self.cells[place as usize].ways[0] != Way::NONE)
            .collect();
        for place in reached {
            for (direction, next) in Direction::ALL.into_iter().zip(self.layout.neighbours(place)) {
                let Some(there) = self.cells.get(next as usize) else { continue };
                let wall = self.cells[place as usize].wall_to(there, direction);
                if !wall.is_solid()
                    && let Some(fear) = engine::reset(query, wall.passage(), self.layout.room(next))
                {
                    self.seed(walker, 1, next, to_level(fear), Way::reset(direction));
                }
            }
        }
    }

    /// Files the round away, and seeds the next across the solid walls of what it improved.
    fn cross_walls(
        &mut self,
        maze: &Maze,
        query: &Query,
        walker: &mut impl Walker<S>,
    ) -> Result<(), Stop> {
        self.tiles.sort();
        let improved: Vec<(Place, S::Level)> =
            self.changed().map(|place| (place, self.cells[place as usize].level)).collect();
        let extra_states =
            self.rounds.get(1).map_or(0, |first| self.history.len() + improved.len() - first);
        engine::check_memory::<(Place, [Way; 2])>(query, extra_states).map_err(Stop::Failed)?;
        for &(place, _) in &improved {
            let ways = std::mem::replace(&mut self.cells[place as usize].ways, [Way::NONE; 2]);
            self.history.push((place, ways));
        }
        self.rounds.push(self.history.len());
        self.tiles.clear();
        for (place, level) in improved {
            let room = self.layout.room(place);
            for direction in Direction::ALL {
                if maze.wall(room, direction) == Some(Wall::Solid)
                    && let Some(next) =
                        room.neighbour(direction).filter(|&next| maze.contains(next))
                {
                    let level = walker.step(level.into(), S::from_wall(Wall::Empty));
                    self.seed(walker, 0, self.layout.place(next), level, Way::step(direction));
                }
            }
        }
        Ok(())
    }
}
