mod additive;
mod bottleneck;
mod exhaustive;
mod moves;
pub(crate) mod states;
mod trail;

use maze_model::MazeGraph;

pub use exhaustive::solve_exhaustively;

use crate::{Answer, Query, Rule, SearchError, engine};

/// Answers any query. Ties are broken the same way on every run.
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
pub fn solve(graph: &MazeGraph, query: &Query) -> Result<Answer, SearchError> {
    engine::check_rooms(query, |room| graph.contains_node(room))?;
    let goals = query.goals();
    let best = match (query.rule(), engine::plain_ends(query)) {
        _ if goals.is_empty() => None,
        (Rule::Sum, Some((start, goal))) => additive::search(graph, query, start, goal),
        (Rule::Max, Some((start, goal))) => bottleneck::search(graph, query, start, goal),
        _ => {
            let settled = states::search(graph, query, goals)?;
            let reached = goals.iter().filter_map(|goal| Some((settled.best.get(goal)?.0, *goal)));
            reached.min_by_key(|&(fear, _)| fear).and_then(|(_, goal)| settled.route(query, goal))
        }
    };
    Ok(engine::answer(query, best))
}
