use std::{io, path::PathBuf};

/// Why there are no verdicts.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The Java sources do not compile; these are the compiler's words. This is the one error
    /// that is the submission's own fault.
    #[error("the submission does not compile")]
    Compile(String),
    /// Java cannot be compiled or run on this machine, for this reason.
    #[error(
        "no working JDK ({0}): install one, such as OpenJDK 17 \
         (`apt install default-jdk`, `brew install openjdk`), so that `javac` and `java` are on the PATH"
    )]
    NoJdk(String),
    /// The folder is not a Java submission.
    #[error("found no MazeSolver.java in {0} or its src folder: name the folder that holds it")]
    NoSources(PathBuf),
    /// The command could not be started.
    #[error("cannot start `{}`: {error}", program.display())]
    Start {
        /// The program.
        program: PathBuf,
        /// The system's reason.
        error: io::Error,
    },
    /// The text is not a saved case, for this reason.
    #[error("not a case saved by `fear judge --save`: {0}")]
    BadCase(String),
    /// The [interrupt flag](crate::Judge::with_interrupt) was raised.
    #[error("interrupted")]
    Interrupted,
    /// The sources could not be read, or temporary files could not be written.
    #[error("cannot read the sources or write to the temporary folder: {0}")]
    Io(io::Error),
}

impl From<io::Error> for JudgeError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
