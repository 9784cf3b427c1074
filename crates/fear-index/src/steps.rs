//! The index's copy of the map.

use fear_rules::{Fear, Rule};
use maze_model::{Direction, Map, Passage, Room};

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
}

/// The scariness of each room's four steps, in as few bytes as the map allows.
#[derive(Clone)]
enum Scariness {
    Small(Vec<[u8; 4]>),
    Large(Vec<[u32; 4]>),
}

impl Steps {
    pub(crate) fn new(map: &(impl Map + ?Sized), rule: &Rule) -> Self {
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
        let mut steps = Self { rows, cols, rule, open, scariness };

        for id in 0..steps.rooms() {
            let is_entry = |side: Direction| steps.is_open(steps.next(id, side), side.opposite());
            steps.open[id] |= IS_NODE * u8::from(Direction::ALL.into_iter().any(is_entry));
        }
        steps
    }

    pub(crate) fn rooms(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn id(&self, room: Room) -> Id {
        room.row as usize * self.cols as usize + room.col as usize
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

    /// The nodes at which a walk from a room can enter the graph, each with the step there and its
    /// cost. For a node that is the room itself.
    pub(crate) fn entries(&self, id: Id) -> impl Iterator<Item = (Option<Direction>, Id, Fear)> {
        let itself = self.is_node(id).then_some((None, id, 0));
        let exits = itself.is_none().then(|| self.exits(id)).into_iter().flatten();
        itself
            .into_iter()
            .chain(exits.map(move |(side, next)| (Some(side), next, self.cost(id, side) as Fear)))
    }

    #[inline]
    pub(crate) fn passage(&self, id: Id, side: Direction) -> Passage {
        Passage::with_scariness(match &self.scariness {
            Scariness::Small(steps) => steps[id][side as usize].into(),
            Scariness::Large(steps) => steps[id][side as usize],
        })
    }

    #[inline]
    pub(crate) fn cost(&self, id: Id, side: Direction) -> u64 {
        self.rule.effect(self.passage(id, side)).add.into()
    }

    pub(crate) fn memory(&self) -> usize {
        self.rooms() * if matches!(self.scariness, Scariness::Small(_)) { 5 } else { 17 }
    }
}
