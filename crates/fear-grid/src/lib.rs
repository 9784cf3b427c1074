#![doc = include_str!("../README.md")]

mod courses;
mod edges;
mod field;
mod grid;
mod kernels;
mod labels;
mod lanes;
// Its types are public only through `inspect`.
#[allow(missing_docs)]
mod plan;
mod searcher;
mod terrain;

#[doc(no_inline)]
pub use fear_rules::{
    Amount, Answer, Approach, BrokenLaw, Corners, Fear, LengthError, Moves, Query, Route, Rule,
    SearchError, Step, Ties, Unit,
};
pub use field::{Field, OwnedField};
pub use grid::Grid;
#[doc(no_inline)]
pub use maze_model::{Direction, Link, Map, Maze, MazeError, Passage, Room, Wall};
pub use searcher::Searcher;
#[doc(hidden)]
pub use searcher::inspect;
pub use terrain::Terrain;
