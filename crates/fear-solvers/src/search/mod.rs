mod additive;
mod bottleneck;
mod exhaustive;
pub(crate) mod shortest;
pub(crate) mod states;
pub(crate) mod ties;
mod trail;
mod weighted;

use fear_rules::{
    RuleKind,
    engine::{check_fear, for_earlier_goals, refuse_work_limit},
};
use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

pub use exhaustive::solve_exhaustively;

use crate::{Answer, Query, Route, SearchError};

/// Answers any query without a work limit, on a graph that is directed or not. Ties are broken the same way on every run.
///
/// | query | search |
/// |---|---|
/// | an additive rule, from one start to one goal, with no light or powers | petgraph's `dijkstra` |
/// | `max` or `peak`, likewise | the bottleneck search |
/// | anything else | the search over (room, lit, powers spent) |
///
/// Under `peak`, a search by length then finds a shortest route among the best.
///
/// For a power, a solid wall is a missing edge between neighbouring rooms. An impassable edge is no
/// wall, so no power crosses it. An edge of your own has the length of a straight step, but one
/// between diagonal neighbours has the diagonal's, and takes the place of the derived step. For the
/// fewest turns, two steps have the same heading if they change the row and the column alike.
///
/// ```
/// # use {fear_solvers::{Answer, Query, solve}, maze_model::{Maze, Room, Wall}};
/// let graph = Maze::new(1, 4, Wall::Solid)?.to_graph();
/// let query = Query::new(Room::new(0, 0), Room::new(0, 3));
/// assert_eq!(solve(&graph, &query)?, Answer::NoRoute);
/// let query = query.with_powers(3);
/// assert_eq!(solve(&graph, &query)?.fear(), Some(3));
/// assert_eq!(solve(&graph, &query.with_limit(2))?, Answer::OverLimit);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Any [`SearchError`].
#[doc(alias = "path", alias = "shortest path")]
pub fn solve<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
) -> Result<Answer, SearchError> {
    query.check(|room| graph.contains_node(room))?;
    refuse_work_limit(query)?;
    let goals = query.goals();
    let plain_ends = match (query.starts(), goals, query.light(), query.powers()) {
        (&[start], &[goal], None, 0) => Some((start, goal)),
        _ => None,
    };
    let best = match (query.rule().kind(), plain_ends) {
        _ if goals.is_empty() => None,
        (RuleKind::Additive, Some((start, goal))) => additive::search(graph, query, start, goal),
        (RuleKind::Bottleneck | RuleKind::Monotone, Some((start, goal))) => {
            bottleneck::search(graph, query, start, goal)
        }
        (RuleKind::Resetting | RuleKind::Opaque, _) | (_, None) => {
            let settled = states::search(graph, query, goals)?;
            let reached = goals.iter().filter_map(|goal| Some((settled.best.get(goal)?.0, *goal)));
            reached.min_by_key(|&(fear, _)| fear).and_then(|(_, goal)| settled.route(query, goal))
        }
    };
    let best = match best {
        Some(route) if query.rule().kind() == RuleKind::Bottleneck => {
            shortest::search(graph, query, route.goal(), route.fear()).or(Some(route))
        }
        best => best,
    };
    match answer(query, best)? {
        Answer::Route(route) => {
            let route = ties::break_ties(graph, query, route)?;
            let earlier =
                for_earlier_goals(query, &route).map(|query| solve(graph, &query)).transpose()?;
            Ok(Answer::Route(earlier.and_then(Answer::into_route).unwrap_or(route)))
        }
        answer => Ok(answer),
    }
}

/// The answer with this best route, unless a fear along it has overflowed.
fn answer(query: &Query, best: Option<Route>) -> Result<Answer, SearchError> {
    let answer = Answer::new(query, best);
    let mut steps = answer.route().into_iter().flat_map(Route::steps);
    steps.try_for_each(|step| check_fear(query, step.fear))?;
    Ok(answer)
}
