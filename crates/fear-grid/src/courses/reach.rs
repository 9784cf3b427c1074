//! Whether any walk leads from a start to a goal, whatever its fear.
//!
//! A flood runs from each end by turns. It ends when the two touch or one is shut in, so it costs what
//! the smaller side costs. Each heads for the other end first, which on open ground takes time linear
//! in the distance.

use fear_rules::Corners;
use maze_model::Room;

use super::Problem;
use crate::{
    edges::Impassable,
    kernels::{Flood, manhattan},
    terrain::{BLOCK, block_of, has},
};

/// How many closed sets are remembered, and the fewest blocks that make one worth it.
const MAX_REMEMBERED: usize = 8;
const MIN_BLOCKS_REMEMBERED: usize = 16;
/// A flood fills a hut in this many visits to blocks.
pub(super) const VISITS_FOR_A_HUT: usize = 12;

/// How two floods ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Touched,
    StartsShutIn,
    GoalsShutIn,
}

#[derive(Clone, Default)]
pub(crate) struct Reach {
    /// From the starts, and backwards from the goals.
    pub(crate) floods: [Flood; 2],
    /// Floods that were shut in, on the terrain with this topology.
    closed: Vec<ClosedSet>,
    topology: u64,
}

/// Rooms that no step leaves or, if the flood ran backwards, that no step enters.
#[derive(Clone)]
struct ClosedSet {
    /// In order of block.
    blocks: Vec<(usize, u64)>,
    is_backward: bool,
    corners: Option<Corners>,
    /// The passages that may have helped to close it. Without any, it is closed to every rule.
    impassable: Option<Impassable>,
}

impl Reach {
    /// Whether an earlier flood shows that no walk reaches a goal. Under a work limit it does not look,
    /// since the outcome would then depend on earlier queries.
    pub(crate) fn is_known_cut_off(&self, problem: &Problem<'_>) -> bool {
        self.topology == problem.graph.terrain.topology
            && problem.powers() == 0
            && problem.query.work_limit().is_none()
            && self.closed.iter().any(|set| set.separates(problem))
    }

    /// Whether a walk reaches a goal; `None` if that is still unknown after `budget` visits to blocks, or
    /// when the work runs out.
    pub(crate) fn check(&mut self, problem: &Problem<'_>, budget: usize) -> Option<bool> {
        let ([start, ..], [goal, ..]) = (problem.query.starts(), problem.goals) else {
            return Some(false);
        };
        if u64::from(manhattan(*start, *goal)) <= problem.powers()
            && problem.graph.obstacles.is_none()
        {
            return Some(true);
        } else if self.is_known_cut_off(problem) {
            return Some(false);
        }
        let outcome = self.flood(problem, budget)?;
        if outcome != Outcome::Touched {
            self.remember(problem, outcome == Outcome::GoalsShutIn);
        }
        Some(outcome == Outcome::Touched)
    }

    /// Floods from both ends; `None` if neither has ended after `budget` visits to blocks.
    pub(super) fn flood(&mut self, problem: &Problem<'_>, budget: usize) -> Option<Outcome> {
        self.flood_by_turns(problem, (0..budget).map(|turn| turn % 2))
    }

    /// Whether a few visits from the goals show that they are shut in.
    pub(crate) fn are_goals_in_a_hut(&mut self, problem: &Problem<'_>) -> bool {
        self.flood_by_turns(problem, std::iter::repeat_n(1, VISITS_FOR_A_HUT))
            == Some(Outcome::GoalsShutIn)
    }

    /// Each of `turns` is a visit by the flood with that index.
    fn flood_by_turns(
        &mut self,
        problem: &Problem<'_>,
        turns: impl Iterator<Item = usize>,
    ) -> Option<Outcome> {
        let graphs = [problem.graph, problem.graph.reversed()];
        let ends = [problem.query.starts(), problem.goals];
        for (side, flood) in self.floods.iter_mut().enumerate() {
            flood.start(&problem.graph.terrain.layout, ends[side], ends[1 - side]);
        }
        let corners = corners_that_matter(problem);
        let mut powers = problem.powers();
        for side in turns {
            problem.count(BLOCK).ok()?;
            let [forward, backward] = &mut self.floods;
            let (this, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
            match this.visit(&graphs[side], corners) {
                Some(found) if other.has_any(found) => return Some(Outcome::Touched),
                Some(_) => {}
                // This side is shut in with the powers spent so far, so every walk spends another.
                None if powers > 0 && this.cross_walls(&graphs[side]) => powers -= 1,
                // Rooms that the other side has gained by a power may not have had their visit yet.
                None if this.blocks().any(|found| other.has_any(found)) => {
                    return Some(Outcome::Touched);
                }
                None if side == 0 => return Some(Outcome::StartsShutIn),
                None => return Some(Outcome::GoalsShutIn),
            }
        }
        None
    }

    /// Remembers a side that is shut in, unless avoided rooms or powers played a part. It then holds
    /// for later queries on this terrain that have no powers.
    fn remember(&mut self, problem: &Problem<'_>, is_backward: bool) {
        let graph = problem.graph;
        let blocks = self.floods[usize::from(is_backward)].blocks();
        if problem.powers() > 0 || graph.has_avoided() || blocks.len() < MIN_BLOCKS_REMEMBERED {
            return;
        } else if self.topology != graph.terrain.topology {
            self.topology = graph.terrain.topology;
            self.closed.clear();
        }
        let mut blocks = Vec::from_iter(blocks);
        blocks.sort_unstable();
        self.closed.truncate(MAX_REMEMBERED - 1);
        let corners = corners_that_matter(problem);
        let impassable = graph.costs.impassable.clone();
        self.closed.insert(0, ClosedSet { blocks, is_backward, corners, impassable });
    }
}

impl ClosedSet {
    fn separates(&self, problem: &Problem<'_>) -> bool {
        let contains = |&room: &Room| {
            let place = problem.graph.terrain.layout.place(room);
            let index = self.blocks.binary_search_by_key(&block_of(place), |&(block, _)| block);
            index.is_ok_and(|index| has(self.blocks[index].1, place))
        };
        let ends = (problem.query.starts(), problem.goals);
        let (inside, outside) = if self.is_backward { (ends.1, ends.0) } else { ends };
        self.corners == corners_that_matter(problem)
            && (self.impassable.is_none() || self.impassable == problem.graph.costs.impassable)
            && inside.iter().all(contains)
            && !outside.iter().any(contains)
    }
}

/// The query's corners, if diagonals reach rooms that straight steps do not.
fn corners_that_matter(problem: &Problem<'_>) -> Option<Corners> {
    problem.query.moves().corners().filter(|corners| match corners {
        // The step has a clear way round, unless that leads through an avoided room.
        Corners::Strict | Corners::Loose => problem.graph.has_avoided(),
        Corners::Free => true,
    })
}
