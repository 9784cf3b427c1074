#![doc = include_str!("../README.md")]

mod field;
mod grid;
mod searcher;
mod terrain;

#[doc(no_inline)]
pub use fear_rules::{
    Answer, Approach, BrokenLaw, Corners, Fear, LengthError, Moves, Query, Route, Rule,
    SearchError, Step, Ties, Unit,
};
pub use field::{Field, OwnedField};
pub use grid::Grid;
#[doc(no_inline)]
pub use maze_model::{Direction, Map, Maze, MazeError, Passage, Room, Wall};
pub use searcher::Searcher;
#[cfg(feature = "_tricks")]
#[doc(hidden)]
pub use searcher::tricks::Trick;
pub use terrain::Terrain;
