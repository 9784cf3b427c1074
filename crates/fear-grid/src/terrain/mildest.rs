//! The mildest step out of each block, by which a few cheap tiles are found without a look at all rooms.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use maze_model::{Direction, Heading};

use super::{
    Terrain,
    code::{Code, ZERO, code_at},
    layout::{BLOCK, Place, cells, cells_where, place_at},
};

/// The place of a code among the passages, from the mildest up. Large spirits share one, and walls come last.
pub(crate) type Rank = u8;

#[cfg_attr(optimized, inline(always))]
pub(crate) fn rank(code: Code) -> Rank {
    if code == ZERO { 0 } else { code.saturating_add(1) }
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn least_rank(codes: &[Code]) -> Rank {
    dispatch!(Level::baseline(), simd => {
        let mut least = u8x16::splat(simd, Code::MAX);
        let mut from_zero = least;
        for codes in codes.as_chunks().0 {
            let codes = u8x16::load_array_ref(simd, codes);
            least = least.min(codes);
            from_zero = from_zero.min(codes ^ ZERO);
        }
        rank(if from_zero.simd_eq(0).any_true() { ZERO } else { least.reduce_min() })
    })
}

impl Terrain {
    /// The blocks out of which some step has a lower rank than `limit`.
    pub(crate) fn blocks_below(&self, limit: Rank) -> impl Iterator<Item = usize> {
        // Most stretches have none, which vector instructions see at once.
        let stretches = self.mildest.chunks(BLOCK).enumerate();
        let stretches = stretches
            .filter(move |(_, ranks)| ranks.iter().fold(Rank::MAX, |a, &b| a.min(b)) < limit);
        let blocks = stretches.flat_map(|(number, ranks)| (number * BLOCK..).zip(ranks));
        blocks.filter(move |&(_, &rank)| rank < limit).map(|(block, _)| block)
    }

    /// Whether no step out of `block` or the eight around it has a lower rank than `limit`.
    #[inline]
    pub(crate) fn is_far_from_blocks_below(&self, block: usize, limit: Rank) -> bool {
        // Past the outer wall lies nothing, or an unrelated block that only makes this stricter.
        let is_far = |block: usize| self.mildest.get(block).is_none_or(|&rank| rank >= limit);
        Heading::ALL
            .into_iter()
            .fold(is_far(block), |all, side| all & is_far(self.layout.next_block(block, side)))
    }

    /// The places that the steps of a lower rank than `limit` enter from a block.
    pub(crate) fn entered_below(&self, block: usize, limit: Rank) -> impl Iterator<Item = Place> {
        Direction::ALL.into_iter().flat_map(move |side| {
            let codes = &self.blocks[block].0;
            let mild = cells_where(|cell| rank(code_at(codes[cell], side)) < limit);
            cells(mild).map(move |cell| self.layout.next(place_at(block, cell), side))
        })
    }

    /// Updates a block's least rank after one of its steps has changed from `old` to `new`.
    #[inline]
    pub(super) fn rank_again(&mut self, block: usize, old: Code, new: Code) {
        let steps = &self.blocks[block].0;
        let mildest = &mut self.mildest[block];
        if rank(new) <= *mildest {
            *mildest = rank(new);
        } else if rank(old) == *mildest
            && !steps.iter().any(|codes| codes.to_le_bytes().contains(&old))
        {
            *mildest = least_rank(steps.map(u32::to_le_bytes).as_flattened());
        }
    }
}
