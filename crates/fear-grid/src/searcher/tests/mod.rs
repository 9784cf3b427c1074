//! The tests that look inside a searcher.

mod choice;
mod forced;
mod instructions;
mod large;
mod work;
