use std::{
    collections::{HashSet, VecDeque},
    ops::RangeInclusive,
};

use fear_rules::engine::{check_memory, refuse_work_limit};
use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use super::{
    answer,
    trail::{Arrival, Trail},
};
use crate::{Answer, Fear, Query, Rule, SearchError, network::Network, solve};

/// Answers a query under any rule, lawful or not, by visiting every (room, fear) state.
///
/// It is exact among the walks whose fear stays within `bound` at every step. If there are walks
/// to a goal but none of those, the answer is [`Answer::OverLimit`]. Time and memory grow with the
/// number of rooms times the width of the bound. Among equal walks it need not give a shortest one,
/// and it refuses a query with ties.
///
/// ```
/// # use {fear_solvers::*, maze_model::{Maze, Room, Wall}};
/// let graph = Maze::new(1, 2, Wall::Empty)?.to_graph();
/// let clock = Rule::custom(|fear, _| (fear + 5) % 12);
/// let query = Query::new(Room::new(0, 0), Room::new(0, 1)).with_rule(clock);
/// assert_eq!(solve_exhaustively(&graph, &query, 0..=11)?.fear(), Some(1));
/// assert_eq!(solve_exhaustively(&graph, &query, 0..=5)?.fear(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Any [`SearchError`] but a broken law.
pub fn solve_exhaustively<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    bound: RangeInclusive<Fear>,
) -> Result<Answer, SearchError> {
    query.check(|room| graph.contains_node(room))?;
    refuse_work_limit(query)?;
    if query.ties().is_some() {
        return Err(SearchError::Ties);
    }
    let starts = query.starts_with_fear();
    let mut queue: VecDeque<_> =
        starts.map(|(room, fear)| (0, fear, Arrival::start(room))).collect();
    let mut seen: HashSet<(Room, Fear)> = HashSet::new();
    let mut trail = Trail::default();
    let mut best = None;

    // The queue is in order of powers spent, so the first visit to a state is the best one.
    while let Some((spent, fear, arrival)) = queue.pop_front() {
        // A walk that enters an avoided room ends there, and must not hide one that starts there.
        let must_end = !arrival.is_start() && query.avoids(arrival.room);
        if !bound.contains(&fear) || !must_end && !seen.insert((arrival.room, fear)) {
            continue;
        }
        check_memory(
            query,
            (seen.len() + queue.len()).saturating_mul(size_of::<(Arrival, Room, Fear)>()),
        )?;
        let here = trail.push(arrival);
        if let Some(rank) = query.goals().iter().position(|&goal| goal == arrival.room) {
            best = best.into_iter().chain([(fear, rank, here)]).min();
        }
        if must_end {
            continue;
        }
        for (stride, next, after) in graph.steps(query, arrival.room, spent, query.powers()) {
            let state = (after, query.take(fear, stride, next), here.then(stride, next));
            if after == spent { queue.push_front(state) } else { queue.push_back(state) }
        }
    }
    Ok(match best {
        Some((_, _, walk)) => answer(query, Some(trail.route(query, walk)))?,
        None => {
            // This query has a lawful rule that closes the same passages, and a limit below every
            // fear. Its search then tells only whether there is any walk.
            let rule = query.rule().clone();
            let steps =
                Rule::additive_or_impassable(move |passage| rule.can_pass(passage).then_some(1));
            // The starts' own fears are dropped, since the new rule may have another unit.
            let query = query.clone().with_starts(query.starts().iter().copied());
            solve(graph, &query.with_rule(steps).with_limit(f64::MIN))?
        }
    })
}
