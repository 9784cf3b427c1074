#![doc = include_str!("../README.md")]

pub mod friction;
pub mod plan;
pub mod scenarios;
