//! The tests are one program, since each program is compiled and linked apart.

mod command;
mod java;
mod saved;
mod submissions;
