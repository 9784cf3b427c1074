//! Picks the cheapest exact search for a query. The choice depends on the map and the query alone.

use std::borrow::Cow;

use fear_rules::{Fear, Query, Route, RuleKind, SearchError};
use maze_model::Room;

use super::{
    Searcher,
    beeline::beeline,
    blocks,
    costs::{Costs, Measure},
    labels::{Level, NEVER},
    problem::{Problem, Stop, Walk},
    rooms,
    tree::{Method, Tree},
};
use crate::terrain::{
    Terrain,
    code::{OUTER, SOLID},
    layout::Place,
};

/// From this many powers on, it pays to try whether they are as good as unlimited.
const MANY_POWERS: u64 = 8;
/// The blocks that a search with a limit may spend on finding that its goal is walled in.
const GLANCE: usize = 64;

/// The best walk of a problem, which is still in the searcher's labels unless it is spelled out.
enum Found {
    Walk(Walk),
    InTree(Method, Place),
    /// The place where the two halves of a bidirectional search meet.
    Meeting(Method, Place),
}

impl Searcher {
    /// The least fear within the limit and, if `wants_route`, a route with it.
    ///
    /// Searches that only spread from the starts ask first whether a goal can be reached at all,
    /// since a goal that is walled in would make them flood the map.
    pub(super) fn best(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        wants_route: bool,
    ) -> Result<Option<(Fear, Option<Route>)>, SearchError> {
        if query.goals().is_empty() || self.reach.is_known_cut_off(terrain, query) {
            return Ok(None);
        }
        let query = &*without_idle_powers(terrain, query);
        let costs = Costs::new(terrain, query, Measure::Fear, barrier(query));
        let problem = Problem::new(terrain, &costs, query);
        let looks_back = query.powers() == 0 && single_target(&problem).is_some();
        let budget = if query.limit().is_some() { GLANCE } else { usize::MAX };
        if !looks_back && self.reach.check(terrain, query, budget) == Some(false) {
            return Ok(None);
        }
        let Some((level, found)) = self.search(&problem, query)? else { return Ok(None) };
        let route = wants_route.then(|| self.walk(&problem, found).route(terrain, query));
        let route = route.map(|route| self.shortest_like(terrain, query, route));
        Ok(Some((costs.fear(level), route)))
    }

    /// Labels every room within the limit, from the query's starts or backwards to them.
    pub(crate) fn label_all(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        is_reversed: bool,
    ) -> Result<(Method, Costs), SearchError> {
        let query = &*without_idle_powers(terrain, query);
        let costs = Costs::new(terrain, query, Measure::Fear, barrier(query));
        let problem =
            Problem { targets: Vec::new(), is_reversed, ..Problem::new(terrain, &costs, query) };
        if query.powers() == 0 || query.powers() >= MANY_POWERS {
            let method = self.spread(&problem)?;
            if query.powers() == 0 || self.most_walls_crossed(&problem, method) <= query.powers() {
                return Ok((method, costs));
            }
        }
        self.states.spread(&problem, query)?;
        Ok((Method::Powers, costs))
    }

    /// Under a bottleneck rule, a shortest route with the goal and the fear of `route`. Otherwise,
    /// or if finding it would pass the memory limit, `route` itself.
    pub(crate) fn shortest_like(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        route: Route,
    ) -> Route {
        if query.rule().kind() != RuleKind::Bottleneck {
            return route;
        }
        let walk = self.shortest_within(terrain, query, route.goal(), route.fear());
        walk.ok().flatten().map_or(route, |walk| walk.route(terrain, query))
    }

