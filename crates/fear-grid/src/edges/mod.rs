mod avoided;
mod block;
mod costs;
mod derive;
mod diagonals;
mod formula;
mod impassable;
mod obstacles;
mod steps;
mod window;

use fear_rules::Stride;
use maze_model::{Direction, Heading, Passage};

use crate::terrain::{Code, Codes, LARGE, Place, SOLID, Terrain, sides_below};
pub(crate) use block::{BlockCosts, Decoder, Scratch};
pub(crate) use costs::{Cost, Costs, Measure};
pub(crate) use diagonals::Orientation;
pub(crate) use formula::Formula;
pub(crate) use window::{ORIGIN, STRIDE, Window, origin_towards, ring};

/// The weighted graph that a search follows: a terrain's steps, with their costs, in one orientation.
#[derive(Clone, Copy)]
pub(crate) struct Graph<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) costs: &'a Costs,
    pub(crate) orientation: Orientation,
}

// An edge is given as a `place` and the side on which its neighbour lies, which must be in the map.
impl Graph<'_> {
    /// The codes of the four straight edges from `place`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn codes(&self, place: Place) -> Codes {
        match self.orientation {
            Orientation::Forwards => self.terrain.codes(place),
            Orientation::Backwards => self.terrain.codes_into(place),
        }
    }

    /// A bit for each heading in which `place` has an edge.
    #[inline]
    pub(crate) fn open_sides(&self, place: Place) -> u32 {
        let mut sides = sides_below(self.codes(place), self.costs.barrier);
        for &side in &self.costs.moves.headings()[Direction::ALL.len()..] {
            let is_open = self.terrain.has_neighbour(place, side) && {
                let (place, side) = self.step(place, side);
                self.costs.open_passage(self.terrain, place, side).is_some()
            };
            sides |= u32::from(is_open) << side as u32;
        }
        sides
    }

    /// [`Self::plain_cost`], for an edge whose code is at hand.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn cost_of(&self, code: Code, place: Place, side: Direction) -> Cost {
        if code == LARGE || self.costs.has_avoided {
            self.plain_cost(place, side)
        } else {
            self.costs.table[usize::from(code)]
        }
    }

    /// [`Self::cost`], which is faster but only for costs that are not derived.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn plain_cost(&self, place: Place, side: Direction) -> Cost {
        let (place, side) = self.step(place, side.into());
        self.costs.at(self.terrain, place, straight(side))
    }

    #[inline]
    pub(crate) fn cost(&self, place: Place, side: Heading) -> Cost {
        let (place, side) = self.step(place, side);
        self.costs.derive(self.terrain, place, side)
    }

    /// What an edge that exists goes through.
    #[inline]
    pub(crate) fn passage(&self, place: Place, side: Heading) -> Passage {
        if side.is_diagonal() {
            return self.stride(place, side).passage;
        }
        let (place, side) = self.step(place, side);
        self.terrain.passage(place, straight(side))
    }

    pub(crate) fn stride(&self, place: Place, side: Heading) -> Stride {
        let (place, side) = self.step(place, side);
        self.costs.stride(self.terrain, place, side)
    }

    /// Whether an edge that exists takes a power.
    #[inline]
    pub(crate) fn is_solid(&self, place: Place, side: Heading) -> bool {
        let (place, side) = self.step(place, side);
        !side.is_diagonal() && self.terrain.code(place, straight(side)) == SOLID
    }

    /// The step of the terrain that the edge stands for.
    #[cfg_attr(optimized, inline(always))]
    fn step(&self, place: Place, side: Heading) -> (Place, Heading) {
        match self.orientation {
            Orientation::Forwards => (place, side),
            Orientation::Backwards => (self.terrain.layout.next(place, side), side.opposite()),
        }
    }
}

/// The direction of a heading that is known to be straight.
#[inline]
pub(crate) fn straight(heading: Heading) -> Direction {
    match heading as u8 % 4 {
        0 => Direction::North,
        1 => Direction::South,
        2 => Direction::East,
        _ => Direction::West,
    }
}

/// The heading whose number is in the lowest three bits. Unlike a look-up in [`Heading::ALL`], this
/// compiles to a single instruction, also for vectors.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn heading_numbered(bits: u32) -> Heading {
    match bits % 8 {
        0 => Heading::North,
        1 => Heading::South,
        2 => Heading::East,
        3 => Heading::West,
        4 => Heading::NorthEast,
        5 => Heading::SouthWest,
        6 => Heading::NorthWest,
        _ => Heading::SouthEast,
    }
}
