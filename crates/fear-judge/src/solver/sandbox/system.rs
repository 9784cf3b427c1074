//! A system on which we cannot confine. On Linux, `linux.rs` takes the place of this file.

use std::{
    io,
    process::{Child, Command},
};

use super::Grants;

pub(super) fn is_supported() -> bool {
    false
}

pub(in crate::solver) fn spawn(_: &mut Command, _: &Grants) -> io::Result<Child> {
    Err(io::ErrorKind::Unsupported.into())
}
