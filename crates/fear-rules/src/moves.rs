use std::{fmt, ops::RangeInclusive};

use maze_model::{Direction, Heading, Map, Passage, Room, Wall};

use crate::engine::{way_round, ways_allowing};

const LENGTHS: RangeInclusive<u32> = 1..=1000;

/// How a walker moves: four ways or eight, how long each step is, and whether it pays mean costs.
///
/// ```
/// use fear_rules::{Corners, Moves};
///
/// let benchmark = Moves::EIGHT;
/// let roguelike = Moves::eight(Corners::Loose).with_lengths(1, 1)?;
/// let raster = Moves::eight(Corners::Free).with_mean_costs();
/// assert!(Moves::EIGHT.with_lengths(10, 21).is_err());
/// # Ok::<(), fear_rules::LengthError>(())
/// ```
#[doc(alias = "diagonal", alias = "neighbours", alias = "neighbors")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Moves {
    corners: Option<Corners>,
    straight: u16,
    diagonal: u16,
    has_mean_costs: bool,
}

/// When a diagonal step is allowed. That depends on its two *ways round*, each of two straight steps.
///
/// ```text
/// A B      From A to D, they are A to B to D, and A to C to D.
/// C D      A way is clear if neither of its steps is solid.
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Corners {
    /// Both ways are clear, so no corner is cut.
    #[default]
    Strict,
    /// One way is clear, so the step may brush one solid tile.
    Loose,
    /// The last step of one way is not solid, so the step may slip between two solid tiles.
    Free,
}

/// One step, with all that decides what it does to fear. [`Moves::stride`] finds it on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Stride {
    /// What it goes through. A solid wall, crossed by a power, is an empty passage.
    pub passage: Passage,
    /// What the way back goes through, or `passage` again if that is solid. Only mean costs use it.
    pub back: Passage,
    /// Whether it has the diagonal's length.
    pub is_diagonal: bool,
}

/// The lengths given to [`Moves::with_lengths`] are out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a straight step of length {straight} and a diagonal of {diagonal}: each length must be from \
     1 to 1000, and the diagonal's between one and two times the other"
)]
pub struct LengthError {
    straight: u32,
    diagonal: u32,
}

impl Moves {
    /// Four ways, each step of length 1. This is the default.
    pub const FOUR: Self = Self { corners: None, straight: 1, diagonal: 1, has_mean_costs: false };

    /// Eight ways, cutting no corner.
    pub const EIGHT: Self = Self::eight(Corners::Strict);

    /// Eight ways, with the lengths 408 and 577. Their ratio is within two millionths of √2.
    pub const fn eight(corners: Corners) -> Self {
        Self { corners: Some(corners), straight: 408, diagonal: 577, has_mean_costs: false }
    }

    /// With these lengths. Under an additive rule a step adds its cost times its length. Under
    /// `peak`, lengths decide which best route is the shortest. Other rules do not use them.
    ///
    /// # Errors
    /// Unless each is from 1 to 1000, and the diagonal is between one and two times the other.
    pub fn with_lengths(self, straight: u32, diagonal: u32) -> Result<Self, LengthError> {
        let are_in_range = LENGTHS.contains(&straight) && LENGTHS.contains(&diagonal);
        if !are_in_range || !(straight..=2 * straight).contains(&diagonal) {
            return Err(LengthError { straight, diagonal });
        }
        Ok(Self { straight: straight as u16, diagonal: diagonal as u16, ..self })
    }

    /// Under an additive rule, a step costs the mean of itself and the way back, or its own cost if
    /// the way back is solid. On a tile map that is the mean of the two tiles, as raster tools count.
    /// Other rules have no costs to take the mean of.
    pub const fn with_mean_costs(self) -> Self {
        Self { has_mean_costs: true, ..self }
    }

    /// The rule for diagonal steps; `None` if there are none.
    #[inline]
    pub const fn corners(self) -> Option<Corners> {
        self.corners
    }

    /// The length of a straight step, and that of a diagonal one.
    #[inline]
    pub const fn lengths(self) -> [u32; 2] {
        [self.straight as u32, self.diagonal as u32]
    }

    /// Whether it has [mean costs](Self::with_mean_costs).
    #[inline]
    pub const fn has_mean_costs(self) -> bool {
        self.has_mean_costs
    }

