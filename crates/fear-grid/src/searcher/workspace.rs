//! Carries out plans, and plans again if one gives up.

use fear_rules::SearchError;

use crate::{
    courses::{
        Best, Found, Problem, Reach, Wanted, beeline, check_tree, first_best, hop, jump, meet,
        nearby, race, spread, through_light, weave,
    },
    kernels::{
        BlockSearch, GiveUp, Jumps, Memory, Potential, RoomSearch, Search, Setup, StateSearch,
        States, Stop,
    },
    labels::{Pages, PathTree, Walk},
    lanes::Instructions,
    plan::{
        Course, Kernel, MAX_VISITS_PER_BLOCK, Plan, Powers, Shares, Trick, Tricks, Width, culprit,
        farthest, nearby_budget,
    },
};

/// All that searches write, and what they may use.
#[derive(Clone)]
pub(crate) struct Workspace {
    pub(crate) instructions: Instructions,
    pub(crate) tricks: Tricks,
    /// For the search from the starts, and for the one from the goals.
    pub(super) buffers: [Buffers; 2],
    pub(super) jumps: Jumps,
    dead_ends: Pages<u64>,
    pub(crate) reach: Reach,
    /// Each plan that was tried, and why it gave up if it did. Only tests keep it.
    pub(super) log: Option<Vec<(Plan, Option<GiveUp>)>>,
}

/// The memory of each kernel.
#[derive(Clone, Default)]
pub(super) struct Buffers {
    pub(super) narrow: Memory<u32>,
    pub(super) wide: Memory<i64>,
    pub(super) full: Memory<u64>,
    pub(super) states: States,
}

impl Workspace {
    pub(crate) fn new() -> Self {
        Self {
            instructions: Instructions::new(),
            tricks: Tricks::ALL,
            buffers: Default::default(),
            jumps: Jumps::default(),
            dead_ends: Pages::default(),
            reach: Reach::default(),
            log: None,
        }
    }

    /// A best walk to a goal, if its level is below the cutoff.
    pub(crate) fn find(&mut self, problem: &Problem<'_>) -> Result<Option<Found>, SearchError> {
        let lacks_an_end = problem.query.starts().is_empty() || problem.goals.is_empty();
        if lacks_an_end || self.reach.is_known_cut_off(problem) {
            return Ok(None);
        }
        let found = self.with_plans(problem, |workspace, plan| {
            let visits = plan.reach_visits;
            if visits > 0 && workspace.reach.check(problem, visits) == Some(false) {
                return Ok(None);
            }
            let found = match plan.course {
                Course::Beeline => beeline(problem)?,
                Course::Hop => hop(problem)?,
                Course::Weave => weave(problem, &mut workspace.dead_ends)?,
                Course::Jump => {
                    jump(problem, &mut workspace.jumps, &mut workspace.reach.floods[1])?
                }
                _ => workspace
                    .search(plan, problem)?
                    .map(|best| workspace.spell(plan, problem, best)),
            };
            within_powers(plan, problem, found)
        })?;
        found.iter().try_for_each(|found| problem.check_level(found.level))?;
        Ok(found)
    }

    /// [`Self::find`], for the first of the best goals.
    pub(super) fn find_first(
        &mut self,
        problem: &Problem<'_>,
    ) -> Result<Option<Walk>, SearchError> {
        first_best(problem, |problem| self.find(problem))
    }

    /// A best walk of `after`, which may also begin as a walk of `before` to the light.
    pub(super) fn find_through_light(
        &mut self,
        before: &Problem<'_>,
        after: &Problem<'_>,
    ) -> Result<Option<Found>, SearchError> {
        self.with_plans(before, |workspace, plan| {
            let plan = &Plan { kernel: Kernel::States, ..*plan };
            let mut search =
                StateSearch::new(workspace.setup(plan, before), &mut workspace.buffers[0].states);
            let best = through_light(before, after, &mut search)?;
            within_powers(plan, after, best.map(|best| workspace.spell(plan, after, best)))
        })
    }

