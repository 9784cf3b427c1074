//! Sets `cfg(optimized)` for the builds in which the kernels are inlined by force.
//!
//! Vector code is only fast if all of it is inlined into the function that selects the instructions.
//! But that function takes a minute to compile, which nobody who chose `opt-level` 0 or 1 wants to
//! wait for. Without optimisation it also needs a megabyte of stack, since inlined functions then
//! share no slots. `cfg(debug_assertions)` would not do, because games often optimise their
//! dependencies fully in a debug build.
//!
//! Where vectors may be emulated, as in WebAssembly, such a debug build checks every lane apart, and
//! optimising all those checks in one function takes over ten minutes. No instructions are selected
//! there, so only a release build is inlined.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let has_vectors = matches!(&*setting("CARGO_CFG_TARGET_ARCH"), "x86" | "x86_64" | "aarch64");
    let is_quick_build = matches!(&*setting("OPT_LEVEL"), "0" | "1");
    if !is_quick_build && (has_vectors || setting("PROFILE") == "release") {
        println!("cargo::rustc-cfg=optimized");
    }
}
