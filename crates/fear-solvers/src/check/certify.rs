use std::collections::HashSet;

use fear_rules::{LawMonitor, RuleKind, engine::check_fear};
use maze_model::{
    Map, Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use super::CheckError;
use crate::{
    Fear, Query, SearchError,
    network::{Network, OnMap},
};

/// Proves in linear time that `field` gives every room its least fear, whoever computed it.
///
/// Two things are checked: no passage improves a room, and every room is explained by a chain of
/// exact steps from a start or from a light that can be reached. The rule must obey
/// [both laws](crate::check_laws).
///
/// ```
/// # use {fear_solvers::*, maze_model::{Maze, Room, Wall}};
/// let graph = Maze::new(1, 3, Wall::Empty)?.to_graph();
/// let query = Query::from_starts([Room::new(0, 0)]);
/// assert_eq!(certify(&graph, &query, |room| Some(room.col.into())), Ok(()));
/// assert!(certify(&graph, &query, |_| Some(0)).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// A room whose fear is wrong, or the reason why the field cannot be certified.
pub fn certify<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    field: impl Fn(Room) -> Option<Fear>,
) -> Result<(), CheckError> {
    prove(graph, query, field)
}

/// [`certify`] on any map, without building its graph.
///
/// ```
/// # use {fear_solvers::*, maze_model::{Room, TileMap, Wall}};
/// let mud = TileMap::new(1, 3, Wall::with_scariness(4))?;
/// let query = Query::from_starts([Room::new(0, 0)]);
/// certify_on_map(&mud, &query, |room| Some(4 * i64::from(room.col)))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// A room whose fear is wrong, or the reason why the field cannot be certified.
pub fn certify_on_map(
    map: &(impl Map + ?Sized),
    query: &Query,
    field: impl Fn(Room) -> Option<Fear>,
) -> Result<(), CheckError> {
    map.check_size().map_err(CheckError::Map)?;
    prove(&OnMap::new(map).map_err(CheckError::Map)?, query, field)
}

fn prove(
    network: &impl Network,
    query: &Query,
    field: impl Fn(Room) -> Option<Fear>,
) -> Result<(), CheckError> {
    let query = &query.clone().with_goals([]);
    query.check(|room| network.has(room))?;
    if query.rule().kind() == RuleKind::Resetting || query.powers() > 0 {
        return Err(CheckError::Uncertifiable);
    }
    let mut offers = sources(network, query);
    let mut monitor = LawMonitor::new(query.rule());
    let mut explained = HashSet::new();

    // Explanations spread outwards from the sources, so rooms on a plateau cannot vouch for each
    // other. Once all rooms are explained, every passage out of them has been tried.
    while let Some((room, fear)) = offers.pop() {
        let claimed = field(room);
        if !query.allows(fear) {
            continue;
        } else if claimed.is_none_or(|claimed| fear < claimed) {
            return Err(CheckError::Improvable(room, fear));
        } else if claimed == Some(fear) && explained.insert(room) {
            check_fear(query, fear)?;
            let exits = network.exits(query, room);
            offers.extend(exits.map(|(stride, next)| (next, monitor.take(query, fear, stride))));
        }
    }
    monitor.verdict().map_err(SearchError::from)?;
    let unexplained = network.all_rooms().filter(|room| !explained.contains(room));
    match unexplained.filter_map(|room| Some((room, field(room)?))).next() {
        Some((room, fear)) if query.allows(fear) => Err(CheckError::Unexplained(room)),
        Some((room, fear)) => Err(CheckError::OverLimit(room, fear)),
        None => Ok(()),
    }
}

/// The rooms whose fear needs no explaining.
fn sources(network: &impl Network, query: &Query) -> Vec<(Room, Fear)> {
    let light = query.light().filter(|&light| reaches(network, query, light));
    query.starts_with_fear().chain(light.map(|room| (room, query.lit()))).collect()
}

fn reaches(network: &impl Network, query: &Query, goal: Room) -> bool {
    let mut todo = query.starts().to_vec();
    let mut seen = HashSet::new();
    while let Some(room) = todo.pop() {
        if room == goal {
            return true;
        } else if seen.insert(room) {
            todo.extend(network.exits(query, room).map(|(_, next)| next));
        }
    }
    false
}
