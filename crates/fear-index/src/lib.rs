#![doc = include_str!("../README.md")]

mod builder;
mod corners;
mod ends;
mod error;
mod index;
mod regions;
mod searcher;
mod steps;

pub use builder::Builder;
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
