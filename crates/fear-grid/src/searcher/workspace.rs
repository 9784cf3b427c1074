//! Carries out plans.

use fear_rules::SearchError;

use crate::{
    courses::{Problem, Reach, Trip, beeline, check_tree, meet, race, spread},
    edges::Orientation,
    kernels::{
        BlockSearch, Buffers, Potential, Resets, RoomSearch, Search, Setup, StateSearch, Stop,
    },
    labels::{Best, PathTree, Walk},
    lanes::{Instructions, Level},
    plan::{Course, GiveUp, Kernel, Plan, Powers, Tricks, Width},
};

/// All that searches write, and what they may use.
#[derive(Clone)]
pub(crate) struct Workspace {
    pub(crate) instructions: Instructions,
    pub(crate) tricks: Tricks,
    /// For the search from the starts, and for the one from the goals.
    pub(crate) buffers: [Buffers; 2],
    pub(crate) reach: Reach,
    /// Each plan that was tried, and why it gave up if it did. Only tests keep it.
    pub(crate) log: Option<Vec<(Plan, Option<GiveUp>)>>,
}

/// The best walk of a problem.
pub(crate) struct Found {
    pub(crate) level: Level,
    /// Whether the search has made sure that no earlier goal has the same level.
    pub(crate) has_first_goal: bool,
    way: Way,
}

enum Way {
    Spelled(Walk),
    /// It is still in the workspace, until the next search.
    InTrees(Best, Trees),
}

impl Found {
    fn in_trees(plan: &Plan, best: Best, trees: Trees) -> Self {
        let has_first_goal = plan.course == Course::FromStarts;
        Self { level: best.level, has_first_goal, way: Way::InTrees(best, trees) }
    }
}

/// Finds the trees of a plan's searches in their buffers. A reference would keep the buffers
/// borrowed, also where the plan gives up and the next one needs them.
type Trees = [fn(&Buffers) -> &dyn PathTree; 2];

impl Workspace {
    pub(crate) fn new() -> Self {
        Self {
            instructions: Instructions::new(),
            tricks: Tricks::ALL,
            buffers: Default::default(),
            reach: Reach::default(),
            log: None,
        }
    }

    /// A best walk to a goal, if its level is below the cutoff.
    pub(crate) fn find(&mut self, problem: &Problem<'_>) -> Result<Option<Found>, SearchError> {
        let trip = Trip::new(problem);
        if problem.goals.is_empty() || self.reach.is_known_cut_off(trip) {
            return Ok(None);
        }
        let found = self.with_plans(problem, |workspace, plan| workspace.find_by(plan, problem))?;
        found.iter().try_for_each(|found| problem.check_level(found.level))?;
        Ok(found)
    }

    /// Whether any walk reaches a goal, whatever its level.
    pub(crate) fn is_reachable(&mut self, problem: &Problem<'_>) -> bool {
        self.reach.check(Trip::new(problem), usize::MAX) == Some(true)
    }

    /// Labels every room below the cutoff. The problem must have no goals.
    pub(crate) fn label_all(
        &mut self,
        problem: &Problem<'_>,
    ) -> Result<&dyn PathTree, SearchError> {
        let tree_in = self.with_plans(problem, |workspace, plan| {
            let (_, [tree_in, _]) = workspace.search(plan, problem)?;
            let tree = tree_in(&workspace.buffers[0]);
            if plan.powers == Powers::Unlimited {
                check_tree(&Problem { cutoff: problem.cutoff_in(tree), ..*problem }, tree)?;
            }
            Ok(tree_in)
        })?;
        Ok(tree_in(&self.buffers[0]))
    }

    /// A best walk of `after`, which may also begin as a walk of `before` to the light.
    pub(crate) fn find_through_light(
        &mut self,
        before: &Problem<'_>,
        after: &Problem<'_>,
    ) -> Result<Option<Found>, SearchError> {
        self.with_plans(before, |workspace, plan| {
            let setup = workspace.setup(plan, before, Orientation::Forwards, None);
            let best = StateSearch::new(setup, &mut workspace.buffers[0]).through_light(after)?;
            let trees: Trees = [StateSearch::tree_in; 2];
            let found = best.map(|best| Found::in_trees(plan, best, trees));
            found.map(|found| workspace.within_powers(plan, after, found)).transpose()
        })
    }

