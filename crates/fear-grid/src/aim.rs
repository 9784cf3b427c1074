//! Goal direction, for rules under which every step adds at least a known amount.

use fear_solvers::{Query, Route, Rule, engine};
use maze_model::{Direction, Maze, Room, Wall};

/// How many passages have each scariness, so that the least stays known as walls change.
/// The last count is for its scariness and all above.
#[derive(Clone, Debug)]
pub(crate) struct Census(Box<[u32; 256]>);

impl Census {
    pub(crate) fn new(maze: &Maze) -> Self {
        let mut census = Self(Box::new([0; 256]));
        maze.inner_walls().for_each(|(_, _, wall)| census.change(wall, 1));
        census
    }

    #[inline]
    pub(crate) fn change(&mut self, wall: Wall, by: i32) {
        if let Some(passage) = wall.passage() {
            let count = &mut self.0[passage.scariness().min(255) as usize];
            *count = count.wrapping_add_signed(by);
        }
    }

    /// Whether any scariness is 255 or more.
    pub(crate) fn has_large(&self) -> bool {
        self.0[255] > 0
    }

    fn least(&self) -> u32 {
        self.0.iter().position(|&count| count > 0).unwrap_or(0) as u32
    }
}

/// A lower bound on the fear still to come: the least step times the Manhattan distance.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    goal: Room,
    least_step: u64,
}

impl Aim {
    pub(crate) fn new(query: &Query, census: &Census) -> Option<Self> {
        let least_step = match query.rule() {
            _ if query.light().is_some() || query.powers() > 0 => return None,
            Rule::Sum => census.least().max(1).into(),
            Rule::Steps => 1,
            _ => return None,
        };
        let &[goal] = query.goals() else { return None };
        Some(Self { goal, least_step })
    }

    /// No step lowers this by more than it adds to fear, so A* may order rooms by the sum.
    #[inline]
    pub(crate) fn still_to_come(self, room: Room) -> u64 {
        u64::from(room.row.abs_diff(self.goal.row) + room.col.abs_diff(self.goal.col)) * self.least_step
    }

    /// Tries to walk straight at the goal by least steps alone. Such a walk meets the lower bound,
    /// so it is the best, and on open ground it saves a search through all the walks that tie.
    pub(crate) fn beeline(self, maze: &Maze, query: &Query) -> Option<Route> {
        let &[start] = query.starts() else { return None };
        let Self { goal, least_step } = self;
        let mut moves = Vec::new();
        let mut room = start;
        while room != goal {
            let towards = [room.row > goal.row, room.row < goal.row, room.col < goal.col, room.col > goal.col];
            let mut sides = Direction::ALL.into_iter().filter(|&side| towards[side as usize]);
            let (passage, next) = sides.find_map(|side| {
                let passage = maze.wall(room, side)?.passage()?;
                (query.rule().step(0, passage) == least_step as i64).then_some((passage, room.neighbour(side)?))
            })?;
            moves.push((passage, next));
            room = next;
        }
        Some(engine::route(query, start, moves.into_iter()))
    }
}
