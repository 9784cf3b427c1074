//! The peers, each on integer ids with successors from a flat array.

use std::{cmp::Reverse, collections::BinaryHeap};

use fear_grid::{Fear, Moves, Query};
use maze_model::{Direction, Heading, Map, Room, Wall, petgraph::csr::Csr};
use pathfinding::prelude::{astar, dijkstra, dijkstra_bidirectional};

const UNREACHED: u64 = u64::MAX;
/// The bits of an id, below the fear in a key of the heap.
const ID_BITS: u32 = 24;

/// A route as `pathfinding` gives it: its ids, and its cost.
type Path = Option<(Vec<u32>, u32)>;

/// A map for a walker with this many headings.
pub(crate) struct Flat<const HEADINGS: usize = 4> {
    cols: u32,
    /// What each of a room's steps adds under `sum`; 0 for one that cannot be taken.
    costs: Vec<[u32; HEADINGS]>,
    /// What the steps into the room add, from rooms that can be entered themselves.
    costs_into: Vec<[u32; HEADINGS]>,
    /// The least that a straight and a diagonal step can add.
    least_costs: [u32; 2],
}

impl<const HEADINGS: usize> Flat<HEADINGS> {
    /// `pathfinding`'s three ways to find a route.
    pub(crate) const ROUTERS: [fn(&Self, Room, Room) -> Path; 3] =
        [Self::dijkstra, Self::astar, Self::bidirectional];

    pub(crate) fn new(map: &dyn Map, moves: Moves) -> Self {
        assert_eq!(moves.headings().len(), HEADINGS);
        let walker = Query::from_starts([]).with_moves(moves);
        let cost = |room: Room, side: Heading| {
            let (next, _) = moves.step(map, room, side).filter(|&(_, wall)| wall != Wall::Solid)?;
            Some(walker.cost(moves.stride(map, room, next)?) as u32)
        };
        let cost_into = |room: Room, side: Heading| {
            cost(room.towards(side).filter(|&next| is_open(map, next))?, side.opposite())
        };
        let table = |cost: &dyn Fn(Room, Heading) -> Option<u32>| -> Vec<[u32; HEADINGS]> {
            let steps = |room: Room| {
                std::array::from_fn(|side| cost(room, Heading::ALL[side]).unwrap_or(0))
            };
            map.rooms().map(steps).collect()
        };
        let costs = table(&cost);
        let [straight, diagonal] = moves.lengths();
        let passages = costs.iter().flat_map(|costs| costs.iter().zip(Heading::ALL));
        let per_length = passages
            .map(|(cost, side)| cost / if side.is_diagonal() { diagonal } else { straight });
        let least = per_length.filter(|&cost| cost > 0).min().unwrap_or(1);
        Self {
            cols: map.cols(),
            costs,
            costs_into: table(&cost_into),
            least_costs: [least * straight, least * diagonal],
        }
    }

    pub(crate) fn id(&self, room: Room) -> u32 {
        room.row * self.cols + room.col
    }

    pub(crate) fn successors(&self, id: u32) -> impl Iterator<Item = (u32, u32)> + use<HEADINGS> {
        self.neighbours(id, self.costs[id as usize])
    }

    pub(crate) fn predecessors(&self, id: u32) -> impl Iterator<Item = (u32, u32)> + use<HEADINGS> {
        self.neighbours(id, self.costs_into[id as usize])
    }

    pub(crate) fn room(&self, id: u32) -> Room {
        Room::new(id / self.cols, id % self.cols)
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
            let fear = key >> ID_BITS;
            let id = key as u32 % (1 << ID_BITS);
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

    fn neighbours(
        &self,
        id: u32,
        costs: [u32; HEADINGS],
    ) -> impl Iterator<Item = (u32, u32)> + use<HEADINGS> {
        let ids: [u32; HEADINGS] = std::array::from_fn(|side| {
            let (down, right) = Heading::ALL[side].offset();
            id.wrapping_add_signed(down * self.cols as i32 + right)
        });
        (0..HEADINGS).filter(move |&side| costs[side] > 0).map(move |side| (ids[side], costs[side]))
    }

    fn dijkstra(&self, start: Room, goal: Room) -> Path {
        let goal = self.id(goal);
        dijkstra(&self.id(start), |&id| self.successors(id), |&id| id == goal)
    }

    pub(crate) fn astar(&self, start: Room, goal: Room) -> Path {
        let heuristic = |&id: &u32| self.distance(self.room(id), goal);
        let goal = self.id(goal);
        astar(&self.id(start), |&id| self.successors(id), heuristic, |&id| id == goal)
    }

    /// Over open ground, at the least cost.
    pub(crate) fn distance(&self, from: Room, to: Room) -> u32 {
        let [straight, diagonal] = self.least_costs;
        let rows = from.row.abs_diff(to.row);
        let cols = from.col.abs_diff(to.col);
        let diagonals = if HEADINGS == 4 { 0 } else { rows.min(cols) };
        straight * (rows + cols - 2 * diagonals) + diagonal * diagonals
    }

    fn bidirectional(&self, start: Room, goal: Room) -> Path {
        dijkstra_bidirectional(
            &self.id(start),
            &self.id(goal),
            |&id| self.successors(id),
            |&id| self.predecessors(id),
        )
    }
}

/// Whether some step leads into `room`, so that it is no solid tile.
pub(crate) fn is_open(map: &dyn Map, room: Room) -> bool {
    let step_in = |side: Direction| map.wall(map.step(room, side)?.0, side.opposite())?.passage();
    Direction::ALL.into_iter().any(|side| step_in(side).is_some())
}
