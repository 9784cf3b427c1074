#![doc = include_str!("../README.md")]

pub mod brute_force;
pub mod random;
mod step_map;
mod steps;
mod truth;

pub use step_map::StepMap;
pub use truth::Truth;
