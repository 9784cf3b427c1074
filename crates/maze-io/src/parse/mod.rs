//! Turns a file into a grid of symbols, as its layout says. No parser knows what a symbol means.

mod ascii_grid;
mod cells;
mod characters;
mod decimals;
mod rows;
mod tones;

pub(crate) use ascii_grid::read_ascii_grid;
pub(crate) use rows::read_grid;
pub(crate) use tones::{DARK, LIGHT, Tones};
