//! The ways to drive a kernel: from one end, from both, by jumps, through resets, to the nearest room,
//! and among ties. This touches `kernels` and all below it, and knows nothing of plans.

mod beeline;
mod crossings;
mod hop;
mod jump;
mod meet;
mod nearby;
mod nearest;
mod race;
mod reach;
mod resets;
mod spread;
mod ties;
mod turns;
mod work;

use fear_rules::{
    Corners, Query, RuleKind, SearchError,
    engine::{GoalIndex, MAX_FEAR, goal_index},
};
use maze_model::Room;

use crate::{
    edges::Graph,
    kernels::{GiveUp, Search},
    labels::{Node, PathTree, Walk},
    lanes::{Level, NEVER},
    terrain::Place,
};
pub(crate) use beeline::{beeline, weave};
pub(crate) use crossings::check_tree;
pub(crate) use hop::hop;
pub(crate) use jump::jump;
pub(crate) use meet::meet;
pub(crate) use nearby::nearby;
pub(crate) use nearest::nearest_by_floods;
pub(crate) use race::race;
pub(crate) use reach::Reach;
pub(crate) use spread::{best_goal, spread, through_light};
pub(crate) use ties::first_best;
pub(crate) use turns::fewest_turns;
pub(crate) use work::Work;

/// What a search is asked: a query, in places and levels.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    /// That of the search from the starts.
    pub(crate) graph: Graph<'a>,
    pub(crate) query: &'a Query,
    /// Where walks end. If there are none, the search finds every room's level.
    pub(crate) goals: &'a [Room],
    /// If set, a search without goals may stop once these rooms have their levels.
    pub(crate) until: Option<&'a [Room]>,
    pub(crate) light: Option<Place>,
    /// Walks that end at this level or above do not count.
    pub(crate) cutoff: Level,
    /// A search that has to go above this level fails, before any number can overflow.
    pub(crate) ceiling: Level,
    pub(crate) wanted: Wanted,
    pub(crate) work: &'a Work,
}

/// What is asked about the best walk to a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Level,
    Walk,
    /// The levels along all walks that tie for the best, from the starts.
    Ties,
}

/// The best walk of a problem.
pub(crate) struct Found {
    pub(crate) level: Level,
    /// Whether the search has made sure that no earlier goal has the same level.
    pub(crate) has_first_goal: bool,
    /// It may be empty if only the level was wanted.
    pub(crate) walk: Walk,
}

/// Such a walk, while it still lies in the trees of its searches.
#[derive(Clone, Copy)]
pub(crate) struct Best {
    pub(crate) level: Level,
    /// Where it ends, or else where its first half does.
    pub(crate) forward: Node,
    /// The same room in the tree from the goals, if the walk has a second half.
    pub(crate) backward: Option<Node>,
}

impl Best {
    /// Spells it out, given the tree from the starts and that from the goals.
    pub(crate) fn walk(self, graph: &Graph<'_>, trees: [&dyn PathTree; 2]) -> Walk {
        let mut walk = trees[0].any_trail(graph, self.forward).reversed(graph.terrain);
        if let Some(node) = self.backward {
            walk.append(trees[1].any_trail(&graph.reversed(), node));
        }
        walk
    }
}

impl<'a> Problem<'a> {
    pub(crate) fn new(graph: Graph<'a>, query: &'a Query, work: &'a Work) -> Self {
        let Graph { terrain, costs, .. } = graph;
        Self {
            graph,
            query,
            goals: query.goals(),
            until: None,
            work,
            wanted: Wanted::Walk,
            light: query.light().map(|room| terrain.layout.place(room)),
            cutoff: costs.cutoff(query),
            ceiling: if query.rule().kind() == RuleKind::Additive {
                costs.level(MAX_FEAR)
            } else {
                NEVER
            },
        }
    }

    /// Where walks begin, and with what level.
    fn sources(&self) -> impl Iterator<Item = (Place, Level)> {
        self.query.starts_with_fear().filter_map(|(room, fear)| {
            Some((self.graph.terrain.layout.place(room), self.graph.costs.start_level(fear)?))
        })
    }

    /// Lets walks begin there.
    fn seed<'s>(&self, search: &mut impl Search<'s>) -> Result<(), GiveUp> {
        self.sources().try_for_each(|(place, level)| search.seed(place, level))
    }

    /// That of the query, if it has one and the goals are the query's own. Its squares are blocks.
    pub(crate) fn goal_index(&self) -> Option<&'a GoalIndex> {
        goal_index(self.query).filter(|_| std::ptr::eq(self.goals, self.query.goals()))
    }

    /// The place of each goal.
    fn targets(&self) -> impl Iterator<Item = Place> {
        self.goals.iter().map(|&room| self.graph.terrain.layout.place(room))
    }

    /// The cutoff, lowered to just above the rooms in `until` if `tree` has reached them all.
    pub(crate) fn cutoff_in(&self, tree: &(impl PathTree + ?Sized)) -> Level {
        let highest = self.until.and_then(|rooms| {
            let mut levels =
                rooms.iter().map(|&room| tree.level(self.graph.terrain.layout.place(room)));
            levels.try_fold(self.graph.costs.level(0), |highest, level| Some(level?.max(highest)))
        });
        highest.map_or(self.cutoff, |highest| self.cutoff.min(highest + 1))
    }

    /// Counts the `steps` that a kernel has tried as work, and passes them on.
    #[inline]
    fn count(&self, steps: usize) -> Result<usize, SearchError> {
        self.work.spend(steps).map(|()| steps)
    }

    #[inline]
    pub(crate) fn check_level(&self, level: Level) -> Result<(), SearchError> {
        if level > self.ceiling { Err(SearchError::Overflow) } else { Ok(()) }
    }

    /// Whether [`fewest_turns`] can follow whole legs. Without a light or powers, a best walk enters each
    /// room with its least level, if costs add up. Without links, each step has a heading.
    pub(crate) fn suits_legs(&self) -> bool {
        self.light.is_none() && self.powers() == 0 && !self.graph.terrain.has_links()
    }

    /// Whether all steps add the same, and the terrain's stops tell which exist.
    pub(crate) fn is_level_ground(&self) -> bool {
        let costs = self.graph.costs;
        costs.is_uniform()
            && costs.moves.corners().is_none_or(|corners| corners == Corners::Strict)
            && costs.impassable.is_none()
            && self.query.avoided().is_empty()
            && !self.graph.terrain.has_links()
    }

    /// The query's powers, or 0 if the terrain has no wall to use them on.
    pub(crate) fn powers(&self) -> u64 {
        if self.graph.costs.can_cross_walls() { self.query.powers() } else { 0 }
    }
}
