use petgraph::graphmap::{DiGraphMap, UnGraphMap};

use crate::{Direction, Map, Maze, MazeError, Passage, Room};

/// A maze as petgraph sees it: rooms are nodes, passages are edges, a solid wall is no edge.
pub type MazeGraph = UnGraphMap<Room, Passage>;

/// Any map as petgraph sees it, from [`Map::to_digraph`]: each link, and each step that is not solid, is an edge.
pub type MazeDiGraph = DiGraphMap<Room, Passage>;

impl Maze {
    /// The graph of all rooms, walled-in ones too. It is a copy: edit it freely.
    ///
    /// ```
    /// # use maze_model::Maze;
    /// let graph = "#######\n# a # #\n#######".parse::<Maze>()?.to_graph();
    /// assert_eq!((graph.node_count(), graph.edge_count()), (3, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_graph(&self) -> MazeGraph {
        let rooms = self.rows as usize * self.cols as usize;
        let mut graph = MazeGraph::with_capacity(rooms, rooms);
        for room in self.rooms() {
            graph.add_node(room);
        }
        for (room, side, wall) in self.inner_walls() {
            if let (Some(other), Some(passage)) = (room.neighbour(side), wall.passage()) {
                graph.add_edge(room, other, passage);
            }
        }
        graph
    }
}

pub(crate) fn directed(map: &(impl Map + ?Sized)) -> Result<MazeDiGraph, MazeError> {
    let links = map.checked_links()?;
    let rooms = map.rows() as usize * map.cols() as usize;
    let mut graph = MazeDiGraph::with_capacity(rooms, 2 * rooms);
    for room in map.rooms() {
        graph.add_node(room);
    }
    for room in map.rooms() {
        for (next, wall) in Direction::ALL.into_iter().filter_map(|side| map.step(room, side)) {
            if let Some(passage) = wall.passage() {
                graph.add_edge(room, next, passage);
            }
        }
    }
    for link in links {
        if link.from.heading_to(link.to).is_some() {
            return Err(MazeError::LinkBesideStep(link.from, link.to));
        }
        graph.add_edge(link.from, link.to, link.passage);
    }
    Ok(graph)
}
