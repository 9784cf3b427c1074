#![doc = include_str!("../README.md")]

mod check;
mod exercise;
mod field;
mod search;

#[doc = include_str!("../ANALYSIS.md")]
pub mod analysis {}

pub use check::{CheckError, certify, certify_on_map, replay, replay_on_map};
pub use exercise::{bonus_search, bonus_search_with_light, path_search};
pub use fear_rules::{
    Answer, BrokenLaw, CustomRule, Fear, ParseRuleError, Query, Route, Rule, SearchError, Step,
    check_laws,
};
pub use field::{Field, field};
pub use search::{solve, solve_exhaustively};
