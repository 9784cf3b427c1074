//! Goal direction, for rules under which every step adds at least a known amount.

use fear_solvers::{Query, Route, Rule, engine};
use maze_model::{Direction, Maze, Room};

use crate::census::Census;

/// A lower bound on the fear still to come: the least step times the Manhattan distance.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    goal: Room,
    least_step: u64,
    mean_step: u64,
}

impl Aim {
    pub(crate) fn new(rule: &Rule, goal: Room, census: &Census) -> Option<Self> {
        let (least_step, mean_step) = match rule {
            Rule::Sum => (census.least().max(1), census.mean()),
            Rule::Steps => (1, 1),
            _ => return None,
        };
        Some(Self { goal, least_step, mean_step })
    }

    /// Whether the bound is near enough to the truth for A* to beat meeting in the middle.
    pub(crate) fn is_sharp(self) -> bool {
        4 * self.least_step >= self.mean_step
    }

    /// No step lowers this by more than it adds to fear, so A* may order rooms by the sum.
    #[inline]
    pub(crate) fn still_to_come(self, room: Room) -> u64 {
        u64::from(room.row.abs_diff(self.goal.row) + room.col.abs_diff(self.goal.col))
            * self.least_step
    }

    /// Tries to walk straight at the goal by least steps alone. Such a walk meets the lower bound,
    /// so it is the best, and on open ground it saves a search through all the walks that tie.
    pub(crate) fn beeline(self, maze: &Maze, query: &Query, start: Room) -> Option<Route> {
        let Self { goal, least_step, .. } = self;
        let mut moves = Vec::new();
        let mut room = start;
        while room != goal {
            let towards = [
                room.row > goal.row,
                room.row < goal.row,
                room.col < goal.col,
                room.col > goal.col,
            ];
            let mut sides = Direction::ALL.into_iter().filter(|&side| towards[side as usize]);
            let (passage, next) = sides.find_map(|side| {
                let passage = maze.wall(room, side)?.passage()?;
                (query.rule().step(0, passage) == least_step as i64)
                    .then_some((passage, room.neighbour(side)?))
            })?;
            moves.push((passage, next));
            room = next;
        }
        Some(engine::route(query, start, moves.into_iter()))
    }
}
