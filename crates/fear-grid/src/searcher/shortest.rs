//! Under a bottleneck rule very many walks tie, and the route must be a shortest one among them.

use fear_rules::{Fear, Query, Route, RuleKind};

use super::workspace::Workspace;
use crate::{
    courses::Problem,
    edges::{Costs, Graph, Measure},
    lanes::NEVER,
};

impl Workspace {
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
            Ok(Some(found)) => self.walk(&calm, found).route(&calm.graph, query),
            Ok(None) | Err(_) => route,
        }
    }
}
