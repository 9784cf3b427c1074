//! The questions that a solver is asked, small mazes first.

use std::{iter::repeat_n, ops::RangeInclusive};

use fastrand::Rng;
use maze_gen::{Family, Recipe};
use maze_model::{Maze, Room};

use crate::{Call, Task, case::Visit};

/// The longest side whose rows and columns are all among the `Integer`s that Java keeps one of each.
pub(crate) const BOXED_SIDE: u32 = 128;

/// What one solver object is asked. It depends only on its own fields, so that a seed gives the
/// same questions whatever else is run or skipped.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub(crate) task: Task,
    pub(crate) kind: Kind,
    seed: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// Misread rules, islands, and a light beyond the goal.
    Tiny,
    /// State kept between calls, tasks and mazes.
    Repeats,
    /// Faults in the priority queue, which show in about one call in a thousand.
    Loops,
    /// Coordinates of two digits, and corridors longer than a spirit is scary.
    Wide,
    /// A room expanded once per tied route. The side grows, so the first to fail is small.
    Ties(u32),
    /// Quadratic time. A side of 500 puts it far beyond a limit that sound solvers are far within.
    Large(Family, u32),
}

pub(crate) fn rounds(seed: u64, tasks: &[Task]) -> Vec<Round> {
    let repeated = [(Kind::Tiny, 150), (Kind::Repeats, 60), (Kind::Loops, 400)];
    let small = repeated.into_iter().flat_map(|(kind, count)| repeat_n(kind, count));
    let medium = [10, 14, 18, 24, 40].map(Kind::Ties).into_iter().chain(repeat_n(Kind::Wide, 40));
    let large = [200, 500].map(|side| {
        [Family::Snake, Family::Haunted, Family::Dense].map(|family| Kind::Large(family, side))
    });
    let mut rng = Rng::with_seed(seed);
    let mut rounds = Vec::new();
    for kind in small.chain(medium).chain(large.into_iter().flatten()) {
        rounds.extend(Task::ALL.iter().map(|&task| Round { task, kind, seed: rng.u64(..) }));
    }
    rounds.retain(|round| tasks.contains(&round.task));
    rounds
}

/// Single calls that all have routes, to tell a missing method from a wrong one.
pub(crate) fn with_routes(task: Task) -> impl Iterator<Item = Visit> {
    let mut rng = Rng::with_seed(0);
    let families = [Family::Open, Family::Dense, Family::Perfect].into_iter().cycle();
    let visits = families.map(move |family| {
        let maze = maze(&mut rng, &[family], 2..=4);
        Visit { is_new: true, calls: vec![call(&mut rng, task, &maze)], maze }
    });
    visits.filter(|visit| visit.calls[0].start != visit.calls[0].goal).take(60)
}

/// How many calls [`probes`] gives.
pub(crate) const PROBES: usize = 200;

/// Single calls on small mazes, to tell one mistake from another.
pub(crate) fn probes(task: Task) -> impl Iterator<Item = Visit> {
    let mut rng = Rng::with_seed(0);
    (0..PROBES).map(move |_| {
        let maze = maze(&mut rng, Family::ALL, 2..=4);
        Visit { is_new: true, calls: vec![call(&mut rng, task, &maze)], maze }
    })
}

impl Round {
    /// The round on ever larger mazes, up to nearly its own size. Only the rounds that test speed have them.
    pub(crate) fn smaller(&self) -> impl Iterator<Item = Visit> {
        let kinds: Vec<Kind> = match self.kind {
            Kind::Ties(side) => (4..side).step_by(2).map(Kind::Ties).collect(),
            Kind::Large(family, side) => [25, 35, 50, 70, 100, BOXED_SIDE, 140, 200, 280, 400]
                .into_iter()
                .filter(|&less| less < side)
                .map(|less| Kind::Large(family, less))
                .collect(),
            Kind::Tiny | Kind::Repeats | Kind::Loops | Kind::Wide => Vec::new(),
        };
        kinds.into_iter().flat_map(|kind| Self { kind, ..*self }.visits())
    }

    /// Whether there are so many like it that a slow solver may be spared some.
    pub(crate) fn is_one_of_many(&self) -> bool {
        !matches!(self.kind, Kind::Ties(_) | Kind::Large(..))
    }

