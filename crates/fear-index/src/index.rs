use std::fmt;

use fear_rules::{Moves, Query, Rule, engine::refuse_work_limit};
use maze_model::Map;

use crate::{
    BuildError, Builder, SearchError, corners::Corners, regions::Regions, steps::StepGraph,
};

/// A map, preprocessed for one additive rule and one way of moving. It never changes, so all threads can share it, each
/// with its own [`Searcher`](crate::Searcher).
///
/// ```
/// # use {fear_index::*, maze_model::{Maze, Room, Wall}};
/// let index = Index::new(&Maze::new(9, 9, Wall::with_scariness(7))?, Rule::Steps)?;
/// let query = Query::new(Room::new(0, 0), Room::new(8, 8)).with_rule(index.rule().clone());
/// assert_eq!(Searcher::new().fear(&index, &query)?, Some(16));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "contraction hierarchy", alias = "hub labels", alias = "subgoal graph")]
#[derive(Clone)]
pub struct Index {
    pub(crate) kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    Corners(Corners),
    Regions(Regions),
}

impl Index {
    /// Builds the index with the defaults of a [`Builder`].
    ///
    /// ```
    /// # use {fear_index::*, maze_model::{Maze, Wall}};
    /// let maze = Maze::new(9, 9, Wall::Empty)?;
    /// assert_eq!(Index::new(&maze, Rule::Sum)?.rule(), &Rule::Sum);
    /// assert_eq!(Index::new(&maze, Rule::Max).err(), Some(BuildError::NotAdditive("max")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`BuildError`].
    pub fn new(map: &(impl Map + ?Sized), rule: Rule) -> Result<Self, BuildError> {
        Builder::new(rule).build(map)
    }

    /// The rule that its queries must have.
    pub fn rule(&self) -> &Rule {
        self.steps().walker.rule()
    }

    /// The moves that its queries must have.
    pub fn moves(&self) -> Moves {
        self.steps().walker.moves()
    }

    /// The bytes that it holds.
    pub fn memory(&self) -> usize {
        self.steps().memory()
            + match &self.kind {
                Kind::Corners(corners) => corners.memory(),
                Kind::Regions(regions) => regions.memory(),
            }
    }

    /// Whether it is of the kind for maps of one cost. It is for this workspace's tests.
    #[doc(hidden)]
    pub fn has_labels(&self) -> bool {
        matches!(self.kind, Kind::Corners(_))
    }

    #[inline]
    pub(crate) fn steps(&self) -> &StepGraph {
        match &self.kind {
            Kind::Corners(corners) => &corners.steps,
            Kind::Regions(regions) => &regions.steps,
        }
    }

    /// Checks that the query is valid, and has only options that a searcher answers.
    #[inline]
    pub(crate) fn check(&self, query: &Query) -> Result<(), SearchError> {
        let steps = self.steps();
        query.check(|room| room.row < steps.rows && room.col < steps.cols)?;
        if query.rule() != self.rule() {
            Err(SearchError::OtherRule)
        } else if query.moves() != self.moves() {
            Err(SearchError::OtherMoves)
        } else if query.powers() > 0 || !query.avoided().is_empty() {
            Err(SearchError::OtherOption)
        } else {
            refuse_work_limit(query)
        }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let StepGraph { rows, cols, .. } = self.steps();
        f.debug_struct("Index")
            .field("rows", rows)
            .field("cols", cols)
            .field("rule", self.rule())
            .field("moves", &self.moves())
            .finish_non_exhaustive()
    }
}
