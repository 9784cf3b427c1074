//! The index for a map of one cost: hub labels on the corners of its obstacles.

mod build;
mod closest;
mod ground;
mod labels;
mod meeting;
mod minima;
mod sample;
mod table;

use fear_rules::Fear;

use crate::steps::StepGraph;
use build::Budget;
pub(crate) use closest::Closest;
use ground::{Ground, is_corner, islands};
use labels::{FAR, Labels};
pub(crate) use meeting::Meeting;

/// The work on labels, for each node and heading, that takes about as long as a build of regions.
pub(crate) const WORK_PER_STEP: usize = 100;
/// A build that was forecast to fit is given up at this many times its allowance.
const MARGIN: usize = 2;

#[derive(Clone)]
pub(crate) struct Corners {
    pub(crate) steps: StepGraph,
    ground: Ground,
    labels: Labels,
    /// The fear that a step adds, over its length.
    unit: Fear,
}

impl Corners {
    /// The index, if the map suits it and it takes about `work_per_step` and at most `bytes` to build.
    /// Otherwise the steps again.
    pub(crate) fn build(
        steps: StepGraph,
        work_per_step: usize,
        bytes: usize,
    ) -> Result<Self, Box<StepGraph>> {
        let build = || {
            let unit = only_cost(&steps)?;
            let nodes = (0..steps.rooms()).filter(|&id| steps.is_node(id)).count();
            let corners = (0..steps.rooms()).filter(|&id| is_corner(&steps, id));
            let corners = Vec::from_iter(corners.map(|id| steps.room(id)));
            let allowed = nodes.saturating_mul(work_per_step);
            if forecast(corners.len(), islands(&steps)) >= allowed {
                return None;
            }
            let ground = Ground::new(&steps, corners)?;
            let work = allowed.saturating_mul(MARGIN * steps.headings.len());
            let labels = build::label(&steps, &ground, Budget { work, bytes })?;
            Some((unit, ground, labels))
        };
        match build() {
            Some((unit, ground, labels)) => Ok(Self { steps, ground, labels, unit }),
            None => Err(steps.into()),
        }
    }

    /// What a straight and a diagonal step add.
    #[inline]
    pub(crate) fn costs(&self) -> [Fear; 2] {
        self.ground.lengths.map(|length| self.unit * Fear::from(length))
    }

    /// The bytes that it holds beside its steps.
    pub(crate) fn memory(&self) -> usize {
        self.ground.memory() + self.labels.memory()
    }

    /// What a walk of this length adds, if there is one.
    #[inline]
    fn fear(&self, length: u32) -> Option<Fear> {
        (length < FAR).then(|| self.unit * Fear::from(length))
    }
}

/// A guess at the work on labels for each heading, fitted on game maps and generated ones. A label grows
/// like the root of the islands, and making it like the square of that. The constant also keeps out
/// narrow mazes, whose routes pass so many corners that regions unpack them faster.
fn forecast(corners: usize, islands: usize) -> usize {
    corners.saturating_mul(4 * (islands + 250))
}

/// What each step adds over its length, if that is always the same and above 0, no diagonal cuts a corner,
/// and each step between nodes has a way back.
fn only_cost(steps: &StepGraph) -> Option<Fear> {
    let moves = steps.walker.moves();
    if moves.corners().is_some_and(|corners| corners != fear_rules::Corners::Strict) {
        return None;
    }
    let mut only = None;
    for id in 0..steps.rooms() {
        for (side, next) in steps.exits(id) {
            let cost = steps.cost(id, side);
            let length = u64::from(moves.lengths()[usize::from(side.is_diagonal())]);
            let is_one_way = steps.is_node(id) && !steps.is_open(next, side.opposite());
            if is_one_way || cost != length * *only.get_or_insert_with(|| cost / length) {
                return None;
            }
        }
    }
    only.filter(|&unit| unit > 0).map(|unit| unit as Fear)
}
