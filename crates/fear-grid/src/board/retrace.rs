//! Reads a route back from the ways that a search left.

use std::hint::select_unpredictable;

use fear_solvers::{Query, Route, engine};
use maze_model::Passage;

use super::{
    Board,
    cell::{Size, Way},
};
use crate::layout::{Layout, Place};

impl<S: Size> Board<S> {
    /// The places on the walk by which the last search reached `place`, from there back to its start.
    ///
    /// A way is only ever replaced by a strictly better one, so ways cannot form a cycle.
    pub(crate) fn walk_back(&self, mut place: Place) -> Vec<Place> {
        let mut round = self.rounds.len() - 1;
        while self.ways(place, round) == [Way::NONE; 2] {
            round -= 1;
        }
        let last_pass = |place, round| usize::from(self.ways(place, round)[1] != Way::NONE);
        let mut pass = last_pass(place, round);
        let mut places = vec![place];
        loop {
            let way = self.ways(place, round)[pass];
            if let Some(direction) = way.direction() {
                let after = place;
                place = self.layout.neighbours(after)[direction.opposite() as usize];
                places.push(place);
                if self.wall_between(place, after).is_solid() {
                    round -= 1;
                    pass = last_pass(place, round);
                }
            } else if pass == 0 {
                return places;
            }
            if way.leaves_pass() {
                pass = 0;
            }
        }
    }

    /// The route through `places`, which are neighbours in turn. There is at least one.
    pub(crate) fn route(&self, query: &Query, places: &[Place]) -> Route {
        let moves = places.iter().zip(&places[1..]).map(|(&from, &to)| {
            let wall = self.wall_between(from, to);
            (if wall.is_solid() { Passage::Empty } else { wall.passage() }, self.layout.room(to))
        });
        engine::route(query, self.layout.room(places[0]), moves)
    }

    #[inline]
    fn wall_between(&self, a: Place, b: Place) -> S {
        let cell = &self.cells[a.min(b) as usize];
        select_unpredictable(Layout::are_stacked(a, b), cell.south, cell.east)
    }

    #[inline]
    fn ways(&self, place: Place, round: usize) -> [Way; 2] {
        let Some(&end) = self.rounds.get(round + 1) else { return self.cells[place as usize].ways };
        let improved = &self.history[self.rounds[round]..end];
        let index = improved.binary_search_by_key(&place, |&(place, _)| place);
        index.map_or([Way::NONE; 2], |index| improved[index].1)
    }
}
