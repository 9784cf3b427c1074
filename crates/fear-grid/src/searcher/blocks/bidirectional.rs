//! Bidirectional A* by blocks, for additive rules.
//!
//! Whenever one side changes a block that the other has labelled, each room's two levels join to a
//! whole walk. A walk that has not been seen yet still has a room in each queue, so it is no better
//! than the two least keys together. Once those reach the best walk seen, that is the best of all.

use fearless_simd::{dispatch, prelude::*, u32x8};

use super::{
    Instructions,
    decode::Decoder,
    kernel::UNREACHED,
    lines::{each_line, load},
    potential::Potential,
    queue::{BlockQueue, Ties},
    visit::Search,
};
use crate::{
    searcher::{
        labels::{Labels, Level, Parent},
        problem::{Problem, Stop},
    },
    terrain::layout::{Place, place_at},
};

/// The least level at `target` and the place where the two halves of its walk meet, if that level
/// is below the cutoff. The problem must be [plain](super::suits_plain).
pub(in crate::searcher) fn bidirectional(
    instructions: Instructions,
    problem: &Problem<'_>,
    target: Place,
    [forward_labels, backward_labels]: &mut [Labels<u32>; 2],
    [forward_queue, backward_queue]: &mut [BlockQueue; 2],
) -> Result<Option<(Level, Place)>, Stop> {
    let (layout, is_reversed) = (&problem.terrain.layout, !problem.terrain.is_symmetric);
    let [towards, away] = Potential::both(problem, target);
    let mut forward = Search::new(layout, forward_labels, forward_queue, towards, false);
    let mut backward = Search::new(layout, backward_labels, backward_queue, away, is_reversed);
    for &(place, level) in &problem.sources {
        forward.seed(place, level, Parent::NONE)?;
    }
    backward.seed(target, 0, Parent::NONE)?;
    dispatch!(instructions, simd => alternate(simd, problem, &mut forward, &mut backward, towards.offset))
}

#[inline(always)]
fn alternate<'a, 's, S: Simd>(
    simd: S,
    problem: &Problem<'_>,
    mut this: &'a mut Search<'s>,
    mut other: &'a mut Search<'s>,
    offset: u32,
) -> Result<Option<(Level, Place)>, Stop> {
    let mut decoder = Decoder::<S, false>::new(simd, problem.terrain, problem.costs);
    let (mut best, mut meeting) = (problem.cutoff.min(UNREACHED.into()) as u32, None);
    let mut next = [this.queue.pop(Ties::DepthFirst), other.queue.pop(Ties::DepthFirst)];
    while let [Some((key, block)), waiting @ Some((other_key, _))] = next
        && (u64::from(key) + u64::from(other_key) - 2 * u64::from(offset)).div_ceil(2) < best.into()
    {
        this.visit(
            simd,
            &mut decoder,
            block,
            #[inline(always)]
            |labels, block| {
                let Some(theirs) = other.labels.touched(block) else { return };
                let (ours, theirs) = (&labels.get(block).levels, &theirs.levels);
                let mut least = u32x8::splat(simd, UNREACHED);
                let rows = (load(simd, ours), load(simd, theirs));
                each_line!(line => least = least.min(rows.0[line] + rows.1[line]));
                if least.reduce_min() < best {
                    best = least.reduce_min();
                    let cell =
                        ours.iter().zip(theirs).position(|(ours, theirs)| ours + theirs == best);
                    meeting = cell.map(|cell| place_at(block, cell));
                }
            },
        )?;
        next = [waiting, this.queue.pop(Ties::DepthFirst)];
        (this, other) = (other, this);
    }
    Ok(meeting.map(|place| (best.into(), place)))
}
