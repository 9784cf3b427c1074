//! What a step meets, in one byte.

use std::hint::select_unpredictable;

use maze_model::{Direction, Wall};

/// Below [`LARGE`], the scariness itself, with 0 for an empty passage.
pub(crate) type Code = u8;

/// A spirit whose scariness is kept beside the block.
pub(crate) const LARGE: Code = 253;
/// An inner solid wall, which a power can cross.
pub(crate) const SOLID: Code = 254;
/// The outer wall, and all walls of padding.
pub(crate) const OUTER: Code = 255;

/// The codes of the four steps out of a room, with north in the lowest byte.
pub(crate) type Codes = u32;

/// 0 unless the wall is a spirit.
#[inline]
pub(crate) fn scariness_of(wall: Wall) -> u32 {
    if let Wall::Spirit(spirit) = wall { spirit.get() } else { 0 }
}

/// It does not branch, so that a loop over it becomes vector instructions.
#[inline]
pub(crate) fn encode(wall: Wall) -> Code {
    let small = scariness_of(wall).min(LARGE.into()) as Code;
    select_unpredictable(matches!(wall, Wall::Solid), SOLID, small)
}

/// The scariness for a code other than [`LARGE`], with 0 for a solid wall.
#[inline]
pub(crate) fn small_scariness(code: Code) -> u32 {
    if code < LARGE { code.into() } else { 0 }
}

#[inline]
pub(crate) fn code_at(codes: Codes, side: Direction) -> Code {
    (codes >> (8 * side as u32)) as Code
}

/// A bit for each direction whose code is below `barrier`, which is [`SOLID`] or [`OUTER`].
#[inline]
pub(crate) fn sides_below(codes: Codes, barrier: Code) -> u32 {
    // A byte of `clear` is 0 just if its code has all the barrier's bits.
    let clear = !codes & Codes::from_ne_bytes([barrier; 4]);
    let top_bits = (((clear & 0x7f7f_7f7f) + 0x7f7f_7f7f) | clear) & 0x8080_8080;
    top_bits.wrapping_mul(0x0020_4081) >> 28
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_below_tests_each_byte_alone() {
        for (code, other) in (0..=OUTER).flat_map(|a| [0, 127, SOLID, OUTER].map(|b| (a, b))) {
            for (side, barrier) in (0..4).flat_map(|side| [(side, SOLID), (side, OUTER)]) {
                let mut bytes = [other; 4];
                bytes[side] = code;
                let expected = (0..4).map(|side| u32::from(bytes[side] < barrier) << side).sum();
                assert_eq!(sides_below(u32::from_le_bytes(bytes), barrier), expected);
            }
        }
    }
}
