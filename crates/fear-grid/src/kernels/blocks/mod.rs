//! Label-correcting search on a queue of blocks, with vector instructions. It is the faster on any
//! map that has loops.
//!
//! A *plain* search has only steps that add more than 0. It keeps no parents, because a walk can be
//! found by going downhill. A *general* search takes any rule that is not opaque, and keeps parents.

mod keys;
mod queue;
mod sweeps;
mod visit;

use fearless_simd::dispatch;

use super::{
    GiveUp, Memory, Search, Setup, Stop,
    meeting::Meeting,
    potential::{Potential, potential_at},
};
use crate::{
    edges::{Decoder, Graph},
    labels::{Labels, Parent, Parents, PathTree, Reset, all_parents},
    lanes::{Instructions, Lane, Level, NEVER},
    terrain::{BLOCK, Place, block_of},
};
pub(crate) use queue::BlockQueue;
use queue::TieOrder;
use visit::OtherEnd;

pub(crate) struct BlockSearch<'a, L, const IS_GENERAL: bool> {
    instructions: Instructions,
    graph: Graph<'a>,
    potential: Option<Potential<'a>>,
    decoder: Decoder<'a, L>,
    labels: &'a mut Labels<L>,
    queue: &'a mut BlockQueue,
    /// The block with the least key; `None` if no exact level is left to go on from.
    block: Option<usize>,
    /// Whether a visit has left a level above [`Lane::EXACT`].
    has_inexact_levels: bool,
    visits: usize,
    max_visits_per_block: usize,
}

impl<'a, L: Lane, const IS_GENERAL: bool> Search<'a> for BlockSearch<'a, L, IS_GENERAL> {
    type Memory = Memory<L>;
    type Tree = Labels<L>;

    const EXACT: Level = L::EXACT;

    fn new(setup: Setup<'a>, memory: &'a mut Memory<L>) -> Self {
        let Setup { graph, potential, decoding, instructions, max_visits_per_block, .. } = setup;
        let Memory { labels, queue, scratch, .. } = memory;
        let downhill = Parents::Downhill { find_all: all_parents::<L>, decoding, instructions };
        labels.reset(&graph.terrain.layout, if IS_GENERAL { Parents::Noted } else { downhill });
        queue.clear();
        let mut decoder = Decoder::new(graph, decoding, scratch.get_or_insert_default());
        if IS_GENERAL {
            decoder.clear_floors();
        }
        Self {
            instructions,
            graph,
            potential,
            decoder,
            labels,
            queue,
            block: None,
            has_inexact_levels: false,
            visits: 0,
            max_visits_per_block,
        }
    }

    fn tree(&self) -> &Labels<L> {
        self.labels
    }

    fn seed(&mut self, place: Place, level: Level) -> Result<(), GiveUp> {
        self.lower(place, level, Parent::NONE).map(drop)
    }

    #[inline]
    fn least_key(&mut self) -> Level {
        let ties = if IS_GENERAL { TieOrder::BreadthFirst } else { TieOrder::DepthFirst };
        let next = self.queue.pop(ties);
        self.block = next.filter(|&(key, _)| key < L::EXACT).map(|(_, block)| block);
        // An inexact level is as good as queued at the highest exact one. So the search gives up
        // only if it has to go that high: a costly step that no best walk takes does no harm.
        match next {
            Some((key, _)) => key.min(L::EXACT),
            None if self.has_inexact_levels => L::EXACT,
            None => NEVER,
        }
    }

    fn advance(&mut self) -> Result<usize, Stop> {
        self.visit_next(None)
    }

    fn advance_towards(&mut self, other: &Self, best: &mut Meeting) -> Result<usize, Stop> {
        self.visit_next(Some((other.labels, best)))
    }

    fn end_first_pass(&mut self) {
        self.labels.end_first_pass();
        self.queue.clear();
    }

    #[inline]
    fn seed_reset(&mut self, place: Place, reset: Reset, level: Level) -> Result<(), GiveUp> {
        let (next, parent) = Parent::after(&self.graph.terrain.layout, place, reset);
        if self.lower(next, level, parent)? && matches!(reset, Reset::Link(_)) {
            self.labels.note_link(place, next);
        }
        Ok(())
    }
}

impl<L: Lane, const IS_GENERAL: bool> BlockSearch<'_, L, IS_GENERAL> {
    /// Lowers a room's label and queues its block, if `level` improves on it. Tells whether it did.
    #[inline]
    fn lower(&mut self, place: Place, level: Level, parent: Parent) -> Result<bool, GiveUp> {
        if level > L::EXACT {
            return Err(GiveUp::Overflow);
        }
        let is_better = self.labels.lower(place, L::pack(level), parent);
        let key = level + potential_at(&self.potential, &self.graph.terrain.layout, place);
        let block = block_of(place);
        let page = self.labels.pages.number(block);
        self.queue.push_if(is_better, block, page, key);
        Ok(is_better)
    }

    /// The one place where vector code is entered, so that it is compiled once for all courses.
    fn visit_next(&mut self, mut other_end: OtherEnd<'_, L>) -> Result<usize, Stop> {
        let block = self.block.ok_or(GiveUp::Overflow)?;
        self.visits += 1;
        if self.visits > self.max_visits_per_block * self.labels.pages.len() {
            return Err(GiveUp::TooManyVisits.into());
        }
        let other = other_end.as_mut().map(|(labels, best)| (*labels, &mut **best));
        if self.graph.costs.moves.corners().is_some() {
            self.visit_with_diagonals(block, other);
        } else {
            dispatch!(self.instructions, simd => self.visit::<_, false>(simd, block, other));
        }
        if self.graph.terrain.may_have_links_in(block) {
            self.cross_links(block, other_end);
        }
        Ok(BLOCK)
    }

    /// Takes the links out of a block that has just been settled.
    #[cold]
    fn cross_links(&mut self, block: usize, mut other_end: OtherEnd<'_, L>) {
        for link in self.graph.links_in(block) {
            let Some(level) = self.labels.level(link.from) else { continue };
            let offer = link.cost.apply(level);
            match self.lower(link.to, offer, Parent::LINK) {
                Ok(true) if IS_GENERAL => self.labels.note_link(link.from, link.to),
                Ok(true) => {}
                Ok(false) => continue,
                Err(_) => {
                    self.has_inexact_levels = true;
                    continue;
                }
            }
            if let Some((other, best)) = &mut other_end
                && let Some(rest) = other.level(link.to)
                && best.join.apply(offer, rest) < best.level
            {
                let node = other.node(link.to);
                best.improve(best.join.apply(offer, rest), node, node);
            }
        }
    }

    // Inlined, it would slow down the visits that do not use it.
    #[inline(never)]
    fn visit_with_diagonals(&mut self, block: usize, other_end: OtherEnd<'_, L>) {
        dispatch!(self.instructions, simd => self.visit::<_, true>(simd, block, other_end));
    }
}
