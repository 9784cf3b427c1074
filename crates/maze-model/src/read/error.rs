use std::{
    fmt, io,
    path::{Path, PathBuf},
};

/// Why input is not a maze, and where.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    kind: ReadErrorKind,
    path: Option<PathBuf>,
    position: Option<(usize, usize)>,
    excerpt: Option<(String, String)>,
}

/// What a [`ReadError`] is about.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be opened or read.
    #[error(transparent)]
    Io(io::Error),
    /// No line looks like part of a maze.
    #[error("found no maze; expected a top wall such as `#####`")]
    NoMaze,
    /// A row of the maze comes before any top wall.
    #[error("found a row of the maze; expected its top wall, a line of `#`")]
    TopWall,
    /// A line is shorter or longer than the top wall.
    #[error("found a line {found} characters wide; expected {expected}, like the top wall")]
    Width {
        /// The width of this line.
        found: usize,
        /// The width of the top wall.
        expected: usize,
    },
    /// A line starts to the left of this column, where the top wall starts.
    #[error("found `#` in the margin; expected the left wall in column {0}, like the top wall")]
    Indent(usize),
    /// The top wall has this even number of characters.
    #[error("found a top wall {0} characters wide; expected an odd number: 2C+1 for C columns")]
    EvenWidth(usize),
    /// The maze ends after this many lines, without a bottom wall.
    #[error(
        "found the end after {0} line(s) of maze; expected a bottom wall: 2R+1 lines for R rows"
    )]
    Unfinished(usize),
    /// The maze goes on after a blank line.
    #[error("found a blank line with more maze below it; expected one maze, without blank lines")]
    BlankLine,
    /// A tab stands in the maze.
    #[error("found a tab; expected spaces")]
    Tab,
    /// A no-break space stands in the maze.
    #[error("found a no-break space (U+{:04X}); expected a plain space", u32::from(*.0))]
    NoBreakSpace(char),
    /// Some other kind of space stands in a room or on a post.
    #[error("found an unusual space (U+{:04X}); expected a plain space", u32::from(*.0))]
    OddSpace(char),
    /// A combining mark pushes its line out of shape.
    #[error(
        "found a combining mark (U+{:04X}); expected one character per spirit: save the text as NFC",
        u32::from(*.0)
    )]
    CombiningMark(char),
    /// The input has a NUL byte.
    #[error("found a NUL byte; expected text: UTF-8, or UTF-16 with its byte-order mark")]
    Nul,
    /// A line is damaged, or not in the encoding of the rest.
    #[error("found damaged or mixed encodings; expected one throughout: save the file as UTF-8")]
    Encoding,
    /// The maze is past the limits.
    #[error(
        "found too large a maze; expected at most 1,000,000 rooms a side and 100,000,000 in all"
    )]
    TooLarge,
    /// The text around the maze does not end.
    #[error("found over 16 MiB of text that is no maze; expected at most a title and a note")]
    TooMuchText,
}

impl ReadError {
    /// What went wrong.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }

    /// The line, counted from 1; `None` for [`ReadErrorKind::Io`].
    pub fn line(&self) -> Option<usize> {
        self.position.map(|(line, _)| line)
    }

    /// The character in that line, counted from 1; `None` for [`ReadErrorKind::Io`].
    pub fn column(&self) -> Option<usize> {
        self.position.map(|(_, column)| column)
    }

    /// Some of the offending line: the part before the column, and the part from it on.
    /// It is the file's own text, control characters included.
    pub fn excerpt(&self) -> Option<(&str, &str)> {
        self.excerpt.as_ref().map(|(before, after)| (before.as_str(), after.as_str()))
    }

    pub(super) fn new(kind: ReadErrorKind, line: usize, column: usize) -> Self {
        Self { kind, path: None, position: Some((line, column)), excerpt: None }
    }

    pub(super) fn quoting(self, line: &[char]) -> Self {
        const REACH: usize = 36;
        let index = self.column().map_or(0, |column| column - 1).min(line.len());
        let before = line[index.saturating_sub(REACH)..index].iter().collect();
        Self { excerpt: Some((before, line[index..].iter().take(REACH).collect())), ..self }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self { kind: ReadErrorKind::Io(error), path: None, position: None, excerpt: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.kind.fmt(f)
    }
}
