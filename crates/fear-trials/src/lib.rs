#![doc = include_str!("../README.md")]

pub mod cross_check;
pub mod level_ground;
pub mod links;
pub mod readers;
pub mod searches;
pub mod sight;
pub mod work_limit;