    pub(crate) fn tree(&self, method: Method, is_reversed: bool) -> Tree<'_> {
        Tree { searcher: self, method, half: 0, is_reversed }
    }

    /// Counts steps through the passages that keep fear at or below `most`. On the way to the light,
    /// any passage will do.
    fn shortest_within(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        goal: Room,
        most: Fear,
    ) -> Result<Option<Walk>, SearchError> {
        let within =
            |most: Fear| Costs::new(terrain, query, Measure::StepsWithin(most), barrier(query));
        let sources = |most: Fear| {
            let calm = query.starts_with_fear().filter(|&(_, fear)| fear <= most);
            calm.map(|(room, _)| (terrain.layout.place(room), 0)).collect()
        };
        let (costs, target) = (within(most), terrain.layout.place(goal));
        let plain = Problem::new(terrain, &costs, query);
        let calm = Problem {
            sources: sources(most),
            targets: vec![target],
            light: None,
            cutoff: NEVER,
            ..plain
        };
        if plain.light.is_none() {
            return Ok(self.search(&calm, query)?.map(|(_, found)| self.walk(&calm, found)));
        }
        let costs = within(Fear::MAX);
        let any = Problem {
            costs: &costs,
            sources: sources(Fear::MAX),
            targets: Vec::new(),
            cutoff: 0,
            ..plain
        };
        self.states.spread_through_light(&any, &calm, query)?;
        Ok(Some(self.walk(&calm, Found::InTree(Method::Powers, target))))
    }

    /// The least level at a target, if it is below the cutoff.
    fn search(
        &mut self,
        problem: &Problem<'_>,
        query: &Query,
    ) -> Result<Option<(Level, Found)>, SearchError> {
        if query.powers() == 0 {
            return self.search_freely(problem);
        } else if query.powers() >= MANY_POWERS {
            // If a best walk through any number of walls crosses few enough, it is the answer.
            let Some((level, found)) = self.search_freely(problem)? else { return Ok(None) };
            let walk = self.walk(problem, found);
            if walk.solid_walls(problem.terrain) <= query.powers() {
                return Ok(Some((level, Found::Walk(walk))));
            }
        }
        self.states.spread(problem, query)?;
        Ok(self.best_in_tree(problem, Method::Powers))
    }

    /// [`Self::search`], where solid walls either block the way or can be crossed at will.
    fn search_freely(
        &mut self,
        problem: &Problem<'_>,
    ) -> Result<Option<(Level, Found)>, SearchError> {
        let Some(target) = single_target(problem) else {
            let method = self.spread(problem)?;
            return Ok(self.best_in_tree(problem, method));
        };
        if problem.costs.kind() == RuleKind::Additive
            && let Some((level, walk)) = beeline(problem, target)
        {
            return Ok((level < problem.cutoff).then_some((level, Found::Walk(walk))));
        }
        let (method, best) = first_suited(problem, |method| match method {
            Method::GeneralBlocks => Err(Stop::Unsuited),
            Method::PlainBlocks => blocks::bidirectional(
                self.instructions,
                problem,
                target,
                &mut self.narrow,
                &mut self.block_queues,
            ),
            Method::Narrow => {
                rooms::bidirectional(problem, target, &mut self.narrow, &mut self.frontiers)
            }
            _ => rooms::bidirectional(problem, target, &mut self.wide, &mut self.frontiers),
        })?;
        Ok(best.map(|(level, place)| (level, Found::Meeting(method, place))))
    }

    fn spread(&mut self, problem: &Problem<'_>) -> Result<Method, SearchError> {
        // On a symmetric terrain, the steps backwards are the steps forwards.
        let is_reversed = problem.is_reversed && !problem.terrain.is_symmetric;
        let problem = &Problem { is_reversed, ..problem.clone() };
        let (method, ()) = first_suited(problem, |method| match method {
            Method::GeneralBlocks => blocks::spread::<true>(
                self.instructions,
                problem,
                &mut self.narrow[0],
                &mut self.block_queues[0],
            ),
            Method::PlainBlocks => blocks::spread::<false>(
                self.instructions,
                problem,
                &mut self.narrow[0],
                &mut self.block_queues[0],
            ),
            Method::Narrow => rooms::spread(problem, &mut self.narrow[0], &mut self.frontiers[0]),
            _ => rooms::spread(problem, &mut self.wide[0], &mut self.frontiers[0]),
        })?;
        Ok(method)
    }

    fn best_in_tree(&self, problem: &Problem<'_>, method: Method) -> Option<(Level, Found)> {
        let (level, place) = problem.best_target(|place| self.tree(method, false).level(place))?;
        Some((level, Found::InTree(method, place)))
    }

    fn walk(&self, problem: &Problem<'_>, found: Found) -> Walk {
        let Problem { terrain, costs, .. } = *problem;
        let up_to = |method: Method, place: Place| {
            Walk::ending(terrain, place, self.tree(method, false).trail(terrain, costs, place))
        };
        match found {
            Found::Walk(walk) => walk,
            Found::InTree(method, place) => up_to(method, place),
            Found::Meeting(method, place) => {
                let (mut walk, backward) =
                    (up_to(method, place), Tree { half: 1, ..self.tree(method, true) });
                walk.sides.extend(backward.trail(terrain, costs, place));
                walk
            }
        }
    }

    /// An upper bound on the solid walls that any walk in a tree crosses.
    fn most_walls_crossed(&self, problem: &Problem<'_>, method: Method) -> u64 {
        // A walk passes each room at most once in each of the two passes.
        let Problem { terrain, costs, .. } = *problem;
        let steps = 2 * u64::from(terrain.layout.rows) * u64::from(terrain.layout.cols);
        if problem.light.is_some() || costs.least_reset != NEVER {
            return steps;
        }
        // Without resets, each crossing leaves what it adds in the level.
        let levels = self.tree(method, false).blocks().flat_map(|(_, levels)| levels);
        let highest = levels.filter(|&level| level < problem.cutoff).max().unwrap_or(0);
        highest
            .checked_div(costs.table[usize::from(SOLID)].add.into())
            .map_or(steps, |walls| walls.min(steps))
    }
}

