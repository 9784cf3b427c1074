//! Turns a block's rows into its columns, and back.

use fearless_simd::prelude::*;

use super::lines::Lines;
#[cfg(target_arch = "x86_64")]
use super::lines::each_line;
use crate::terrain::SIDE;

#[cfg_attr(optimized, inline(always))]
pub(super) fn transpose_32<S: Simd>(simd: S, lines: Lines<u32, S>) -> Lines<u32, S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = simd.level().as_avx2() {
        let columns = avx2::transpose_32(token, each_line!(line => lines[line].to_array()));
        return each_line!(line => SimdBase::load_array(simd, columns[line]));
    }
    transpose_portably(simd, lines)
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn transpose_64<S: Simd>(simd: S, lines: Lines<i64, S>) -> Lines<i64, S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = simd.level().as_avx2() {
        let columns = avx2::transpose_64(token, each_line!(line => lines[line].to_array()));
        return each_line!(line => SimdBase::load_array(simd, columns[line]));
    }
    transpose_portably(simd, lines)
}

#[cfg_attr(optimized, inline(always))]
fn transpose_portably<S: Simd, V: SimdBase<S>>(_: S, mut lines: [V; SIDE]) -> [V; SIDE] {
    for _ in 0..SIDE.ilog2() {
        let before = lines;
        for line in 0..SIDE / 2 {
            (lines[2 * line], lines[2 * line + 1]) =
                before[line].interleave(before[line + SIDE / 2]);
        }
    }
    lines
}

/// AVX2 has no interleave across a whole register, so these take half the instructions or fewer.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_permute2x128_si256, _mm256_unpackhi_epi32, _mm256_unpackhi_epi64,
        _mm256_unpacklo_epi32, _mm256_unpacklo_epi64,
    };

    use fearless_simd::{i64x4, i64x8, prelude::*, u32x8};

    use super::{SIDE, each_line};

    fearless_simd::kernel!(
        #[cfg_attr(optimized, inline(always))]
        pub(super) fn transpose_32(token: Avx2, rows: [[u32; SIDE]; SIDE]) -> [[u32; SIDE]; SIDE] {
            // First each of the four 4 x 4 quarters is transposed, and then two of them change places.
            let mut lines: [__m256i; SIDE] =
                each_line!(line => u32x8::load_array(token, rows[line]).into());
            for _ in 0..2 {
                lines = each_line!(line => {
                    let first = line / 4 * 4 + line % 4 / 2;
                    match line % 2 {
                        0 => _mm256_unpacklo_epi32(lines[first], lines[first + 2]),
                        _ => _mm256_unpackhi_epi32(lines[first], lines[first + 2]),
                    }
                });
            }
            each_line!(line => {
                let column = match line / 4 {
                    0 => _mm256_permute2x128_si256::<0x20>(lines[line % 4], lines[line % 4 + 4]),
                    _ => _mm256_permute2x128_si256::<0x31>(lines[line % 4], lines[line % 4 + 4]),
                };
                u32x8::simd_from(token, column).to_array()
            })
        }
    );

    fearless_simd::kernel!(
        #[cfg_attr(optimized, inline(always))]
        pub(super) fn transpose_64(token: Avx2, rows: [[i64; SIDE]; SIDE]) -> [[i64; SIDE]; SIDE] {
            // A register holds half a line. First each 2 x 2 square is transposed, and then the
            // squares change places.
            let halves: [[__m256i; 2]; SIDE] = each_line!(line => {
                let (left, right) = i64x8::load_array(token, rows[line]).split();
                [left.into(), right.into()]
            });
            let squares = each_line!(line => each_line!(half => {
                let upper = halves[line / 2 * 2][half];
                let lower = halves[line / 2 * 2 + 1][half];
                match line % 2 {
                    0 => _mm256_unpacklo_epi64(upper, lower),
                    _ => _mm256_unpackhi_epi64(upper, lower),
                }
            }; 0 1));
            each_line!(line => {
                let [top, bottom] = each_line!(half => {
                    let first = 4 * half + line % 2;
                    let upper = squares[first][line / 4];
                    let lower = squares[first + 2][line / 4];
                    i64x4::simd_from(token, match line % 4 / 2 {
                        0 => _mm256_permute2x128_si256::<0x20>(upper, lower),
                        _ => _mm256_permute2x128_si256::<0x31>(upper, lower),
                    })
                }; 0 1);
                top.combine(bottom).to_array()
            })
        }
    );
}
