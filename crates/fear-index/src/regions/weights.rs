//! How the costs of steps become the weights of the index's graph, and a walk's weight its cost again.

use fear_rules::Fear;
use maze_model::{Direction, Heading};

use super::hierarchy::Directedness;
use crate::{
    BuildError,
    steps::{Id, StepGraph},
};

/// The encoding of costs that suits one map.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    shape: Shape,
    /// No weight may be 0. So if some step is free, a weight counts its steps in this many bits below
    /// its cost, which are enough for any best walk. Otherwise there are none.
    step_bits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Each step costs what the way back costs.
    Symmetric,
    /// All steps into a room cost the same, and each has a way back. A step's weight is its cost
    /// plus that of the way back, which makes the graph undirected too.
    Tiles,
    Directed,
}

impl Weights {
    pub(crate) fn new(steps: &StepGraph) -> Result<Self, BuildError> {
        let mut is_symmetric = true;
        let mut is_tiles = true;
        let mut step_bits = 0;
        let mut most = 0;
        for id in (0..steps.rooms()).filter(|&id| steps.is_node(id)) {
            for (side, next) in steps.exits(id) {
                let cost = steps.cost(id, side);
                let has_way_back = steps.is_open(next, side.opposite());
                is_symmetric =
                    is_symmetric && has_way_back && cost == steps.cost(next, side.opposite());
                is_tiles = is_tiles && has_way_back && Some(cost) == entry_cost(steps, next);
                most = most.max(cost);
                if cost == 0 {
                    step_bits = steps.rooms().ilog2() + 1;
                }
            }
        }
        let shape = match (is_symmetric, is_tiles) {
            (true, _) => Shape::Symmetric,
            (false, true) => Shape::Tiles,
            (false, false) => Shape::Directed,
        };
        let weights = Self { shape, step_bits };
        // The weight of a walk through every room must be well within 64 bits.
        let heaviest = (2 * u128::from(most) + 1) * steps.rooms() as u128;
        if heaviest << step_bits < 1 << 62 { Ok(weights) } else { Err(BuildError::TooLarge) }
    }

    pub(crate) fn directedness(self) -> Directedness {
        match self.shape {
            Shape::Symmetric | Shape::Tiles => Directedness::Undirected,
            Shape::Directed => Directedness::Directed,
        }
    }

    /// The weight of a step between two nodes, if it is open.
    #[inline]
    pub(crate) fn of(self, steps: &StepGraph, id: Id, side: Heading) -> Option<u64> {
        let mut cost = steps.is_open(id, side).then(|| steps.cost(id, side))?;
        if self.shape == Shape::Tiles {
            cost += steps.cost(steps.next(id, side), side.opposite());
        }
        Some(cost << self.step_bits | u64::from(self.step_bits > 0))
    }

    /// The cost of a walk between two nodes that has this weight.
    pub(crate) fn fear(self, steps: &StepGraph, weight: u64, from: Id, to: Id) -> Fear {
        let ends = self.end_term(steps, to) - self.end_term(steps, from);
        (self.without_steps(weight) + ends) / self.factor()
    }

    /// A weight without its count of steps. With the [`Self::end_term`] of a walk's last node added
    /// and that of its first taken off, this is [`Self::factor`] times the walk's cost.
    #[inline]
    pub(crate) fn without_steps(self, weight: u64) -> Fear {
        (weight >> self.step_bits) as Fear
    }

    /// What corrects a walk's weight for one of its ends. On a tile map, the way back enters the
    /// same tiles as the way there, except that it enters the first tile and not the last.
    pub(crate) fn end_term(self, steps: &StepGraph, id: Id) -> Fear {
        if self.shape == Shape::Tiles { entry_cost(steps, id).unwrap_or(0) as Fear } else { 0 }
    }

    pub(crate) fn factor(self) -> Fear {
        if self.shape == Shape::Tiles { 2 } else { 1 }
    }

    /// Whether most nodes have four straight steps of one weight.
    pub(crate) fn is_open_ground(self, steps: &StepGraph) -> bool {
        let is_level = |&id: &Id| {
            let weights = Direction::ALL.map(|side| self.of(steps, id, side.into()));
            weights[0].is_some() && weights == [weights[0]; 4]
        };
        let sample = || (0..steps.rooms()).step_by(7).filter(|&id| steps.is_node(id));
        2 * sample().filter(is_level).count() > sample().count()
    }
}

/// The cost of a step into a room, from a neighbour that the room has a step to.
fn entry_cost(steps: &StepGraph, id: Id) -> Option<u64> {
    let (side, next) =
        steps.exits(id).find(|&(side, next)| steps.is_open(next, side.opposite()))?;
    Some(steps.cost(next, side.opposite()))
}
