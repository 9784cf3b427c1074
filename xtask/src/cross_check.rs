//! Holds both engines to the same answers.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use fear_grid::Grid;
use fear_solvers::{Answer, CheckError, Fear, Query, Route, certify, replay};
use maze_model::{MazeGraph, Room};

/// Checks both engines' answers and fields for `query`, and replays their routes. They must match
/// `reference` if there is one, else the graph engine's field.
///
/// # Errors
/// The first disagreement, with the maze and the query.
pub fn check(
    grid: &mut Grid,
    graph: &MazeGraph,
    query: &Query,
    reference: Option<BTreeMap<Room, Fear>>,
) -> Result<()> {
    compare(grid, graph, query, reference).with_context(|| {
        let maze = grid.maze().to_text().unwrap_or_else(|_| format!("{:?}\n", grid.maze()));
        format!(
            "{query:?} on\n{}",
            maze.lines().map(maze_render::escape).collect::<Vec<_>>().join("\n")
        )
    })
}

fn compare(
    grid: &mut Grid,
    graph: &MazeGraph,
    query: &Query,
    reference: Option<BTreeMap<Room, Fear>>,
) -> Result<()> {
    let reference = match reference {
        Some(reference) => reference,
        None => {
            let field = fear_solvers::field(graph, &query.clone().with_limit(None))?;
            graph.nodes().filter_map(|room| Some((room, field.fear(room)?))).collect()
        }
    };
    let within = |fear: &Fear| query.limit().is_none_or(|limit| *fear <= limit);

    let reached = query.goals().iter().filter_map(|&goal| Some((*reference.get(&goal)?, goal)));
    let best = reached.min_by_key(|&(fear, _)| fear);
    for (engine, answer) in
        [("graph", fear_solvers::solve(graph, query)?), ("grid", grid.solve(query)?)]
    {
        let is_right = match (&answer, best) {
            (Answer::Route(route), Some(best)) => {
                within(&best.0) && (route.fear(), route.goal()) == best
            }
            (Answer::OverLimit, Some((fear, _))) => !within(&fear),
            (answer, best) => *answer == Answer::NoRoute && best.is_none(),
        };
        ensure!(is_right, "{engine}: expected {best:?}, got {answer:?}");
        answer.route().map(|route| check_route(graph, query, route)).transpose().context(engine)?;
    }

    let query = query.clone().with_goals([]);
    let (by_graph, by_grid) = (fear_solvers::field(graph, &query)?, grid.field(&query)?);
    let sample = graph.node_count() / 8 + 1;
    for (index, room) in graph.nodes().enumerate() {
        let expected = reference.get(&room).copied().filter(within);
        let found = [by_graph.fear(room), by_grid.fear(room)];
        ensure!(found == [expected; 2], "fields in {room}: expected {expected:?}, got {found:?}");
        if index % sample == 0 {
            for route in [by_graph.route(room), by_grid.route(room)] {
                ensure!(
                    route.as_ref().map(|route| (route.fear(), route.goal()))
                        == expected.zip(Some(room)),
                    "{route:?}"
                );
                route.map(|route| check_route(graph, &query, &route)).transpose()?;
            }
        }
    }
    ensure!(by_graph.counts() == by_grid.counts(), "the counts differ");
    match certify(graph, &query, |room| by_grid.fear(room)) {
        Err(CheckError::Uncertifiable) => Ok(()),
        verdict => Ok(verdict?),
    }
}

fn check_route(graph: &MazeGraph, query: &Query, route: &Route) -> Result<()> {
    ensure!(replay(graph, query, route.rooms())? == *route, "wrong fears along {route:?}");
    Ok(())
}
