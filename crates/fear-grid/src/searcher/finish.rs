//! From one best walk to the route that the query asks for.

use fear_rules::{
    Amount, Fear, Query, Route, RuleKind, SearchError, Ties,
    engine::{cut_at_avoided, straighten, with_fewest_turns},
};
use maze_model::Room;

use super::workspace::Workspace;
use crate::{
    courses::{Problem, Wanted, Work, best_goal, fewest_turns},
    edges::{Costs, Graph, Measure},
    labels::Walk,
    lanes::NEVER,
};

impl Workspace {
    /// The route that the problem's query gets, if it has one below the cutoff.
    pub(crate) fn route(&mut self, problem: &Problem<'_>) -> Result<Option<Route>, SearchError> {
        // The search for the fewest turns needs no other before it, unless a goal must be chosen.
        if let (Some(Ties::Turns), &[goal]) = (problem.query.ties(), problem.goals)
            && problem.suits_legs()
            && problem.query.rule().kind() == RuleKind::Additive
            && !self.reach.is_known_cut_off(problem)
            && !self.reach.are_goals_in_a_hut(problem)
        {
            return self.fewest_turns_by_legs(problem, goal);
        }
        self.find_first(problem)?.map(|walk| self.finish(problem, &walk)).transpose()
    }

    /// The route that the problem's query gets, given one of its best walks.
    pub(super) fn finish(
        &mut self,
        problem: &Problem<'_>,
        walk: &Walk,
    ) -> Result<Route, SearchError> {
        let Problem { graph, query, work, .. } = *problem;
        let best = self.shortest_like(graph, query, work, walk.route(&graph, query));
        let best = match query.ties() {
            None | Some(Ties::Straight) => best,
            Some(Ties::Turns) => self.fewest_turns_like(problem, best)?,
            Some(_) => return Err(SearchError::Ties),
        };
        work.check()?;
        Ok(tidy(graph, query, best))
    }

    /// Under a bottleneck rule, a shortest route with the goal and the fear of `route`. Otherwise,
    /// or if finding it would pass a limit, `route` itself.
    ///
    /// It measures length through the passages that keep fear at or below that of `route`. On the way to
    /// the light, any passage will do.
    pub(crate) fn shortest_like(
        &mut self,
        graph: Graph<'_>,
        query: &Query,
        work: &Work,
        route: Route,
    ) -> Route {
        if query.rule().kind() != RuleKind::Bottleneck {
            return route;
        }
        let costs = Costs::new(graph.terrain, query, Measure::LengthWithin(route.fear()));
        let plain = Problem::new(Graph { costs: &costs, ..graph }, query, work);
        let calm = Problem { goals: &[route.goal()], light: None, cutoff: NEVER, ..plain };
        let found = if plain.light.is_none() {
            self.find(&calm)
        } else {
            let costs = Costs::new(graph.terrain, query, Measure::LengthWithin(Fear::MAX));
            let to_light =
                Problem { graph: Graph { costs: &costs, ..graph }, goals: &[], cutoff: 0, ..plain };
            self.find_through_light(&to_light, &calm)
        };
        match found {
            Ok(Some(found)) => found.walk.route(&calm.graph, query),
            Ok(None) | Err(_) => route,
        }
    }

    /// A best route to `goal` with the fewest turns, where costs add up and rank the routes.
    fn fewest_turns_by_legs(
        &mut self,
        problem: &Problem<'_>,
        goal: Room,
    ) -> Result<Option<Route>, SearchError> {
        let ties = Problem { goals: &[goal], wanted: Wanted::Ties, ..*problem };
        let tree = self.label_all(&ties)?;
        let Some(best) = best_goal(&ties, tree) else { return Ok(None) };
        ties.check_level(best.level)?;
        let walk = fewest_turns(&ties, goal, tree);
        Ok(walk.map(|walk| walk.route(&problem.graph, problem.query)))
    }

    fn fewest_turns_like(
        &mut self,
        problem: &Problem<'_>,
        best: Route,
    ) -> Result<Route, SearchError> {
        let Problem { graph, query, work, .. } = *problem;
        let Graph { terrain, costs, .. } = graph;
        if problem.suits_legs() && query.rule().kind() == RuleKind::Bottleneck {
            let costs = Costs::new(terrain, query, Measure::LengthWithin(best.fear()));
            let calm = Problem {
                cutoff: NEVER,
                ..Problem::new(Graph { costs: &costs, ..graph }, query, work)
            };
            return Ok(self.fewest_turns_by_legs(&calm, best.goal())?.unwrap_or(best));
        } else if problem.suits_legs() && costs.kind == RuleKind::Additive {
            return Ok(self.fewest_turns_by_legs(problem, best.goal())?.unwrap_or(best));
        }
        // Once the work has run out, no step is left, which ends the search.
        let exits = |room: Room| graph.exits_of(query, room).take_while(|_| work.spend(1).is_ok());
        if query.rule().kind() != RuleKind::Additive || query.light().is_some() {
            return with_fewest_turns(query, best, graph, exits, |_, _| true);
        }
        // With powers, the levels from the starts do not tell which rooms lie on a best route. A field
        // back from the goal rules out most.
        let least = best.fear();
        let calmest_start = query.starts_with_fear().map(|(_, fear)| fear).fold(least, Fear::min);
        let back = query
            .clone()
            .with_starts([best.goal()])
            .with_limit(Amount::in_units(least - calmest_start));
        let to_goal = Problem { goals: &[], ..Problem::new(graph.reversed(), &back, work) };
        let tree = self.label_all(&to_goal)?;
        let may_lead_on = |room: Room, fear: Fear| {
            let level =
                tree.level(terrain.layout.place(room)).filter(|&level| level < to_goal.cutoff);
            level.is_some_and(|level| fear + costs.fear(level) <= least)
        };
        with_fewest_turns(query, best, graph, exits, may_lead_on)
    }
}

/// `route`, straightened if the query asks for that, and through no avoided room.
pub(super) fn tidy(graph: Graph<'_>, query: &Query, mut route: Route) -> Route {
    if query.ties() == Some(Ties::Straight) {
        route = straighten(query, route, graph);
    }
    cut_at_avoided(query, route, graph)
}
