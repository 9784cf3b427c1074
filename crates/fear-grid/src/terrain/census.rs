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
    /// Inside blocks, the pairs of rooms that can be walked both ways, and the rooms in such pairs.
    links: i64,
    linked: i64,
}

impl Census {
    pub(super) fn new() -> Self {
        Self { steps: [0; 256], links: 0, linked: 0 }
    }

    pub(super) fn count_steps(&mut self, codes: &[Code]) {
        for &code in codes {
            self.steps[usize::from(code)] += 1;
        }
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

    /// Whether there are at least this many links for each 100 rooms. Open ground has 175, a perfect
    /// maze 90, and one with a tenth of its walls removed 98.
    pub(crate) fn has_links(&self, percent: i64) -> bool {
        100 * self.links >= percent * self.linked
    }
}
