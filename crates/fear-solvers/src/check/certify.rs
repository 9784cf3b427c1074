use std::collections::HashSet;

use maze_model::{
    MazeGraph, Room,
    petgraph::visit::{Bfs, Walker},
};

use super::CheckError;
use crate::{
    Fear, Query, Rule,
    engine::{self, Climb},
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
pub fn certify(
    graph: &MazeGraph,
    query: &Query,
    field: impl Fn(Room) -> Option<Fear>,
) -> Result<(), CheckError> {
    if *query.rule() == Rule::Min || query.powers() > 0 {
        return Err(CheckError::Uncertifiable);
    }
    let mut offers = sources(graph, query)?;
    let mut climb = Climb::new(query.rule());
    let mut explained = HashSet::new();

    // Explanations spread outwards from the sources, so rooms on a plateau cannot vouch for each
    // other. Once all rooms are explained, every passage out of them has been tried.
    while let Some((room, fear)) = offers.pop() {
        let claimed = field(room);
        if !engine::within_limit(query, fear) {
            continue;
        } else if claimed.is_none_or(|claimed| fear < claimed) {
            return Err(CheckError::Improvable(room, fear));
        } else if claimed == Some(fear) && explained.insert(room) {
            offers.extend(graph.edges(room).map(|(_, next, &way)| (next, climb.step(fear, way))));
        }
    }
    climb.verdict()?;
    let unexplained = graph.nodes().filter(|room| !explained.contains(room));
    match unexplained.filter_map(|room| Some((room, field(room)?))).next() {
        Some((room, fear)) if engine::within_limit(query, fear) => {
            Err(CheckError::Unexplained(room))
        }
        Some((room, fear)) => Err(CheckError::OverLimit(room, fear)),
        None => Ok(()),
    }
}

/// The rooms whose fear needs no explaining.
fn sources(graph: &MazeGraph, query: &Query) -> Result<Vec<(Room, Fear)>, CheckError> {
    let starts = query.starts().iter().copied();
    if let Some(room) = starts.clone().chain(query.light()).find(|&room| !graph.contains_node(room))
    {
        return Err(CheckError::Outside(room));
    }
    let is_start: HashSet<Room> = starts.clone().collect();
    let light = query
        .light()
        .filter(|&light| Bfs::new(graph, light).iter(graph).any(|room| is_start.contains(&room)));
    Ok(starts.chain(light).map(|room| (room, engine::start(query, room))).collect())
}
