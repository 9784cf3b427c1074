//! Routes that need no search because they are the only ones.
//!
//! Filling in dead ends, over and over, leaves each filled room one exit. If the exits from the
//! start and from the goal run together, the two chains are the only walk that repeats no room, and
//! under a lawful rule no repeat helps. In a perfect maze that holds for every query. A search would
//! find that same route, so it never shows whether the filling has been done.

use maze_model::{Direction, Maze, Room};

use crate::layout::{Layout, Place};

/// Filling costs a few whole fields, so it waits until searches have cost as much.
const FIELDS_BEFORE_FILLING: usize = 4;
const UNFILLED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct DeadEnds {
    /// For each place: when it was filled, times four, plus its exit. Empty if out of date.
    exits: Vec<u32>,
    /// Places searched since a wall last opened or closed.
    searched: usize,
}

impl DeadEnds {
    pub(crate) fn charge(&mut self, places: usize) {
        self.searched = self.searched.saturating_add(places);
    }

    pub(crate) fn forget(&mut self) {
        self.exits.clear();
        self.searched = 0;
    }

    /// The places from the first of `ends` to the second, if the filling shows the way.
    pub(crate) fn only_walk(
        &mut self,
        maze: &Maze,
        layout: &Layout,
        ends: [Room; 2],
    ) -> Option<Vec<Place>> {
        if self.searched / FIELDS_BEFORE_FILLING < layout.len() {
            return None;
        } else if self.exits.is_empty() {
            self.fill(maze, layout);
        }
        // An exit leads to a room that was filled later, so moving the earlier end never overshoots.
        let [mut start, mut goal] = ends.map(|room| layout.place(room));
        let (mut out, mut back) = (Vec::new(), Vec::new());
        while start != goal {
            let exits = [start, goal].map(|place| self.exits[place as usize]);
            let (end, chain, exit) = match exits {
                [UNFILLED, UNFILLED] => return None,
                [first, second] if first < second => (&mut start, &mut out, first),
                [_, second] => (&mut goal, &mut back, second),
            };
            chain.push(*end);
            *end = layout.neighbours(*end)[exit as usize % 4];
        }
        out.push(start);
        out.extend(back.into_iter().rev());
        Some(out)
    }

    fn fill(&mut self, maze: &Maze, layout: &Layout) {
        self.exits.resize(layout.len(), UNFILLED);
        let mut filled = 0;
        for mut room in maze.rooms() {
            while let Some((side, next)) = self.only_exit(maze, layout, room) {
                self.exits[layout.place(room) as usize] = 4 * filled + side as u32;
                filled += 1;
                room = next;
            }
        }
    }

    fn only_exit(&self, maze: &Maze, layout: &Layout, room: Room) -> Option<(Direction, Room)> {
        let is_unfilled = |room| self.exits[layout.place(room) as usize] == UNFILLED;
        if !is_unfilled(room) {
            return None;
        }
        let mut exits = Direction::ALL.into_iter().filter_map(|side| {
            maze.wall(room, side)?.passage()?;
            Some((side, room.neighbour(side).filter(|&next| is_unfilled(next))?))
        });
        exits.next().filter(|_| exits.next().is_none())
    }
}