    /// Spells out the walk that was found last.
    pub(crate) fn walk(&self, problem: &Problem<'_>, found: Found) -> Walk {
        let (best, [forward, backward]) = match found.way {
            Way::Spelled(walk) => return walk,
            Way::InTrees(best, trees) => (best, trees),
        };
        let graph = problem.graph.oriented(Orientation::Forwards);
        let trail = forward(&self.buffers[0]).any_trail(&graph, best.forward);
        let mut walk = Walk::ending(problem.graph.terrain, best.forward.place, trail);
        if let Some(node) = best.backward {
            let graph = problem.graph.oriented(Orientation::Backwards);
            walk.sides.extend(backward(&self.buffers[1]).any_trail(&graph, node));
        }
        walk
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
                    assert!(tricks.has(reason.culprit()), "{reason:?} without its cause");
                    tricks = tricks.without(reason.culprit());
                }
            }
        }
    }

    fn find_by(&mut self, plan: &Plan, problem: &Problem<'_>) -> Result<Option<Found>, Stop> {
        let trip = Trip::new(problem);
        if plan.reach_visits > 0 && self.reach.check(trip, plan.reach_visits) == Some(false) {
            return Ok(None);
        }
        let found = if plan.course == Course::Beeline {
            let walk = beeline(problem)?;
            walk.map(|(level, walk)| Found { level, has_first_goal: true, way: Way::Spelled(walk) })
        } else {
            let (best, trees) = self.search(plan, problem)?;
            best.map(|best| Found::in_trees(plan, best, trees))
        };
        found.map(|found| self.within_powers(plan, problem, found)).transpose()
    }

    /// Checks that a walk that could cross any number of walls crosses few enough.
    fn within_powers(
        &self,
        plan: &Plan,
        problem: &Problem<'_>,
        found: Found,
    ) -> Result<Found, Stop> {
        if plan.powers != Powers::Unlimited {
            return Ok(found);
        }
        let Found { level, has_first_goal, .. } = found;
        let walk = self.walk(problem, found);
        if walk.solid_walls(problem.graph.terrain) > problem.powers() {
            return Err(GiveUp::TooManyWalls.into());
        }
        Ok(Found { level, has_first_goal, way: Way::Spelled(walk) })
    }

    fn search(
        &mut self,
        plan: &Plan,
        problem: &Problem<'_>,
    ) -> Result<(Option<Best>, Trees), Stop> {
        match (plan.kernel, plan.width) {
            (Kernel::PlainBlocks, Width::Narrow) => {
                self.run::<BlockSearch<u32, false>>(plan, problem)
            }
            (Kernel::PlainBlocks, Width::Wide) => {
                self.run::<BlockSearch<i64, false>>(plan, problem)
            }
            (Kernel::GeneralBlocks, Width::Narrow) => {
                self.run::<BlockSearch<u32, true>>(plan, problem)
            }
            (Kernel::GeneralBlocks, Width::Wide) => {
                self.run::<BlockSearch<i64, true>>(plan, problem)
            }
            (Kernel::Rooms, Width::Narrow) => self.run::<RoomSearch<u32>>(plan, problem),
            (Kernel::Rooms, Width::Wide) => self.run::<RoomSearch<u64>>(plan, problem),
            (Kernel::States, _) => self.run::<StateSearch>(plan, problem),
        }
    }

    fn run<'a, S: Search<'a> + Resets>(
        &'a mut self,
        plan: &'a Plan,
        problem: &'a Problem<'a>,
    ) -> Result<(Option<Best>, Trees), Stop> {
        let mut trees: Trees = [S::tree_in; 2];
        let best = match plan.course {
            Course::Beeline | Course::FromStarts => {
                let potential = Potential::towards_goals(problem, plan.heuristic);
                let setup = self.setup(plan, problem, problem.graph.orientation, potential);
                spread(problem, &mut S::new(setup, &mut self.buffers[0]))?
            }
            Course::FromBothEnds(shares) => {
                let ([onwards, back], offset) =
                    Potential::for_both_ends(problem, plan.heuristic, shares);
                let from_starts = self.setup(plan, problem, Orientation::Forwards, onwards);
                let from_goals = self.setup(plan, problem, Orientation::Backwards, back);
                let [forward, backward] = &mut self.buffers;
                let mut searches = [S::new(from_starts, forward), S::new(from_goals, backward)];
                meet(problem, &mut searches, offset, shares)?
            }
            Course::Race => {
                let from_starts = self.setup(plan, problem, Orientation::Forwards, None);
                let from_goals = self.setup(plan, problem, Orientation::Backwards, None);
                let [forward, backward] = &mut self.buffers;
                trees[1] = StateSearch::tree_in;
                race(
                    problem,
                    &mut S::new(from_starts, forward),
                    &mut StateSearch::new(from_goals, backward),
                )?
            }
        };
        if best.is_some_and(|best| best.level > S::EXACT) {
            return Err(GiveUp::Overflow.into());
        }
        Ok((best, trees))
    }

    fn setup<'a>(
        &self,
        plan: &'a Plan,
        problem: &'a Problem<'a>,
        orientation: Orientation,
        potential: Option<Potential>,
    ) -> Setup<'a> {
        let graph = problem.graph.oriented(orientation);
        Setup { problem, plan, graph, potential, instructions: self.instructions }
    }
}
