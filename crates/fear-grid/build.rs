//! Tells the crate whether it is being optimised.
//!
//! Vector code is only fast if all of it is inlined into the function that selects the instructions.
//! But without optimisation, inlined functions share no stack slots, and that one function needs a
//! megabyte of stack and minutes to compile. `cfg(debug_assertions)` would not do, because games
//! often optimise their dependencies in a debug build.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if !std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
