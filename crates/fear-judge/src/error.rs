use std::{io, path::PathBuf};

/// Why there are no verdicts.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The Java sources do not compile; these are the compiler's words.
    #[error("the submission does not compile")]
    Compile(String),
    /// The Java sources compile, but the JVM ends with these words before it is asked anything.
    #[error("the submission compiles, but Java cannot start it: {0}")]
    Load(String),
    /// Java cannot be compiled or run on this machine, for this reason.
    #[error("no working JDK: {0}")]
    NoJdk(String),
    /// Confinement is [required](crate::Confinement::Required), and the system has none.
    #[error(
        "this system cannot confine Java submissions, which takes Linux 6.2 or later with Landlock, so each could change the others and your files; to judge them with your rights, in a container say, add --unconfined"
    )]
    CannotConfine,
    /// There is no file or folder at this path.
    #[error("{0} is missing: there is no such file or folder")]
    Missing(PathBuf),
    /// The path is no Java submission.
    #[error("found no MazeSolver.java in {0}: name the file, or a folder or zip that holds it")]
    NoSources(PathBuf),
    /// A file, folder or zip of the submission cannot be read.
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable {
        /// The file, folder or zip.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The submission has a solver in each of these files.
    #[error("found several solvers, so name one: {}", .0.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", "))]
    SeveralSolvers(Vec<PathBuf>),
    /// The submission is past this limit.
    #[error("the submission is too large: {0}")]
    TooLarge(&'static str),
    /// The solver has no `bonusSearch`, or is a `MazeSolverWithPower`.
    #[error(
        "this looks like part 1 or 2 of the series; the judge covers part 3, with its `bonusSearch`"
    )]
    EarlierPart,
    /// The submission's own `Maze` or `Room` gets this wrong.
    #[error(
        "Maze.java or Room.java does not read a maze as the exercise says, so the solver would fail with the course's own: {0}"
    )]
    Misread(String),
    /// The solver uses these members, which only the submission's own `Maze` or `Room` has.
    #[error(
        "the solver would not compile with the course's Maze.java and Room.java, which have no {}; if yours are the course's own, name them with --starter",
        .0.join(" and no ")
    )]
    AddedMembers(Vec<String>),
    /// The path given for the course's own classes holds none.
    #[error("found no Maze.java in {0}: name the folder with the course's own classes")]
    NoStarter(PathBuf),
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
    /// Temporary files could not be written.
    #[error("cannot write to the temporary folder: {0}")]
    Io(io::Error),
}

impl JudgeError {
    /// Whether the submission's author is to blame, as for a verdict other than "pass".
    pub fn is_fault(&self) -> bool {
        matches!(
            self,
            Self::Compile(_)
                | Self::Load(_)
                | Self::EarlierPart
                | Self::Misread(_)
                | Self::AddedMembers(_)
        )
    }
}

impl From<io::Error> for JudgeError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
