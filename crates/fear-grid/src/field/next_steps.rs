//! All the equally good next steps of a room, from the fears around it.

use fear_rules::{Fear, Query, RuleKind};
use maze_model::{Direction, Heading, Room};

use crate::{
    edges::{Orientation, Steps},
    terrain::{Place, Terrain},
};

/// A field of either kind, as far as its next steps need it.
pub(super) struct Slope<'a, F> {
    pub(super) terrain: &'a Terrain,
    /// Its starts are the field's sources.
    pub(super) query: &'a Query,
    pub(super) orientation: Orientation,
    pub(super) fear: F,
}

impl<F: Fn(Room) -> Option<Fear>> Slope<'_, F> {
    /// `next`, which is the room's parent, and each neighbour with less fear that could stand in for it.
    pub(super) fn next_steps(&self, room: Room, next: Option<Room>) -> [Option<Room>; 8] {
        let query = self.query;
        let do_fears_tell_all = query.light().is_none()
            && query.powers() == 0
            && query.rule().kind() != RuleKind::Resetting;
        Heading::ALL.map(|heading| {
            room.towards(heading).filter(|&neighbour| {
                Some(neighbour) == next
                    || do_fears_tell_all && self.explains(neighbour, room, heading) == Some(true)
            })
        })
    }

    /// Whether the neighbour in this heading has less fear than `room`, and just the step between
    /// them makes up the difference. `None` if there is no such step.
    fn explains(&self, neighbour: Room, room: Room, heading: Heading) -> Option<bool> {
        let Self { terrain, query, .. } = *self;
        let fear = (self.fear)(room)?;
        let lower = (self.fear)(neighbour).filter(|&lower| lower < fear)?;
        let places =
            (terrain.layout.checked_place(room)?, terrain.layout.checked_place(neighbour)?);
        let (place, heading) = match self.orientation {
            Orientation::Forwards => (places.1, heading.opposite()),
            Orientation::Backwards => (places.0, heading),
        };
        let is_passable =
            |place: Place, side: Direction| query.rule().can_pass(terrain.passage(place, side));
        let steps = Steps { terrain, moves: query.moves(), is_passable };
        steps.open_passage(place, heading)?;
        let stride = steps.stride(place, heading);
        Some(query.take(lower, stride, room) == fear && query.allows_step(neighbour, room))
    }
}
