//! The tests are one program, since each program is compiled and linked apart.

mod edit;
mod formats;
mod fractions;
mod options;
mod rasters;
mod read;
mod readers;
mod slips;
mod wide;
