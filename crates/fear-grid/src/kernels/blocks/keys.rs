//! The [potential](Potential) of a whole line of rooms at once.

use fearless_simd::{i32x8, prelude::*};
use maze_model::{Direction, Room};

use crate::{
    kernels::potential::{Potential, gap},
    lanes::{Lane, edge_line, vectorized},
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
    if !potential.guides.is_empty() {
        return levels + guided::<L, S>(simd, potential, corner, side);
    }
    let corner = [corner.row as i32, corner.col as i32];
    let across = usize::from(matches!(side, Direction::East | Direction::West));
    let along = 1 - across;
    let line = corner[across] + edge_line(side) as i32;
    let at = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + corner[along];
    // A negative slope wraps around, and the bias brings the sum back.
    let mut sum = splat::<L, S>(simd, potential.bias as i64);
    for (end, weight) in potential.ends.into_iter().zip(potential.weights) {
        if weight != 0 {
            let [each, diagonal] = [potential.slopes[0] * weight, potential.slopes[1] * weight];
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

/// The potential by its guides, on one side of the block with this corner.
#[inline(never)]
fn guided<L: Lane, S: Simd>(
    simd: S,
    potential: &Potential<'_>,
    corner: Room,
    side: Direction,
) -> L::Line<S> {
    vectorized!(simd, {
        let origin = [corner.row as i32, corner.col as i32];
        let across = usize::from(matches!(side, Direction::East | Direction::West));
        let along = 1 - across;
        let line = origin[across] + edge_line(side) as i32;
        let at = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + origin[along];
        let mut sum = splat::<L, S>(simd, potential.bias as i64);
        for (beacons, slope) in potential.beacons() {
            let [straight, diagonal] = beacons.lengths;
            let mut least = i32x8::splat(simd, i32::MAX);
            for beacon in beacons.near(corner) {
                let [first, last] = beacon.area[along];
                let gaps = (at - at.max(first).min(last)).abs();
                let other = gap(line, beacon.area[across]);
                let distance = gaps.max(other) * straight + gaps.min(other) * (diagonal - straight);
                least = least.min((distance - beacon.free).max(0) + beacon.rest);
            }
            sum += times::<L, S>(least, slope);
        }
        sum >> 1
    })
}

#[cfg_attr(optimized, inline(always))]
fn times<L: Lane, S: Simd>(distance: i32x8<S>, slope: i64) -> L::Line<S> {
    L::extend_sign(distance) * splat::<L, S>(distance.simd, slope)
}

#[cfg_attr(optimized, inline(always))]
fn splat<L: Lane, S: Simd>(simd: S, number: i64) -> L::Line<S> {
    L::Line::splat(simd, L::pack(number as u64))
}
