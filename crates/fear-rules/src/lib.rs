#![doc = include_str!("../README.md")]

mod amount;
mod approach;
mod effect;
pub mod engine;
mod error;
mod goals;
mod laws;
mod moves;
mod query;
mod route;
mod rule;
mod sight;
mod ties;
mod unit;
mod waypoints;

pub use amount::Amount;
pub use approach::Approach;
pub use effect::{Effect, RuleKind};
pub use error::SearchError;
pub use laws::{BrokenLaw, LawMonitor, check_laws};
pub use moves::{Corners, LengthError, Moves, Stride};
pub use query::Query;
pub use route::{Answer, Route, Step};
pub use rule::{AdditiveRule, CustomRule, Fear, ParseRuleError, Rule, ScaledRule};
pub use ties::Ties;
pub use unit::Unit;
