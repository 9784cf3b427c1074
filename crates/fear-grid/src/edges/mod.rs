//! The one place that turns terrain, rule, moves and obstacles into the cost of a step: [`Graph`] for
//! a room, and [`Decoder`] for a block. This touches `lanes` and `terrain`.

mod block;
mod costs;
mod derive;
mod formula;
mod links;
mod obstacles;
mod sets;
mod shortcuts;
mod step;
mod window;

use fear_rules::{Stride, engine::Exit};
use maze_model::{Direction, Heading, Passage, Room};

use crate::{
    lanes::Level,
    terrain::{Code, Codes, LARGE, Place, SOLID, Terrain, block_of, has, sides_below},
};
pub use block::Decoding;
pub(crate) use block::{BlockCosts, Decoder, Scratch};
pub(crate) use costs::{Cost, Costs, Impassable, Measure};
pub(crate) use links::{Way, passable_links};
pub(crate) use obstacles::Obstacles;
pub(crate) use sets::any;
pub(crate) use shortcuts::{Layer, step_lengths};
pub(crate) use step::Steps;
pub(crate) use window::{STRIDE, origin_towards, window_of};

/// The weighted graph that a search follows: a terrain's steps with their costs, without the
/// query's obstacles, in one orientation.
#[derive(Clone, Copy)]
pub(crate) struct Graph<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) costs: &'a Costs,
    pub(crate) obstacles: Option<&'a Obstacles>,
    pub(crate) orientation: Orientation,
}

/// Forwards, an edge is the step to that neighbour. Backwards, it is the step from there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Orientation {
    Forwards,
    Backwards,
}

impl Orientation {
    #[inline]
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Forwards { Self::Backwards } else { Self::Forwards }
    }

    /// The places that the step of an edge leaves and enters.
    #[inline]
    fn step(self, from: Place, to: Place) -> (Place, Place) {
        if self == Self::Forwards { (from, to) } else { (to, from) }
    }
}

// An edge is given as a `place` and the side on which its neighbour lies, which must be in the map.
impl Graph<'_> {
    #[inline]
    pub(crate) fn oriented(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        self.oriented(self.orientation.opposite())
    }

    #[inline]
    pub(crate) fn has_avoided(&self) -> bool {
        self.obstacles.is_some_and(Obstacles::has_rooms)
    }

    /// The codes of the four straight edges from `place`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn codes(&self, place: Place) -> Codes {
        match self.orientation {
            Orientation::Forwards => self.terrain.codes(place),
            Orientation::Backwards => self.terrain.codes_into(place),
        }
    }

    /// A bit for each direction in which `place` may have an edge.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn straight_sides(&self, place: Place) -> u32 {
        sides_below(self.codes(place), self.costs.barrier)
    }

    /// The same for each heading.
    #[inline]
    pub(crate) fn open_sides(&self, place: Place) -> u32 {
        let mut sides = self.straight_sides(place);
        for &side in &self.costs.moves.headings()[Direction::ALL.len()..] {
            let is_open = self.terrain.has_neighbour(place, side) && {
                let (place, side) = self.step(place, side);
                self.steps().open_passage(place, side).is_some()
            };
            sides |= u32::from(is_open) << side as u32;
        }
        sides
    }

    /// The cost of any edge.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn cost(&self, place: Place, side: Heading) -> Cost {
        if self.costs.are_derived {
            self.derived_cost(place, side)
        } else {
            self.plain_cost(place, straight(side))
        }
    }

    /// [`Self::cost`], if costs are not derived.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn plain_cost(&self, place: Place, side: Direction) -> Cost {
        if self.is_avoided(place, side.into()) {
            return Cost::BLOCKED;
        }
        let (place, side) = self.step(place, side.into());
        self.costs.at(self.terrain, place, straight(side))
    }

    /// [`Self::plain_cost`], for an edge whose code is at hand.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn cost_of(&self, code: Code, place: Place, side: Direction) -> Cost {
        if code == LARGE || self.has_avoided() {
            self.plain_cost(place, side)
        } else {
            self.costs.table[usize::from(code)]
        }
    }

    /// Whether an avoided room closes an edge.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_avoided(&self, place: Place, side: Heading) -> bool {
        self.has_avoided() && self.touches_avoided(place, side)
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

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn stride(&self, place: Place, side: Heading) -> Stride {
        let (place, side) = self.step(place, side);
        self.steps().stride(place, side)
    }

    /// Whether an edge that exists takes a power.
    #[inline]
    pub(crate) fn is_solid(&self, place: Place, side: Heading) -> bool {
        let (place, side) = self.step(place, side);
        !side.is_diagonal() && self.terrain.code(place, straight(side)) == SOLID
    }

    /// In a graph that runs forwards, the step from a room of the map to any other, if there is one.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn exit(&self, from: Room, to: Room) -> Option<Exit> {
        let layout = &self.terrain.layout;
        let side = from.heading_to(to).filter(|_| layout.contains(to))?;
        let place = layout.place(from);
        let (passage, takes_power) = match self.steps().open_passage(place, side) {
            Some(passage) => (passage, false),
            None if self.costs.can_cross_walls() && self.is_solid(place, side) => {
                (Passage::Empty, true)
            }
            None => return None,
        };
        let stride = match self.costs.moves.has_mean_costs() {
            true => self.stride(place, side),
            false => Stride::new(passage, None, side.is_diagonal()),
        };
        (!self.is_avoided(place, side)).then_some(Exit {
            room: to,
            stride,
            takes_power,
            is_link: false,
        })
    }

    #[inline(never)]
    fn derived_cost(&self, place: Place, side: Heading) -> Cost {
        let Self { terrain, costs, .. } = *self;
        let (from, heading) = self.step(place, side);
        let own = match self.steps().open_passage(from, heading) {
            _ if self.is_avoided(place, side) => return Cost::BLOCKED,
            Some(passage) => costs.of(passage),
            None if self.is_solid(place, side) => costs.table[usize::from(SOLID)],
            None => return Cost::BLOCKED,
        };
        let mut add = own.add;
        if costs.moves.has_mean_costs() {
            let back =
                self.steps().open_passage(terrain.layout.next(from, heading), heading.opposite());
            add += back.map_or(own.add, |back| costs.of(back).add);
        }
        let length = costs.moves.lengths()[usize::from(side.is_diagonal())];
        Cost { add: add * Level::from(length), ..own }
    }

    #[cfg_attr(optimized, inline(always))]
    fn steps(&self) -> Steps<'_, impl Fn(Place, Direction) -> bool> {
        let passes_all = self.costs.impassable.is_none();
        let is_passable =
            move |place: Place, side: Direction| passes_all || self.is_passable(place, side);
        Steps { terrain: self.terrain, moves: self.costs.moves, is_passable }
    }

    // Inlined, this and the next would slow down all other walkers.
    #[inline(never)]
    fn touches_avoided(self, place: Place, side: Heading) -> bool {
        let (from, side) = self.step(place, side);
        let to = self.terrain.layout.next(from, side);
        has(self.closed(block_of(from)).to_leave, from)
            || has(self.closed(block_of(to)).to_enter, to)
    }

    #[inline(never)]
    fn is_passable(&self, place: Place, side: Direction) -> bool {
        !has(self.closed(block_of(place)).steps[side as usize], place)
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
