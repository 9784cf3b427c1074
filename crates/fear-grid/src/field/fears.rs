//! The fears of a field, whether its tree is in a searcher or a copy.

use fear_rules::{Fear, Query, RuleKind, Stride};
use maze_model::{Direction, Heading, Room};

use crate::{
    edges::{Orientation, Steps, passable_links},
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

    /// `next`, which is the room's parent, and each room with less fear that could stand in for it.
    /// The query's starts are the field's sources.
    pub(super) fn next_steps(
        self,
        terrain: &Terrain,
        query: &Query,
        orientation: Orientation,
        room: Room,
        next: Option<Room>,
    ) -> impl Iterator<Item = Room> + use<> {
        let do_fears_tell_all = query.light().is_none()
            && query.powers() == 0
            && query.rule().kind() != RuleKind::Resetting;
        let is_passable =
            |place: Place, side: Direction| query.rule().can_pass(terrain.passage(place, side));
        let steps = Steps { terrain, moves: query.moves(), is_passable };
        // Whether just one step between the two makes up the difference.
        let explains = |other: Room, stride: Stride| {
            self.get(other).zip(self.get(room)).is_some_and(|(lower, fear)| {
                lower < fear
                    && query.take(lower, stride, room) == fear
                    && query.allows_step(other, room)
            })
        };
        let stride = |neighbour: Room, heading: Heading| {
            self.get(neighbour).filter(|&lower| Some(lower) < self.get(room))?;
            let places =
                (terrain.layout.checked_place(room)?, terrain.layout.checked_place(neighbour)?);
            let (place, heading) = match orientation {
                Orientation::Forwards => (places.1, heading.opposite()),
                Orientation::Backwards => (places.0, heading),
            };
            steps.open_passage(place, heading).map(|_| steps.stride(place, heading))
        };
        let neighbours = Heading::ALL.map(|heading| {
            room.towards(heading).filter(|&neighbour| {
                Some(neighbour) == next
                    || do_fears_tell_all
                        && stride(neighbour, heading)
                            .is_some_and(|stride| explains(neighbour, stride))
            })
        });
        let mut linked = Vec::from_iter(next.filter(|_| !neighbours.contains(&next)));
        if let Some(place) = terrain.layout.checked_place(room).filter(|_| do_fears_tell_all) {
            for (_, other, stride) in
                passable_links(terrain, query.rule(), orientation.opposite(), place..=place)
            {
                let other = terrain.layout.room(other);
                if explains(other, stride)
                    && Some(other) != next
                    && !neighbours.contains(&Some(other))
                {
                    linked.push(other);
                }
            }
        }
        neighbours.into_iter().flatten().chain(linked)
    }
}
