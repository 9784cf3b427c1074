#![doc = include_str!("../README.md")]

mod approach;
mod check;
mod exercise;
mod field;
mod network;
mod search;

#[doc = include_str!("../ANALYSIS.md")]
pub mod analysis {}

pub use approach::approach;
pub use check::{CheckError, certify, certify_on_map, replay, replay_on_map};
pub use exercise::{bonus_search, bonus_search_with_light, path_search};
pub use fear_rules::{
    Amount, Answer, Approach, BrokenLaw, Corners, CustomRule, Fear, LengthError, Moves,
    ParseRuleError, Query, Route, Rule, SearchError, Step, Ties, Unit, check_laws,
};
pub use field::{Field, field};
#[doc(no_inline)]
pub use maze_model::{Map, MazeError, Passage, Room, petgraph};
pub use search::{solve, solve_exhaustively};
