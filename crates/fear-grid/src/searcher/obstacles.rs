//! The steps that are open in the terrain, but closed to one query. No power opens them.
//!
//! A search reads the terrain as it always does, and then takes these steps away. So it needs no copy
//! of the terrain, and a query without obstacles pays one test a block.

use fear_rules::Corners;
use maze_model::Direction;

use super::{costs::Costs, graph::Graph, impassable::ImpassableSteps};
use crate::terrain::{
    Terrain,
    diagonals::OpenEdges,
    layout::{BLOCK, Place, Shape, place_at},
};

/// What is known of a query's obstacles. It passes from one query's costs to the next.
#[derive(Clone, Default)]
pub(super) struct Obstacles {
    pub(super) impassable: ImpassableSteps,
}

impl Costs {
    #[inline]
    pub(crate) fn has_obstacles(&self) -> bool {
        self.has_impassable
    }

    /// Whether the rule can take a straight step that is not solid.
    #[inline]
    pub(crate) fn is_passable(&self, terrain: &Terrain, place: Place, side: Direction) -> bool {
        !self.has_impassable || !self.of_step(terrain, place, side).is_blocked()
    }

    /// For each direction, the cells of a block whose step is impassable. Any number will do as `block`.
    #[inline]
    fn impassable_steps(&self, terrain: &Terrain, block: usize) -> [u64; 4] {
        self.obstacles.impassable.get_or_find(block, || self.find_impassable_steps(terrain, block))
    }

    #[inline(never)]
    fn find_impassable_steps(&self, terrain: &Terrain, block: usize) -> [u64; 4] {
        Direction::ALL.map(|side| {
            let blocked = (0..BLOCK).fold(0, |cells, cell| {
                let cost = self.of_step(terrain, place_at(block, cell), side);
                cells | u64::from(cost.is_blocked()) << cell
            });
            blocked & terrain.exits[block][side as usize]
        })
    }
}

impl Graph<'_> {
    /// The edges out of a block that need no power. `shape` is that of the terrain's blocks, which a
    /// caller may know as a constant.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn open_edges(
        &self,
        shape: Shape,
        block: usize,
        corners: Option<Corners>,
    ) -> OpenEdges {
        if self.costs.has_impassable {
            self.passable_edges(block, corners)
        } else {
            self.terrain.open_edges(shape, block, corners, self.orientation)
        }
    }

    /// For each direction, the cells of a block whose edge an obstacle closes.
    #[inline(never)]
    pub(crate) fn closed_edges(&self, block: usize) -> [u64; 4] {
        let Self { terrain, costs, orientation } = *self;
        if !costs.has_impassable {
            return [0; 4];
        }
        let steps = |block: usize| costs.impassable_steps(terrain, block);
        terrain.straight_edges(steps, terrain.layout.shape(), block, orientation)
    }

    /// For each direction, the cells of a block that have an edge if powers are free.
    pub(crate) fn crossable_edges(&self, block: usize) -> [u64; 4] {
        without(self.terrain.layout.inner(block), self.closed_edges(block))
    }

    #[inline(never)]
    fn passable_edges(&self, block: usize, corners: Option<Corners>) -> OpenEdges {
        let Self { terrain, costs, orientation } = *self;
        let exits = |block: usize| match terrain.exits.get(block) {
            Some(&exits) => without(exits, costs.impassable_steps(terrain, block)),
            None => [0; 4],
        };
        terrain.edges_of(exits, terrain.layout.shape(), block, corners, orientation)
    }
}

/// For each direction, the cells that are in the first set and not in the second.
#[inline]
pub(super) fn without(cells: [u64; 4], closed: [u64; 4]) -> [u64; 4] {
    std::array::from_fn(|side| cells[side] & !closed[side])
}
