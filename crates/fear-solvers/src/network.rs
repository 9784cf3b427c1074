//! The steps that a walker can take, on a graph or on a map.

use std::collections::BTreeMap;

use fear_rules::{Query, Rule, Stride};
use maze_model::{
    Direction, Heading, Map, MazeError, Passage, Room, Wall,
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

    /// A map's links out of `room`. A graph has none, since it holds them as edges.
    fn links_from(&self, _: &Query, _: Room) -> impl Iterator<Item = (Stride, Room)> {
        std::iter::empty()
    }

    /// The steps out of `room` that need no power, each with the room that it enters.
    fn exits(&self, query: &Query, room: Room) -> impl Iterator<Item = (Stride, Room)> {
        let rule = query.rule();
        let diagonals = query.moves().headings().iter().filter(|heading| heading.is_diagonal());
        let derived = diagonals.filter_map(move |&heading| {
            let has_no_edge = |&next: &Room| self.passable_edge(rule, room, next).is_none();
            let next = room.towards(heading).filter(has_no_edge)?;
            Some((self.passage(query, room, next)?, next))
        });
        let edges = self.edges_from(room).filter(|&(passage, _)| rule.can_pass(passage));
        edges
            .chain(derived)
            .map(move |(passage, next)| (self.stride(query, room, passage, next), next))
            .chain(self.links_from(query, room))
            .filter(move |&(_, next)| query.allows_step(room, next))
    }

    /// The steps out of `room` through solid walls, which are missing edges between neighbours.
    fn crossings(&self, query: &Query, room: Room) -> impl Iterator<Item = (Stride, Room)> {
        let neighbours = Direction::ALL.into_iter().filter_map(move |side| room.neighbour(side));
        neighbours
            .filter(move |&next| self.has(next) && self.edge(room, next).is_none())
            .filter(move |&next| {
                query.rule().can_pass(Passage::Empty) && query.allows_step(room, next)
            })
            .map(move |next| (self.stride(query, room, Passage::Empty, next), next))
    }

    /// Where a walker with `spent` of `powers` used can go from `room`: the step, the room that it
    /// enters, and the powers spent after it.
    fn steps(
        &self,
        query: &Query,
        room: Room,
        spent: u64,
        powers: u64,
    ) -> impl Iterator<Item = (Stride, Room, u64)> {
        let walks = self.exits(query, room).map(move |(stride, next)| (stride, next, spent));
        let crossings = (spent < powers).then(|| self.crossings(query, room)).into_iter().flatten();
        walks.chain(crossings.map(move |(stride, next)| (stride, next, spent + 1)))
    }

    fn passable_edge(&self, rule: &Rule, from: Room, to: Room) -> Option<Passage> {
        self.edge(from, to).filter(|&passage| rule.can_pass(passage))
    }

    /// An edge, or else a diagonal step.
    fn passage(&self, query: &Query, from: Room, to: Room) -> Option<Passage> {
        let map = AsMap { network: self, rule: query.rule() };
        let derived = || query.moves().step(&map, from, from.heading_to(to)?)?.1.passage();
        self.passable_edge(query.rule(), from, to).or_else(derived)
    }

    fn stride(&self, query: &Query, from: Room, passage: Passage, to: Room) -> Stride {
        let back = query.moves().has_mean_costs().then(|| self.passage(query, to, from)).flatten();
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

pub(crate) struct OnMap<'a, M: ?Sized> {
    map: &'a M,
    /// By the rooms that they leave and enter.
    links: BTreeMap<(Room, Room), Passage>,
}

impl<'a, M: Map + ?Sized> OnMap<'a, M> {
    pub(crate) fn new(map: &'a M) -> Result<Self, MazeError> {
        let links = map.checked_links()?.into_iter();
        Ok(Self { map, links: links.map(|link| ((link.from, link.to), link.passage)).collect() })
    }
}

impl<M: Map + ?Sized> Network for OnMap<'_, M> {
    fn has(&self, room: Room) -> bool {
        self.map.contains(room)
    }

    fn all_rooms(&self) -> impl Iterator<Item = Room> {
        self.map.rooms()
    }

    fn edges_from(&self, room: Room) -> impl Iterator<Item = (Passage, Room)> {
        let steps = Direction::ALL.into_iter().filter_map(move |side| self.map.step(room, side));
        steps.filter_map(|(next, wall)| Some((wall.passage()?, next)))
    }

    fn edge(&self, from: Room, to: Room) -> Option<Passage> {
        self.map.step(from, from.direction_to(to)?)?.1.passage()
    }

    fn links_from(&self, query: &Query, room: Room) -> impl Iterator<Item = (Stride, Room)> {
        let passable = |passage: Option<&Passage>| {
            passage.copied().filter(|&passage| query.rule().can_pass(passage))
        };
        let links =
            self.links.range((room, Room::new(0, 0))..=(room, Room::new(u32::MAX, u32::MAX)));
        links.filter_map(move |(&(_, next), passage)| {
            let back = passable(self.links.get(&(next, room)));
            Some((Stride::new(passable(Some(passage))?, back, false), next))
        })
    }
}

/// A network's passable edges between neighbours, as a map without bounds.
struct AsMap<'a, N: ?Sized> {
    network: &'a N,
    rule: &'a Rule,
}

impl<N: Network + ?Sized> Map for AsMap<'_, N> {
    fn rows(&self) -> u32 {
        u32::MAX
    }

    fn cols(&self) -> u32 {
        u32::MAX
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        self.network.passable_edge(self.rule, room, room.neighbour(direction)?).map(Wall::from)
    }
}
