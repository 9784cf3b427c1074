use std::{fmt, ops::RangeInclusive};

/// A part of a file that is not blank and is not in the map. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeftOut {
    /// These lines of the file.
    Lines(RangeInclusive<usize>, LeftOutAs),
    /// These columns of every row: cells where there is a separator, and otherwise characters.
    Columns(RangeInclusive<usize>, LeftOutAs),
}

/// What a part that is [`LeftOut`] was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeftOutAs {
    /// Text above the map.
    Title,
    /// The map's size, or the names of its columns.
    Header,
    /// Text below the map.
    Note,
    /// The names of the map's rows.
    Labels,
    /// Empty cells around a table.
    Margin,
    /// What the reader was asked to skip.
    Skipped,
}

impl LeftOut {
    /// What the part was taken for.
    pub fn reason(&self) -> LeftOutAs {
        match self {
            Self::Lines(_, reason) | Self::Columns(_, reason) => *reason,
        }
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, range) = match self {
            Self::Lines(range, _) => ("line", range),
            Self::Columns(range, _) => ("column", range),
        };
        let reason = match self.reason() {
            LeftOutAs::Title => "a title",
            LeftOutAs::Header => "a header",
            LeftOutAs::Note => "a note",
            LeftOutAs::Labels => "labels",
            LeftOutAs::Margin => "an empty margin",
            LeftOutAs::Skipped => "asked",
        };
        match (range.start(), range.end()) {
            (first, last) if first == last => write!(f, "{unit} {first} left out as {reason}"),
            (first, last) => write!(f, "{unit}s {first} to {last} left out as {reason}"),
        }
    }
}
