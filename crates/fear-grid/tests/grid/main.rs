//! The tests are one program, since each program is compiled and linked apart.

mod choice;
mod fields;
mod forced;
mod instructions;
mod large;
mod layers;
mod links;
mod reuse;
mod visits;
mod work;
