//! Runs a search from the sources, in two passes.
//!
//! The first pass spreads from the sources, and passes all resets by. The second spreads from the
//! resets that the first one reached. Only a walk's last reset matters, so two passes are enough.

use fear_rules::Query;
use maze_model::{Direction, Passage};

use super::{
    labels::{Labels, Level, NEVER, Parent, Stored},
    problem::{Problem, Stop, UpperBound},
};
use crate::terrain::{
    code::{LARGE, code_at},
    layout::{BLOCK, Place, place_at},
};

/// A search that lowers labels from its seeds outwards: by rooms, or by blocks.
pub(super) trait Spread {
    type Stored: Stored;

    fn labels(&self) -> &Labels<Self::Stored>;

    /// Lowers a room's label and queues it, if `level` improves on it.
    fn seed(&mut self, place: Place, level: Level, parent: Parent) -> Result<(), Stop>;

    /// The level below which all labels are final; [`NEVER`] if the queue is empty.
    fn floor(&mut self) -> Level;

    /// Does some work at the floor, and gives about the number of steps tried.
    fn advance(&mut self) -> Result<usize, Stop>;

    /// Empties the queue, and puts all later parents in the second pass.
    fn begin_second_pass(&mut self);
}

/// Labels the best of the problem's targets, or every room below its cutoff.
pub(super) fn both_passes(problem: &Problem<'_>, search: &mut impl Spread) -> Result<(), Stop> {
    let (costs, mut upper_bound) = (problem.costs, UpperBound::new(problem));
    for &(place, level) in &problem.sources {
        search.seed(place, level, Parent::NONE)?;
    }
    let bound = pass(problem, search, &mut upper_bound, costs.least_reset)?;
    search.begin_second_pass();
    if costs.least_reset < bound {
        seed_spirits(problem, search)?;
    }
    if let Some(light) = problem.light.filter(|&light| search.labels().level(light).is_some()) {
        search.seed(light, costs.level(Query::LIT), Parent::LIGHT)?;
    }
    pass(problem, search, &mut upper_bound, NEVER).map(drop)
}

/// Runs until nothing in the queue matters, and gives the level from which on that is so.
fn pass(
    problem: &Problem<'_>,
    search: &mut impl Spread,
    upper_bound: &mut UpperBound<'_>,
    least_reset: Level,
) -> Result<Level, Stop> {
    let (mut steps, lit) = (1, problem.costs.level(Query::LIT));
    loop {
        let floor = search.floor();
        let bound = upper_bound.update(steps, |place| search.labels().level(place));
        // While a reset that matters may lie ahead, no level is too high to go on from.
        let is_dark = || problem.light.is_some_and(|light| search.labels().level(light).is_none());
        if floor == NEVER || floor >= bound && least_reset >= bound && !(lit < bound && is_dark()) {
            return Ok(bound);
        }
        steps = search.advance()?;
    }
}

/// Seeds the second pass with the spirits that reset fear. The first pass has reached all it can.
fn seed_spirits(problem: &Problem<'_>, search: &mut impl Spread) -> Result<(), Stop> {
    let Problem { terrain, costs, .. } = *problem;
    let resets: [Level; 256] = std::array::from_fn(|code| match code as u8 {
        LARGE => 0,
        code @ ..LARGE if terrain.census.has(code) => {
            costs.reset(Passage::with_scariness(code.into()))
        }
        _ => NEVER,
    });
    let mut steps = [0_u8; 4 * BLOCK + 1];
    for earlier in 0..search.labels().len() {
        let block = search.labels().block(earlier);
        let levels = search.labels().get(block).levels.map(|level| level.reached().unwrap_or(0));
        // A walker who is at or below a reset gains nothing from it. The other steps are listed
        // first, without a branch, because it is unpredictable which they are.
        let mut count = 0;
        for cell in (0..BLOCK).filter(|&cell| levels[cell] > costs.least_reset) {
            for side in Direction::ALL {
                let code = code_at(terrain.blocks[block].0[cell], side);
                steps[count] = 4 * cell as u8 + side as u8;
                count += usize::from(resets[usize::from(code)] < levels[cell]);
            }
        }
        for step in steps[..count].iter().copied().map(usize::from) {
            let (place, side) = (place_at(block, step / 4), Direction::ALL[step % 4]);
            let reset = match terrain.code(place, side) {
                LARGE => costs.reset(terrain.passage(place, side)),
                code => resets[usize::from(code)],
            };
            if reset < levels[step / 4] {
                search.seed(
                    terrain.layout.next(place, side),
                    reset,
                    Parent::reset_at(side.opposite()),
                )?;
            }
        }
    }
    Ok(())
}
