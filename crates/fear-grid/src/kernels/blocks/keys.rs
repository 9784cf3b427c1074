//! The [potential](Potential) of a whole line of rooms at once.

use fearless_simd::{i32x8, prelude::*};
use maze_model::Direction;

use crate::{
    kernels::{
        guide::Term,
        potential::{Potential, gap},
    },
    lanes::{Lane, edge_line},
    terrain::Layout,
};

/// The keys of the rooms on one side of a block, given their levels.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn keys<L: Lane, S: Simd>(
    simd: S,
    potential: &Option<Potential<'_>>,
    levels: L::Line<S>,
    layout: &Layout,
    block: usize,
    side: Direction,
) -> L::Line<S> {
    let Some(potential) = potential else { return levels };
    let corner = layout.corner(block);
    let origin = [corner.row as i32, corner.col as i32];
    let across = usize::from(matches!(side, Direction::East | Direction::West));
    let along = 1 - across;
    let line = origin[across] + edge_line(side) as i32;
    let at = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + origin[along];
    // A negative slope wraps around, and the bias brings the sum back.
    let mut sum = splat::<L, S>(simd, potential.bias as i64);
    if let Some((guide, sign)) = potential.guide {
        let [straight, diagonal] = guide.lengths;
        let mut least = i32x8::splat(simd, i32::MAX);
        for &Term { beacon, weight } in &*guide.terms(corner) {
            let [longer, shorter] = gaps(at, beacon.area[along], gap(line, beacon.area[across]));
            let distance = longer * straight + shorter * (diagonal - straight);
            least = least.min((distance - beacon.free).max(0) + beacon.rest);
            if weight != 0 {
                sum += times::<L, S>(least, sign * weight);
                least = i32x8::splat(simd, i32::MAX);
            }
        }
        return levels + (sum >> 1);
    }
    for (end, [each, diagonal]) in potential.ends.into_iter().zip(potential.slopes) {
        if each != 0 {
            let [longer, shorter] = gaps(at, end[along], gap(line, end[across]));
            sum += times::<L, S>(longer, each) + times::<L, S>(shorter, diagonal);
        }
    }
    levels + (sum >> 1)
}

/// For each room of a line, the greater and the lesser of its gap to a range along it and the `other` gap.
#[cfg_attr(optimized, inline(always))]
fn gaps<S: Simd>(at: i32x8<S>, [first, last]: [i32; 2], other: i32) -> [i32x8<S>; 2] {
    let gaps = (at - at.max(first).min(last)).abs();
    [gaps.max(other), gaps.min(other)]
}

#[cfg_attr(optimized, inline(always))]
fn times<L: Lane, S: Simd>(distance: i32x8<S>, slope: i64) -> L::Line<S> {
    L::extend_sign(distance) * splat::<L, S>(distance.simd, slope)
}

#[cfg_attr(optimized, inline(always))]
fn splat<L: Lane, S: Simd>(simd: S, number: i64) -> L::Line<S> {
    L::Line::splat(simd, L::pack(number as u64))
}
