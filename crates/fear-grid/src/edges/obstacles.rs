//! The steps that are closed to one query: through impassable passages, and into avoided rooms. No
//! power opens them.
//!
//! A search reads the terrain as it always does, and then takes these steps away. So it needs no copy
//! of the terrain, and a query without obstacles pays one test a block.

use fear_rules::{Corners, Query};
use maze_model::{Direction, Heading};

use super::{
    Graph,
    avoided::AvoidedRooms,
    costs::Costs,
    diagonals::{OpenEdges, Orientation},
    impassable::ImpassableSteps,
};
use crate::terrain::{Place, Terrain, cells_where, place_at};

/// What is known of a query's obstacles. It passes from one query's costs to the next.
#[derive(Clone, Default)]
pub(crate) struct Obstacles {
    pub(crate) impassable: ImpassableSteps,
    avoided: AvoidedRooms,
}

impl Costs {
    #[inline]
    pub(crate) fn has_obstacles(&self) -> bool {
        self.has_impassable | self.has_avoided
    }

    /// Whether an obstacle may close an edge of this block.
    #[inline]
    pub(crate) fn has_obstacles_near(&self, block: usize) -> bool {
        self.has_impassable || self.has_avoided && self.obstacles.avoided.touch(block)
    }

    /// Takes the avoided rooms of a query, which a search with this `orientation` follows from its starts.
    #[inline]
    pub(crate) fn avoid(&mut self, terrain: &Terrain, query: &Query, orientation: Orientation) {
        self.has_avoided = !query.avoided().is_empty();
        if self.has_avoided {
            self.obstacles.avoided.prepare(&terrain.layout, query, orientation);
        }
    }

    /// Whether an avoided room closes the step out of `place`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_avoided(&self, terrain: &Terrain, place: Place, side: Heading) -> bool {
        self.has_avoided && self.obstacles.avoided.closes(place, terrain.layout.next(place, side))
    }

    /// For each direction, the cells of a block whose step is impassable. Any number will do as `block`.
    #[inline]
    fn impassable_steps(&self, terrain: &Terrain, block: usize) -> [u64; 4] {
        if !self.has_impassable {
            return [0; 4];
        }
        self.obstacles.impassable.get_or_find(block, || self.find_impassable_steps(terrain, block))
    }

    #[inline(never)]
    fn find_impassable_steps(&self, terrain: &Terrain, block: usize) -> [u64; 4] {
        Direction::ALL.map(|side| {
            let is_blocked = |cell| self.of_step(terrain, place_at(block, cell), side).is_blocked();
            cells_where(is_blocked) & terrain.exits[block][side as usize]
        })
    }
}

impl Graph<'_> {
    /// The edges out of a block that need no power.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn open_edges(&self, block: usize, corners: Option<Corners>) -> OpenEdges {
        if self.costs.has_obstacles_near(block) {
            self.edges_past_obstacles(block, corners)
        } else {
            self.terrain.open_edges(block, corners, self.orientation)
        }
    }

    /// [`Self::open_edges`] as if no room were avoided. A mean cost counts such a way back.
    #[inline(never)]
    pub(crate) fn passable_edges(&self, block: usize, corners: Option<Corners>) -> OpenEdges {
        let Self { terrain, costs, orientation } = *self;
        let exits = |block: usize| match terrain.exits.get(block) {
            Some(&exits) => without(exits, costs.impassable_steps(terrain, block)),
            None => [0; 4],
        };
        if costs.has_impassable {
            terrain.edges_of(exits, block, corners, orientation)
        } else {
            terrain.open_edges(block, corners, orientation)
        }
    }

    /// For each direction, the cells of a block whose edge an obstacle closes.
    #[inline(never)]
    pub(crate) fn closed_edges(&self, block: usize) -> [u64; 4] {
        let Self { terrain, costs, orientation } = *self;
        let steps = |block: usize| costs.impassable_steps(terrain, block);
        let impassable = terrain.straight_edges(steps, block, orientation);
        if !costs.has_avoided {
            return impassable;
        }
        let avoided: [u64; 4] =
            costs.obstacles.avoided.closed_edges(&terrain.layout, block, orientation);
        std::array::from_fn(|side| impassable[side] | avoided[side])
    }

    /// In a search against the steps, the cells of a block that this walker can leave but never enter,
    /// such as solid tiles. A search along the steps reaches none of those, unless it starts there.
    pub(crate) fn unenterable(&self, block: usize) -> u64 {
        let Self { terrain, costs, orientation } = *self;
        if orientation == Orientation::Forwards {
            return 0;
        }
        let steps = |block: usize| {
            let Some(&exits) = terrain.exits.get(block) else { return [0; 4] };
            let exits = if costs.can_cross_walls() { terrain.layout.inner(block) } else { exits };
            without(exits, costs.impassable_steps(terrain, block))
        };
        let any = |sides: [u64; 4]| sides.into_iter().fold(0, |all, cells| all | cells);
        let entries = terrain.straight_edges(steps, block, orientation);
        let mut exits = any(steps(block));
        // Only past free corners can a room be left that no straight step leaves.
        if let corners @ Some(Corners::Free) = costs.moves.corners() {
            let edges =
                Self { orientation: Orientation::Forwards, ..*self }.passable_edges(block, corners);
            exits = edges.open.into_iter().fold(exits, |all, cells| all | cells);
        }
        exits & !any(entries)
    }

    /// For each direction, the cells of a block that have an edge if powers are free.
    pub(crate) fn crossable_edges(&self, block: usize) -> [u64; 4] {
        without(self.terrain.layout.inner(block), self.closed_edges(block))
    }

    #[inline(never)]
    fn edges_past_obstacles(&self, block: usize, corners: Option<Corners>) -> OpenEdges {
        let Self { terrain, costs, orientation } = *self;
        let mut edges = self.passable_edges(block, corners);
        if costs.has_avoided {
            let closed = costs.obstacles.avoided.closed_edges(&terrain.layout, block, orientation);
            edges.open = without(edges.open, closed);
        }
        edges
    }
}

/// For each heading, the cells that are in the first set and not in the second.
#[inline]
pub(crate) fn without<const N: usize>(cells: [u64; N], closed: [u64; N]) -> [u64; N] {
    std::array::from_fn(|side| cells[side] & !closed[side])
}
