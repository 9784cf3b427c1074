use maze_model::{
    Direction, Map, Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

/// Rooms joined by passages: all that a check needs from a graph or a map.
pub(super) trait Network {
    fn has(&self, room: Room) -> bool;
    fn all_rooms(&self) -> impl Iterator<Item = Room>;
    /// The passages out of `room`, each with the room behind it.
    fn exits(&self, room: Room) -> impl Iterator<Item = (Passage, Room)>;
}

impl<Ty: EdgeType> Network for GraphMap<Room, Passage, Ty> {
    fn has(&self, room: Room) -> bool {
        self.contains_node(room)
    }

    fn all_rooms(&self) -> impl Iterator<Item = Room> {
        self.nodes()
    }

    fn exits(&self, room: Room) -> impl Iterator<Item = (Passage, Room)> {
        self.edges(room).map(|(_, next, &passage)| (passage, next))
    }
}

pub(super) struct OnMap<'a, M: ?Sized>(pub(super) &'a M);

impl<M: Map + ?Sized> Network for OnMap<'_, M> {
    fn has(&self, room: Room) -> bool {
        self.0.contains(room)
    }

    fn all_rooms(&self) -> impl Iterator<Item = Room> {
        self.0.rooms()
    }

    fn exits(&self, room: Room) -> impl Iterator<Item = (Passage, Room)> {
        let steps = Direction::ALL.into_iter().filter_map(move |side| self.0.step(room, side));
        steps.filter_map(|(next, wall)| Some((wall.passage()?, next)))
    }
}
