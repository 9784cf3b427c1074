#![doc = include_str!("../README.md")]

mod check;
#[doc(hidden)]
pub mod engine;
mod error;
mod exercise;
mod field;
mod laws;
mod query;
mod route;
mod rule;
mod search;

#[doc = include_str!("../ANALYSIS.md")]
pub mod analysis {}

pub use check::{CheckError, certify, replay};
pub use error::SearchError;
pub use exercise::{bonus_search, bonus_search_with_light, path_search};
pub use field::{Field, field};
pub use laws::{BrokenLaw, check_laws};
pub use query::Query;
pub use route::{Answer, Route, Step};
pub use rule::{CustomRule, Fear, ParseRuleError, Rule};
pub use search::{solve, solve_exhaustively};
