//! What the searches by blocks, by rooms and by states have in common. The courses in `spread.rs`,
//! `meet.rs` and `race.rs` are written against this, and so drive any of them.

mod blocks;
mod potential;
mod rooms;
mod states;

use fear_rules::{BrokenLaw, SearchError};
use maze_model::Heading;

use crate::{
    courses::{Meeting, Problem},
    edges::Graph,
    labels::{Labels, PathTree},
    lanes::{Instructions, Level, NEVER},
    plan::{GiveUp, Plan},
    terrain::{BLOCK, Place},
};
pub(crate) use blocks::{BlockBuffers, BlockQueue, BlockSearch};
pub(crate) use potential::Potential;
use rooms::Frontier;
pub(crate) use rooms::RoomSearch;
pub(crate) use states::StateSearch;
use states::States;

/// A search in one direction, which lowers labels from its seeds outwards.
pub(crate) trait Search<'a> {
    type Tree: PathTree + 'static;

    /// The highest level that its labels hold exactly.
    const EXACT: Level = NEVER;

    /// A search that has no seeds yet.
    fn new(setup: Setup<'a>, buffers: &'a mut Buffers) -> Self;

    /// The tree that such a search has left in its buffers.
    fn tree_in(buffers: &Buffers) -> &dyn PathTree;

    /// The tree so far.
    fn tree(&self) -> &Self::Tree;

    /// Lets a walk begin in `place`.
    fn seed(&mut self, place: Place, level: Level) -> Result<(), GiveUp>;

    /// Readies the next piece of work, and gives a lower bound on the queued keys. All labels below
    /// that are final. It is [`NEVER`] if no work is left. Call it once before each advance.
    fn least_key(&mut self) -> Level;

    /// Does that work, and gives about the number of steps tried.
    fn advance(&mut self) -> Result<usize, Stop>;

    /// [`Self::advance`], which tells `best` of the walks that join those of the `other` end.
    fn advance_towards(&mut self, other: &Self, best: &mut Meeting) -> Result<usize, Stop>;

    /// Whether an opaque rule has kept its laws.
    fn verdict(&self) -> Result<(), BrokenLaw> {
        Ok(())
    }
}

/// A search that can start again from resets, in a second pass.
///
/// A reset forgets the level, so of all walks to a room only the one that has spent the fewest
/// powers goes on from there. That is the room's *thriftiest* walk.
pub(crate) trait Resets {
    /// Whether the first pass has found the thriftiest walk to `place`.
    fn has_thriftiest(&self, place: Place) -> bool;

    /// For each room of a block, at least the level of its thriftiest walk so far; 0 if it has none.
    fn thriftiest_levels(&self, block: usize) -> [Level; BLOCK];

    /// Drops the work that the first pass has left.
    fn end_first_pass(&mut self);

    /// Lets the thriftiest walk to `place` go on from `level` in the second pass.
    fn seed_reset(&mut self, place: Place, reset: Reset, level: Level) -> Result<(), GiveUp>;

    /// Called once the second pass has its seeds.
    fn begin_second_pass(&mut self) {}
}

/// Where a walk that has reached a room is reset.
#[derive(Clone, Copy)]
pub(crate) enum Reset {
    /// In that room.
    Light,
    /// On its next step, to this side.
    Spirit(Heading),
}

/// All that a search reads.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) problem: &'a Problem<'a>,
    pub(crate) plan: &'a Plan,
    pub(crate) graph: Graph<'a>,
    pub(crate) potential: Option<Potential>,
    pub(crate) instructions: Instructions,
}

/// All that a search writes. It is kept for the next one, and each kernel uses only its own part.
#[derive(Clone, Default)]
pub(crate) struct Buffers {
    pub(crate) labels: LabelSets,
    pub(crate) frontier: Frontier,
    pub(crate) blocks: BlockBuffers,
    pub(crate) states: States,
}

/// A set of labels for each type in which levels are stored.
#[derive(Clone, Default)]
pub(crate) struct LabelSets {
    pub(crate) narrow: Labels<u32>,
    pub(crate) wide: Labels<i64>,
    pub(crate) full: Labels<u64>,
}

/// Why a search ended without its result.
#[derive(Debug)]
pub(crate) enum Stop {
    GaveUp(GiveUp),
    Failed(SearchError),
}

impl Stop {
    pub(crate) fn reason(&self) -> Option<GiveUp> {
        if let Self::GaveUp(reason) = *self { Some(reason) } else { None }
    }
}

impl From<GiveUp> for Stop {
    fn from(reason: GiveUp) -> Self {
        Self::GaveUp(reason)
    }
}

impl From<SearchError> for Stop {
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}
