//! One step at a time, as a query's walker can take it.

use fear_rules::{Stride, engine::Exit};
use maze_model::{Direction, Heading, Passage, Room};

use super::{costs::Costs, straight};
use crate::terrain::{Place, SOLID, Terrain};

// The test for impassable passages is kept out of line, since it would slow down all other walkers.
impl Costs {
    /// [`Terrain::open_passage`] for this walker.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn open_passage(
        &self,
        terrain: &Terrain,
        place: Place,
        side: Heading,
    ) -> Option<Passage> {
        if self.has_impassable {
            self.passable_passage(terrain, place, side)
        } else {
            terrain.open_passage(place, side, self.moves, |_, _| true)
        }
    }

    /// [`Terrain::stride`] for this walker.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn stride(&self, terrain: &Terrain, place: Place, side: Heading) -> Stride {
        if self.has_impassable {
            self.passable_stride(terrain, place, side)
        } else {
            terrain.stride(place, side, self.moves, |_, _| true)
        }
    }

    /// The step from a room of the map to any other, if this walker can take it.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn exit(&self, terrain: &Terrain, from: Room, to: Room) -> Option<Exit> {
        let side = from.heading_to(to).filter(|_| terrain.layout.contains(to))?;
        let place = terrain.layout.place(from);
        if self.is_avoided(terrain, place, side) {
            return None;
        }
        let (passage, takes_power) = match self.open_passage(terrain, place, side) {
            Some(passage) => (passage, false),
            None if side.is_diagonal() || !self.can_cross_walls() => return None,
            None if terrain.code(place, straight(side)) == SOLID => (Passage::Empty, true),
            None => return None,
        };
        let stride = match self.moves.has_mean_costs() {
            true => self.stride(terrain, place, side),
            false => Stride::new(passage, None, side.is_diagonal()),
        };
        Some(Exit { room: to, stride, takes_power })
    }

    #[inline(never)]
    fn passable_passage(&self, terrain: &Terrain, place: Place, side: Heading) -> Option<Passage> {
        terrain.open_passage(place, side, self.moves, self.is_passable(terrain))
    }

    #[inline(never)]
    fn passable_stride(&self, terrain: &Terrain, place: Place, side: Heading) -> Stride {
        terrain.stride(place, side, self.moves, self.is_passable(terrain))
    }

    /// Tells whether the rule can take a straight step that is not solid.
    fn is_passable(&self, terrain: &Terrain) -> impl Fn(Place, Direction) -> bool + Copy {
        |place, side| !self.of_step(terrain, place, side).is_blocked()
    }
}
