//! A solver whose "infinity" is a number that a real fear can reach.
//!
//! The small mazes on which the other models are tried seldom get that far. So this one is fitted
//! and tried on corridors, which can be made to end with any fear.

use fastrand::Rng;
use fear_grid::Grid;
use fear_solvers::{Fear, Query};
use maze_model::{Maze, Passage, Room, Wall};

use crate::{Call, JudgeError, Reply, case::Visit, solver::Solver};

/// The model must foretell the answer on this many corridors on either side of its limit.
const TRIALS: Fear = 12;
/// No corridor has more rooms than the largest maze.
const MAX_ROOMS: usize = 500 * 500;

/// The mistake, as one solver makes it.
#[derive(Clone, Copy)]
pub(super) struct SmallInfinity {
    /// The highest fear that it gets right.
    limit: Fear,
    /// What it gives for a higher one: `null`, or the limit.
    beyond: Option<Fear>,
}

impl SmallInfinity {
    /// Finds the solver's limit, if it has one that this call passes.
    ///
    /// The corridors of one fear differ in their length and in their spirits. So a solver fails the
    /// trials if its limit is on either of those.
    pub(super) fn fit(
        solver: &mut Solver,
        maze: &Maze,
        call: Call,
    ) -> Result<Option<Self>, JudgeError> {
        let mut rng = Rng::with_seed(0);
        let mut ask = |fear: Fear| match corridor(&mut rng, call, fear) {
            Some(visit) => solver.load(&visit).and_then(|()| solver.ask(visit.calls[0])).map(Some),
            None => Ok(None),
        };
        let highest = Legs::of(maze, call).highest();
        let mut limit = 0;
        let mut first_wrong = highest + 1;
        let mut beyond = None;
        while limit + 1 < first_wrong {
            // The fear doubles until an answer is wrong, which keeps the corridors short.
            let fear = (2 * limit + 1).min(limit.midpoint(first_wrong));
            match ask(fear)? {
                Some(Reply::Answer(given)) if given == Some(fear) => limit = fear,
                Some(Reply::Answer(given)) => (first_wrong, beyond) = (fear, given),
                _ => return Ok(None),
            }
        }
        if limit == 0 || limit == highest {
            return Ok(None);
        }
        let model = Self { limit, beyond: beyond.and(Some(limit)) };
        for trial in 0..TRIALS {
            // Half are right at the limit, where a limit on anything else would show.
            let distance = (trial - TRIALS / 2).max(0) * limit / (2 * TRIALS);
            for fear in [limit - distance, first_wrong + distance] {
                if ask(fear)? != Some(Reply::Answer(model.cap(fear))) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(model))
    }

    pub(super) fn answer(self, maze: &Maze, call: Call) -> Option<Fear> {
        let Legs { direct, to_light, from_light } = Legs::of(maze, call);
        let cap = |fear: Option<Fear>| self.cap(fear?);
        cap(direct).into_iter().chain(cap(to_light).and(cap(from_light))).min()
    }

    fn cap(self, fear: Fear) -> Option<Fear> {
        if fear <= self.limit { Some(fear) } else { self.beyond }
    }
}

/// The right fears of the searches that a call takes.
struct Legs {
    direct: Option<Fear>,
    to_light: Option<Fear>,
    from_light: Option<Fear>,
}

impl Legs {
    fn of(maze: &Maze, call: Call) -> Self {
        let mut grid = Grid::new(maze.clone());
        let mut fear = |query: Query| grid.solve(&query.with_rule(call.rule())).ok()?.fear();
        Self {
            direct: fear(Query::new(call.start, call.goal)),
            to_light: call.light.and_then(|light| fear(Query::new(call.start, light))),
            from_light: call
                .light
                .and_then(|light| fear(Query::new(light, call.goal).with_light(light))),
        }
    }

    fn highest(&self) -> Fear {
        self.direct.max(self.to_light).max(self.from_light).unwrap_or(0)
    }
}

/// A call of the same task through a random corridor, whose answer is `end_fear`. `None` if that
/// takes too many rooms.
fn corridor(rng: &mut Rng, call: Call, end_fear: Fear) -> Option<Visit> {
    let share_of_spirits = 0.2 + 0.25 * rng.f32();
    let scariest = rng.u32(33..=126);
    let mut walls = Vec::new();
    let mut fear = 0;
    while fear < end_fear && walls.len() < MAX_ROOMS {
        let scariness = if rng.f32() < share_of_spirits { rng.u32(33..=scariest) } else { 0 };
        let next = call.rule().step(fear, Passage::with_scariness(scariness));
        // The course's format has no spirit of `#`.
        if next <= end_fear && scariness != u32::from(b'#') {
            walls.push(Wall::with_scariness(scariness));
            fear = next;
        }
    }
    // Beyond the goal is one more room, walled in, for the light.
    let goal = Room::new(0, walls.len() as u32);
    let wall = |room: Room, _| walls.get(room.col as usize).copied().unwrap_or(Wall::Solid);
    let maze = Maze::from_fn(1, goal.col + 2, wall).ok().filter(|_| fear == end_fear)?;
    let light = call.light.and(Some(Room::new(0, goal.col + 1)));
    let call = Call { start: Room::new(0, 0), goal, light, ..call };
    Some(Visit { is_new: true, maze, calls: vec![call] })
}