    /// Labels every room below the cutoff. A problem with a goal must want its [ties](Wanted::Ties), and
    /// only the rooms on its best walks are then sure to be labelled.
    pub(crate) fn label_all(
        &mut self,
        problem: &Problem<'_>,
    ) -> Result<&dyn PathTree, SearchError> {
        let plan = self.with_plans(problem, |workspace, plan| {
            workspace.search(plan, problem)?;
            let [tree, _] = workspace.trees(plan);
            if plan.powers == Powers::Unlimited {
                check_tree(&Problem { cutoff: problem.cutoff_in(tree), ..*problem }, tree)?;
            }
            Ok(*plan)
        })?;
        Ok(self.trees(&plan)[0])
    }

    /// Heads from the starts for the goals until the work runs out. Each label is that of some walk.
    pub(super) fn set_off(&mut self, problem: &Problem<'_>) -> Result<&dyn PathTree, SearchError> {
        // Without these, there is one tree, from the starts, and none of its labels needs a check.
        let unfit = [Trick::Nearby, Trick::Race, Trick::UnlimitedPowers, Trick::Narrow];
        let problem = &Problem { wanted: Wanted::Ties, ..*problem };
        let tricks = unfit.into_iter().fold(self.tricks, Tricks::without);
        let plan = Plan::new(problem, tricks);
        match self.search(&plan, problem) {
            Ok(_) | Err(Stop::GaveUp(_) | Stop::Failed(SearchError::OutOfWork)) => {
                Ok(self.trees(&plan)[0])
            }
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// Whether any walk reaches a goal, whatever its level.
    pub(super) fn is_reachable(&mut self, problem: &Problem<'_>) -> Result<bool, SearchError> {
        self.reach.check(problem, usize::MAX).ok_or(SearchError::OutOfWork)
    }

    /// Makes plans until `attempt` does not give up. Each has one trick fewer than the one before.
    fn with_plans<T>(
        &mut self,
        problem: &Problem<'_>,
        attempt: impl Fn(&mut Self, &Plan) -> Result<T, Stop>,
    ) -> Result<T, SearchError> {
        let mut tricks = self.tricks;
        loop {
            let plan = Plan::new(problem, tricks);
            let result = attempt(self, &plan);
            if let Some(log) = &mut self.log {
                log.push((plan, result.as_ref().err().and_then(Stop::reason)));
            }
            match result {
                Ok(result) => return Ok(result),
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::GaveUp(reason)) => {
                    assert!(tricks.has(culprit(reason)), "{reason:?} without its cause");
                    tricks = tricks.without(culprit(reason));
                }
            }
        }
    }

    fn search(&mut self, plan: &Plan, problem: &Problem<'_>) -> Result<Option<Best>, Stop> {
        let Problem { graph, query, goals, .. } = *problem;
        let mut potential =
            Potential::new(query.starts(), goals, plan.heuristic, graph.costs.moves);
        // A search that does nearly all the work keeps the whole distance.
        if plan.course == Course::FromBothEnds(Shares::Even) {
            potential = potential.map(Potential::shared);
        }
        let guide =
            potential.filter(|_| plan.has_shortcuts).map(|potential| potential.guide(graph));
        let potential = potential.map(|potential| potential.guided_by(guide.as_ref()));
        let run = Run { plan, problem, setup: Setup { potential, ..self.setup(plan, problem) } };
        let buffers = &mut self.buffers;
        match (plan.kernel, plan.width) {
            (Kernel::PlainBlocks, Width::Narrow) => {
                run.by::<BlockSearch<_, false>>(buffers, |all| &mut all.narrow)
            }
            (Kernel::PlainBlocks, Width::Wide) => {
                run.by::<BlockSearch<_, false>>(buffers, |all| &mut all.wide)
            }
            (Kernel::GeneralBlocks, Width::Narrow) => {
                run.by::<BlockSearch<_, true>>(buffers, |all| &mut all.narrow)
            }
            (Kernel::GeneralBlocks, Width::Wide) => {
                run.by::<BlockSearch<_, true>>(buffers, |all| &mut all.wide)
            }
            (Kernel::Rooms, Width::Narrow) => {
                run.by::<RoomSearch<_>>(buffers, |all| &mut all.narrow)
            }
            (Kernel::Rooms, Width::Wide) => run.by::<RoomSearch<_>>(buffers, |all| &mut all.full),
            (Kernel::States, _) => run.by::<StateSearch>(buffers, |all| &mut all.states),
        }
    }

    /// The trees that a plan has left: that from the starts, and that from the goals.
    fn trees(&self, plan: &Plan) -> [&dyn PathTree; 2] {
        let [forward, backward] = &self.buffers;
        let second = if plan.course == Course::Race { Kernel::States } else { plan.kernel };
        [forward.tree(plan.kernel, plan.width), backward.tree(second, plan.width)]
    }

    fn spell(&self, plan: &Plan, problem: &Problem<'_>, best: Best) -> Found {
        let is_needed = problem.wanted == Wanted::Walk || plan.powers == Powers::Unlimited;
        let walk =
            if is_needed { best.walk(&problem.graph, self.trees(plan)) } else { Walk::default() };
        let has_first_goal = matches!(plan.course, Course::FromStarts | Course::Nearby);
        Found { level: best.level, has_first_goal, walk }
    }

    /// The setup of a search from the starts, without a heuristic.
    fn setup<'a>(&self, plan: &Plan, problem: &Problem<'a>) -> Setup<'a> {
        Setup {
            graph: problem.graph,
            query: problem.query,
            potential: None,
            decoding: plan.decoding,
            instructions: self.instructions,
            max_visits_per_block: MAX_VISITS_PER_BLOCK,
            powers: (plan.powers != Powers::Unlimited).then(|| problem.powers()),
            is_met: matches!(plan.course, Course::FromBothEnds(_)),
        }
    }
}

