//! The fears of a field, whether its tree is in a searcher or a copy.

use fear_rules::{Fear, Query, RuleKind};
use maze_model::{Direction, Heading, Room};

use crate::{
    edges::{Orientation, Steps},
    labels::PathTree,
    lanes::Level,
    terrain::{Layout, Place, Terrain},
};

#[derive(Clone, Copy)]
pub(super) struct Fears<'a> {
    pub(super) layout: &'a Layout,
    pub(super) tree: &'a dyn PathTree,
    /// The fear of level 0.
    pub(super) base: Fear,
    /// The lowest level that is over the limit, or past where the search stopped.
    pub(super) cutoff: Level,
}

impl<'a> Fears<'a> {
    #[inline]
    pub(super) fn get(self, room: Room) -> Option<Fear> {
        let level = self.tree.level(self.layout.checked_place(room)?)?;
        (level < self.cutoff).then(|| self.base.wrapping_add_unsigned(level))
    }

    /// The place of a room that has a fear.
    #[inline]
    pub(super) fn place(self, room: Room) -> Option<Place> {
        self.get(room).map(|_| self.layout.place(room))
    }

    /// All of them, but for the cells of each block that are `left_out`.
    pub(super) fn iter(
        self,
        left_out: impl Fn(usize) -> u64,
    ) -> impl Iterator<Item = (Room, Fear)> {
        let rooms = self.tree.rooms(self.layout, self.cutoff, left_out);
        rooms.map(move |(room, level)| (room, self.base.wrapping_add_unsigned(level)))
    }

    /// `next`, which is the room's parent, and each neighbour with less fear that could stand in for it.
    /// The query's starts are the field's sources.
    pub(super) fn next_steps(
        self,
        terrain: &Terrain,
        query: &Query,
        orientation: Orientation,
        room: Room,
        next: Option<Room>,
    ) -> [Option<Room>; 8] {
        let do_fears_tell_all = query.light().is_none()
            && query.powers() == 0
            && query.rule().kind() != RuleKind::Resetting;
        let is_passable =
            |place: Place, side: Direction| query.rule().can_pass(terrain.passage(place, side));
        let steps = Steps { terrain, moves: query.moves(), is_passable };
        // Whether just the step between the two makes up the difference; `None` if there is no such step.
        let explains = |neighbour: Room, heading: Heading| {
            let fear = self.get(room)?;
            let lower = self.get(neighbour).filter(|&lower| lower < fear)?;
            let places =
                (terrain.layout.checked_place(room)?, terrain.layout.checked_place(neighbour)?);
            let (place, heading) = match orientation {
                Orientation::Forwards => (places.1, heading.opposite()),
                Orientation::Backwards => (places.0, heading),
            };
            steps.open_passage(place, heading)?;
            Some(
                query.take(lower, steps.stride(place, heading), room) == fear
                    && query.allows_step(neighbour, room),
            )
        };
        Heading::ALL.map(|heading| {
            room.towards(heading).filter(|&neighbour| {
                Some(neighbour) == next
                    || do_fears_tell_all && explains(neighbour, heading) == Some(true)
            })
        })
    }
}
