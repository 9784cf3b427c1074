//! The tests are one program, since each program is compiled and linked apart.

mod edit;
mod read;
mod readers;
mod wide;
