/// Something that only makes a search faster. Every query has the same fear without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    /// Looking around the starts first, if there are many goals.
    Nearby,
    /// Walking straight at the goal, before any search.
    Beeline,
    /// A search without a kernel, for a goal a few steps away.
    Hop,
    /// Jump point search, where every passage costs the same.
    Jumps,
    /// Preferring other searches to that among scattered obstacles, and in corridors.
    Clutter,
    /// Weaving between such obstacles, before any search.
    Weave,
    /// The search by blocks. Without it, the search is by rooms.
    Blocks,
    /// Preferring the search by rooms in corridors.
    Corridors,
    /// Keeping no parents where a walk can be found by going downhill.
    Downhill,
    /// Levels of 32 bits.
    Narrow,
    /// Starting with 64 bits where 32 are likely to overflow.
    Forecast,
    /// Searching from both ends.
    BothEnds,
    /// Leaving nearly all the work to the search from the starts, for eight ways at one cost.
    Scouting,
    /// Searching from the goals as well under a monotone rule.
    Race,
    /// A*'s lower bound on the rest of the walk.
    Heuristic,
    /// A bound that knows where the links and a few cheap tiles are.
    Shortcuts,
    /// First trying whether the powers are as good as unlimited.
    UnlimitedPowers,
    /// Finding out whether a goal can be reached at all, before a search from the starts alone.
    ReachCheck,
    /// Reading a bit for each step, where all passages cost the same.
    Uniform,
    /// Deriving costs from a number for each room, where all steps into a room meet the same tile.
    Tiles,
}

impl Trick {
    /// Every trick.
    pub const ALL: &[Self] = &[
        Self::Nearby,
        Self::Beeline,
        Self::Hop,
        Self::Jumps,
        Self::Clutter,
        Self::Weave,
        Self::Blocks,
        Self::Corridors,
        Self::Downhill,
        Self::Narrow,
        Self::Forecast,
        Self::BothEnds,
        Self::Scouting,
        Self::Race,
        Self::Heuristic,
        Self::Shortcuts,
        Self::UnlimitedPowers,
        Self::ReachCheck,
        Self::Uniform,
        Self::Tiles,
    ];
}

/// The tricks that a plan may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tricks(u32);

impl Tricks {
    /// Every trick.
    pub const ALL: Self = Self((1 << Trick::ALL.len()) - 1);

    #[inline]
    pub(crate) fn has(self, trick: Trick) -> bool {
        self.0 >> trick as u32 & 1 == 1
    }

    /// These, but for one.
    pub fn without(self, trick: Trick) -> Self {
        Self(self.0 & !(1 << trick as u32))
    }
}
