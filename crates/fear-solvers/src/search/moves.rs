use maze_model::{
    Direction, Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

/// Where a walker with `spent` of `powers` used can go from `room`: the passage, the room behind
/// it, and the powers spent after the step.
pub(super) fn moves<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    room: Room,
    spent: u64,
    powers: u64,
) -> impl Iterator<Item = (Passage, Room, u64)> {
    let walks = graph.edges(room).map(move |(_, next, &passage)| (passage, next, spent));
    let crossings = Direction::ALL
        .into_iter()
        .filter(move |_| spent < powers)
        .filter_map(move |direction| room.neighbour(direction))
        .filter(move |&next| graph.contains_node(next) && !graph.contains_edge(room, next))
        .map(move |next| (Passage::Empty, next, spent + 1));
    walks.chain(crossings)
}
