#![doc = include_str!("../README.md")]

mod aim;
mod board;
mod census;
mod dead_ends;
mod field;
mod grid;
mod islands;
mod layout;

#[doc(no_inline)]
pub use fear_solvers::{Answer, Fear, Query, Route, Rule, SearchError};
pub use field::Field;
pub use grid::Grid;
