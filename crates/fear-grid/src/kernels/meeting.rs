//! Where two searches from opposite ends meet.

use crate::{labels::Node, lanes::Level};

/// The best whole walk seen so far.
pub(crate) struct Meeting {
    pub(crate) join: Join,
    /// Its level, or else the cutoff.
    pub(crate) level: Level,
    /// No walk that is still to be found is below this.
    pub(crate) lower_bound: Level,
    /// Where its two halves end: that from the starts first.
    pub(crate) nodes: Option<[Node; 2]>,
    /// Which of the two searches is advancing.
    pub(crate) turn: usize,
}

impl Meeting {
    /// Notes a better walk, whose halves end in a node of the advancing search and one of the other.
    #[inline]
    pub(crate) fn improve(&mut self, level: Level, ours: Node, theirs: Node) {
        self.level = level;
        self.nodes = Some(if self.turn == 0 { [ours, theirs] } else { [theirs, ours] });
    }
}

/// How the levels of two halves give that of the whole walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Join {
    Sum,
    Max,
}

impl Join {
    #[inline]
    pub(crate) fn apply(self, a: Level, b: Level) -> Level {
        match self {
            Self::Sum => a.saturating_add(b),
            Self::Max => a.max(b),
        }
    }
}
