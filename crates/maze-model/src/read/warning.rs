use std::fmt;

/// Something odd in a maze file that did not stop the reading, at the first place where it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What was odd.
    pub kind: WarningKind,
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// The bytes are not UTF-8, and were read as Windows-1252.
    Windows1252,
    /// A mark stands in a room or on a post, and was ignored.
    Mark,
    /// The outer wall has a gap, and was taken as solid.
    OuterGap,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self.kind {
            WarningKind::Windows1252 => "the file is not UTF-8, so it was read as Windows-1252",
            WarningKind::Mark => "marks in rooms and on posts are ignored; spirits stand in walls",
            WarningKind::OuterGap => "gaps in the outer wall are ignored; it is always solid",
        };
        write!(f, "line {}, column {}: {message}", self.line, self.column)
    }
}
