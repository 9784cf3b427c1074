//! The two widths in which a block's levels are held. All other vector code is generic over them.

use fearless_simd::{i32x8, i64x8, prelude::*, u32x8};

use super::{
    BlockBuffers,
    decode::Scratch,
    lines::{Lines, each_line},
    queue::BlockQueue,
    transpose::{transpose_32, transpose_64},
};
use crate::{
    searcher::labels::{Level, Stored},
    terrain::layout::SIDE,
};

/// A level or a cost in one lane of a vector.
///
/// [`Stored::UNREACHED`] is also the cost of a blocked step. It has all bits set but the highest
/// few, so two of them can be added, and an `or` turns any cost into it.
pub(in crate::searcher) trait Lane: Stored + SimdIntElement {
    /// A row or a column of a block.
    type Line<S: Simd>: SimdInt<S, Element = Self, Array = [Self; SIDE]>;

    /// Levels up to this are exact. A higher one only says that the true level is higher than this.
    const EXACT: Level;
    /// Above every key.
    const HIGHEST: Self;

    fn scratch(buffers: &mut BlockBuffers) -> (&mut Scratch<Self>, &mut BlockQueue);

    /// The lane for a level or a cost, which is only exact up to [`Self::EXACT`].
    #[inline]
    fn saturating(level: Level) -> Self {
        Self::pack(level.min(Self::EXACT + 1))
    }

    /// [`Self::saturating`] for each lane.
    fn widen<S: Simd>(numbers: u32x8<S>) -> Self::Line<S>;

    /// Multiplies costs by a length, with saturation. Each may be the sum of two that were widened.
    fn scale<S: Simd>(costs: Lines<Self, S>, length: u32) -> Lines<Self, S>;

    /// Each lane modulo the width, so that -1 still has all bits set.
    fn extend_sign<S: Simd>(numbers: i32x8<S>) -> Self::Line<S>;

    fn transpose<S: Simd>(simd: S, lines: Lines<Self, S>) -> Lines<Self, S>;

    /// Whether a room is reached, but with a level that is not exact.
    fn any_inexact<S: Simd>(lines: &Lines<Self, S>) -> bool;
}

impl Lane for u32 {
    type Line<S: Simd> = u32x8<S>;

    /// With the costliest step on top, it is still below `UNREACHED`. So the first level on a walk
    /// that is not exact is always seen.
    const EXACT: Level = (1 << 30) - 2;
    const HIGHEST: Self = Self::MAX;

    fn scratch(buffers: &mut BlockBuffers) -> (&mut Scratch<Self>, &mut BlockQueue) {
        (buffers.narrow.get_or_insert_default(), &mut buffers.queue)
    }

    #[cfg_attr(optimized, inline(always))]
    fn widen<S: Simd>(numbers: u32x8<S>) -> u32x8<S> {
        numbers.min(Self::saturating(Level::MAX))
    }

    #[cfg_attr(optimized, inline(always))]
    fn scale<S: Simd>(costs: Lines<Self, S>, length: u32) -> Lines<Self, S> {
        let saturated = Self::saturating(Level::MAX);
        let least_saturating = saturated.div_ceil(length);
        each_line!(line => (costs[line].min(least_saturating) * length).min(saturated))
    }

    #[cfg_attr(optimized, inline(always))]
    fn extend_sign<S: Simd>(numbers: i32x8<S>) -> u32x8<S> {
        numbers.bitcast()
    }

    #[cfg_attr(optimized, inline(always))]
    fn transpose<S: Simd>(simd: S, lines: Lines<Self, S>) -> Lines<Self, S> {
        transpose_32(simd, lines)
    }

    #[cfg_attr(optimized, inline(always))]
    fn any_inexact<S: Simd>(lines: &Lines<Self, S>) -> bool {
        // With 1 added, bit 30 is set in just the levels above `EXACT` and below `UNREACHED`.
        let mut bits = u32x8::splat(lines[0].simd, 0);
        each_line!(line => bits |= lines[line] + 1);
        !(bits & (1 << 30)).simd_eq(0).all_true()
    }
}

/// Signed, because AVX2 compares only signed lanes of this width.
impl Lane for i64 {
    type Line<S: Simd> = i64x8<S>;

    /// No walk gets here. Fear starts at -10^18 or more, and a search fails above 2 × 10^18.
    const EXACT: Level = (1 << 62) - 3;
    const HIGHEST: Self = Self::MAX;

    fn scratch(buffers: &mut BlockBuffers) -> (&mut Scratch<Self>, &mut BlockQueue) {
        (buffers.wide.get_or_insert_default(), &mut buffers.queue)
    }

    #[cfg_attr(optimized, inline(always))]
    fn widen<S: Simd>(numbers: u32x8<S>) -> i64x8<S> {
        let (low, high) = numbers.widen();
        low.combine(high).bitcast()
    }

    #[cfg_attr(optimized, inline(always))]
    fn scale<S: Simd>(costs: Lines<Self, S>, length: u32) -> Lines<Self, S> {
        each_line!(line => costs[line] * i64::from(length))
    }

    #[cfg_attr(optimized, inline(always))]
    fn extend_sign<S: Simd>(numbers: i32x8<S>) -> i64x8<S> {
        let (low, high) = numbers.widen();
        low.combine(high)
    }

    #[cfg_attr(optimized, inline(always))]
    fn transpose<S: Simd>(simd: S, lines: Lines<Self, S>) -> Lines<Self, S> {
        transpose_64(simd, lines)
    }

    #[cfg_attr(optimized, inline(always))]
    fn any_inexact<S: Simd>(_: &Lines<Self, S>) -> bool {
        false
    }
}
