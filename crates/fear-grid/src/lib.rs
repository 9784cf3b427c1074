#![doc = include_str!("../README.md")]

mod field;
mod grid;
mod searcher;
mod terrain;

#[doc(no_inline)]
pub use fear_rules::{
    Answer, Approach, Corners, Fear, LengthError, Moves, Query, Route, Rule, SearchError, Ties,
    Unit,
};
pub use field::{Field, OwnedField};
pub use grid::Grid;
pub use searcher::Searcher;
#[cfg(feature = "_tricks")]
#[doc(hidden)]
pub use searcher::tricks::Trick;
pub use terrain::Terrain;
