//! A search from the starts alone, in two passes.
//!
//! The first pass spreads from the starts, and passes all resets by. The second spreads from the
//! resets that the first one reached. Only a walk's last reset matters, so two passes are enough.

use fear_rules::SearchError;
use maze_model::{Direction, Heading};

use super::Problem;
use crate::{
    edges::Graph,
    kernels::{Reset, Resets, Search, Stop},
    labels::{Best, PathTree},
    lanes::{Level, NEVER},
    plan::GiveUp,
    terrain::{BLOCK, LARGE, Place, cells, code_at, place_at, small_passage},
};

/// A best walk to the first of the best goals, if its level is below the cutoff. Without goals, it
/// labels every room below the cutoff.
pub(crate) fn spread<'a>(
    problem: &Problem<'_>,
    search: &mut (impl Search<'a> + Resets),
) -> Result<Option<Best>, Stop> {
    let costs = problem.graph.costs;
    let lit = costs.level(problem.query.lit());
    let mut upper_bound = UpperBound::new(problem, EarlierGoals::Find);
    for (place, level) in problem.sources() {
        search.seed(place, level)?;
    }
    // While a reset that matters may lie ahead, no level is too high to go on from.
    let bound = pass(search, &mut upper_bound, |search, bound| {
        let is_dark = || problem.light.is_some_and(|light| !search.has_thriftiest(light));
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

/// Advances until the least key reaches the upper bound, and then for as long as `goes_on` says so.
/// Gives that bound.
pub(crate) fn pass<'a, S: Search<'a>>(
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
        work = search.advance()?;
    }
}

/// The walk to the first of the goals that have the least level, if that is below the cutoff.
pub(crate) fn best_goal(problem: &Problem<'_>, tree: &impl PathTree) -> Option<Best> {
    let (level, place) =
        least_target(problem, tree).filter(|&(level, _)| level < problem.cutoff)?;
    Some(Best { level, forward: tree.node(place), backward: None })
}

fn least_target(problem: &Problem<'_>, tree: &impl PathTree) -> Option<(Level, Place)> {
    let reached = problem.targets().filter_map(|place| Some((tree.level(place)?, place)));
    reached.min_by_key(|&(level, _)| level)
}

/// The level from which on nothing matters: over the limit, or no better than a goal in hand.
pub(crate) struct UpperBound<'a> {
    problem: &'a Problem<'a>,
    ties: EarlierGoals,
    level: Level,
    /// The work done since the goals were last looked at.
    work: usize,
}

/// Whether a search goes on for an earlier goal with the same level as the one in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EarlierGoals {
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
    pub(crate) fn update(&mut self, work: usize, tree: &impl PathTree) -> Level {
        self.work += work;
        if !self.problem.goals.is_empty() && self.work >= self.problem.goals.len() {
            self.work = 0;
            if let Some((level, place)) = least_target(self.problem, tree) {
                let may_tie =
                    self.ties == EarlierGoals::Find && self.problem.targets().next() != Some(place);
                self.level = self.level.min(level + Level::from(may_tie));
            }
        } else if self.problem.until.is_some_and(|rooms| self.work >= rooms.len()) {
            self.work = 0;
            self.level = self.problem.cutoff_in(tree);
        }
        self.level
    }
}

/// Seeds the second pass with the spirits that reset fear. The first pass has reached all it can.
fn seed_spirits<'a>(
    problem: &Problem<'_>,
    search: &mut (impl Search<'a> + Resets),
) -> Result<(), GiveUp> {
    let Graph { terrain, costs, .. } = problem.graph;
    // A large spirit's reset is looked up only if the least of all would be worth taking.
    let resets: [Level; 256] = std::array::from_fn(|code| match code as u8 {
        LARGE => costs.least_reset,
        code @ ..LARGE if !costs.table[usize::from(code)].is_blocked() => {
            costs.reset(small_passage(code))
        }
        _ => NEVER,
    });
    let mut steps = [0_u8; 4 * BLOCK + 1];
    for earlier in 0..search.tree().blocks_touched() {
        let block = search.tree().block(earlier);
        let levels = search.thriftiest_levels(block);
        // A walker who is at or below a reset gains nothing from it. The other steps are listed
        // first, without a branch, because it is unpredictable which they are.
        let mut count = 0;
        for cell in (0..BLOCK).filter(|&cell| levels[cell] > costs.least_reset) {
            for side in Direction::ALL {
                let code = code_at(terrain.blocks[block].0[cell], side);
                steps[count] = 4 * cell as u8 + side as u8;
                count += usize::from(resets[usize::from(code)] < levels[cell]);
            }
        }
        for step in steps[..count].iter().copied().map(usize::from) {
            let place = place_at(block, step / 4);
            let side = Direction::ALL[step % 4];
            let reset = match terrain.code(place, side) {
                LARGE => costs.reset(terrain.passage(place, side)),
                code => resets[usize::from(code)],
            };
            if reset < levels[step / 4] && !problem.graph.is_avoided(place, side.into()) {
                search.seed_reset(place, Reset::Spirit(side.into()), reset)?;
            }
        }
        if costs.moves.corners().is_some() {
            seed_diagonal_spirits(problem, search, block, &levels)?;
        }
    }
    Ok(())
}

/// That part of [`seed_spirits`] for the diagonal steps out of a block with these `levels`.
fn seed_diagonal_spirits(
    problem: &Problem<'_>,
    search: &mut impl Resets,
    block: usize,
    levels: &[Level; BLOCK],
) -> Result<(), GiveUp> {
    let costs = problem.graph.costs;
    let edges = problem.graph.open_edges(block, costs.moves.corners());
    for side in Heading::ALL.into_iter().filter(|side| side.is_diagonal()) {
        for cell in
            cells(edges.open[side as usize]).filter(|&cell| levels[cell] > costs.least_reset)
        {
            let place = place_at(block, cell);
            let reset = costs.reset(problem.graph.passage(place, side));
            if reset < levels[cell] {
                search.seed_reset(place, Reset::Spirit(side), reset)?;
            }
        }
    }
    Ok(())
}
