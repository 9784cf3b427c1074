use petgraph::graphmap::UnGraphMap;

use crate::{Maze, Passage, Room};

/// A maze as petgraph sees it: rooms are nodes, passages are edges, a solid wall is no edge.
pub type MazeGraph = UnGraphMap<Room, Passage>;

impl Maze {
    /// The graph of all rooms, walled-in ones too. It is a copy: edit it freely.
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