    /// The four or eight headings in which the walker can step.
    #[inline]
    pub fn headings(self) -> &'static [Heading] {
        if self.corners.is_some() { &Heading::ALL } else { &Heading::ALL[..Direction::ALL.len()] }
    }

    /// [`Map::step`] for any heading: the room that a step leads to, and what it meets.
    ///
    /// A diagonal step meets the mildest of the ways round that allow it. In a maze a way meets the
    /// scarier of its two steps, and on a tile map the tile that it enters. If no way allows it, there
    /// is no such step. So only a straight step can meet a solid wall, and use a power.
    ///
    /// ```
    /// # use {fear_rules::{Corners, Moves}, maze_model::{Heading, Room, TileMap, Wall}};
    /// let mut tiles = TileMap::new(2, 2, Wall::with_scariness(7))?;
    /// tiles.set_tile(Room::new(0, 1), Wall::Solid)?;
    /// let step = |moves: Moves| moves.step(&tiles, Room::new(0, 0), Heading::SouthEast);
    /// assert_eq!(step(Moves::EIGHT), None);
    /// assert_eq!(step(Moves::eight(Corners::Loose)), Some((Room::new(1, 1), Wall::with_scariness(7))));
    /// # Ok::<(), maze_model::MazeError>(())
    /// ```
    pub fn step(
        self,
        map: &(impl Map + ?Sized),
        room: Room,
        heading: Heading,
    ) -> Option<(Room, Wall)> {
        let (vertical, horizontal) = match heading.directions() {
            (direction, None) => return map.step(room, direction),
            (vertical, Some(horizontal)) => (vertical, horizontal),
        };
        let corners = self.corners?;
        let passage = |room: Room, direction: Direction| map.step(room, direction)?.1.passage();
        let ways = [(vertical, horizontal), (horizontal, vertical)];
        let firsts = ways.map(|(first, _)| passage(room, first));
        let lasts = ways.map(|(first, last)| passage(room.neighbour(first)?, last));
        let [firsts_open, lasts_open] =
            [firsts, lasts].map(|steps| steps.map(|step| step.is_some()));
        let allowing = ways_allowing(corners, firsts_open, lasts_open);
        let next = room.towards(heading)?;
        let meets = |way: usize| {
            let last_reversed = || passage(next, ways[way].1.opposite());
            Some(way_round(firsts[way], lasts[way]?, last_reversed))
        };
        let mildest = (0..2).filter(|&way| allowing[way]).filter_map(meets).min()?;
        Some((next, mildest.into()))
    }

    /// The [step](Self::step) from one room to another, with its way back; `None` if there is none.
    /// A step through a solid wall is given as a power would take it.
    pub fn stride(self, map: &(impl Map + ?Sized), from: Room, to: Room) -> Option<Stride> {
        let heading = from.heading_to(to)?;
        let (_, wall) = self.step(map, from, heading)?;
        let back = self.step(map, to, heading.opposite()).and_then(|(_, wall)| wall.passage());
        Some(Stride::new(wall.passage().unwrap_or(Passage::Empty), back, heading.is_diagonal()))
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self::FOUR
    }
}

impl Corners {
    /// All three, from the strictest.
    pub const ALL: &[Self] = &[Self::Strict, Self::Loose, Self::Free];

    /// `strict`, `loose` or `free`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strict => "strict",
            Self::Loose => "loose",
            Self::Free => "free",
        }
    }
}

impl fmt::Display for Corners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Stride {
    /// A step through `passage`, whose way back goes through `back` or is solid.
    #[inline]
    pub fn new(passage: Passage, back: Option<Passage>, is_diagonal: bool) -> Self {
        Self { passage, back: back.unwrap_or(passage), is_diagonal }
    }
}

#[cfg(test)]
mod tests {
    use maze_model::Maze;

    use super::*;

    #[test]
    fn lengths_are_refused_just_outside_their_range() {
        let is_ok = |(straight, diagonal)| Moves::EIGHT.with_lengths(straight, diagonal).is_ok();
        assert!([(1, 1), (1, 2), (500, 1000), (1000, 1000)].into_iter().all(is_ok));
        assert!(
            ![(0, 0), (2, 1), (1, 3), (501, 1001), (u32::MAX, u32::MAX)].into_iter().any(is_ok)
        );
    }

    #[test]
    fn a_diagonal_meets_the_mildest_of_the_ways_that_allow_it() {
        let meets = |text: &str| {
            let maze: Maze = text.parse().unwrap();
            [Corners::Strict, Corners::Loose, Corners::Free].map(|corners| {
                let step = Moves::eight(corners).step(&maze, Room::new(0, 0), Heading::SouthEast);
                step.and_then(|(_, wall)| wall.to_char())
            })
        };
        assert_eq!(meets("#####\n# ! #\n#!#b#\n# a #\n#####"), [Some('a'); 3]);
        assert_eq!(meets("#####\n# ! #\n###b#\n# a #\n#####"), [None, Some('b'), Some('a')]);
        assert_eq!(meets("#####\n# # #\n###b#\n# # #\n#####"), [None, None, Some('b')]);
        assert_eq!(meets("#####\n# z #\n#y# #\n#   #\n#####"), [Some('y'); 3]);
        assert_eq!(meets("#####\n# z #\n# # #\n#   #\n#####"), [Some(' '); 3]);
        assert_eq!(meets("#####\n#   #\n# ###\n# # #\n#####"), [None; 3]);
    }
}
