//! Reads a route back from the ways that a search left.

use fear_solvers::{Query, Route, engine};
use maze_model::{Passage, Room};

use super::{
    Board,
    cell::{Size, Way},
};
use crate::layout::Place;

pub(super) struct Move {
    pub(super) from: Place,
    pub(super) passage: Passage,
    pub(super) to: Place,
}

impl<S: Size> Board<S> {
    /// The route to a room that the last search reached.
    pub(crate) fn retrace(&self, query: &Query, goal: Room) -> Route {
        let goal = self.layout.place(goal);
        let moves = self.walk_back(goal);
        let start = moves.last().map_or(goal, |step| step.from);
        let moves = moves.iter().rev().map(|step| (step.passage, self.layout.room(step.to)));
        engine::route(query, self.layout.room(start), moves)
    }

    /// The moves that led to `place`, the last one first.
    ///
    /// A way is only ever replaced by a strictly better one, so ways cannot form a cycle.
    pub(super) fn walk_back(&self, mut place: Place) -> Vec<Move> {
        let mut round = self.rounds.len() - 1;
        while self.ways(place, round) == [Way::NONE; 2] {
            round -= 1;
        }
        let last_pass = |place, round| usize::from(self.ways(place, round)[1] != Way::NONE);
        let mut pass = last_pass(place, round);
        let mut moves = Vec::new();
        loop {
            let way = self.ways(place, round)[pass];
            if let Some(direction) = way.direction() {
                let before = self.layout.neighbours(place)[direction.opposite() as usize];
                let wall =
                    self.cells[before as usize].wall_to(&self.cells[place as usize], direction);
                let passage = if wall.is_solid() { Passage::Empty } else { wall.passage() };
                moves.push(Move { from: before, passage, to: place });
                place = before;
                if wall.is_solid() {
                    round -= 1;
                    pass = last_pass(place, round);
                }
            } else if pass == 0 {
                break;
            }
            if way.leaves_pass() {
                pass = 0;
            }
        }
        moves
    }

    #[inline]
    fn ways(&self, place: Place, round: usize) -> [Way; 2] {
        let Some(&end) = self.rounds.get(round + 1) else { return self.cells[place as usize].ways };
        let improved = &self.history[self.rounds[round]..end];
        let index = improved.binary_search_by_key(&place, |&(place, _)| place);
        index.map_or([Way::NONE; 2], |index| improved[index].1)
    }
}
