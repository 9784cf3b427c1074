//! What one step meets, whatever it costs.

use fear_rules::{
    Moves, Stride,
    engine::{way_round, ways_allowing},
};
use maze_model::{Direction, Heading, Passage};

use crate::terrain::{Place, SOLID, Terrain};

/// A terrain's steps, for a walker who moves like this.
pub(crate) struct Steps<'a, F> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) moves: Moves,
    /// It may close a straight step that is not solid.
    pub(crate) is_passable: F,
}

impl<F: Fn(Place, Direction) -> bool> Steps<'_, F> {
    /// What the step to a neighbour in the map goes through; `None` if it is solid or not allowed.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn open_passage(&self, place: Place, heading: Heading) -> Option<Passage> {
        let terrain = self.terrain;
        let is_open = |(place, side): (Place, Direction)| {
            terrain.code(place, side) < SOLID && (self.is_passable)(place, side)
        };
        let (vertical, horizontal) = match heading.directions() {
            (side, None) => return is_open((place, side)).then(|| terrain.passage(place, side)),
            (vertical, Some(horizontal)) => (vertical, horizontal),
        };
        let firsts = [(place, vertical), (place, horizontal)];
        let lasts = [
            (terrain.layout.next(place, vertical), horizontal),
            (terrain.layout.next(place, horizontal), vertical),
        ];
        let firsts_open = [is_open(firsts[0]), is_open(firsts[1])];
        let lasts_open = [is_open(lasts[0]), is_open(lasts[1])];
        let meets = |way: usize| {
            let (by, side) = lasts[way];
            let open =
                |step: (Place, Direction)| is_open(step).then(|| terrain.passage(step.0, step.1));
            let last_reversed = || open((terrain.layout.next(by, side), side.opposite()));
            way_round(open(firsts[way]), terrain.passage(by, side), last_reversed)
        };
        match ways_allowing(self.moves.corners()?, firsts_open, lasts_open) {
            [false, false] => None,
            _ if terrain.is_tiles => Some(terrain.passage(lasts[0].0, lasts[0].1)),
            [true, true] => Some(meets(0).min(meets(1))),
            [true, false] => Some(meets(0)),
            [false, true] => Some(meets(1)),
        }
    }

    /// A step that a walk has taken, so one that is allowed or else used a power.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn stride(&self, place: Place, heading: Heading) -> Stride {
        let terrain = self.terrain;
        let passage = match heading.directions() {
            (side, None) => terrain.passage(place, side),
            (side, Some(other)) if terrain.is_tiles => {
                terrain.passage(terrain.layout.next(place, other), side)
            }
            _ => self.open_passage(place, heading).unwrap_or(Passage::Empty),
        };
        let back = || self.open_passage(terrain.layout.next(place, heading), heading.opposite());
        Stride::new(
            passage,
            self.moves.has_mean_costs().then(back).flatten(),
            heading.is_diagonal(),
        )
    }
}
