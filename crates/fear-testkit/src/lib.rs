#![doc = include_str!("../README.md")]

pub mod brute_force;
pub mod geometry;
pub mod random;
pub mod samples;
mod step_map;
mod steps;
mod truth;
mod turns;

pub use step_map::StepMap;
pub use truth::Truth;
pub use turns::count_turns;
