//! The fast path for a row of nothing but short numbers, with one separator between each two.

use crate::{read::split::Separator, wall_list::WallList};

/// A number of up to this many digits cannot overflow.
const MAX_DIGITS: usize = 9;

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
        tiles.extend_ascii(row.iter().copied().map(digit_tile));
        return true;
    }
    let is_one_digit = |&[digit, after]: &[u8; 2]| (digit != between) & (after == between);
    if let (pairs, &[last @ b'0'..=b'9']) = row.as_chunks::<2>()
        && pairs.iter().fold(true, |all, pair| all & is_one_digit(pair))
    {
        tiles.extend_ascii(pairs.iter().map(|pair| pair[0]).chain([last]).map(digit_tile));
        return true;
    }
    numbers.clear();
    for cell in row.split(|&byte| byte == between) {
        if !(1..=MAX_DIGITS).contains(&cell.len()) {
            return false;
        }
        numbers.push(cell.iter().fold(0, |number, &digit| 10 * number + u32::from(digit - b'0')));
    }
    tiles.extend_scariness(numbers);
    true
}

/// The byte with which a [`WallList`] stores the cost that this digit stands for.
fn digit_tile(digit: u8) -> u8 {
    digit - b'0'
}
