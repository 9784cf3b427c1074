//! The heuristic of bidirectional A*.
//!
//! Each side adds to a room's doubled level its distance from the far end, less its distance from
//! the near end. A distance is the least cost times the Manhattan distance, so no step lowers the
//! key. The two sides' terms cancel, so a room's two keys add up to twice its walk and a constant.

use fearless_simd::{i32x8, prelude::*, u32x8};
use maze_model::{Direction, Room};

use super::lines::edge_line;
use crate::{
    searcher::problem::Problem,
    terrain::layout::{Place, SIDE},
};

#[derive(Clone, Copy)]
pub(super) struct Potential {
    /// The first and last row, and the first and last column, of the rooms at each end.
    near: [[i32; 2]; 2],
    far: [[i32; 2]; 2],
    least_cost: i32,
    /// Added to every key, to keep it from going below 0.
    pub(super) offset: u32,
}

impl Potential {
    /// For a search without a heuristic, whose keys are its doubled levels.
    pub(super) const NONE: Self =
        Self { near: [[0; 2]; 2], far: [[0; 2]; 2], least_cost: 0, offset: 0 };

    /// For the search from the sources, and for the one from `target`.
    pub(super) fn both(problem: &Problem<'_>, target: Place) -> [Self; 2] {
        let layout = &problem.terrain.layout;
        let near = bounds(problem.sources.iter().map(|&(place, _)| layout.room(place)));
        let far = bounds([layout.room(target)].into_iter());
        // A smaller cost is still a lower bound, and keeps keys within 32 bits.
        let span = layout.rows + layout.cols;
        let least_cost = problem.costs.least_add().min((1 << 29) / span);
        let forward = Self { near, far, least_cost: least_cost as i32, offset: least_cost * span };
        [forward, Self { near: far, far: near, ..forward }]
    }

    #[inline]
    pub(super) fn key(&self, level: u32, room: impl FnOnce() -> Room) -> u32 {
        if self.least_cost == 0 {
            return 2 * level;
        }
        let room = room();
        let distance = self.along(0, room.row as i32) + self.along(1, room.col as i32);
        (2 * level + self.offset).wrapping_add_signed(self.least_cost * distance)
    }

    /// The keys of the rooms on one side of the block with this corner.
    #[inline(always)]
    pub(super) fn keys<S: Simd>(
        &self,
        simd: S,
        levels: u32x8<S>,
        corner: impl FnOnce() -> Room,
        side: Direction,
    ) -> u32x8<S> {
        if self.least_cost == 0 {
            return levels + levels;
        }
        let corner = corner();
        let corner = [corner.row as i32, corner.col as i32];
        let fixed = usize::from(matches!(side, Direction::East | Direction::West));
        let lanes = i32x8::load_array(simd, std::array::from_fn::<_, SIDE, _>(|lane| lane as i32));
        let at = lanes + corner[1 - fixed];
        let ([far_first, far_last], [near_first, near_last]) =
            (self.far[1 - fixed], self.near[1 - fixed]);
        let distance = (at - at.max(far_first).min(far_last)).abs()
            - (at - at.max(near_first).min(near_last)).abs()
            + self.along(fixed, corner[fixed] + edge_line(side) as i32);
        levels + levels + self.offset + (distance * self.least_cost).bitcast::<u32x8<S>>()
    }

    /// Along one axis, the distance from the far end less that from the near end.
    #[inline(always)]
    fn along(&self, axis: usize, at: i32) -> i32 {
        let distance = |[first, last]: [i32; 2]| (at - at.max(first).min(last)).abs();
        distance(self.far[axis]) - distance(self.near[axis])
    }
}

fn bounds(rooms: impl Iterator<Item = Room>) -> [[i32; 2]; 2] {
    let boxes = rooms.map(|room| [[room.row as i32; 2], [room.col as i32; 2]]);
    let union = |a: [[i32; 2]; 2], b: [[i32; 2]; 2]| {
        [0, 1].map(|axis| [a[axis][0].min(b[axis][0]), a[axis][1].max(b[axis][1])])
    };
    boxes.reduce(union).unwrap_or_default()
}
