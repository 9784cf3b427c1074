//! Diagonal steps. They are derived from the straight ones when they are needed, so they take no
//! memory, and an edit has nothing more to update.

use fear_rules::{
    Corners, Moves, Stride,
    engine::{way_round, ways_allowing},
};
use maze_model::{Direction, Heading, Passage};

use crate::terrain::{OUTER, Place, SOLID, Terrain, code_at, pull};

/// Whether a search follows the steps or goes against them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Orientation {
    Forwards,
    Backwards,
}

/// Which edges lead out of a block's cells, as a set of cells for each heading. Forwards, an edge is
/// the step to that neighbour. Backwards, it is the step from there.
#[derive(Clone, Copy)]
pub(crate) struct OpenEdges {
    pub(crate) open: [u64; 8],
    /// For a diagonal, where the way round by the neighbour above or below allows it, and where the
    /// way by the one beside does.
    pub(crate) ways: [[u64; 2]; 8],
}

impl Orientation {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Forwards => Self::Backwards,
            Self::Backwards => Self::Forwards,
        }
    }
}

impl Terrain {
    /// Whether the neighbour in this heading is in the map.
    #[inline]
    pub(crate) fn has_neighbour(&self, place: Place, heading: Heading) -> bool {
        let (first, second) = heading.directions();
        let codes = self.codes(place);
        code_at(codes, first) != OUTER && code_at(codes, second.unwrap_or(first)) != OUTER
    }

    /// What the step to a neighbour in the map goes through; `None` if it is solid or not allowed.
    /// `is_passable` may close a straight step that is not solid.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn open_passage(
        &self,
        place: Place,
        heading: Heading,
        moves: Moves,
        is_passable: impl Fn(Place, Direction) -> bool + Copy,
    ) -> Option<Passage> {
        let is_open = |(place, side): (Place, Direction)| {
            self.code(place, side) < SOLID && is_passable(place, side)
        };
        let (vertical, horizontal) = match heading.directions() {
            (side, None) => return is_open((place, side)).then(|| self.passage(place, side)),
            (vertical, Some(horizontal)) => (vertical, horizontal),
        };
        let firsts = [(place, vertical), (place, horizontal)];
        let lasts = [
            (self.layout.next(place, vertical), horizontal),
            (self.layout.next(place, horizontal), vertical),
        ];
        let firsts_open = [is_open(firsts[0]), is_open(firsts[1])];
        let lasts_open = [is_open(lasts[0]), is_open(lasts[1])];
        let meets = |way: usize| {
            let (by, side) = lasts[way];
            let open =
                |step: (Place, Direction)| is_open(step).then(|| self.passage(step.0, step.1));
            let last_reversed = || open((self.layout.next(by, side), side.opposite()));
            way_round(open(firsts[way]), self.passage(by, side), last_reversed)
        };
        match ways_allowing(moves.corners()?, firsts_open, lasts_open) {
            [false, false] => None,
            _ if self.is_tiles => Some(self.passage(lasts[0].0, lasts[0].1)),
            [true, true] => Some(meets(0).min(meets(1))),
            [true, false] => Some(meets(0)),
            [false, true] => Some(meets(1)),
        }
    }

    /// A step that a walk has taken, so one that is allowed or else used a power.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn stride(
        &self,
        place: Place,
        heading: Heading,
        moves: Moves,
        is_passable: impl Fn(Place, Direction) -> bool + Copy,
    ) -> Stride {
        let passage = match heading.directions() {
            (side, None) => self.passage(place, side),
            (side, Some(other)) if self.is_tiles => {
                self.passage(self.layout.next(place, other), side)
            }
            _ => self.open_passage(place, heading, moves, is_passable).unwrap_or(Passage::Empty),
        };
        let back = || {
            self.open_passage(
                self.layout.next(place, heading),
                heading.opposite(),
                moves,
                is_passable,
            )
        };
        Stride::new(passage, moves.has_mean_costs().then(back).flatten(), heading.is_diagonal())
    }

    /// The edges out of a block that need no power.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn open_edges(
        &self,
        block: usize,
        corners: Option<Corners>,
        orientation: Orientation,
    ) -> OpenEdges {
        if corners.is_some() && self.is_amid_open_ground(block) {
            return OpenEdges { open: [u64::MAX; 8], ways: [[u64::MAX; 2]; 8] };
        }
        let exits = |block: usize| self.exits.get(block).copied().unwrap_or([0; 4]);
        self.edges_of(exits, block, corners, orientation)
    }

    /// [`Self::open_edges`], if each block had these `exits`. Those must take any number.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn edges_of(
        &self,
        exits: impl Fn(usize) -> [u64; 4],
        block: usize,
        corners: Option<Corners>,
        orientation: Orientation,
    ) -> OpenEdges {
        let straight = self.straight_edges(&exits, block, orientation);
        let mut edges = OpenEdges { open: [0; 8], ways: [[0; 2]; 8] };
        edges.open[..4].copy_from_slice(&straight);
        let Some(corners) = corners else { return edges };

        let next = |side: Direction| self.layout.next_block(block, side);
        let around = [
            self.straight_edges(&exits, next(Direction::North), orientation),
            self.straight_edges(&exits, next(Direction::South), orientation),
            self.straight_edges(&exits, next(Direction::East), orientation),
            self.straight_edges(&exits, next(Direction::West), orientation),
        ];
        // The other rules need an open step in each direction, which keeps them within the map.
        let inner = if corners == Corners::Free { self.layout.inner(block) } else { [u64::MAX; 4] };
        for number in 4..8 {
            let (vertical, Some(horizontal)) = Heading::ALL[number].directions() else { continue };
            let [v, h] = [vertical as usize, horizontal as usize];
            let near = [straight[v], straight[h]];
            let far = [
                pull(straight[h], around[v][h], vertical),
                pull(straight[v], around[h][v], horizontal),
            ];
            let ways = match orientation {
                Orientation::Forwards => ways_allowing(corners, near, far),
                Orientation::Backwards => ways_allowing(corners, far, near),
            };
            edges.ways[number] = [ways[0] & inner[v] & inner[h], ways[1] & inner[v] & inner[h]];
            edges.open[number] = edges.ways[number][0] | edges.ways[number][1];
        }
        edges
    }

    /// Whether all steps are open out of a block and the eight around it.
    #[cfg_attr(optimized, inline(always))]
    fn is_amid_open_ground(&self, block: usize) -> bool {
        let are_open = |blocks: &[[u64; 4]]| {
            blocks.as_flattened().iter().fold(u64::MAX, |all, cells| all & cells) == u64::MAX
        };
        let row = |middle: usize| &self.exits[middle - 1..=middle + 1];
        // A block that can be left on all sides has all eight neighbours.
        are_open(&self.exits[block..=block])
            && are_open(row(block))
                & are_open(row(self.layout.next_block(block, Direction::North)))
                & are_open(row(self.layout.next_block(block, Direction::South)))
    }

    /// For each direction, the cells whose edge stands for one of the steps in `exits`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn straight_edges(
        &self,
        exits: impl Fn(usize) -> [u64; 4],
        block: usize,
        orientation: Orientation,
    ) -> [u64; 4] {
        // Past the outer wall lies nothing, or a room whose own step back meets the outer wall.
        let entries = |side: Direction| {
            let back = side.opposite() as usize;
            pull(exits(block)[back], exits(self.layout.next_block(block, side))[back], side)
        };
        match orientation {
            Orientation::Forwards => exits(block),
            Orientation::Backwards => [
                entries(Direction::North),
                entries(Direction::South),
                entries(Direction::East),
                entries(Direction::West),
            ],
        }
    }
}
