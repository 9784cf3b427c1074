//! A lower bound on the weight of any walk between two rooms, which steers a climb.
//!
//! With diagonals, a node on open ground has an arc to every higher one in a whole cone, so arcs are
//! many. But few of its ancestors lie near enough to the straight line to matter.

use maze_model::Room;

use super::weights::Weights;
use crate::steps::StepGraph;

/// Where steps differ more than this many times in weight, the bound is too low to be of use.
const MAX_SPREAD: u64 = 2;

/// The octile distance, at the least weights of a straight and a diagonal step.
#[derive(Clone)]
pub(crate) struct LowerBound {
    straight: u64,
    diagonal: u64,
    /// The room of each node.
    rooms: Vec<Room>,
}

impl LowerBound {
    /// `None` where it would not pay. `nodes` has the id of each node's room.
    pub(crate) fn new(steps: &StepGraph, weights: Weights, nodes: &[u32]) -> Option<Self> {
        steps.walker.moves().corners()?;
        let mut least = [u64::MAX; 2];
        let mut most = 0;
        for id in nodes.iter().map(|&id| id as usize) {
            for (side, _) in steps.exits(id) {
                let weight = weights.of(steps, id, side)?;
                let least = &mut least[usize::from(side.is_diagonal())];
                *least = weight.min(*least);
                most = weight.max(most);
            }
        }
        // Two straight steps can replace a diagonal, and a zigzag of diagonals can replace straight
        // ones.
        let straight = least[0].min(least[1]);
        let diagonal = least[1].min(straight.checked_mul(2)?);
        let rooms = nodes.iter().map(|&id| steps.room(id as usize));
        (most <= straight * MAX_SPREAD).then(|| Self { straight, diagonal, rooms: rooms.collect() })
    }

    #[inline]
    pub(crate) fn between(&self, from: Room, to: Room) -> u64 {
        let rows = u64::from(from.row.abs_diff(to.row));
        let cols = u64::from(from.col.abs_diff(to.col));
        self.straight * rows.abs_diff(cols) + self.diagonal * rows.min(cols)
    }

    #[inline]
    pub(crate) fn room(&self, node: usize) -> Room {
        self.rooms[node]
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.rooms[..])
    }
}
