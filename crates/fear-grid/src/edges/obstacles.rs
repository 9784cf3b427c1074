//! What is closed to one query: impassable passages, and avoided rooms. No power opens them.
//!
//! They cannot be in the terrain, which all queries share. So they are bit sets beside it, and those
//! of a block are found when a search first needs them.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use fear_rules::Query;
use maze_model::{Direction, Room};

use super::{
    Graph, Orientation,
    costs::{Costs, Impassable},
};
use crate::terrain::{SIDE, Terrain, cells_where, place_at, room_in};

/// The obstacles of the latest query. Their sets are kept while queries have the same ones.
#[derive(Default)]
pub(crate) struct Obstacles {
    impassable: Option<Impassable>,
    /// The rows and columns of the terrain, which decide its blocks.
    size: [u32; 2],
    /// The avoided rooms, and those of them in which a walk may begin and may end. Each is sorted.
    rooms: [Vec<Room>; 3],
    /// A slot is valid if it has this stamp, so all are forgotten in constant time.
    stamp: u64,
    slots: Vec<Slot>,
}

/// Sets of a block's cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Closed {
    /// For each direction, those whose step is impassable. Like a solid wall, that is a corner.
    pub(super) steps: [u64; 4],
    /// Those that no step may leave, and those that none may enter. They are no corners.
    pub(super) to_leave: u64,
    pub(super) to_enter: u64,
}

/// The sets are atomic because threads may share a field, which fills slots as it is read. Two
/// threads that fill the same slot write the same values.
#[derive(Default)]
struct Slot {
    stamp: AtomicU64,
    sets: [AtomicU64; 6],
}

impl Obstacles {
    /// Takes those of `query`, if it has any. Backwards, its starts are where walks end, and its
    /// goals where they begin.
    #[inline]
    pub(crate) fn of(
        &mut self,
        terrain: &Terrain,
        costs: &Costs,
        query: &Query,
        orientation: Orientation,
    ) -> Option<&Self> {
        if costs.impassable.is_none() && query.avoided().is_empty() {
            return None;
        }
        let avoided_among = |rooms: &[Room]| {
            let mut avoided = Vec::new();
            if !query.avoided().is_empty() {
                avoided.extend(rooms.iter().filter(|&&room| query.avoids(room)));
            }
            avoided.sort_unstable();
            avoided
        };
        let (beginnings, ends) = match orientation {
            Orientation::Forwards => (query.starts(), query.goals()),
            Orientation::Backwards => (query.goals(), query.starts()),
        };
        let rooms = [query.avoided(), &avoided_among(beginnings), &avoided_among(ends)];
        let size = [terrain.layout.rows, terrain.layout.cols];
        if self.impassable != costs.impassable || self.size != size || self.rooms != rooms {
            self.impassable.clone_from(&costs.impassable);
            self.size = size;
            self.rooms = rooms.map(<[Room]>::to_vec);
            self.stamp += 1;
            self.slots.resize_with(terrain.layout.blocks(), Slot::default);
        }
        Some(self)
    }

    /// Whether there are avoided rooms.
    #[inline]
    pub(super) fn has_rooms(&self) -> bool {
        !self.rooms[0].is_empty()
    }
}

/// A clone finds its sets again.
impl Clone for Obstacles {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Graph<'_> {
    /// What the obstacles close in a block. Any number will do as `block`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn closed(&self, block: usize) -> Closed {
        let Some(obstacles) = self.obstacles else { return Closed::default() };
        let Some(slot) = obstacles.slots.get(block) else { return Closed::default() };
        if slot.stamp.load(Acquire) != obstacles.stamp {
            self.find_closed(obstacles, block);
        }
        let set = |number: usize| slot.sets[number].load(Relaxed);
        Closed { steps: [set(0), set(1), set(2), set(3)], to_leave: set(4), to_enter: set(5) }
    }

    #[inline(never)]
    fn find_closed(&self, obstacles: &Obstacles, block: usize) {
        let Self { terrain, costs, .. } = *self;
        let [north, south, east, west] = Direction::ALL.map(|side| {
            let is_blocked = |cell| costs.at(terrain, place_at(block, cell), side).is_blocked();
            let blocked = obstacles.impassable.as_ref().map_or(0, |_| cells_where(is_blocked));
            blocked & terrain.exits[block][side as usize]
        });
        let corner = terrain.layout.corner(block);
        let [avoided, beginnings, ends] =
            obstacles.rooms.each_ref().map(|rooms| cells_among(rooms, corner));
        let sets = [north, south, east, west, avoided & !beginnings, avoided & !ends];
        let slot = &obstacles.slots[block];
        slot.sets.iter().zip(sets).for_each(|(set, cells)| set.store(cells, Relaxed));
        slot.stamp.store(obstacles.stamp, Release);
    }
}

/// The cells of the block with this corner that are among some sorted rooms.
fn cells_among(mut rooms: &[Room], corner: Room) -> u64 {
    let below = Room::new(corner.row + SIDE as u32, 0);
    rooms = &rooms[rooms.partition_point(|&room| room < corner)..];
    rooms = &rooms[..rooms.partition_point(|&room| room < below)];
    let mut cells = 0;
    for row in 0..SIDE {
        let first = room_in(corner, row * SIDE);
        rooms = &rooms[rooms.partition_point(|&room| room < first)..];
        let is_inside = |room: &&Room| room.row == first.row && room.col - first.col < SIDE as u32;
        for room in rooms.iter().take_while(is_inside) {
            cells |= 1 << (row * SIDE + (room.col - first.col) as usize);
        }
    }
    cells
}
