use std::fmt;

use fear_rules::{Moves, Query, Rule};
use maze_model::Map;

use crate::{
    BuildError, Builder, SearchError, bound::LowerBound, hierarchy::Hierarchy, steps::StepGraph,
    tree::RegionTree, weights::Weights,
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
#[doc(alias = "contraction hierarchy")]
#[derive(Clone)]
pub struct Index {
    pub(crate) steps: StepGraph,
    pub(crate) weights: Weights,
    pub(crate) bound: Option<LowerBound>,
    pub(crate) tree: RegionTree,
    pub(crate) hierarchy: AnyHierarchy,
}

/// Weights have 32 bits if those are enough.
#[derive(Clone)]
pub(crate) enum AnyHierarchy {
    Narrow(Hierarchy<u32>),
    Wide(Hierarchy<u64>),
}

/// Evaluates `$work` with the hierarchy of `$index`, whichever size its weights have.
macro_rules! with_hierarchy {
    ($index:expr, $hierarchy:ident => $work:expr) => {
        match &$index.hierarchy {
            $crate::index::AnyHierarchy::Narrow($hierarchy) => $work,
            $crate::index::AnyHierarchy::Wide($hierarchy) => $work,
        }
    };
}
pub(crate) use with_hierarchy;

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
        self.steps.walker.rule()
    }

    /// The moves that its queries must have.
    pub fn moves(&self) -> Moves {
        self.steps.walker.moves()
    }

    /// The bytes that it holds.
    pub fn memory(&self) -> usize {
        self.steps.memory()
            + self.bound.as_ref().map_or(0, LowerBound::memory)
            + self.tree.memory()
            + with_hierarchy!(self, arcs => arcs.memory())
    }

    /// Checks that the query is valid, and has only options that a searcher answers.
    pub(crate) fn check(&self, query: &Query) -> Result<(), SearchError> {
        query.check(|room| room.row < self.steps.rows && room.col < self.steps.cols)?;
        // Whatever is not named here must have its default, so a new option is refused by itself.
        let answered = self
            .steps
            .walker
            .clone()
            .with_light(query.light())
            .with_ties(query.ties())
            .with_memory_limit(query.memory_limit());
        if query.clone().with_starts([]).with_goals([]).with_limit(None) == answered {
            Ok(())
        } else if query.rule() != self.rule() {
            Err(SearchError::OtherRule)
        } else if query.moves() != self.moves() {
            Err(SearchError::OtherMoves)
        } else {
            Err(SearchError::OtherOption)
        }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let StepGraph { rows, cols, .. } = &self.steps;
        f.debug_struct("Index")
            .field("rows", rows)
            .field("cols", cols)
            .field("rule", self.rule())
            .field("moves", &self.moves())
            .finish_non_exhaustive()
    }
}
