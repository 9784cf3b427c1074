//! Label-correcting search on a queue of blocks, with vector instructions. It is the faster on any
//! map that has loops.
//!
//! A *plain* search has only steps that add more than 0. It keeps no parents, because a walk can be
//! found by going downhill. A *general* search takes any rule that is not opaque, and keeps parents.

mod decode;
mod kernel;
mod lines;
mod queue;
mod visit;

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

pub(super) use kernel::COST_LIMIT;
pub(super) use queue::BlockQueue;

use super::{
    graph::Graph,
    labels::{Labels, Level, NEVER, Parent, Parents, Pass},
    meet::Meeting,
    plan::{GiveUp, MAX_VISITS_PER_BLOCK},
    potential::Potential,
    search::{Buffers, Reset, Resets, Search, Setup, Stop},
    tree::Tree,
};
use crate::terrain::layout::{BLOCK, Place, block_of};
use decode::Decoder;
use kernel::LEVEL_LIMIT;
use queue::{NOT_QUEUED, Ties};

/// The set of vector instructions to use. All sets give the same labels.
pub(super) type Instructions = fearless_simd::Level;

pub(super) struct BlockSearch<'a, const IS_GENERAL: bool> {
    instructions: Instructions,
    graph: Graph<'a>,
    potential: Potential,
    decoder: Decoder<'a, IS_GENERAL>,
    labels: &'a mut Labels<u32>,
    queue: &'a mut BlockQueue,
    pass: Pass,
    /// The block at the floor.
    block: usize,
    visits: usize,
}

impl<'a, const IS_GENERAL: bool> Search<'a> for BlockSearch<'a, IS_GENERAL> {
    type Tree = Labels<u32>;

    fn new(setup: Setup<'a>, buffers: &'a mut Buffers) -> Self {
        let Setup { plan, graph, potential, instructions, .. } = setup;
        let labels = &mut buffers.labels.narrow;
        labels.reset(
            &graph.terrain.layout,
            if IS_GENERAL { Parents::Noted } else { Parents::Downhill },
        );
        buffers.block_queue.clear();
        Self {
            instructions,
            graph,
            potential,
            decoder: Decoder::new(graph.terrain, graph.costs, plan.decoding),
            labels,
            queue: &mut buffers.block_queue,
            pass: Pass::First,
            block: 0,
            visits: 0,
        }
    }

    fn tree_in(buffers: &Buffers) -> &dyn Tree {
        &buffers.labels.narrow
    }

    fn tree(&self) -> &Labels<u32> {
        self.labels
    }

    fn seed(&mut self, place: Place, level: Level) -> Result<(), GiveUp> {
        self.lower(place, level, Parent::NONE, Pass::First)
    }

    #[inline]
    fn floor(&mut self) -> Level {
        let ties = if IS_GENERAL { Ties::BreadthFirst } else { Ties::DepthFirst };
        let Some((key, block)) = self.queue.pop(ties) else { return NEVER };
        self.block = block;
        key.into()
    }

    fn advance(&mut self) -> Result<usize, Stop> {
        self.visit_next(None)
    }

    fn advance_towards(&mut self, other: &Self, best: &mut Meeting) -> Result<usize, Stop> {
        self.visit_next(Some((other.labels, best)))
    }
}

impl<const IS_GENERAL: bool> Resets for BlockSearch<'_, IS_GENERAL> {
    fn has_thriftiest(&self, place: Place) -> bool {
        self.labels.level(place).is_some()
    }

    fn thriftiest_levels(&self, block: usize) -> [Level; BLOCK] {
        self.labels.levels_or_zero(block)
    }

    fn end_first_pass(&mut self) {
        self.queue.clear();
    }

    #[inline]
    fn seed_reset(&mut self, place: Place, reset: Reset, level: Level) -> Result<(), GiveUp> {
        let (place, parent) = Parent::after(&self.graph.terrain.layout, place, reset);
        self.lower(place, level, parent, Pass::Second)
    }

    fn begin_second_pass(&mut self) {
        self.pass = Pass::Second;
    }
}

impl<const IS_GENERAL: bool> BlockSearch<'_, IS_GENERAL> {
    /// Lowers a room's label and queues its block, if `level` improves on it.
    #[inline]
    fn lower(
        &mut self,
        place: Place,
        level: Level,
        parent: Parent,
        pass: Pass,
    ) -> Result<(), GiveUp> {
        if level >= LEVEL_LIMIT.into() {
            return Err(GiveUp::Lanes);
        }
        let is_better = self.labels.lower(place, level as u32, parent, pass);
        let key = level + self.potential.at(|| self.graph.terrain.layout.room(place));
        let block = block_of(place);
        let page = self.labels.pages.number(block);
        self.queue.push(block, page, select_unpredictable(is_better, key as u32, NOT_QUEUED));
        Ok(())
    }

    /// The one place where vector code is entered, so that it is compiled once for all courses.
    fn visit_next(
        &mut self,
        other_end: Option<(&Labels<u32>, &mut Meeting)>,
    ) -> Result<usize, Stop> {
        self.visits += 1;
        if self.visits > MAX_VISITS_PER_BLOCK * self.labels.pages.len() {
            return Err(GiveUp::TooManyVisits.into());
        }
        dispatch!(self.instructions, simd => self.visit(simd, other_end))?;
        Ok(BLOCK)
    }
}
