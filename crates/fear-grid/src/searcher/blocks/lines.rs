//! A block as eight vectors: its rows or, transposed, its columns.

use fearless_simd::{prelude::*, u32x8};
use maze_model::Direction;

use crate::terrain::layout::{BLOCK, SIDE};

pub(super) type Lines<S> = [u32x8<S>; SIDE];

/// An array with a value for each line. Unlike a loop, it is sure to stay in registers.
macro_rules! each_line {
    ($line:ident => $value:expr) => {
        each_line!($line => $value; 0 1 2 3 4 5 6 7)
    };
    ($line:ident => $value:expr; $($number:literal)*) => {
        [$({ let $line: usize = $number; $value }),*]
    };
}

/// The same, for the number of each direction.
macro_rules! each_side {
    ($side:ident => $value:expr) => {
        each_line!($side => $value; 0 1 2 3)
    };
}
pub(super) use {each_line, each_side};

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, cells: &[u32; BLOCK]) -> Lines<S> {
    let rows = cells.as_chunks().0;
    each_line!(line => u32x8::load_array_ref(simd, &rows[line]))
}

#[inline(always)]
pub(super) fn store<S: Simd>(rows: &Lines<S>, cells: &mut [u32; BLOCK]) {
    let cells = cells.as_chunks_mut().0;
    each_line!(line => rows[line].store_array(&mut cells[line]));
}

#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, mut lines: Lines<S>) -> Lines<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let raw = transpose_avx2(
            avx2,
            each_line!(line => u32x8::load_array(avx2, lines[line].to_array()).into()),
        );
        return each_line!(line => u32x8::load_array(simd, u32x8::simd_from(avx2, raw[line]).to_array()));
    }
    for _ in 0..SIDE.ilog2() {
        let before = lines;
        for line in 0..SIDE / 2 {
            (lines[2 * line], lines[2 * line + 1]) =
                simd.interleave_u32x8(before[line], before[line + SIDE / 2]);
        }
    }
    lines
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// AVX2 has no interleave across a whole register, so this takes half the instructions.
    #[inline(always)]
    fn transpose_avx2(
        avx2: Avx2,
        lines: [std::arch::x86_64::__m256i; SIDE],
    ) -> [std::arch::x86_64::__m256i; SIDE] {
        use std::arch::x86_64::{
            _mm256_permute2x128_si256, _mm256_unpackhi_epi32, _mm256_unpacklo_epi32,
        };

        // First each of the four 4 x 4 quarters is transposed, and then two of them change places.
        let mut lines = lines;
        for _ in 0..2 {
            lines = each_line!(line => {
                let (a, b) = (lines[line / 4 * 4 + line % 4 / 2], lines[line / 4 * 4 + line % 4 / 2 + 2]);
                if line.is_multiple_of(2) { _mm256_unpacklo_epi32(a, b) } else { _mm256_unpackhi_epi32(a, b) }
            });
        }
        each_line!(line => match (lines[line % 4], lines[line % 4 + 4]) {
            (a, b) if line < 4 => _mm256_permute2x128_si256::<0x20>(a, b),
            (a, b) => _mm256_permute2x128_si256::<0x31>(a, b),
        })
    }
);

/// Which row or column lies on this side of a block.
#[inline(always)]
pub(super) fn edge_line(side: Direction) -> usize {
    if matches!(side, Direction::North | Direction::West) { 0 } else { SIDE - 1 }
}

/// The cell of one lane of that row or column.
#[inline(always)]
pub(super) fn edge_cell(side: Direction, lane: usize) -> usize {
    match side {
        Direction::North | Direction::South => edge_line(side) * SIDE + lane,
        Direction::East | Direction::West => lane * SIDE + edge_line(side),
    }
}
