use std::fmt;

use fear_rules::{Moves, Query, Rule, RuleKind};
use maze_model::Map;

use crate::{
    BuildError, Index,
    corners::{Corners, WORK_PER_STEP},
    index::Kind,
    regions::Regions,
    steps::StepGraph,
};

/// What the tree and the copy of the map take while building, at most: for each room, and for each
/// of its steps.
const BYTES_PER_ROOM: usize = 40;
const BYTES_PER_STEP: usize = 6;

/// How to build an [`Index`].
///
/// ```
/// # use {fear_index::*, maze_model::{Maze, Wall}};
/// let maze = Maze::new(100, 100, Wall::Empty)?;
/// let show = |share: f64| eprint!("\r{:.0}%", 100.0 * share);
/// let builder = Builder::new(Rule::Sum).with_threads(2).with_progress(&show);
/// assert!(builder.build(&maze).is_ok());
/// assert_eq!(builder.with_memory_limit(1000).build(&maze).err(), Some(BuildError::Memory(1000)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder<'a> {
    rule: Rule,
    moves: Moves,
    label_work: usize,
    pub(crate) threads: usize,
    pub(crate) memory_limit: usize,
    pub(crate) progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Builder<'a> {
    /// For this additive rule and four ways, on the calling thread, within 4 GiB.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            moves: Moves::FOUR,
            label_work: WORK_PER_STEP,
            threads: 1,
            memory_limit: u32::MAX as usize,
            progress: &|_| (),
        }
    }

    /// For a walker who moves like this, and for no other.
    ///
    /// ```
    /// # use {fear_index::*, maze_model::{Maze, Room, Wall}};
    /// let index = Builder::new(Rule::Sum).with_moves(Moves::EIGHT).build(&Maze::new(9, 9, Wall::Empty)?)?;
    /// let query = Query::new(Room::new(0, 0), Room::new(8, 8));
    /// assert_eq!(Searcher::new().fear(&index, &query), Err(SearchError::OtherMoves));
    /// assert_eq!(Searcher::new().fear(&index, &query.with_moves(Moves::EIGHT))?, Some(8 * 577));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// On up to this many threads, the calling one included. The index is the same for any number.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Refuses to use more than about this many bytes while building.
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Tells `progress` now and then what share of the work is done, from 0 to 1. The quicker build for a map of
    /// one cost reports only its end.
    pub fn with_progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// With this much work on hub labels allowed for each step of the map. It is for this workspace's tests.
    #[doc(hidden)]
    pub fn with_label_work(self, label_work: usize) -> Self {
        Self { label_work, ..self }
    }

    /// Builds the index of `map` as it is now.
    ///
    /// # Errors
    /// Any [`BuildError`].
    pub fn build(&self, map: &(impl Map + ?Sized)) -> Result<Index, BuildError> {
        map.check_size()?;
        let per_room = BYTES_PER_ROOM + BYTES_PER_STEP * self.moves.headings().len();
        let fixed = (map.rows() as usize * map.cols() as usize).saturating_mul(per_room);
        if self.rule.kind() != RuleKind::Additive {
            return Err(BuildError::NotAdditive(self.rule.name()));
        } else if !map.links().is_empty() {
            return Err(BuildError::Links);
        } else if fixed > self.memory_limit {
            return Err(BuildError::Memory(self.memory_limit));
        }
        let walker = Query::from_starts([]).with_rule(self.rule.clone()).with_moves(self.moves);
        let steps = StepGraph::new(map, walker);
        let kind = match Corners::build(steps, self.label_work, self.memory_limit - fixed) {
            Ok(corners) => Kind::Corners(corners),
            Err(steps) => Kind::Regions(Regions::build(*steps, self, fixed)?),
        };
        (self.progress)(1.0);
        Ok(Index { kind })
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("rule", &self.rule)
            .field("moves", &self.moves)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
