//! The searches in one direction: by blocks, by rooms, by states and by jumps, and the flood. The first
//! three are a [`Search`], so a course drives any of them. This touches `labels` and all below it.

mod beacons;
mod blocks;
mod flood;
mod guide;
mod jumps;
mod meeting;
mod potential;
mod rooms;
mod states;

use fear_rules::{BrokenLaw, Query, SearchError};

use crate::{
    edges::{Decoding, Graph, Scratch},
    labels::{Labels, PathTree, Reset},
    lanes::{Instructions, Level, NEVER},
    terrain::Place,
};
pub(crate) use beacons::Beacons;
use blocks::BlockQueue;
pub(crate) use blocks::BlockSearch;
pub(crate) use flood::{Flood, manhattan};
pub(crate) use guide::Guide;
pub(crate) use jumps::{JumpSearch, Jumps};
pub(crate) use meeting::{Join, Meeting};
pub(crate) use potential::Potential;
use rooms::Frontier;
pub(crate) use rooms::RoomSearch;
pub(crate) use states::{StateSearch, States};

/// A search in one direction, which lowers labels from its seeds outwards.
pub(crate) trait Search<'a> {
    /// What it writes, which is kept for the next search.
    type Memory;
    type Tree: PathTree + 'static;

    /// The highest level that its labels hold exactly.
    const EXACT: Level = NEVER;

    /// A search that has no seeds yet.
    fn new(setup: Setup<'a>, memory: &'a mut Self::Memory) -> Self;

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

    /// Drops the work that the first pass has left.
    fn end_first_pass(&mut self);

    /// Lets the thriftiest walk to `place` go on from `level` in the second pass.
    fn seed_reset(&mut self, place: Place, reset: Reset, level: Level) -> Result<(), GiveUp>;

    /// Called once the second pass has its seeds.
    fn begin_second_pass(&mut self) {}
}

/// All that a search reads.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) graph: Graph<'a>,
    pub(crate) query: &'a Query,
    pub(crate) potential: Option<Potential<'a>>,
    /// For the search by blocks.
    pub(crate) decoding: Decoding,
    pub(crate) instructions: Instructions,
    pub(crate) max_visits_per_block: usize,
    /// For the search by states: `None` if walls are crossed at will, and not counted.
    pub(crate) powers: Option<u64>,
    /// Whether another such search will come from the other end.
    pub(crate) is_met: bool,
}

/// The memory of the searches by blocks and by rooms, for labels of one type.
#[derive(Clone, Default)]
pub(crate) struct Memory<S> {
    pub(crate) labels: Labels<S>,
    frontier: Frontier,
    queue: BlockQueue,
    scratch: Option<Box<Scratch<S>>>,
}

/// Why a plan cannot go on. The problem is then planned again, without the trick at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GiveUp {
    /// The straight walk met a step that is not among the cheapest.
    Obstacle,
    /// The weaving walk found no way, or met too many dead ends first.
    DeadEnds,
    /// A goal a few steps away takes a longer search.
    NoHop,
    /// None of many goals is nearby.
    TooFar,
    /// A level that matters does not fit 32 bits.
    Overflow,
    /// The search by blocks has visited them too often.
    TooManyVisits,
    /// A best walk through any number of walls crosses more than there are powers.
    TooManyWalls,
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
