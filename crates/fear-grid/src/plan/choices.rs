//! The alternatives among which a plan chooses.

/// Where the search starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Course {
    /// From the starts, for a short while, with a look at only the goals that it comes near.
    Nearby,
    /// No search: a straight walk by cheapest steps.
    Beeline,
    /// No kernel: A* in a few small arrays.
    Hop,
    /// From the starts, by jumps.
    Jump,
    /// No search: a walk as short as a straight one, between the obstacles.
    Weave,
    FromStarts,
    FromBothEnds(Shares),
    /// From the starts, with a slower search by states from the goals beside it.
    Race,
}

/// How the work is divided between the two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shares {
    Even,
    /// The search from the goals gets just enough to find out what lies close around them.
    Lopsided,
    /// The search from the goals gets a small share throughout, to find out if they are shut in.
    Scouting,
}

/// What the search's queue holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    /// Blocks, where every step adds more than 0 and does nothing else. No parents are kept.
    PlainBlocks,
    /// Blocks, under any rule that is not opaque.
    GeneralBlocks,
    Rooms,
    /// Pairs of a room and the powers spent.
    States,
}

/// The bits of a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    Narrow,
    Wide,
}

/// How solid walls are crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Powers {
    None,
    /// At will. The result stands only if it crosses few enough.
    Unlimited,
    Counted,
}
