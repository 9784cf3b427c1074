//! A query's goals. A long list is indexed, so that a search need look only at those that it comes near.

use std::{
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use maze_model::Room;

/// A list of at least this many goals has an index.
const MANY: usize = 256;
/// The index is by squares of this side.
const SQUARE: u32 = 8;

#[derive(Clone)]
pub(crate) enum Goals {
    Few(Vec<Room>),
    /// Clones of a query share it.
    Many(Arc<GoalIndex>),
}

/// Finds the goals in a part of the map. [`goal_index`](crate::engine::goal_index) gives a query's.
#[derive(Debug)]
pub struct GoalIndex {
    rooms: Vec<Room>,
    /// The highest row and the highest column.
    pub(crate) far_corner: Room,
    /// Each goal's square and its place in the list, in order. It is made when it is first needed.
    by_square: OnceLock<Vec<(u64, usize)>>,
}

impl Goals {
    pub(crate) fn new(rooms: Vec<Room>) -> Self {
        if rooms.len() < MANY {
            return Self::Few(rooms);
        }
        let further =
            |far: Room, room: &Room| Room::new(far.row.max(room.row), far.col.max(room.col));
        let far_corner = rooms.iter().fold(Room::new(0, 0), further);
        Self::Many(Arc::new(GoalIndex { rooms, far_corner, by_square: OnceLock::new() }))
    }
}

impl GoalIndex {
    /// The places in the list of the goals in the same square as `room`. Squares have 8 x 8 rooms, and
    /// tile the map from its top left corner.
    pub fn near(&self, room: Room) -> impl Iterator<Item = usize> {
        let by_square = self.by_square.get_or_init(|| {
            let mut all = Vec::from_iter(self.rooms.iter().copied().map(square).zip(0..));
            all.sort_unstable_by_key(|&(square, _)| square);
            all
        });
        let wanted = square(room);
        let rest = &by_square[by_square.partition_point(|&(square, _)| square < wanted)..];
        rest.iter().take_while(move |&&(square, _)| square == wanted).map(|&(_, number)| number)
    }
}

fn square(room: Room) -> u64 {
    u64::from(room.row / SQUARE) << u32::BITS | u64::from(room.col / SQUARE)
}

impl Deref for Goals {
    type Target = [Room];

    #[inline]
    fn deref(&self) -> &[Room] {
        match self {
            Self::Few(rooms) => rooms,
            Self::Many(index) => &index.rooms,
        }
    }
}

impl PartialEq for Goals {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Goals {}

impl fmt::Debug for Goals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
