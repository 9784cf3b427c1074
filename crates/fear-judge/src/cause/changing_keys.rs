//! A solver whose queue compares fears that change while they are in it.

use std::collections::HashSet;

use fear_solvers::Fear;
use maze_model::{Direction, Maze, Room};

use super::models::{Fears, exits};
use crate::Call;

/// The choices of such a solver on which its answer depends.
#[derive(Clone, Copy)]
struct Habits {
    /// The order in which it tries the four sides.
    sides: [Direction; 4],
    /// Whether it queues a room again when its fear falls.
    queues_again: bool,
}

/// All that such a solver may answer.
pub(super) fn answers(maze: &Maze, call: Call) -> impl Iterator<Item = Option<Fear>> {
    let orders =
        (0..256).map(|digits| [0, 2, 4, 6].map(|shift| Direction::ALL[digits >> shift & 3]));
    let orders = orders.filter(|sides| HashSet::from(*sides).len() == 4);
    let habits =
        orders.flat_map(|sides| [false, true].map(|queues_again| Habits { sides, queues_again }));
    habits.map(move |habits| {
        let dark = search(maze, call, (call.start, 0), habits);
        let light = call.light.filter(|light| dark.contains_key(light));
        let lit = light.map(|light| search(maze, call, (light, -1), habits));
        [Some(dark), lit].into_iter().filter_map(|fears| fears?.get(&call.goal).copied()).min()
    })
}

fn search(maze: &Maze, call: Call, (start, fear): (Room, Fear), habits: Habits) -> Fears {
    let mut fears = Fears::from([(start, fear)]);
    let mut heap = JavaHeap(vec![start]);
    let mut settled = HashSet::new();
    while let Some(room) = heap.pop(&fears) {
        if !settled.insert(room) {
            continue;
        }
        for (next, passage) in exits(maze, room, habits.sides) {
            let offer = call.rule().step(fears[&room], passage);
            if settled.contains(&next) || fears.get(&next).is_some_and(|&known| known <= offer) {
                continue;
            }
            let is_new = fears.insert(next, offer).is_none();
            if is_new || habits.queues_again {
                heap.push(next, &fears);
            }
        }
    }
    fears
}

/// A binary heap that sifts as Java's `PriorityQueue` does, by the fears as they are at that time.
struct JavaHeap(Vec<Room>);

impl JavaHeap {
    fn push(&mut self, room: Room, fears: &Fears) {
        let heap = &mut self.0;
        let mut at = heap.len();
        heap.push(room);
        while at > 0 && fears[&room] < fears[&heap[(at - 1) / 2]] {
            heap.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }

    fn pop(&mut self, fears: &Fears) -> Option<Room> {
        let heap = &mut self.0;
        let top = (!heap.is_empty()).then(|| heap.swap_remove(0))?;
        let mut at = 0;
        while let Some(child) =
            (2 * at + 1..heap.len().min(2 * at + 3)).min_by_key(|&child| fears[&heap[child]])
            && fears[&heap[child]] < fears[&heap[at]]
        {
            heap.swap(at, child);
            at = child;
        }
        Some(top)
    }
}
