//! The arithmetic of steps, in forms that suit an engine's inner loops.

use std::ops::BitAnd;

use maze_model::Passage;

use crate::Corners;

/// Whether each way round allows a diagonal step, given whether its first and its last step are
/// open. It takes a `bool` for one diagonal, or a bit set for many.
#[inline(always)]
pub fn ways_allowing<T: BitAnd<Output = T> + Copy>(
    corners: Corners,
    first: [T; 2],
    last: [T; 2],
) -> [T; 2] {
    let clear = [first[0] & last[0], first[1] & last[1]];
    match corners {
        Corners::Strict => [clear[0] & clear[1]; 2],
        Corners::Loose => clear,
        Corners::Free => last,
    }
}

/// What one way round of a diagonal step meets. `None` is a solid step, which counts as nothing.
///
/// That is its last step, unless its first is scarier than both the last and the last reversed. On
/// a tile map, the first step and the last reversed enter the same tile, so it is always the last.
#[inline(always)]
pub fn way_round(
    first: Option<Passage>,
    last: Passage,
    last_reversed: impl FnOnce() -> Option<Passage>,
) -> Passage {
    first.filter(|&first| first > last && Some(first) > last_reversed()).unwrap_or(last)
}
