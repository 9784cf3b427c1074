//! Levels, and the forms in which they are held: in a label, and in the lanes of a vector. All other
//! vector code is generic over these. This touches only `terrain`.

mod lines;
mod transpose;

use fearless_simd::{i32x8, i64x8, prelude::*, u32x8};

use crate::terrain::SIDE;
pub(crate) use lines::{
    Lines, cells_of, each_line, each_side, edge_cell, edge_line, load, store, vectorized,
};
use transpose::{transpose_32, transpose_64};

/// The set of vector instructions to use. All sets give the same labels.
pub type Instructions = fearless_simd::Level;

/// Fear above a base that no walk goes below, so that it is unsigned.
pub(crate) type Level = u64;

/// The level of a room that cannot be had, and the result of a step that cannot be taken.
pub(crate) const NEVER: Level = Level::MAX;

/// A level as it is stored. If 32 bits overflow, the search starts again with 64.
pub(crate) trait Stored: Copy + Ord + Send + Sync + 'static {
    const UNREACHED: Self;

    fn unpack(self) -> Level;

    /// Keeps the low bits.
    fn pack(level: Level) -> Self;

    #[inline]
    fn reached(self) -> Option<Level> {
        (self != Self::UNREACHED).then(|| self.unpack())
    }
}

impl Stored for u32 {
    /// Two of these can be added in a vector lane.
    const UNREACHED: Self = i32::MAX as Self;

    #[inline]
    fn unpack(self) -> Level {
        self.into()
    }

    #[inline]
    fn pack(level: Level) -> Self {
        level as Self
    }
}

/// The wide lanes of the search by blocks.
impl Stored for i64 {
    /// Two of these can be added in a vector lane.
    const UNREACHED: Self = Self::MAX / 2;

    #[inline]
    fn unpack(self) -> Level {
        self as Level
    }

    #[inline]
    fn pack(level: Level) -> Self {
        level as Self
    }
}

/// Every level, also those of an opaque rule.
impl Stored for u64 {
    const UNREACHED: Self = NEVER;

    #[inline]
    fn unpack(self) -> Level {
        self
    }

    #[inline]
    fn pack(level: Level) -> Self {
        level
    }
}

/// A level or a cost in one lane of a vector.
///
/// [`Stored::UNREACHED`] is also the cost of a blocked step. It has all bits set but the highest
/// few, so two of them can be added, and an `or` turns any cost into it.
pub(crate) trait Lane: Stored + SimdIntElement {
    /// A row or a column of a block.
    type Line<S: Simd>: SimdInt<S, Element = Self, Array = [Self; SIDE]>;

    /// Levels up to this are exact. A higher one only says that the true level is higher than this.
    const EXACT: Level;
    /// Above every key.
    const HIGHEST: Self;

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
