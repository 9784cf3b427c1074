//! What is kept for each room, in two sizes.

use std::hint::select_unpredictable;

use fear_solvers::Fear;
use maze_model::{Direction, Passage, Wall};

/// Fear plus one, so that the light's -1 is unsigned and `Fear::MAX` is still below "unreached".
pub(super) type Level = u64;

#[inline]
pub(super) fn to_level(fear: Fear) -> Level {
    fear.wrapping_add(1) as Level
}

#[inline]
pub(super) fn to_fear(level: Level) -> Fear {
    level.wrapping_sub(1) as Fear
}

/// Walls and search state side by side, so that one cache line serves both.
#[derive(Clone, Copy)]
pub(super) struct Cell<S: Size> {
    pub(super) level: S::Level,
    pub(super) south: S,
    pub(super) east: S,
    /// How the level was last lowered in each pass of the current round.
    pub(super) ways: [Way; 2],
}

impl<S: Size> Cell<S> {
    pub(super) fn walled_in() -> Self {
        let solid = S::from_wall(Wall::Solid);
        Self { level: S::pack(S::UNREACHED), south: solid, east: solid, ways: [Way::NONE; 2] }
    }

    /// The wall to the neighbour `next` that lies in `direction`.
    #[inline]
    pub(super) fn wall_to(&self, next: &Self, direction: Direction) -> S {
        match direction {
            Direction::North => next.south,
            Direction::South => self.south,
            Direction::East => self.east,
            Direction::West => next.east,
        }
    }
}

/// The last step of a walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Way(pub(super) u8);

impl Way {
    /// The room was not improved.
    pub(super) const NONE: Self = Self(8);
    /// No step: the walk starts here or, in the second pass, finds the light here.
    pub(super) const HERE: Self = Self(9);

    #[inline]
    pub(super) fn step(direction: Direction) -> Self {
        Self(direction as u8)
    }

    /// A step through a spirit that reset fear.
    pub(super) fn reset(direction: Direction) -> Self {
        Self(direction as u8 + 4)
    }

    #[inline]
    pub(super) fn direction(self) -> Option<Direction> {
        (self.0 < 8).then(|| Direction::ALL[usize::from(self.0 % 4)])
    }

    /// Whether the walk before this is found in the first pass.
    #[inline]
    pub(super) fn leaves_pass(self) -> bool {
        self.0 >= 4
    }
}

/// A wall as it is stored, and the size of level that goes with it.
pub(crate) trait Size: Copy {
    type Level: Copy + Default + Ord + Into<Level>;
    const UNREACHED: Level;
    /// Below this, a level fits with a bucket and a step on top, and so does the sum of two such.
    const OUTGROWN: Level;

    /// Keeps the low bits.
    fn pack(level: Level) -> Self::Level;
    fn from_wall(wall: Wall) -> Self;
    fn is_solid(self) -> bool;
    /// Any passage if the wall is solid, so that it can be used without a branch.
    fn passage(self) -> Passage;

    /// The fastest way to add `cost` to a level, or to get "unreached" or more from a solid wall.
    fn additive(cost: impl Fn(Passage) -> Level) -> impl Fn(Level, Self) -> Level;
}

/// Scariness below 255 and fear below 2^30: eight bytes a room.
#[derive(Clone, Copy)]
pub(crate) struct Narrow(u8);

impl Size for Narrow {
    type Level = u32;
    const UNREACHED: Level = u32::MAX as Level;
    const OUTGROWN: Level = 1 << 30;

    #[inline]
    fn pack(level: Level) -> u32 {
        level as u32
    }

    #[inline]
    fn from_wall(wall: Wall) -> Self {
        Self(wall.passage().map_or(u8::MAX, |passage| passage.scariness() as u8))
    }

    #[inline]
    fn is_solid(self) -> bool {
        self.0 == u8::MAX
    }

    #[inline]
    fn passage(self) -> Passage {
        Passage::with_scariness(self.0.into())
    }

    /// A table of the 256 walls, in which a solid one adds too much to improve any room.
    fn additive(cost: impl Fn(Passage) -> Level) -> impl Fn(Level, Self) -> Level {
        let mut adds = [Self::UNREACHED; 256];
        for byte in 0..u8::MAX {
            adds[usize::from(byte)] = cost(Self(byte).passage());
        }
        move |level, wall| level + adds[usize::from(wall.0)]
    }
}

/// Any scariness and any fear: 24 bytes a room.
#[derive(Clone, Copy)]
pub(crate) struct Wide {
    /// As bytes, which need no padding.
    scariness: [u8; 4],
    is_solid: bool,
}

impl Size for Wide {
    type Level = u64;
    const UNREACHED: Level = Level::MAX;
    const OUTGROWN: Level = Level::MAX;

    #[inline]
    fn pack(level: Level) -> u64 {
        level
    }

    #[inline]
    fn from_wall(wall: Wall) -> Self {
        let scariness = wall.passage().map_or(0, Passage::scariness).to_ne_bytes();
        Self { scariness, is_solid: wall == Wall::Solid }
    }

    #[inline]
    fn is_solid(self) -> bool {
        self.is_solid
    }

    #[inline]
    fn passage(self) -> Passage {
        Passage::with_scariness(u32::from_ne_bytes(self.scariness))
    }

    fn additive(cost: impl Fn(Passage) -> Level) -> impl Fn(Level, Self) -> Level {
        move |level, wall| {
            select_unpredictable(wall.is_solid, Level::MAX, level + cost(wall.passage()))
        }
    }
}
