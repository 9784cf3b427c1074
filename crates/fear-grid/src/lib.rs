#![doc = include_str!("../README.md")]

mod field;
mod grid;
mod searcher;
mod terrain;

#[doc(no_inline)]
pub use fear_rules::{Answer, Fear, Query, Route, Rule, SearchError};
pub use field::{Field, OwnedField};
pub use grid::Grid;
pub use searcher::Searcher;
pub use terrain::Terrain;
