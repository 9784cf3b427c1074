#![doc = include_str!("../README.md")]

mod arc_path;
mod bound;
mod build;
mod climb;
mod closest;
mod error;
mod hierarchy;
mod index;
mod searcher;
mod steps;
mod table;
mod tree;
mod weights;

pub use build::Builder;
pub use error::BuildError;
#[doc(no_inline)]
pub use fear_rules::{
    Amount, Answer, Corners, Fear, LengthError, Moves, Query, Route, Rule, SearchError, Step, Ties,
    Unit,
};
pub use index::Index;
#[doc(no_inline)]
pub use maze_model::{Map, MazeError, Passage, Room};
pub use searcher::Searcher;
