//! A block as eight vectors: its rows or, transposed, its columns.

use fearless_simd::{mask32x8, prelude::*};
use maze_model::Direction;

use super::Lane;
use crate::terrain::{BLOCK, SIDE};

pub(crate) type Lines<L, S> = [<L as Lane>::Line<S>; SIDE];

/// An array with a value for each line. Unlike a loop, it is sure to stay in registers. But each
/// copy is inlined apart, which is slow to compile, so results that go to memory take a loop.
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
        $crate::lanes::each_line!($side => $value; 0 1 2 3)
    };
}

/// Runs a block with the instructions of `$simd`, in a function that is not inlined into one that has
/// them already. Such a function is compiled once for all its callers.
macro_rules! vectorized {
    ($simd:expr, $work:block) => {
        $simd.vectorize(
            #[cfg_attr(optimized, inline(always))]
            || $work,
        )
    };
}
pub(crate) use {each_line, each_side, vectorized};

#[cfg_attr(optimized, inline(always))]
pub(crate) fn load<L: Lane, S: Simd>(simd: S, cells: &[L; BLOCK]) -> Lines<L, S> {
    let rows = cells.as_chunks().0;
    each_line!(line => L::Line::load_array_ref(simd, &rows[line]))
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn store<L: Lane, S: Simd>(rows: &Lines<L, S>, cells: &mut [L; BLOCK]) {
    let cells = cells.as_chunks_mut().0;
    each_line!(line => rows[line].store_array(&mut cells[line]));
}

/// The lanes of one row that are in a set of cells.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn cells_of<S: Simd>(simd: S, cells: u64, row: usize) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, cells >> (row * SIDE))
}

/// Which row or column lies on this side of a block.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn edge_line(side: Direction) -> usize {
    if matches!(side, Direction::North | Direction::West) { 0 } else { SIDE - 1 }
}

/// The cell of one lane of that row or column.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn edge_cell(side: Direction, lane: usize) -> usize {
    match side {
        Direction::North | Direction::South => edge_line(side) * SIDE + lane,
        Direction::East | Direction::West => lane * SIDE + edge_line(side),
    }
}
