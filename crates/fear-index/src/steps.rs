//! The index's copy of the map.

use fear_rules::{
    Fear, Query, Stride,
    engine::{Exit, Leg, Passable},
};
use maze_model::{Direction, Heading, Map, Passage, Room};

/// A room's index, row by row.
pub(crate) type Id = usize;

#[derive(Clone)]
pub(crate) struct StepGraph {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    /// A query with the index's rule and moves, and with nothing else.
    pub(crate) walker: Query,
    pub(crate) headings: &'static [Heading],
    /// What a step in each heading adds to an id.
    offsets: [isize; 8],
    /// For each room, a bit for each heading in which a step is open.
    open: Vec<u8>,
    /// A bit for each room that can be entered.
    nodes: Vec<u8>,
    scariness: Scariness,
    /// For each room, a bit for each heading in which a step meets a cost of 0, and so no empty
    /// passage. It ends with the last room that has one.
    zeros: Vec<u8>,
}

/// The scariness of each room's step in each heading, in as few bytes as the map allows.
#[derive(Clone)]
enum Scariness {
    Same(u32),
    Small(Vec<u8>),
    Large(Vec<u32>),
}

impl StepGraph {
    pub(crate) fn new(map: &(impl Map + ?Sized), walker: Query) -> Self {
        // Only a power could tell an impassable passage from a solid wall, and an index knows none.
        let map = &Passable { map, rule: walker.rule() };
        let moves = walker.moves();
        let headings = moves.headings();
        let rooms = map.rows() as usize * map.cols() as usize;
        let mut open = vec![0; rooms];
        let mut large = Vec::with_capacity(rooms * headings.len());
        let mut zeros = Vec::new();
        let mut least = u32::MAX;
        let mut most = 0;
        for (id, room) in map.rooms().enumerate() {
            for &side in headings {
                let passage = moves.step(map, room, side).and_then(|(_, wall)| wall.passage());
                open[id] |= u8::from(passage.is_some()) << side as u8;
                large.push(passage.map_or(0, Passage::scariness));
                least = least.min(passage.map_or(u32::MAX, Passage::scariness));
                most = most.max(passage.map_or(0, Passage::scariness));
                if passage == Some(Passage::with_cost(0)) {
                    zeros.resize(id + 1, 0);
                    zeros[id] |= 1 << side as u8;
                }
            }
        }
        let scariness = match most {
            _ if least >= most => Scariness::Same(most),
            ..256 => Scariness::Small(large.iter().map(|&scariness| scariness as u8).collect()),
            _ => Scariness::Large(large),
        };
        let offsets = Heading::ALL.map(|side| {
            let (down, right) = side.offset();
            down as isize * map.cols() as isize + right as isize
        });
        let mut steps = Self {
            rows: map.rows(),
            cols: map.cols(),
            walker,
            headings,
            offsets,
            open,
            nodes: vec![0; rooms.div_ceil(8)],
            scariness,
            zeros,
        };
        for id in 0..rooms {
            let is_entry = |&side: &Heading| steps.is_open(steps.next(id, side), side.opposite());
            steps.nodes[id / 8] |= u8::from(headings.iter().any(is_entry)) << (id % 8);
        }
        steps
    }

    pub(crate) fn rooms(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub(crate) fn id(&self, room: Room) -> Id {
        room.row as usize * self.cols as usize + room.col as usize
    }

    #[inline]
    pub(crate) fn room(&self, id: Id) -> Room {
        Room::new(id as u32 / self.cols, id as u32 % self.cols)
    }

    /// Only a room that can be entered is in the graph. A walk can start in another, such as a solid
    /// tile, and never comes back to it.
    #[inline]
    pub(crate) fn is_node(&self, id: Id) -> bool {
        self.nodes[id / 8] >> (id % 8) & 1 == 1
    }

    /// Whether a step in either direction joins this node to a node on that side.
    #[inline]
    pub(crate) fn is_linked(&self, id: Id, side: Heading) -> bool {
        let next = self.next(id, side);
        self.is_open(id, side) || self.is_open(next, side.opposite()) && self.is_node(next)
    }

    /// Past the outer wall, this is out of range or some room whose step back is closed.
    #[inline]
    pub(crate) fn next(&self, id: Id, side: Heading) -> Id {
        id.wrapping_add_signed(self.offsets[side as usize])
    }

    /// The room that a leg leads to.
    #[inline]
    pub(crate) fn after(&self, id: Id, (side, steps): Leg) -> Id {
        id.wrapping_add_signed(self.offsets[side as usize] * steps as isize)
    }

    #[inline]
    pub(crate) fn has_diagonals(&self) -> bool {
        self.headings.len() > Direction::ALL.len()
    }

    #[inline]
    pub(crate) fn is_open(&self, id: Id, side: Heading) -> bool {
        self.open.get(id).is_some_and(|open| open >> side as u8 & 1 == 1)
    }

    pub(crate) fn exits(&self, id: Id) -> impl Iterator<Item = (Heading, Id)> {
        self.headings
            .iter()
            .copied()
            .filter(move |&side| self.is_open(id, side))
            .map(move |side| (side, self.next(id, side)))
    }

    /// The nodes at which a walk from a room can enter the graph, each with the step there and its
    /// cost. For a node that is the room itself.
    pub(crate) fn entries(&self, id: Id) -> impl Iterator<Item = (Option<Heading>, Id, Fear)> {
        let itself = self.is_node(id).then_some((None, id, 0));
        let exits = itself.is_none().then(|| self.exits(id)).into_iter().flatten();
        itself
            .into_iter()
            .chain(exits.map(move |(side, next)| (Some(side), next, self.cost(id, side) as Fear)))
    }

    /// The step from a room of the map to another room, if there is one and it is open.
    pub(crate) fn exit(&self, from: Room, to: Room) -> Option<Exit> {
        let id = self.id(from);
        let side = from.heading_to(to).filter(|&side| self.is_open(id, side))?;
        Some(Exit { room: to, stride: self.stride(id, side), takes_power: false, is_link: false })
    }

    /// A step that is open.
    #[inline]
    pub(crate) fn stride(&self, id: Id, side: Heading) -> Stride {
        let next = self.next(id, side);
        let uses_way_back =
            self.walker.moves().has_mean_costs() && self.is_open(next, side.opposite());
        let back = uses_way_back.then(|| self.passage(next, side.opposite()));
        Stride::new(self.passage(id, side), back, side.is_diagonal())
    }

    #[inline]
    pub(crate) fn cost(&self, id: Id, side: Heading) -> u64 {
        self.walker.cost(self.stride(id, side)) as u64
    }

    pub(crate) fn memory(&self) -> usize {
        self.open.len()
            + self.nodes.len()
            + self.zeros.len()
            + match &self.scariness {
                Scariness::Same(_) => 0,
                Scariness::Small(steps) => size_of_val(&steps[..]),
                Scariness::Large(steps) => size_of_val(&steps[..]),
            }
    }

    #[inline]
    fn passage(&self, id: Id, side: Heading) -> Passage {
        if self.zeros.get(id).is_some_and(|zeros| zeros >> side as u8 & 1 == 1) {
            return Passage::with_cost(0);
        }
        let step = id * self.headings.len() + side as usize;
        Passage::with_scariness(match &self.scariness {
            &Scariness::Same(scariness) => scariness,
            Scariness::Small(steps) => steps[step].into(),
            Scariness::Large(steps) => steps[step],
        })
    }
}
