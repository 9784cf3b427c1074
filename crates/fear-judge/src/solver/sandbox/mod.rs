//! Keeps a submission's processes from the rest of the machine.

#[cfg_attr(
    all(
        target_os = "linux",
        target_endian = "little",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ),
    path = "linux.rs"
)]
mod system;

use std::path::PathBuf;

use crate::JudgeError;
pub(super) use system::spawn;

/// Whether Java submissions, and the compiler that reads them, are kept from the rest of the
/// machine. A [command](crate::Submission::Command) never is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Confinement {
    /// They are confined, or else not run: for other people's code.
    Required,
    /// They are confined where the system can do that: for your own code.
    #[default]
    IfPossible,
    /// They run with your rights.
    Off,
}

/// All that a confined process may touch, besides what any program needs of the system.
#[allow(dead_code, reason = "only Linux reads them")]
pub(super) struct Grants {
    /// Files and folders that it may read and run.
    pub(super) readable: Vec<PathBuf>,
    pub(super) writable: Writable,
}

/// The one folder in which a confined process may write.
#[allow(dead_code, reason = "only Linux reads them")]
pub(super) enum Writable {
    /// It may make folders there too.
    Tree(PathBuf),
    /// It may only make files, so it can leave nothing too deep or too closed to be removed.
    Files(PathBuf),
}

impl Confinement {
    /// Whether to confine on this system.
    pub(super) fn applies(self) -> Result<bool, JudgeError> {
        match self {
            Self::Off => Ok(false),
            Self::IfPossible => Ok(system::is_supported()),
            Self::Required if system::is_supported() => Ok(true),
            Self::Required => Err(JudgeError::CannotConfine),
        }
    }
}
