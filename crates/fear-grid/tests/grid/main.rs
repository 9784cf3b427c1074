//! The tests are one program, since each program is compiled and linked apart.

mod fields;
mod reuse;
