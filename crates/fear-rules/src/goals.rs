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
    /// It is made when it is first needed.
    table: OnceLock<Table>,
}

/// A hash table by square, with chains. Each entry is a place in the list of goals, or past its end.
#[derive(Debug)]
struct Table {
    heads: Vec<usize>,
    next: Vec<usize>,
}

impl Goals {
    pub(crate) fn new(rooms: Vec<Room>) -> Self {
        if rooms.len() < MANY {
            return Self::Few(rooms);
        }
        let further =
            |far: Room, room: &Room| Room::new(far.row.max(room.row), far.col.max(room.col));
        let far_corner = rooms.iter().fold(Room::new(0, 0), further);
        Self::Many(Arc::new(GoalIndex { rooms, far_corner, table: OnceLock::new() }))
    }
}

impl GoalIndex {
    /// The places in the list of the goals in the same square as `room`, and perhaps of a few others.
    /// Squares have 8 x 8 rooms, and tile the map from its top left corner.
    #[inline]
    pub fn near(&self, room: Room) -> impl Iterator<Item = usize> {
        let Table { heads, next } = self.table.get_or_init(|| Table::new(&self.rooms));
        let is_goal = |number: &usize| *number < next.len();
        let first = Some(heads[bucket(room, heads.len())]).filter(is_goal);
        std::iter::successors(first, move |&number| Some(next[number]).filter(is_goal))
    }
}

impl Table {
    fn new(rooms: &[Room]) -> Self {
        let buckets = rooms.len().next_power_of_two();
        let mut heads = vec![usize::MAX; buckets];
        let chain = |(number, &room): (usize, &Room)| {
            std::mem::replace(&mut heads[bucket(room, buckets)], number)
        };
        let next = rooms.iter().enumerate().map(chain).collect();
        Self { heads, next }
    }
}

/// Fibonacci hashing of the room's square, for a power of two of `buckets`.
#[inline]
fn bucket(room: Room, buckets: usize) -> usize {
    let square = u64::from(room.row / SQUARE) << u32::BITS | u64::from(room.col / SQUARE);
    (square.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - buckets.ilog2())) as usize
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
