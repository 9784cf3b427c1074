use maze_model::Direction;

use super::{
    code::{Code, LARGE},
    layout::Layout,
};

/// The statistics from which a search is chosen. They depend on the map alone, and not on the edits
/// that led to it, so the same map always gets the same search.
#[derive(Clone)]
pub(crate) struct Census {
    /// How many steps have each code.
    pub(super) steps: [u32; 256],
    /// How many pairs of neighbours meet different walls in the two directions.
    pub(super) asymmetric: u32,
    /// Inside blocks, the pairs of rooms that can be walked both ways, and the rooms in such pairs.
    links: i64,
    linked: i64,
}

impl Census {
    pub(super) fn new() -> Self {
        Self { steps: [0; 256], asymmetric: 0, links: 0, linked: 0 }
    }

    /// Counts a block with these exits in (`sign` is 1) or out (-1).
    pub(super) fn count_links(&mut self, layout: &Layout, exits: &[u64; 4], sign: i64) {
        let mut linked = 0;
        for side in [Direction::South, Direction::East] {
            let back = side.opposite();
            let ends = layout.shift(exits[side as usize], side).0 & exits[back as usize];
            self.links += sign * i64::from(ends.count_ones());
            linked |= ends | layout.shift(ends, back).0;
        }
        self.linked += sign * i64::from(linked.count_ones());
    }

    pub(crate) fn has(&self, code: Code) -> bool {
        self.steps[usize::from(code)] > 0
    }

    pub(crate) fn has_large(&self) -> bool {
        self.has(LARGE)
    }

    /// Whether every step meets the same wall as the way back.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.asymmetric == 0
    }

    /// Whether the map is open ground rather than corridors. A block of open ground has 1.75 links
    /// a room, and a maze without loops has less than 1.
    pub(crate) fn is_open(&self) -> bool {
        5 * self.links >= 6 * self.linked
    }
}
