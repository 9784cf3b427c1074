//! Bidirectional search by rooms, for additive and bottleneck rules.
//!
//! One search runs forwards from the sources and one backwards from the target, by turns. Whenever
//! one offers a level to a room that the other has labelled, the two levels join to a whole walk.
//! A walk that has not been seen yet still has a room in each queue, so it is no better than the
//! two floors joined. Once those reach the best walk seen, that walk is the best of all.

use fear_rules::RuleKind;
use maze_model::Direction;

use super::{Frontier, relax::Search};
use crate::{
    searcher::{
        labels::{Labels, Level, NEVER, Parent, Stored},
        problem::{Problem, Stop, oriented},
    },
    terrain::layout::Place,
};

/// The least level at `target` and the place where the two halves of its walk meet, if that level
/// is below the cutoff.
pub(in crate::searcher) fn bidirectional<'a, S: Stored>(
    problem: &Problem<'a>,
    target: Place,
    [forward_labels, backward_labels]: &'a mut [Labels<S>; 2],
    [forward_frontier, backward_frontier]: &'a mut [Frontier; 2],
) -> Result<Option<(Level, Place)>, Stop> {
    let Problem { terrain, costs, .. } = *problem;
    let is_reversed = !terrain.is_symmetric;
    let mut forward = Search::new(problem, false, forward_labels, forward_frontier);
    let mut backward = Search::new(problem, is_reversed, backward_labels, backward_frontier);
    for &(place, level) in &problem.sources {
        forward.seed(place, level, Parent::NONE)?;
    }
    backward.seed(target, 0, Parent::NONE)?;

    let is_bottleneck = costs.kind() == RuleKind::Bottleneck;
    let mut best = Meeting { is_bottleneck, level: problem.cutoff, place: None };
    best.offer(forward.labels, target, 0);
    let (mut floors, mut work) = ([forward.floor(), backward.floor()], [0, 0]);
    while best.join(floors[0], floors[1]) < best.level {
        let turn = usize::from(work[1] < work[0]);
        let (this, other) =
            if turn == 0 { (&mut forward, &backward) } else { (&mut backward, &forward) };
        let is_reversed = is_reversed && turn == 1;
        let steps = if is_bottleneck || is_reversed || terrain.census.has_large() {
            // No walk beats the higher floor, so a bottleneck below it counts as that floor. The
            // easier side then heads outwards, instead of flooding all that lies lower.
            let least = if is_bottleneck { floors[0].max(floors[1]) } else { 0 };
            best.relax(this, other, |level, place, side| {
                let (place, side) = oriented(terrain, is_reversed, place, side);
                costs.at(terrain, place, side).apply(level).max(least)
            })
        } else {
            best.relax(this, other, |level, place, side| {
                costs.table[usize::from(terrain.code(place, side))].apply(level)
            })
        };
        work[turn] += steps?;
        floors[turn] = this.floor();
    }
    Ok(best.place.map(|place| (best.level, place)))
}

/// The best walk seen so far.
struct Meeting {
    is_bottleneck: bool,
    level: Level,
    place: Option<Place>,
}

impl Meeting {
    #[inline]
    fn join(&self, a: Level, b: Level) -> Level {
        if self.is_bottleneck { a.max(b) } else { a.saturating_add(b) }
    }

    #[inline]
    fn offer<S: Stored>(&mut self, other: &Labels<S>, place: Place, offer: Level) {
        let level = other.level(place).map_or(NEVER, |found| self.join(offer, found));
        if level < self.level {
            (self.level, self.place) = (level, Some(place));
        }
    }

    fn relax<S: Stored>(
        &mut self,
        this: &mut Search<'_, S>,
        other: &Search<'_, S>,
        mut price: impl FnMut(Level, Place, Direction) -> Level,
    ) -> Result<usize, Stop> {
        this.relax(&mut price, |place, offer| self.offer(other.labels, place, offer))
    }
}
