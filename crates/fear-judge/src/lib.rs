#![doc = include_str!("../README.md")]

mod call;
mod case;
mod cause;
mod diagnose;
mod error;
mod exam;
mod judge;
mod plan;
mod protocol;
mod report;
mod saved;
mod shrink;
mod solver;

pub use call::{Call, ParseTaskError, Task};
pub use case::Case;
pub use cause::Cause;
pub use error::JudgeError;
pub use judge::Judge;
pub use protocol::{ParseRequestError, Request};
pub use report::{Failure, Finding, Reply, Verdict};
pub use solver::{Confinement, Submission};
