//! The steps that a walker can take, on a graph or on a map.

use fear_rules::{Moves, Stride};
use maze_model::{
    Direction, Heading, Map, Passage, Room, Wall,
    petgraph::{EdgeType, graphmap::GraphMap},
};

/// Rooms joined by passages. Diagonal steps are derived from those between neighbours, so a graph
/// needs no edges for them.
pub(crate) trait Network {
    fn has(&self, room: Room) -> bool;

    fn all_rooms(&self) -> impl Iterator<Item = Room>;

    /// The passages out of `room`, each with the room behind it.
    fn edges_from(&self, room: Room) -> impl Iterator<Item = (Passage, Room)>;

    fn edge(&self, from: Room, to: Room) -> Option<Passage>;

    /// The steps out of `room` that need no power, each with the room that it enters.
    fn exits(&self, moves: Moves, room: Room) -> impl Iterator<Item = (Stride, Room)> {
        let diagonals = moves.headings().iter().filter(|heading| heading.is_diagonal());
        let derived = diagonals.filter_map(move |&heading| {
            let next = room.towards(heading).filter(|&next| self.edge(room, next).is_none())?;
            Some((self.passage(moves, room, next)?, next))
        });
        let steps = self.edges_from(room).chain(derived);
        steps.map(move |(passage, next)| (self.stride(moves, room, passage, next), next))
    }

    /// The steps out of `room` through solid walls, which are missing edges between neighbours.
    fn crossings(&self, moves: Moves, room: Room) -> impl Iterator<Item = (Stride, Room)> {
        let neighbours = Direction::ALL.into_iter().filter_map(move |side| room.neighbour(side));
        neighbours
            .filter(move |&next| self.has(next) && self.edge(room, next).is_none())
            .map(move |next| (self.stride(moves, room, Passage::Empty, next), next))
    }

    /// Where a walker with `spent` of `powers` used can go from `room`: the step, the room that it
    /// enters, and the powers spent after it.
    fn steps(
        &self,
        moves: Moves,
        room: Room,
        spent: u64,
        powers: u64,
    ) -> impl Iterator<Item = (Stride, Room, u64)> {
        let walks = self.exits(moves, room).map(move |(stride, next)| (stride, next, spent));
        let crossings = (spent < powers).then(|| self.crossings(moves, room)).into_iter().flatten();
        walks.chain(crossings.map(move |(stride, next)| (stride, next, spent + 1)))
    }

    /// An edge, or else a diagonal step.
    fn passage(&self, moves: Moves, from: Room, to: Room) -> Option<Passage> {
        let derived = || moves.step(&AsMap(self), from, from.heading_to(to)?)?.1.passage();
        self.edge(from, to).or_else(derived)
    }

    fn stride(&self, moves: Moves, from: Room, passage: Passage, to: Room) -> Stride {
        let back = moves.has_mean_costs().then(|| self.passage(moves, to, from)).flatten();
        let is_diagonal = from.heading_to(to).is_some_and(Heading::is_diagonal);
        Stride::new(passage, back, is_diagonal)
    }
}

impl<Ty: EdgeType> Network for GraphMap<Room, Passage, Ty> {
    fn has(&self, room: Room) -> bool {
        self.contains_node(room)
    }

    fn all_rooms(&self) -> impl Iterator<Item = Room> {
        self.nodes()
    }

    fn edges_from(&self, room: Room) -> impl Iterator<Item = (Passage, Room)> {
        self.edges(room).map(|(_, next, &passage)| (passage, next))
    }

    fn edge(&self, from: Room, to: Room) -> Option<Passage> {
        self.edge_weight(from, to).copied()
    }
}

pub(crate) struct OnMap<'a, M: ?Sized>(pub(crate) &'a M);

impl<M: Map + ?Sized> Network for OnMap<'_, M> {
    fn has(&self, room: Room) -> bool {
        self.0.contains(room)
    }

    fn all_rooms(&self) -> impl Iterator<Item = Room> {
        self.0.rooms()
    }

    fn edges_from(&self, room: Room) -> impl Iterator<Item = (Passage, Room)> {
        let steps = Direction::ALL.into_iter().filter_map(move |side| self.0.step(room, side));
        steps.filter_map(|(next, wall)| Some((wall.passage()?, next)))
    }

    fn edge(&self, from: Room, to: Room) -> Option<Passage> {
        self.0.step(from, from.direction_to(to)?)?.1.passage()
    }
}

/// A network's edges between neighbours, as a map without bounds.
struct AsMap<'a, N: ?Sized>(&'a N);

impl<N: Network + ?Sized> Map for AsMap<'_, N> {
    fn rows(&self) -> u32 {
        u32::MAX
    }

    fn cols(&self) -> u32 {
        u32::MAX
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        self.0.edge(room, room.neighbour(direction)?).map(Wall::from)
    }
}
