//! A search from the starts alone, in two passes.
//!
//! The first pass spreads from the starts, and passes all resets by. The second spreads from the
//! resets that the first one reached. Only a walk's last reset matters, so two passes are enough.

use fear_rules::SearchError;

use super::{Best, Problem, Wanted, resets::seed_spirits};
use crate::{
    kernels::{Search, StateSearch, Stop},
    labels::{PathTree, Reset},
    lanes::{Level, NEVER},
    terrain::Place,
};

/// A best walk to the first of the best goals, if its level is below the cutoff. Without goals, it
/// labels every room below the cutoff.
pub(crate) fn spread<'a>(
    problem: &Problem<'_>,
    search: &mut impl Search<'a>,
) -> Result<Option<Best>, Stop> {
    let costs = problem.graph.costs;
    let lit = costs.level(problem.query.lit());
    let mut upper_bound = UpperBound::new(problem, EarlierGoals::Find);
    problem.seed(search)?;
    // While a reset that matters may lie ahead, no level is too high to go on from.
    let bound = pass(search, &mut upper_bound, |search, bound| {
        let is_dark = || problem.light.is_some_and(|light| !search.tree().has_thriftiest(light));
        costs.least_reset < bound || lit < bound && is_dark()
    })?;

    let do_spirits_matter = costs.least_reset < bound;
    let light = problem.light.filter(|&light| lit < bound && search.tree().level(light).is_some());
    if do_spirits_matter || light.is_some() {
        search.end_first_pass();
        if do_spirits_matter {
            seed_spirits(problem, search)?;
        }
        if let Some(light) = light {
            search.seed_reset(light, Reset::Light, lit)?;
        }
        search.begin_second_pass();
        pass(search, &mut upper_bound, |_, _| false)?;
    }
    search.verdict().map_err(SearchError::from)?;
    Ok(best_goal(problem, search.tree()))
}

/// A best walk of `after`, which may also begin as a walk of `before` to the light.
pub(crate) fn through_light<'a>(
    before: &Problem<'_>,
    after: &Problem<'a>,
    search: &mut StateSearch<'a>,
) -> Result<Option<Best>, Stop> {
    before.seed(search)?;
    pass(search, &mut UpperBound::new(before, EarlierGoals::Ignore), |search, _| {
        before.light.is_some_and(|light| !search.tree().has_thriftiest(light))
    })?;
    search.go_on_from_light(after.graph);
    after.seed(search)?;
    pass(search, &mut UpperBound::new(after, EarlierGoals::Ignore), |_, _| false)?;
    Ok(best_goal(after, search.tree()))
}

/// Advances until the least key reaches the upper bound, and then for as long as `goes_on` says so.
/// Gives that bound.
fn pass<'a, S: Search<'a>>(
    search: &mut S,
    upper_bound: &mut UpperBound<'_>,
    goes_on: impl Fn(&S, Level) -> bool,
) -> Result<Level, Stop> {
    let mut work = 1;
    loop {
        let least_key = search.least_key();
        let bound = upper_bound.update(work, search.tree());
        if least_key == NEVER || least_key >= bound && !goes_on(search, bound) {
            return Ok(bound);
        }
        upper_bound.problem.check_level(least_key)?;
        work = upper_bound.problem.count(search.advance()?)?;
    }
}

/// The walk to the first of the goals that have the least level, if that is below the cutoff.
pub(crate) fn best_goal(problem: &Problem<'_>, tree: &(impl PathTree + ?Sized)) -> Option<Best> {
    let (level, place) =
        least_target(problem, tree).filter(|&(level, _)| level < problem.cutoff)?;
    Some(Best { level, forward: tree.node(place), backward: None })
}

fn least_target(problem: &Problem<'_>, tree: &(impl PathTree + ?Sized)) -> Option<(Level, Place)> {
    let reached = problem.targets().filter_map(|place| Some((tree.level(place)?, place)));
    reached.min_by_key(|&(level, _)| level)
}

/// The level from which on nothing matters: over the limit, or no better than a goal in hand.
pub(super) struct UpperBound<'a> {
    problem: &'a Problem<'a>,
    ties: EarlierGoals,
    level: Level,
    /// The work done since the goals were last looked at.
    work: usize,
}

/// Whether a search goes on for an earlier goal with the same level as the one in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EarlierGoals {
    Find,
    Ignore,
}

impl<'a> UpperBound<'a> {
    pub(crate) fn new(problem: &'a Problem<'a>, ties: EarlierGoals) -> Self {
        Self { problem, ties, level: problem.cutoff, work: 0 }
    }

    /// Looks at the goals only once the search has done as much `work` as that takes, so that many
    /// goals cost little. In between, the bound is merely higher than it need be.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn update(&mut self, work: usize, tree: &impl PathTree) -> Level {
        self.work += work;
        if !self.problem.goals.is_empty() && self.work >= self.problem.goals.len() {
            self.work = 0;
            if let Some((level, place)) = least_target(self.problem, tree) {
                let may_tie = self.ties == EarlierGoals::Find
                    && self.problem.targets().next() != Some(place)
                    || self.problem.wanted == Wanted::Ties;
                self.level = self.level.min(level + Level::from(may_tie));
            }
        } else if self.problem.until.is_some_and(|rooms| self.work >= rooms.len()) {
            self.work = 0;
            self.level = self.problem.cutoff_in(tree);
        }
        self.level
    }
}
