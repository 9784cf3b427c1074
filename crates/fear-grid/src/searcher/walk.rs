use fear_rules::{Query, Route};
use maze_model::Direction;

use crate::terrain::{Terrain, code::SOLID, layout::Place};

/// A walk, as its first place and the direction of each step.
pub(crate) struct Walk {
    pub(crate) start: Place,
    pub(crate) sides: Vec<Direction>,
}

impl Walk {
    /// The walk that ends in `end`, given the steps back from there.
    pub(crate) fn ending(terrain: &Terrain, end: Place, mut trail: Vec<Direction>) -> Self {
        let start = trail.iter().fold(end, |place, &side| terrain.layout.next(place, side));
        trail.reverse();
        trail.iter_mut().for_each(|side| *side = side.opposite());
        Self { start, sides: trail }
    }

    pub(crate) fn end(&self, terrain: &Terrain) -> Place {
        self.sides.iter().fold(self.start, |place, &side| terrain.layout.next(place, side))
    }

    pub(crate) fn solid_walls(&self, terrain: &Terrain) -> u64 {
        self.steps(terrain).filter(|&(place, side)| terrain.code(place, side) == SOLID).count()
            as u64
    }

    pub(crate) fn route(&self, terrain: &Terrain, query: &Query) -> Route {
        // What each direction adds to the row and the column. A table spares a branch at each turn.
        const MOVES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];
        let start = terrain.layout.room(self.start);
        let mut room = start;
        let moves = self.steps(terrain).map(|(place, side)| {
            room.row = room.row.wrapping_add_signed(MOVES[side as usize].0);
            room.col = room.col.wrapping_add_signed(MOVES[side as usize].1);
            (terrain.passage(place, side), room)
        });
        Route::new(query, start, moves)
    }

    /// Each step, as the place that it leaves and its direction.
    fn steps(&self, terrain: &Terrain) -> impl Iterator<Item = (Place, Direction)> {
        let mut place = self.start;
        self.sides.iter().map(move |&side| {
            let next = terrain.layout.next(place, side);
            (std::mem::replace(&mut place, next), side)
        })
    }
}
