//! The fast path for a row of nothing but short numbers, with one separator between each two.

use std::hint::select_unpredictable;

use crate::{read::split::Separator, wall_list::WallList};

/// So many digits cannot overflow.
const MAX_DIGITS: u32 = 9;

/// Appends the row's tiles if it is such a row, and tells whether it is.
pub(super) fn push(
    row: &[u8],
    separator: Separator,
    tiles: &mut WallList,
    numbers: &mut Vec<u32>,
) -> bool {
    let between = match separator {
        Separator::Nothing => b'0',
        Separator::Gap | Separator::Spaces => b' ',
        Separator::Byte(byte) => byte,
    };
    let row = if between == b'\t' { row } else { row.trim_ascii_end() };
    // A fold has no early exit, so it vectorises.
    if !row.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == between))) {
        return false;
    }
    if separator == Separator::Nothing {
        tiles.extend_ascii(row.iter().map(|&byte| if byte == b'0' { b' ' } else { byte - b'0' }));
        return true;
    }
    // Where the numbers end is unpredictable. So each prefix of a number is stored without a branch,
    // and a separator moves on to the next slot.
    numbers.resize(row.len() + 1, 0);
    let mut count = 0;
    let mut number = 0_u32;
    let mut digits = 0_u32;
    let mut is_plain = true;
    for &byte in row.iter().chain([&between]) {
        let is_end = byte == between;
        numbers[count] = number;
        is_plain &= !is_end | (1..=MAX_DIGITS).contains(&digits);
        let longer = number.wrapping_mul(10).wrapping_add(u32::from(byte & 15));
        (number, digits) = select_unpredictable(is_end, (0, 0), (longer, digits + 1));
        count += usize::from(is_end);
    }
    if is_plain {
        tiles.extend_scariness(&numbers[..count]);
    }
    is_plain
}
