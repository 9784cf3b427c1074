//! The [potential](Potential) of a whole line of rooms at once.

use fearless_simd::{i32x8, prelude::*};
use maze_model::Direction;

use crate::{
    kernels::potential::{Potential, gap},
    lanes::{Lane, edge_line},
    terrain::Layout,
};

/// The keys of the rooms on one side of a block, given their levels.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn keys<L: Lane, S: Simd>(
    simd: S,
    potential: &Option<Potential>,
    levels: L::Line<S>,
    layout: &Layout,
    block: usize,
    side: Direction,
) -> L::Line<S> {
    let Some(potential) = potential else { return levels };
    let corner = layout.corner(block);
    let corner = [corner.row as i32, corner.col as i32];
    let across = usize::from(matches!(side, Direction::East | Direction::West));
    let along = 1 - across;
    let line = corner[across] + edge_line(side) as i32;
    let at = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + corner[along];
    // A negative slope wraps around, and the bias brings the sum back.
    let mut sum = splat::<L, S>(simd, potential.bias as i64);
    for (end, [each, diagonal]) in potential.ends.into_iter().zip(potential.slopes) {
        if each != 0 {
            let [first, last] = end[along];
            let gaps = (at - at.max(first).min(last)).abs();
            let other = gap(line, end[across]);
            sum = sum
                + times::<L, S>(gaps.max(other), each)
                + times::<L, S>(gaps.min(other), diagonal);
        }
    }
    levels + (sum >> 1)
}

#[cfg_attr(optimized, inline(always))]
fn times<L: Lane, S: Simd>(distance: i32x8<S>, slope: i64) -> L::Line<S> {
    L::extend_sign(distance) * splat::<L, S>(distance.simd, slope)
}

#[cfg_attr(optimized, inline(always))]
fn splat<L: Lane, S: Simd>(simd: S, number: i64) -> L::Line<S> {
    L::Line::splat(simd, L::pack(number as u64))
}
