//! What a step meets, in one byte or in 32 bits.

use std::hint::select_unpredictable;

use maze_model::{Direction, Passage, Wall};

/// Below [`ZERO`], the scariness itself, with 0 for an empty passage.
pub(crate) type Code = u8;

/// A spirit of scariness 0.
pub(crate) const ZERO: Code = 252;
/// A spirit whose scariness is kept beside the block.
pub(crate) const LARGE: Code = 253;
/// An inner solid wall, which a power can cross.
pub(crate) const SOLID: Code = 254;
/// The outer wall, and all walls of padding.
pub(crate) const OUTER: Code = 255;

/// The codes of the four steps out of a room, with north in the lowest byte.
pub(crate) type Codes = u32;

/// What a step meets, in a lane of a vector: the scariness, or 0 for an empty passage or a solid
/// wall, or [`ZERO_NUMBER`].
pub(crate) type Number = u32;

/// A spirit of scariness 0 shares its number with the scariest of all, since there is one more
/// passage than 32 bits can count. Their codes differ, but no vector can tell them apart.
pub(crate) const ZERO_NUMBER: Number = Number::MAX;

/// The least scariness whose code is [`LARGE`].
pub(crate) const LEAST_LARGE: u32 = ZERO as u32;

#[inline]
pub(super) fn number_of(wall: Wall) -> Number {
    let scariness = if let Wall::Spirit(spirit) = wall { spirit.get() } else { 0 };
    select_unpredictable(wall == Wall::with_cost(0), ZERO_NUMBER, scariness)
}

/// It does not branch, so that a loop over it becomes vector instructions.
#[inline]
pub(crate) fn encode(wall: Wall) -> Code {
    let number = number_of(wall);
    let code = select_unpredictable(number < LEAST_LARGE, number as Code, LARGE);
    let code = select_unpredictable(wall == Wall::with_cost(0), ZERO, code);
    select_unpredictable(matches!(wall, Wall::Solid), SOLID, code)
}

/// The number for a code other than [`LARGE`].
#[inline]
pub(crate) fn small_number(code: Code) -> Number {
    match code {
        ..ZERO => code.into(),
        ZERO => ZERO_NUMBER,
        _ => 0,
    }
}

/// The passage for a code other than [`LARGE`], which is an empty one for a solid wall.
#[inline]
pub(crate) fn small_passage(code: Code) -> Passage {
    match code {
        1..ZERO => Passage::with_cost(code.into()),
        ZERO => Passage::with_cost(0),
        _ => Passage::Empty,
    }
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