    pub(crate) fn visits(&self) -> Vec<Visit> {
        use Family::{Braided, Dense, Haunted, Open};
        let rng = &mut Rng::with_seed(self.seed);
        let task = self.task;
        let mut random = |families: &[Family], sides, count| {
            let maze = maze(rng, families, sides);
            let calls = (0..count).map(|_| call(rng, task, &maze)).collect();
            vec![Visit { is_new: true, maze, calls }]
        };
        match self.kind {
            Kind::Tiny => random(Family::ALL, 1..=4, 10),
            Kind::Loops => random(&[Haunted, Haunted, Haunted, Braided, Dense], 3..=11, 35),
            Kind::Wide => random(Family::ALL, 12..=26, 20),
            Kind::Repeats => repeats(rng, task),
            Kind::Ties(side) => corner_to_corner(task, maze(rng, &[Open], side..=side)),
            Kind::Large(family, side) => corner_to_corner(task, maze(rng, &[family], side..=side)),
        }
    }
}

/// The same call twice, then after each task from the same start, then all that on other mazes.
fn repeats(rng: &mut Rng, task: Task) -> Vec<Visit> {
    let side = rng.u32(2..=5);
    let mazes = [side..=side, side..=side, side..=side + 3]
        .map(|sides| maze(rng, &[Family::Haunted], sides));
    let again = call(rng, task, &mazes[0]);
    let mut calls = vec![again, again];
    for &other in Task::ALL {
        calls.extend([Call { start: again.start, ..call(rng, other, &mazes[0]) }, again]);
    }
    calls.retain(|call| call.is_fair(|_| true));
    let visits = mazes.into_iter().enumerate();
    visits.map(|(index, maze)| Visit { is_new: index == 0, maze, calls: calls.clone() }).collect()
}

/// Down the diagonal and back up, since a solver that sweeps the rooms in order is quick one way.
fn corner_to_corner(task: Task, maze: Maze) -> Vec<Visit> {
    let near = Room::new(0, 0);
    let far = Room::new(maze.rows() - 1, maze.cols() - 1);
    let calls = [(near, far, Room::new(1, 1)), (far, near, Room::new(far.row / 2, far.col))].map(
        |(start, goal, light)| Call {
            task,
            start,
            goal,
            light: (task == Task::Light).then_some(light),
        },
    );
    vec![Visit { is_new: true, maze, calls: calls.into() }]
}

/// A maze of three rooms or more, so that a light fits in.
fn maze(rng: &mut Rng, families: &[Family], sides: RangeInclusive<u32>) -> Maze {
    let family = families[rng.u32(..families.len() as u32) as usize];
    let rows = rng.u32(sides.clone());
    let cols = rng.u32(sides).max(3_u32.div_ceil(rows));
    let most = if rng.u8(..4) == 0 { 40 } else { 126 };
    let recipe = Recipe::new(family, rows, cols).with_scariness(33..=most);
    recipe.generate(rng.u64(..)).expect("sizes and scariness are in range")
}

fn call(rng: &mut Rng, task: Task, maze: &Maze) -> Call {
    loop {
        let [start, goal, light] = [(); 3].map(|()| random_room(rng, maze));
        let call = Call { task, start, goal, light: (task == Task::Light).then_some(light) };
        if call.is_fair(|_| true) {
            return call;
        }
    }
}

pub(crate) fn random_room(rng: &mut Rng, maze: &Maze) -> Room {
    Room::new(rng.u32(..maze.rows()), rng.u32(..maze.cols()))
}

#[cfg(test)]
mod tests {
    use fear_grid::Grid;

    use super::*;
    use crate::case;

    #[test]
    fn every_question_stays_within_the_exercise() {
        for &task in Task::ALL {
            let mut calls = 0;
            for visit in rounds(1, &[task]).iter().flat_map(Round::visits) {
                assert!(
                    case::text(&visit.maze).bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~'))
                );
                let mut grid = Grid::new(visit.maze.clone());
                for call in &visit.calls {
                    assert!(call.is_fair(|room| visit.maze.contains(room)));
                    assert!(call.answer(&mut grid).fear() < Some(i32::MAX.into()));
                    calls += usize::from(call.task == task);
                }
            }
            assert!(calls >= 10_000);
        }
    }
}
