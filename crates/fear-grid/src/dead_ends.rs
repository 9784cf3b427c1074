//! Routes that need no search because they are the only ones.
//!
//! Filling in dead ends, over and over, leaves each filled room one exit. If the exits from the
//! start and from the goal run together, the two chains are the only walk that repeats no room, and
//! under a lawful rule no repeat helps. In a perfect maze that holds for every query. A search would
//! find that same route, so it never shows whether the filling has been done.

use fear_solvers::{Query, Route, engine};
use maze_model::{Direction, Maze, Passage, Room};

use crate::layout::Layout;

/// Filling costs about as much as this many whole fields, so it waits until searches have too.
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

    pub(crate) fn route(
        &mut self,
        maze: &Maze,
        layout: &Layout,
        query: &Query,
        start: Room,
        goal: Room,
    ) -> Option<Route> {
        if self.searched / FIELDS_BEFORE_FILLING < layout.len() {
            return None;
        } else if self.exits.is_empty() {
            self.fill(maze, layout);
        }
        // An exit leads to a room that was filled later, so moving the earlier end never overshoots.
        let mut ends = [start, goal].map(|room| layout.place(room));
        let mut chains: [Vec<Direction>; 2] = Default::default();
        while ends[0] != ends[1] {
            let exits = ends.map(|place| self.exits[place as usize]);
            let end = usize::from(exits[1] < exits[0]);
            if exits[end] == UNFILLED {
                return None;
            }
            let exit = exits[end] as usize % 4;
            chains[end].push(Direction::ALL[exit]);
            ends[end] = layout.neighbours(ends[end])[exit];
        }
        let [out, back] = chains;
        let mut room = start;
        let moves =
            out.into_iter().chain(back.into_iter().rev().map(Direction::opposite)).map(|side| {
                let (passage, next) = way_out(maze, room, side).expect("exits are passages");
                room = next;
                (passage, next)
            });
        Some(engine::route(query, start, moves))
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
        let ways = Direction::ALL
            .into_iter()
            .filter_map(|side| Some((side, way_out(maze, room, side)?.1)));
        let mut exits = ways.filter(|&(_, next)| is_unfilled(next));
        exits.next().filter(|_| exits.next().is_none())
    }
}

#[inline]
fn way_out(maze: &Maze, room: Room, side: Direction) -> Option<(Passage, Room)> {
    maze.wall(room, side)?.passage().zip(room.neighbour(side))
}
