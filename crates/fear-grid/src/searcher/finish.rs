//! From one best walk to the route that the query asks for.

use fear_rules::{
    Amount, Fear, Query, Route, RuleKind, SearchError, Ties,
    engine::{cut_at_avoided, straighten, with_fewest_turns},
};
use maze_model::Room;

use super::workspace::Workspace;
use crate::{
    courses::Problem,
    edges::{Costs, Graph, Measure},
    labels::Walk,
    lanes::NEVER,
};

impl Workspace {
    /// The route that the problem's query gets, given one of its best walks.
    pub(crate) fn finish(
        &mut self,
        problem: &Problem<'_>,
        walk: &Walk,
    ) -> Result<Route, SearchError> {
        let Problem { graph, query, .. } = *problem;
        let best = self.shortest_like(graph, query, walk.route(&graph, query));
        let best = match query.ties() {
            None => best,
            Some(Ties::Straight) => straighten(
                query,
                best,
                #[cfg_attr(optimized, inline(always))]
                |from, to| graph.exit(from, to),
            ),
            Some(Ties::Turns) => self.fewest_turns_like(problem, best)?,
            Some(_) => return Err(SearchError::Ties),
        };
        Ok(cut_at_avoided(query, best, |from, to| graph.exit(from, to)))
    }

    /// Under a bottleneck rule, a shortest route with the goal and the fear of `route`. Otherwise,
    /// or if finding it would pass the memory limit, `route` itself.
    ///
    /// It measures length through the passages that keep fear at or below that of `route`. On the way to
    /// the light, any passage will do.
    pub(crate) fn shortest_like(&mut self, graph: Graph<'_>, query: &Query, route: Route) -> Route {
        if query.rule().kind() != RuleKind::Bottleneck {
            return route;
        }
        let costs = Costs::new(graph.terrain, query, Measure::LengthWithin(route.fear()));
        let plain = Problem::new(Graph { costs: &costs, ..graph }, query);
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

    fn fewest_turns_like(
        &mut self,
        problem: &Problem<'_>,
        best: Route,
    ) -> Result<Route, SearchError> {
        let Problem { graph, query, .. } = *problem;
        let Graph { terrain, costs, .. } = graph;
        let exits = |room: Room| {
            let headings = query.moves().headings().iter();
            headings.filter_map(move |&side| graph.exit(room, room.towards(side)?))
        };
        if query.rule().kind() != RuleKind::Additive || query.light().is_some() {
            return with_fewest_turns(query, best, exits, |_, _| true);
        }
        // A field back from the goal tells which rooms lie on a best route. Usually few do.
        let least = best.fear();
        let calmest_start = query.starts_with_fear().map(|(_, fear)| fear).fold(least, Fear::min);
        let back = query
            .clone()
            .with_starts([best.goal()])
            .with_limit(Amount::in_units(least - calmest_start));
        let to_goal = Problem { goals: &[], ..Problem::new(graph.reversed(), &back) };
        let tree = self.label_all(&to_goal)?;
        let may_lead_on = |room: Room, fear: Fear| {
            let level =
                tree.level(terrain.layout.place(room)).filter(|&level| level < to_goal.cutoff);
            level.is_some_and(|level| fear + costs.fear(level) <= least)
        };
        with_fewest_turns(query, best, exits, may_lead_on)
    }
}
