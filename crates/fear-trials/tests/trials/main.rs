//! The tests are one program, since each program is compiled and linked apart.

mod cases;
mod engines;
mod properties;
mod ties;
