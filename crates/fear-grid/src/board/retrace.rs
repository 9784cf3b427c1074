//! Reads a route back from the ways that a search left.

use fear_solvers::{Query, Route, engine};
use maze_model::{Passage, Room};

use super::{
    Board,
    cell::{Size, Way},
};
use crate::layout::Place;

impl<S: Size> Board<S> {
    /// The route to a room that the last search reached.
    ///
    /// A way is only ever replaced by a strictly better one, so ways cannot form a cycle.
    pub(crate) fn retrace(&self, query: &Query, goal: Room) -> Route {
        let mut place = self.layout.place(goal);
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
                let wall = self.cells[before as usize].wall_to(&self.cells[place as usize], direction);
                moves.push((if wall.is_solid() { Passage::Empty } else { wall.passage() }, place));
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
        let moves = moves.into_iter().rev().map(|(passage, place)| (passage, self.layout.room(place)));
        engine::route(query, self.layout.room(place), moves)
    }

    #[inline]
    fn ways(&self, place: Place, round: usize) -> [Way; 2] {
        let Some(&end) = self.rounds.get(round + 1) else { return self.cells[place as usize].ways };
        let improved = &self.history[self.rounds[round]..end];
        let index = improved.binary_search_by_key(&place, |&(place, _)| place);
        index.map_or([Way::NONE; 2], |index| improved[index].1)
    }
}