/// Tries the searches from the fastest to the most general, until one does not find itself unsuited.
fn first_suited<T>(
    problem: &Problem<'_>,
    mut search: impl FnMut(Method) -> Result<T, Stop>,
) -> Result<(Method, T), SearchError> {
    // Walks by rooms are long, so with large spirits they would often outgrow 32 bits half way.
    let by_rooms = if problem.terrain.census.has_large() { Method::Wide } else { Method::Narrow };
    let mut method = if blocks::suits_plain(problem) {
        Method::PlainBlocks
    } else if blocks::suits_general(problem) {
        Method::GeneralBlocks
    } else {
        by_rooms
    };
    loop {
        method = match (search(method), method) {
            (Ok(result), _) => return Ok((method, result)),
            (Err(Stop::Failed(error)), _) => return Err(error),
            (Err(Stop::Unsuited), Method::PlainBlocks | Method::GeneralBlocks) => by_rooms,
            (Err(Stop::Unsuited), Method::Narrow) => Method::Wide,
            (Err(Stop::Unsuited), _) => unreachable!("64 bits hold every level"),
        };
    }
}

/// The one target, if the search can also run backwards from it.
fn single_target(problem: &Problem<'_>) -> Option<Place> {
    let can_join = match problem.costs.kind() {
        RuleKind::Additive | RuleKind::Bottleneck => problem.light.is_none(),
        RuleKind::Monotone | RuleKind::Resetting | RuleKind::Opaque => false,
    };
    if let [target] = problem.targets[..] { can_join.then_some(target) } else { None }
}

fn barrier(query: &Query) -> u8 {
    if query.powers() == 0 { SOLID } else { OUTER }
}

/// The query without its powers, if the terrain has no wall to use them on.
fn without_idle_powers<'a>(terrain: &Terrain, query: &'a Query) -> Cow<'a, Query> {
    let is_idle = query.powers() > 0 && !terrain.census.has(SOLID);
    if is_idle { Cow::Owned(query.clone().with_powers(0)) } else { Cow::Borrowed(query) }
}
