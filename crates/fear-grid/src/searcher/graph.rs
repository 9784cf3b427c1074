use maze_model::{Direction, Passage};

use super::costs::{Cost, Costs};
use crate::terrain::{
    Terrain,
    code::{Code, Codes, LARGE, SOLID},
    layout::Place,
};

/// The weighted graph that a search follows: a terrain's steps, with their costs, in one orientation.
#[derive(Clone, Copy)]
pub(crate) struct Graph<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) costs: &'a Costs,
    pub(crate) orientation: Orientation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Orientation {
    Forwards,
    /// Against the direction of the steps.
    Backwards,
}

// An edge is given as a `place` and the `side` of its neighbour, which must be in the map.
impl Graph<'_> {
    /// The codes of the four edges from `place`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn codes(&self, place: Place) -> Codes {
        match self.orientation {
            Orientation::Forwards => self.terrain.codes(place),
            Orientation::Backwards => self.terrain.codes_into(place),
        }
    }

    /// [`Self::cost`], for an edge whose code is at hand.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn cost_of(&self, code: Code, place: Place, side: Direction) -> Cost {
        if code == LARGE { self.cost(place, side) } else { self.costs.table[usize::from(code)] }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn cost(&self, place: Place, side: Direction) -> Cost {
        let (place, side) = self.step(place, side);
        self.costs.at(self.terrain, place, side)
    }

    #[inline]
    pub(crate) fn passage(&self, place: Place, side: Direction) -> Passage {
        let (place, side) = self.step(place, side);
        self.terrain.passage(place, side)
    }

    #[inline]
    pub(crate) fn is_solid(&self, place: Place, side: Direction) -> bool {
        let (place, side) = self.step(place, side);
        self.terrain.code(place, side) == SOLID
    }

    /// The step of the terrain that the edge stands for.
    #[cfg_attr(optimized, inline(always))]
    fn step(&self, place: Place, side: Direction) -> (Place, Direction) {
        match self.orientation {
            Orientation::Forwards => (place, side),
            Orientation::Backwards => (self.terrain.layout.next(place, side), side.opposite()),
        }
    }
}
