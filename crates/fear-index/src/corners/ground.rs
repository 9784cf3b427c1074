//! The corners of a map of one cost, and which of them a room reaches directly.
//!
//! One room reaches another *directly* if all orders of the steps between them over open ground are open,
//! and pass no corner. They fill a parallelogram, or with four ways a rectangle.

use fear_rules::engine::{branches, legs};
use maze_model::{Direction, Heading, Room};

use crate::steps::{Id, StepGraph};

/// A corner's number.
pub(super) type Corner = u16;

/// The number of a room that is no corner.
const NONE: Corner = Corner::MAX;
/// The longest run that a [`Run`] holds.
const MAX_RUN: u32 = u16::MAX as u32 / 2;

#[derive(Clone)]
pub(super) struct Ground {
    /// The room of each corner.
    pub(super) rooms: Vec<Room>,
    /// The corner in each room.
    corners: Vec<Corner>,
    /// For each room and heading.
    runs: Vec<Run>,
    /// Of a straight and of a diagonal step.
    pub(super) lengths: [u32; 2],
}

/// How far a walk gets in one heading: twice the rooms that it can enter before a wall or a corner, and
/// one more if a corner comes next.
#[derive(Clone, Copy, Default)]
struct Run(u16);

impl Run {
    #[inline]
    fn clear(self) -> u32 {
        u32::from(self.0 / 2)
    }

    /// The steps to the corner that ends it.
    #[inline]
    fn to_corner(self) -> Option<u32> {
        (self.0 % 2 == 1).then_some(self.clear() + 1)
    }
}

impl Ground {
    /// Each step between nodes must have a way back, and `rooms` are all that [are corners](is_corner).
    /// `None` if those are too many to number, or the map is too long.
    pub(super) fn new(steps: &StepGraph, rooms: Vec<Room>) -> Option<Self> {
        if rooms.len() > NONE.into() || steps.rows.max(steps.cols) > MAX_RUN {
            return None;
        }
        let mut corners = vec![NONE; steps.rooms()];
        rooms.iter().zip(0..NONE).for_each(|(&room, number)| corners[steps.id(room)] = number);

        let count = steps.headings.len();
        let mut runs = vec![Run::default(); steps.rooms() * count];
        let mut extend = |id: Id, is_upwards: bool| {
            for (side, next) in steps.exits(id).filter(|&(_, next)| (next < id) == is_upwards) {
                runs[id * count + side as usize] = match corners[next] {
                    NONE => Run(runs[next * count + side as usize].0 + 2),
                    _ => Run(1),
                };
            }
        };
        (0..steps.rooms()).for_each(|id| extend(id, true));
        (0..steps.rooms()).rev().for_each(|id| extend(id, false));
        Some(Self { rooms, corners, runs, lengths: steps.walker.moves().lengths() })
    }

    /// Tells `visit` of the corner in a node or, if it has none, of those that it reaches directly. Each
    /// comes with its distance.
    #[inline]
    pub(super) fn nearest(&self, steps: &StepGraph, id: Id, mut visit: impl FnMut(Corner, u32)) {
        match self.corners[id] {
            NONE => self.neighbours(steps, id, visit),
            own => visit(own, 0),
        }
    }

    /// The same for the other corners that any node reaches directly.
    #[inline]
    pub(super) fn neighbours(&self, steps: &StepGraph, id: Id, mut visit: impl FnMut(Corner, u32)) {
        let has_diagonals = steps.has_diagonals();
        // Visits the corner at the end of a run, if that is within `most` steps. Gives the clear ones.
        let mut look = |from: Id, length: u32, side: Heading, most: u32| {
            let run = self.run(steps, from, side);
            if let Some(count) = run.to_corner().filter(|&count| count <= most) {
                let own = count * self.lengths[usize::from(side.is_diagonal())];
                visit(self.corners[steps.after(from, (side, count))], length + own);
            }
            run.clear().min(most)
        };
        let mut clear = [0; 8];
        for &side in steps.headings {
            clear[side as usize] = look(id, 0, side, u32::MAX);
        }
        for &first in steps.headings {
            let Some(seconds) = branches(first, has_diagonals) else { continue };
            // A line of the parallelogram can be no longer than any before it.
            let mut widths = seconds.map(|side| clear[side as usize]);
            for count in 1..=clear[first as usize] {
                let from = steps.after(id, (first, count));
                let length = count * self.lengths[usize::from(has_diagonals)];
                for (width, side) in widths.iter_mut().zip(seconds) {
                    *width = look(from, length, side.into(), *width);
                }
            }
        }
    }

    /// The length of the walk over open ground, if it meets no wall and enters no corner. That holds
    /// wherever a node directly reaches one that is no corner.
    #[inline]
    pub(super) fn straight(&self, steps: &StepGraph, from: Room, to: Room) -> Option<u32> {
        let mut id = steps.id(from);
        let mut length = 0;
        for (side, count) in legs(from, to, steps.has_diagonals()) {
            if count > self.run(steps, id, side).clear() {
                return None;
            }
            id = steps.after(id, (side, count));
            length += count * self.lengths[usize::from(side.is_diagonal())];
        }
        Some(length)
    }

    /// Only a corner can be reached directly from more rows or columns away than this.
    pub(super) fn range(&self, steps: &StepGraph, id: Id) -> u32 {
        2 * steps.headings.iter().map(|&side| self.run(steps, id, side).clear()).fold(0, u32::max)
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.rooms[..]) + size_of_val(&self.corners[..]) + size_of_val(&self.runs[..])
    }

    #[inline]
    fn run(&self, steps: &StepGraph, id: Id, side: Heading) -> Run {
        self.runs[id * steps.headings.len() + side as usize]
    }
}

/// Whether a room is a node that has two steps at a right angle, whose square is not all open.
pub(super) fn is_corner(steps: &StepGraph, id: Id) -> bool {
    use Direction::{East, North, South, West};
    let angles = [(North, East), (North, West), (South, East), (South, West)];
    steps.is_node(id) && angles.into_iter().any(|angle| is_cut(steps, id, angle))
}

/// The islands of obstacles, less the open areas that are cut off from each other. Each island has one
/// more corner towards the south-east than it has nooks from which no step leads south or east.
pub(super) fn islands(steps: &StepGraph) -> usize {
    let nodes = || (0..steps.rooms()).filter(|&id| steps.is_node(id));
    let corners = nodes().filter(|&id| is_cut(steps, id, (Direction::South, Direction::East)));
    let nooks = nodes()
        .filter(|&id| !steps.is_open(id, Heading::South) && !steps.is_open(id, Heading::East));
    corners.count().saturating_sub(nooks.count())
}

#[inline]
fn is_cut(steps: &StepGraph, id: Id, (first, second): (Direction, Direction)) -> bool {
    let [first, second] = [first, second].map(Heading::from);
    steps.is_open(id, first)
        && steps.is_open(id, second)
        && !(steps.is_open(steps.next(id, first), second)
            && steps.is_open(steps.next(id, second), first))
}
