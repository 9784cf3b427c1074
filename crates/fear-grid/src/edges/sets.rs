//! Which edges a block has, as a set of its cells for each heading. Diagonals are derived from the
//! straight steps, so they take no memory, and an edit has nothing more to update.

use fear_rules::{Corners, engine::ways_allowing};
use maze_model::{Direction, Heading};

use super::{Graph, Orientation};
use crate::{lanes::each_side, terrain::pull};

/// The edges that need no power.
#[derive(Clone, Copy)]
pub(crate) struct OpenEdges {
    pub(crate) open: [u64; 8],
    /// For a diagonal, where the way round by the neighbour above or below allows it, and where the
    /// way by the one beside does.
    pub(super) ways: [[u64; 2]; 8],
}

impl Graph<'_> {
    /// The edges out of a block that need no power. Without `corners` there are no diagonals.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn open_edges(&self, block: usize, corners: Option<Corners>) -> OpenEdges {
        if self.obstacles.is_some() {
            self.edges_past_obstacles(block, corners)
        } else if corners.is_some() && self.is_amid_open_ground(block) {
            OpenEdges { open: [u64::MAX; 8], ways: [[u64::MAX; 2]; 8] }
        } else {
            self.edges_of(|block| self.exits(block), block, corners)
        }
    }

    /// For each direction, the cells of a block that have an edge if powers are free.
    #[inline(never)]
    pub(crate) fn crossable_edges(&self, block: usize) -> [u64; 4] {
        let impassable = self.turned(|block| self.closed(block).steps, block);
        without(without(self.terrain.layout.inner(block), impassable), self.avoided_edges(block))
    }

    /// In a search against the steps, the cells of a block that this walker can leave but never enter,
    /// such as solid tiles. A search along the steps reaches none of those, unless it starts there.
    pub(crate) fn unenterable(&self, block: usize) -> u64 {
        if self.orientation == Orientation::Forwards {
            return 0;
        }
        let steps = |block: usize| {
            if self.costs.can_cross_walls() && block < self.terrain.blocks.len() {
                without(self.terrain.layout.inner(block), self.closed(block).steps)
            } else {
                self.passable_exits(block)
            }
        };
        // Only past free corners can a room be left that no straight step leaves.
        let diagonals = match self.costs.moves.corners() {
            corners @ Some(Corners::Free) => {
                any(self.reversed().passable_edges(block, corners).open)
            }
            _ => 0,
        };
        let leaving = any(steps(block)) | diagonals | self.link_ends(block, Orientation::Forwards);
        leaving & !any(self.turned(steps, block)) & !self.link_ends(block, Orientation::Backwards)
    }

    /// [`Self::open_edges`] as if no room were avoided. A mean cost counts such a way back.
    #[inline(never)]
    pub(super) fn passable_edges(&self, block: usize, corners: Option<Corners>) -> OpenEdges {
        if self.costs.impassable.is_some() {
            self.edges_of(|block| self.passable_exits(block), block, corners)
        } else {
            Self { obstacles: None, ..*self }.open_edges(block, corners)
        }
    }

    /// Impassable steps go before the diagonals are derived, and avoided rooms after. So only the
    /// first are corners.
    #[inline(never)]
    fn edges_past_obstacles(&self, block: usize, corners: Option<Corners>) -> OpenEdges {
        let mut edges = self.passable_edges(block, corners);
        if self.has_avoided() && corners.is_some() {
            edges.open = without(edges.open, self.avoided_edges(block));
        } else if self.has_avoided() {
            let closed: [u64; 4] = self.avoided_edges(block);
            edges.open.iter_mut().zip(closed).for_each(|(open, closed)| *open &= !closed);
        }
        edges
    }

    /// For the first `N` headings, the cells of a block whose edge an avoided room closes.
    #[cfg_attr(optimized, inline(always))]
    fn avoided_edges<const N: usize>(&self, block: usize) -> [u64; N] {
        // The cells in which no edge begins, and those in which none ends.
        let shut = |block: usize| match (self.closed(block), self.orientation) {
            (closed, Orientation::Forwards) => (closed.to_leave, closed.to_enter),
            (closed, Orientation::Backwards) => (closed.to_enter, closed.to_leave),
        };
        let (beginnings, own) = shut(block);
        let mut ends = [0; N];
        for (cells, heading) in ends.iter_mut().zip(Heading::ALL) {
            *cells = shut(self.terrain.layout.next_block(block, heading)).1;
        }
        std::array::from_fn(|number| {
            let beside = |side: Direction| pull(own, ends[side as usize], side);
            beginnings
                | match Heading::ALL[number].directions() {
                    (side, None) => beside(side),
                    (vertical, Some(horizontal)) => pull(
                        beside(horizontal),
                        pull(ends[vertical as usize], ends[number], horizontal),
                        vertical,
                    ),
                }
        })
    }

    /// For each direction, the cells whose step is not solid. Any number will do as `block`.
    #[cfg_attr(optimized, inline(always))]
    fn exits(&self, block: usize) -> [u64; 4] {
        self.terrain.exits.get(block).copied().unwrap_or([0; 4])
    }

    #[cfg_attr(optimized, inline(always))]
    fn passable_exits(&self, block: usize) -> [u64; 4] {
        without(self.exits(block), self.closed(block).steps)
    }

    /// The edges out of a block, if each block had these `exits`.
    #[cfg_attr(optimized, inline(always))]
    fn edges_of(
        &self,
        exits: impl Fn(usize) -> [u64; 4],
        block: usize,
        corners: Option<Corners>,
    ) -> OpenEdges {
        let layout = &self.terrain.layout;
        let straight = self.turned(&exits, block);
        let mut edges = OpenEdges { open: [0; 8], ways: [[0; 2]; 8] };
        edges.open[..4].copy_from_slice(&straight);
        let Some(corners) = corners else { return edges };

        let next = |side: Direction| layout.next_block(block, side);
        let around = [
            self.turned(&exits, next(Direction::North)),
            self.turned(&exits, next(Direction::South)),
            self.turned(&exits, next(Direction::East)),
            self.turned(&exits, next(Direction::West)),
        ];
        // The other rules need an open step in each direction, which keeps them within the map.
        let inner = if corners == Corners::Free { layout.inner(block) } else { [u64::MAX; 4] };
        for number in 4..8 {
            let (vertical, Some(horizontal)) = Heading::ALL[number].directions() else { continue };
            let [v, h] = [vertical as usize, horizontal as usize];
            let near = [straight[v], straight[h]];
            let far = [
                pull(straight[h], around[v][h], vertical),
                pull(straight[v], around[h][v], horizontal),
            ];
            let ways = match self.orientation {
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
        let row = |middle: usize| &self.terrain.exits[middle - 1..=middle + 1];
        // A block that can be left on all sides has all eight neighbours.
        are_open(&self.terrain.exits[block..=block])
            && are_open(row(block))
                & are_open(row(self.terrain.layout.next_block(block, Direction::North)))
                & are_open(row(self.terrain.layout.next_block(block, Direction::South)))
    }

    /// For each direction, the cells of a block whose edge stands for one of the `steps`.
    #[cfg_attr(optimized, inline(always))]
    fn turned(&self, steps: impl Fn(usize) -> [u64; 4], block: usize) -> [u64; 4] {
        let own = steps(block);
        if self.orientation == Orientation::Forwards {
            return own;
        }
        // Past the outer wall lies nothing, or a room whose own step back meets the outer wall.
        each_side!(number => {
            let side = Direction::ALL[number];
            let back = side.opposite() as usize;
            pull(own[back], steps(self.terrain.layout.next_block(block, side))[back], side)
        })
    }
}

/// The cells that are in a set for any heading.
#[inline]
pub(crate) fn any<const N: usize>(sets: [u64; N]) -> u64 {
    sets.into_iter().fold(0, |all, cells| all | cells)
}

/// For each heading, the cells that are in the first set and not in the second.
#[inline]
fn without<const N: usize>(cells: [u64; N], closed: [u64; N]) -> [u64; N] {
    std::array::from_fn(|side| cells[side] & !closed[side])
}
