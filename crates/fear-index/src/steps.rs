//! The index's copy of the map, and how costs become the weights of its graph.

use fear_rules::{Fear, Rule};
use maze_model::{Direction, Map, Passage, Room};

use crate::{BuildError, hierarchy::Directedness};

/// If some step is free, a weight counts its steps in this many low bits, so that none is 0.
const STEP_BITS: u32 = 27;

/// Marks a room that can be entered, beside the bits of its open steps.
const IS_NODE: u8 = 1 << 4;

/// A room's index, row by row.
pub(crate) type Id = usize;

#[derive(Clone)]
pub(crate) struct Steps {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    pub(crate) rule: Rule,
    /// For each room, a bit for each direction in which a step is open, and [`IS_NODE`].
    open: Vec<u8>,
    scariness: Scariness,
    shape: Shape,
    /// The bits of a weight below its cost.
    step_bits: u32,
}

/// The scariness of each room's four steps, in as few bytes as the map allows.
#[derive(Clone)]
enum Scariness {
    Small(Vec<[u8; 4]>),
    Large(Vec<[u32; 4]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Each step costs what the way back costs.
    Symmetric,
    /// All steps into a room cost the same, and each has a way back. A step's weight is its cost
    /// plus that of the way back, which makes the graph undirected too.
    Tiles,
    Directed,
}

impl Steps {
    pub(crate) fn new(map: &(impl Map + ?Sized), rule: &Rule) -> Result<Self, BuildError> {
        let (mut open, mut large) = (Vec::new(), Vec::new());
        for room in map.rooms() {
            let passages = Direction::ALL
                .map(|side| map.step(room, side).and_then(|(_, wall)| wall.passage()));
            open.push((0..4).map(|side| u8::from(passages[side].is_some()) << side).sum());
            large.push(passages.map(|passage| passage.map_or(0, Passage::scariness)));
        }
        let scariness = match large.as_flattened().iter().all(|&scariness| scariness < 256) {
            true => Scariness::Small(
                large.iter().map(|steps| steps.map(|scariness| scariness as u8)).collect(),
            ),
            false => Scariness::Large(large),
        };
        let (rows, cols, rule) = (map.rows(), map.cols(), rule.clone());
        let mut steps =
            Self { rows, cols, rule, open, scariness, shape: Shape::Directed, step_bits: 0 };

        for id in 0..steps.rooms() {
            let is_entry = |side: Direction| steps.is_open(steps.next(id, side), side.opposite());
            steps.open[id] |= IS_NODE * u8::from(Direction::ALL.into_iter().any(is_entry));
        }

        let (mut is_symmetric, mut is_tiles, mut least, mut most) = (true, true, u32::MAX, 0);
        for id in (0..steps.rooms()).filter(|&id| steps.is_node(id)) {
            for (side, next) in steps.exits(id) {
                let (cost, back) = (steps.cost(id, side), steps.is_open(next, side.opposite()));
                is_symmetric = is_symmetric && back && cost == steps.cost(next, side.opposite());
                is_tiles = is_tiles && back && Some(cost) == steps.entry_cost(next);
                (least, most) = (least.min(cost), most.max(cost));
            }
        }
        steps.shape = if is_symmetric {
            Shape::Symmetric
        } else if is_tiles {
            Shape::Tiles
        } else {
            Shape::Directed
        };
        steps.step_bits = if least == 0 { STEP_BITS } else { 0 };
        // The weight of a walk through every room must be well within 64 bits.
        let heaviest = (2 * u128::from(most) + 1) * steps.rooms() as u128;
        if heaviest << steps.step_bits < 1 << 62 { Ok(steps) } else { Err(BuildError::TooLarge) }
    }

    pub(crate) fn rooms(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn id(&self, room: Room) -> Id {
        room.row as usize * self.cols as usize + room.col as usize
    }

    pub(crate) fn directedness(&self) -> Directedness {
        match self.shape {
            Shape::Symmetric | Shape::Tiles => Directedness::Undirected,
            Shape::Directed => Directedness::Directed,
        }
    }

    /// Only a room that can be entered is in the graph. A walk can start in another, such as a solid
    /// tile, and never comes back to it.
    #[inline]
    pub(crate) fn is_node(&self, id: Id) -> bool {
        self.open[id] & IS_NODE != 0
    }

    /// Whether a step in either direction joins this node to a node on that side.
    #[inline]
    pub(crate) fn is_linked(&self, id: Id, side: Direction) -> bool {
        let next = self.next(id, side);
        self.is_open(id, side) || self.is_open(next, side.opposite()) && self.is_node(next)
    }

    /// Whether most nodes have four steps of one cost.
    pub(crate) fn is_open_ground(&self) -> bool {
        let is_level = |&id: &Id| {
            let weights = Direction::ALL.map(|side| self.weight(id, side));
            weights[0].is_some() && weights == [weights[0]; 4]
        };
        let sample = || (0..self.rooms()).step_by(7).filter(|&id| self.is_node(id));
        2 * sample().filter(is_level).count() > sample().count()
    }

    /// Past the outer wall, this is out of range or some room whose step back is closed.
    #[inline]
    pub(crate) fn next(&self, id: Id, side: Direction) -> Id {
        id.wrapping_add_signed([-(self.cols as isize), self.cols as isize, 1, -1][side as usize])
    }

    #[inline]
    pub(crate) fn is_open(&self, id: Id, side: Direction) -> bool {
        self.open.get(id).is_some_and(|open| open >> side as u8 & 1 == 1)
    }

    pub(crate) fn exits(&self, id: Id) -> impl Iterator<Item = (Direction, Id)> {
        Direction::ALL
            .into_iter()
            .filter(move |&side| self.is_open(id, side))
            .map(move |side| (side, self.next(id, side)))
    }

    #[inline]
    pub(crate) fn passage(&self, id: Id, side: Direction) -> Passage {
        Passage::with_scariness(match &self.scariness {
            Scariness::Small(steps) => steps[id][side as usize].into(),
            Scariness::Large(steps) => steps[id][side as usize],
        })
    }

    #[inline]
    pub(crate) fn cost(&self, id: Id, side: Direction) -> u32 {
        self.rule.effect(self.passage(id, side)).add
    }

    /// The weight of a step between two nodes, if it is open.
    #[inline]
    pub(crate) fn weight(&self, id: Id, side: Direction) -> Option<u64> {
        let cost = self.is_open(id, side).then(|| u64::from(self.cost(id, side)))?;
        let back = if self.shape == Shape::Tiles {
            self.cost(self.next(id, side), side.opposite())
        } else {
            0
        };
        Some((cost + u64::from(back)) << self.step_bits | u64::from(self.step_bits > 0))
    }

    /// The cost of a walk between two nodes that has this weight.
    pub(crate) fn fear(&self, weight: u64, from: Id, to: Id) -> Fear {
        let (cost, entry) = ((weight >> self.step_bits) as Fear, |id: Id| {
            Fear::from(self.entry_cost(id).unwrap_or(0))
        });
        // The way back enters the same tiles, but the first in place of the last.
        if self.shape == Shape::Tiles { (cost + entry(to) - entry(from)) / 2 } else { cost }
    }

    pub(crate) fn memory(&self) -> usize {
        self.rooms() * if matches!(self.scariness, Scariness::Small(_)) { 5 } else { 17 }
    }

    /// The cost of a step into a room, from a neighbour that the room has a step to.
    fn entry_cost(&self, id: Id) -> Option<u32> {
        let (side, next) =
            self.exits(id).find(|&(side, next)| self.is_open(next, side.opposite()))?;
        Some(self.cost(next, side.opposite()))
    }
}
