use std::{fmt, io};

use crate::{Flag, Place, ReadError, ReadErrorKind};

/// Why a file was not read, and how it could be.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub struct Refusal {
    /// The kind, the place and the cause.
    pub error: ReadError,
    /// One for each ordinary reading of the file. There are none if no flag helps.
    pub remedies: Vec<Remedy>,
}

/// A way to read a file that was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// When it is the right one, such as "0 is a wall".
    pub condition: String,
    /// What to give to [`MapReader::with_flags`](crate::MapReader::with_flags).
    pub flags: Vec<Flag>,
}

impl Refusal {
    pub(crate) fn ambiguous(found: &str, question: &str) -> Self {
        let cause = format!("found {found}; expected to be told {question}");
        ReadError::new(ReadErrorKind::Ambiguous, cause).into()
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { error: self.error.at(place), ..self }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        self.at(Place::Character(line, 1))
    }

    /// Adds a remedy.
    pub(crate) fn or(mut self, condition: impl Into<String>, flags: impl Into<Vec<Flag>>) -> Self {
        self.remedies.push(Remedy { condition: condition.into(), flags: flags.into() });
        self
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self { error, remedies: Vec::new() }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        ReadError::from(error).into()
    }
}

/// The error, and then a line for each remedy.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)?;
        self.remedies.iter().try_for_each(|remedy| write!(f, "\n{remedy}"))
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "if {}, add", self.condition)?;
        self.flags.iter().try_for_each(|flag| write!(f, " {flag}"))
    }
}

pub(crate) fn damaged(cause: impl Into<String>) -> ReadError {
    ReadError::new(ReadErrorKind::Damaged, cause)
}

pub(crate) fn unsupported(cause: impl Into<String>) -> ReadError {
    ReadError::new(ReadErrorKind::Unsupported, cause)
}

pub(crate) fn out_of_range(cause: impl Into<String>) -> ReadError {
    ReadError::new(ReadErrorKind::OutOfRange, cause)
}
