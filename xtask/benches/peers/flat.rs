//! The peers, each on integer ids with successors from a flat array.

use std::{cmp::Reverse, collections::BinaryHeap};

use fear_grid::{Fear, Rule};
use maze_model::{Direction, Map, Room, petgraph::csr::Csr};
use pathfinding::prelude::{astar, dijkstra, dijkstra_bidirectional};

const UNREACHED: u64 = u64::MAX;
/// The bits of an id, below the fear in a key of the heap.
const ID_BITS: u32 = 24;

/// A route as `pathfinding` gives it: its ids, and its cost.
type Path = Option<(Vec<u32>, u32)>;

pub(crate) struct Flat {
    cols: u32,
    /// What each of a room's four steps adds under `sum`; 0 for a solid wall.
    costs: Vec<[u32; 4]>,
    /// The same for the steps into the room, from rooms that can be entered themselves.
    costs_into: Vec<[u32; 4]>,
    least_cost: u32,
}

impl Flat {
    /// `pathfinding`'s three ways to find a route.
    pub(crate) const ROUTERS: [fn(&Self, Room, Room) -> Path; 3] =
        [Self::dijkstra, Self::astar, Self::bidirectional];

    pub(crate) fn new(map: &dyn Map) -> Self {
        let cost = |room: Room, side: Direction| {
            Some(Rule::Sum.step(0, map.step(room, side)?.1.passage()?) as u32)
        };
        let cost_into = |room: Room, side: Direction| {
            cost(map.step(room, side).filter(|&(next, _)| is_open(map, next))?.0, side.opposite())
        };
        let table = |cost: &dyn Fn(Room, Direction) -> Option<u32>| -> Vec<[u32; 4]> {
            map.rooms()
                .map(|room| Direction::ALL.map(|side| cost(room, side).unwrap_or(0)))
                .collect()
        };
        let (costs, costs_into) = (table(&cost), table(&cost_into));
        let least_cost =
            costs.iter().flatten().copied().filter(|&cost| cost > 0).min().unwrap_or(1);
        Self { cols: map.cols(), costs, costs_into, least_cost }
    }

    pub(crate) fn id(&self, room: Room) -> u32 {
        room.row * self.cols + room.col
    }

    pub(crate) fn successors(&self, id: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        self.neighbours(id, self.costs[id as usize])
    }

    /// petgraph's most compact graph.
    pub(crate) fn to_csr(&self) -> Csr<(), u32> {
        let edges = (0..self.costs.len() as u32)
            .flat_map(|id| self.successors(id).map(move |(next, cost)| (id, next, cost)));
        let mut edges: Vec<(u32, u32, u32)> = edges.collect();
        edges.sort_unstable();
        Csr::from_sorted_edges(&edges).unwrap()
    }

    /// The fear in `room`, in a field from [`Self::heap_field`].
    pub(crate) fn fear(&self, fears: &[u64], room: Room) -> Option<Fear> {
        Some(fears[self.id(room) as usize])
            .filter(|&fear| fear != UNREACHED)
            .map(|fear| fear as Fear)
    }

    /// A plain Dijkstra on a binary heap, with fear and id packed into one key.
    pub(crate) fn heap_field(
        &self,
        start: Room,
        fears: &mut Vec<u64>,
        step: impl Fn(u64, u32) -> u64,
    ) {
        fears.clear();
        fears.resize(self.costs.len(), UNREACHED);
        fears[self.id(start) as usize] = 0;
        let mut heap = BinaryHeap::from([Reverse(u64::from(self.id(start)))]);
        while let Some(Reverse(key)) = heap.pop() {
            let (fear, id) = (key >> ID_BITS, key as u32 % (1 << ID_BITS));
            if fear > fears[id as usize] {
                continue;
            }
            for (next, cost) in self.successors(id) {
                let offer = step(fear, cost);
                if offer < fears[next as usize] {
                    fears[next as usize] = offer;
                    heap.push(Reverse(offer << ID_BITS | u64::from(next)));
                }
            }
        }
    }

    fn neighbours(&self, id: u32, costs: [u32; 4]) -> impl Iterator<Item = (u32, u32)> + use<> {
        let ids = [id.wrapping_sub(self.cols), id + self.cols, id + 1, id.wrapping_sub(1)];
        (0..4).filter(move |&side| costs[side] > 0).map(move |side| (ids[side], costs[side]))
    }

    fn dijkstra(&self, start: Room, goal: Room) -> Path {
        let goal = self.id(goal);
        dijkstra(&self.id(start), |&id| self.successors(id), |&id| id == goal)
    }

    pub(crate) fn astar(&self, start: Room, goal: Room) -> Path {
        let manhattan = |&id: &u32| {
            self.least_cost
                * ((id / self.cols).abs_diff(goal.row) + (id % self.cols).abs_diff(goal.col))
        };
        let goal = self.id(goal);
        astar(&self.id(start), |&id| self.successors(id), manhattan, |&id| id == goal)
    }

    fn bidirectional(&self, start: Room, goal: Room) -> Path {
        let predecessors = |&id: &u32| self.neighbours(id, self.costs_into[id as usize]);
        dijkstra_bidirectional(
            &self.id(start),
            &self.id(goal),
            |&id| self.successors(id),
            predecessors,
        )
    }
}

/// Whether some step leads into `room`, so that it is no solid tile.
pub(crate) fn is_open(map: &dyn Map, room: Room) -> bool {
    let step_in = |side: Direction| map.wall(map.step(room, side)?.0, side.opposite())?.passage();
    Direction::ALL.into_iter().any(|side| step_in(side).is_some())
}
