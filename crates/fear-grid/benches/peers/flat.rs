//! The peers, each on integer ids with successors from a flat array.

use std::{cmp::Reverse, collections::BinaryHeap};

use fear_grid::Rule;
use maze_model::{Direction, Maze, Room};

pub(crate) const UNREACHED: u32 = u32::MAX;

pub(crate) struct Flat {
    cols: u32,
    /// What each of a room's four steps adds under `sum`; 0 for a solid wall.
    costs: Vec<[u8; 4]>,
    least_cost: u32,
}

impl Flat {
    /// For a maze with ASCII spirits.
    pub(crate) fn new(maze: &Maze) -> Self {
        let cost = |room, side| Some(Rule::Sum.step(0, maze.wall(room, side)?.passage()?) as u8);
        let costs: Vec<[u8; 4]> = maze
            .rooms()
            .map(|room| Direction::ALL.map(|side| cost(room, side).unwrap_or(0)))
            .collect();
        let least_cost =
            costs.iter().flatten().filter(|&&cost| cost > 0).min().map_or(1, |&cost| cost.into());
        Self { cols: maze.cols(), costs, least_cost }
    }

    pub(crate) fn id(&self, room: Room) -> u32 {
        room.row * self.cols + room.col
    }

    pub(crate) fn successors(&self, id: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        let (costs, ids) = (
            self.costs[id as usize],
            [id.wrapping_sub(self.cols), id + self.cols, id + 1, id.wrapping_sub(1)],
        );
        (0..4).filter(move |&side| costs[side] > 0).map(move |side| (ids[side], costs[side].into()))
    }

    pub(crate) fn dijkstra(&self, start: Room, goal: Room) -> Option<(Vec<u32>, u32)> {
        let goal = self.id(goal);
        pathfinding::prelude::dijkstra(&self.id(start), |&id| self.successors(id), |&id| id == goal)
    }

    pub(crate) fn astar(&self, start: Room, goal: Room) -> Option<(Vec<u32>, u32)> {
        let manhattan = |&id: &u32| {
            self.least_cost
                * ((id / self.cols).abs_diff(goal.row) + (id % self.cols).abs_diff(goal.col))
        };
        let goal = self.id(goal);
        pathfinding::prelude::astar(
            &self.id(start),
            |&id| self.successors(id),
            manhattan,
            |&id| id == goal,
        )
    }

    /// A plain Dijkstra on a binary heap, with fear and id packed into one key.
    pub(crate) fn heap_field(&self, start: Room, fears: &mut Vec<u32>) {
        fears.clear();
        fears.resize(self.costs.len(), UNREACHED);
        fears[self.id(start) as usize] = 0;
        let mut heap = BinaryHeap::from([Reverse(u64::from(self.id(start)))]);
        while let Some(Reverse(key)) = heap.pop() {
            let (fear, id) = ((key >> 32) as u32, key as u32);
            if fear > fears[id as usize] {
                continue;
            }
            for (next, cost) in self.successors(id) {
                if fear + cost < fears[next as usize] {
                    fears[next as usize] = fear + cost;
                    heap.push(Reverse(u64::from(fear + cost) << 32 | u64::from(next)));
                }
            }
        }
    }

    /// The floor: one linear sweep that reads each room's four neighbours. It counts the steps
    /// that would improve on `fears`.
    pub(crate) fn sweep(&self, fears: &[u32]) -> usize {
        let cols = self.cols as usize;
        let improving = self.costs.iter().zip(fears).enumerate().map(|(id, (costs, &fear))| {
            let ids = [id.wrapping_sub(cols), id + cols, id + 1, id.wrapping_sub(1)];
            let improves = |side: usize| {
                let next = fears.get(ids[side]).copied().unwrap_or(0);
                (costs[side] > 0) & (u64::from(fear) + u64::from(costs[side]) < next.into())
            };
            (0..4).map(|side| usize::from(improves(side))).sum::<usize>()
        });
        improving.sum()
    }
}
