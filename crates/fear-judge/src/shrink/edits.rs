//! The ways to make a case smaller. Every edit strictly shrinks it, so shrinking ends.

use std::ops::Range;

use fastrand::Rng;
use maze_model::{Direction, Maze, Room, Wall};

use crate::{Case, case::Visit, plan::random_room};

/// `!`, the least that the exercise allows.
const MILDEST: u32 = 33;
/// A case with more mazes than this has its calls cut down before its mazes are looked at.
const FEW_MAZES: usize = 8;

pub(super) trait Edit {
    /// `None` if the result would not be a fair case.
    fn apply(&self, case: &Case) -> Option<Case>;
}

impl<F: Fn(&mut Vec<Visit>) -> Option<()>> Edit for F {
    fn apply(&self, case: &Case) -> Option<Case> {
        let mut visits = case.visits().to_vec();
        self(&mut visits)?;
        Case::new(visits)
    }
}

/// Drops a run of earlier mazes, or of earlier calls on one maze.
pub(super) fn fewer_calls(case: &Case) -> Vec<impl Edit + use<>> {
    let last = case.visits().len() - 1;
    let mazes = runs(last).map(|run| (None, run));
    let calls = case.visits().iter().enumerate().flat_map(|(index, visit)| {
        runs(visit.calls.len() - usize::from(index == last)).map(move |run| (Some(index), run))
    });
    let edits = mazes.chain(calls).map(|(visit, run): (Option<usize>, Range<usize>)| {
        move |visits: &mut Vec<Visit>| {
            match visit {
                Some(visit) => drop(visits[visit].calls.drain(run.clone())),
                None => drop(visits.drain(run.clone())),
            }
            Some(())
        }
    });
    edits.collect()
}

/// Cuts out a run of rows or columns: from all mazes at once, which keeps their calls alike, or
/// from one.
pub(super) fn fewer_rooms(case: &Case) -> Vec<impl Edit + use<>> {
    let count = case.visits().len();
    let together = (count > 1).then_some(0..count);
    let groups = together.into_iter().chain((0..count).map(|index| index..index + 1));
    let mut edits = Vec::new();
    for group in groups.filter(|_| count <= FEW_MAZES) {
        let maze = &case.visits()[group.end - 1].maze;
        for (is_rows, side) in [(true, maze.rows()), (false, maze.cols())] {
            for (run, joins_before) in
                runs(side as usize).flat_map(|run| [(run.clone(), true), (run, false)])
            {
                let cut =
                    Cut { is_rows, first: run.start as u32, count: run.len() as u32, joins_before };
                let group = group.clone();
                edits.push(move |visits: &mut Vec<Visit>| {
                    visits[group.clone()].iter_mut().try_for_each(|visit| cut.apply(visit))
                });
            }
        }
    }
    edits
}

/// Makes a wall simpler: solid is simplest, then empty, then ever milder spirits.
pub(super) fn milder_walls(case: &Case) -> Vec<impl Edit + use<>> {
    let mut edits = Vec::new();
    for (index, visit) in case.visits().iter().enumerate().rev().take(FEW_MAZES) {
        for (room, side, wall) in visit.maze.inner_walls() {
            let Some(scariness) = wall.passage().map(|passage| passage.scariness()) else {
                continue;
            };
            let milder = [0, MILDEST, MILDEST.midpoint(scariness), scariness.saturating_sub(1)];
            let milder = milder
                .into_iter()
                .filter(|&milder| milder < scariness && (milder == 0 || milder >= MILDEST));
            let walls = [Wall::Solid].into_iter().chain(milder.map(Wall::with_scariness));
            for wall in walls.filter(|wall| wall.to_char().is_some()) {
                edits.push(move |visits: &mut Vec<Visit>| {
                    visits[index].maze.set_wall(room, side, wall).ok()
                });
            }
        }
    }
    edits
}

/// The case with one wall, or one room of the judged call, changed at random.
pub(super) fn mutated(case: &Case, rng: &mut Rng) -> Option<Case> {
    let mut visits = case.visits().to_vec();
    let Visit { maze, calls, .. } = visits.last_mut()?;
    let call = calls.last_mut()?;
    let room = random_room(rng, maze);
    let side = Direction::ALL[usize::from(rng.u8(..4))];
    match rng.u8(..10) {
        0 => call.start = room,
        1 => call.goal = room,
        2 => *call.light.as_mut()? = room,
        3 => maze.set_wall(room, side, Wall::Solid).ok()?,
        4..=6 => maze.set_wall(room, side, Wall::Empty).ok()?,
        _ => maze.set_wall(room, side, Wall::with_scariness(rng.u32(36..=126))).ok()?,
    }
    Case::new(visits)
}

/// Parts of `0..len`: the whole, its halves, their halves, and so on down to single items.
fn runs(len: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(len).filter(|&len| len > 0), |&size| {
        (size > 1).then_some(size / 2)
    });
    sizes
        .flat_map(move |size| (0..len).step_by(size).map(move |start| start..len.min(start + size)))
}

/// Removes `count` rows or columns from `first` on.
#[derive(Clone, Copy)]
struct Cut {
    is_rows: bool,
    first: u32,
    count: u32,
    /// Whether what is cut merges into the line before it, or into the one after.
    joins_before: bool,
}

impl Cut {
    fn apply(self, Visit { maze, calls, .. }: &mut Visit) -> Option<()> {
        let Self { is_rows, first, count, joins_before } = self;
        let along = |room: Room, change: &dyn Fn(u32) -> u32| match is_rows {
            true => Room::new(change(room.row), room.col),
            false => Room::new(room.row, change(room.col)),
        };
        let side = if is_rows { maze.rows() } else { maze.cols() };
        let rest = side.checked_sub(first + count)?;
        let size = along(Room::new(maze.rows(), maze.cols()), &|side| side - count);
        let mut smaller = Maze::new(size.row, size.col, Wall::Solid).ok()?;
        let joined =
            if joins_before { first.checked_sub(1)? } else { (rest > 0).then_some(first)? };

        let walls: Vec<_> = smaller.inner_walls().collect();
        for (room, direction, _) in walls {
            // The line that the cut merges into takes over the cut's far wall.
            let spans_cut = joins_before && is_rows == (direction == Direction::South);
            let old =
                along(room, &|at| if at + u32::from(spans_cut) >= first { at + count } else { at });
            smaller.set_wall(room, direction, maze.wall(old, direction)?).ok()?;
        }
        *maze = smaller;
        let moved = |at: u32| {
            if at < first {
                at
            } else if at < first + count {
                joined
            } else {
                at - count
            }
        };
        calls.iter_mut().for_each(|call| *call = call.map_rooms(|room| along(room, &moved)));
        Some(())
    }
}