impl Buffers {
    fn tree(&self, kernel: Kernel, width: Width) -> &dyn PathTree {
        match (kernel, width) {
            (Kernel::States, _) => &self.states.settled,
            (_, Width::Narrow) => &self.narrow.labels,
            (Kernel::Rooms, Width::Wide) => &self.full.labels,
            (_, Width::Wide) => &self.wide.labels,
        }
    }
}

/// A plan's course, which any kernel can take.
struct Run<'a> {
    plan: &'a Plan,
    problem: &'a Problem<'a>,
    setup: Setup<'a>,
}

impl<'a> Run<'a> {
    fn by<S: Search<'a, Memory: 'a>>(
        self,
        [first, second]: &'a mut [Buffers; 2],
        memory: fn(&mut Buffers) -> &mut S::Memory,
    ) -> Result<Option<Best>, Stop> {
        let Self { plan, problem, setup } = self;
        let back = Setup { graph: setup.graph.reversed(), ..setup };
        let best = match plan.course {
            Course::Beeline | Course::Hop | Course::Jump | Course::Weave | Course::FromStarts => {
                spread(problem, &mut S::new(setup, memory(first)))?
            }
            Course::FromBothEnds(shares) => {
                let farthest = farthest(problem, plan.heuristic);
                let both = setup.potential.map(|potential| potential.for_both_ends(farthest));
                let mut searches = [
                    S::new(Setup { potential: both.map(|both| both[0]), ..setup }, memory(first)),
                    S::new(Setup { potential: both.map(|both| both[1]), ..back }, memory(second)),
                ];
                meet(problem, &mut searches, 2 * farthest, |work| shares.backward(work))?
            }
            Course::Nearby => {
                nearby(problem, &mut S::new(setup, memory(first)), nearby_budget(problem))?
            }
            Course::Race => {
                let forward = &mut S::new(setup, memory(first));
                let backward = &mut StateSearch::new(back, &mut second.states);
                race(problem, forward, backward, |work| Shares::Lopsided.backward(work))?
            }
        };
        if best.is_some_and(|best| best.level > S::EXACT) {
            Err(GiveUp::Overflow.into())
        } else {
            Ok(best)
        }
    }
}

/// Checks that a walk that could cross any number of walls crosses few enough.
fn within_powers(
    plan: &Plan,
    problem: &Problem<'_>,
    found: Option<Found>,
) -> Result<Option<Found>, Stop> {
    let crosses_too_many =
        |found: &Found| found.walk.solid_walls(&problem.graph) > problem.powers();
    if plan.powers == Powers::Unlimited && found.as_ref().is_some_and(crosses_too_many) {
        return Err(GiveUp::TooManyWalls.into());
    }
    Ok(found)
}
