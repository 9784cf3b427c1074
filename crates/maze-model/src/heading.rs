use crate::{Direction, Room};

/// The way that a step goes, for a walker who may also move diagonally.
///
/// The first four are the [`Direction`]s, in the same order. Each heading stands beside its
/// opposite, so their numbers differ only in the lowest bit.
///
/// ```
/// use maze_model::{Direction, Heading, Room};
///
/// let here = Room::new(5, 5);
/// let there = Room::new(4, 6);
/// assert_eq!(here.heading_to(there), Some(Heading::NorthEast));
/// assert_eq!(there.towards(Heading::NorthEast.opposite()), Some(here));
/// assert_eq!(Heading::NorthEast.directions(), (Direction::North, Some(Direction::East)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Up a row.
    North,
    /// Down a row.
    South,
    /// Right a column.
    East,
    /// Left a column.
    West,
    /// Up and to the right.
    NorthEast,
    /// Down and to the left.
    SouthWest,
    /// Up and to the left.
    NorthWest,
    /// Down and to the right.
    SouthEast,
}

impl Heading {
    /// All eight, in the order of their declaration.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::South,
        Self::East,
        Self::West,
        Self::NorthEast,
        Self::SouthWest,
        Self::NorthWest,
        Self::SouthEast,
    ];

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
            Self::NorthEast => Self::SouthWest,
            Self::SouthWest => Self::NorthEast,
            Self::NorthWest => Self::SouthEast,
            Self::SouthEast => Self::NorthWest,
        }
    }

    /// Whether it changes both the row and the column.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 > Self::West as u8
    }

    /// The one direction of a straight heading, or the vertical and the horizontal one of a diagonal.
    #[inline]
    pub const fn directions(self) -> (Direction, Option<Direction>) {
        match self {
            Self::North => (Direction::North, None),
            Self::South => (Direction::South, None),
            Self::East => (Direction::East, None),
            Self::West => (Direction::West, None),
            Self::NorthEast => (Direction::North, Some(Direction::East)),
            Self::SouthWest => (Direction::South, Some(Direction::West)),
            Self::NorthWest => (Direction::North, Some(Direction::West)),
            Self::SouthEast => (Direction::South, Some(Direction::East)),
        }
    }

    /// What a step adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        // A table spares a branch at each turn of a route.
        const OFFSETS: [(i32, i32); 8] =
            [(-1, 0), (1, 0), (0, 1), (0, -1), (-1, 1), (1, -1), (-1, -1), (1, 1)];
        OFFSETS[self as usize]
    }
}

impl From<Direction> for Heading {
    #[inline]
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::North => Self::North,
            Direction::South => Self::South,
            Direction::East => Self::East,
            Direction::West => Self::West,
        }
    }
}

impl Room {
    /// [`Room::neighbour`], for any of the eight headings.
    #[inline]
    pub fn towards(self, heading: Heading) -> Option<Self> {
        let (down, right) = heading.offset();
        Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
    }

    /// The heading in which `other` lies, if it is one of the eight rooms around this one.
    #[inline]
    pub fn heading_to(self, other: Self) -> Option<Heading> {
        use Heading::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        const AROUND: [[Option<Heading>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        let index = |from: u32, to: u32| usize::try_from(i64::from(to) - i64::from(from) + 1).ok();
        *AROUND.get(index(self.row, other.row)?)?.get(index(self.col, other.col)?)?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_agrees_with_its_directions_and_its_opposite() {
        let here = Room::new(5, 5);
        for (number, heading) in Heading::ALL.into_iter().enumerate() {
            let (first, second) = heading.directions();
            let there = [first].into_iter().chain(second).try_fold(here, Room::neighbour);
            assert_eq!(here.towards(heading), there);
            assert_eq!(there.unwrap().heading_to(here), Some(heading.opposite()));
            assert_eq!(heading.is_diagonal(), second.is_some());
            assert_eq!((heading as usize, heading.opposite() as usize), (number, number ^ 1));
        }
        assert!(Direction::ALL.into_iter().all(|side| Heading::from(side) as u8 == side as u8));
        assert_eq!(Room::new(0, 5).towards(Heading::NorthEast), None);
        for other in [here, Room::new(3, 5), Room::new(5, 7), Room::new(u32::MAX, 5)] {
            assert_eq!(here.heading_to(other), None);
        }
    }
}
