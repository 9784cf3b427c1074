//! The two laws that make Dijkstra's search right.

use std::ops::RangeInclusive;

use maze_model::Passage;

use crate::{Fear, Rule};

/// A witness against one of [the two laws](check_laws).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrokenLaw {
    /// A step lowered fear.
    #[error("the rule lowers fear: {passage:?} takes {before} to {after}")]
    Lowers {
        /// The passage walked through.
        passage: Passage,
        /// The fear before the step.
        before: Fear,
        /// The lower fear after it.
        after: Fear,
    },
    /// The calmer of two walkers came out of a passage the more afraid.
    #[error("the rule swaps the order of two fears: {passage:?} takes {before:?} to {after:?}")]
    Reorders {
        /// The passage walked through.
        passage: Passage,
        /// The two fears before the step, the lower first.
        before: [Fear; 2],
        /// The same walkers' fears after it.
        after: [Fear; 2],
    },
}

/// Tries the two laws on each of `fears`, for an empty passage and for each of `scariness`.
///
/// 1. A step never lowers fear.
/// 2. A step keeps the order of two fears.
///
/// The [analysis](crate::analysis) shows why they suffice. The time is the product of the ranges.
///
/// ```
/// use fear_solvers::{BrokenLaw, Rule, check_laws};
///
/// assert_eq!(check_laws(&Rule::Max, -1..=300, 1..=126), Ok(()));
/// let witness = check_laws(&Rule::Min, -1..=300, 1..=126);
/// assert!(matches!(witness, Err(BrokenLaw::Lowers { before: 2, after: 1, .. })));
/// ```
///
/// # Errors
/// The first witness found.
pub fn check_laws(
    rule: &Rule,
    fears: RangeInclusive<Fear>,
    scariness: RangeInclusive<u32>,
) -> Result<(), BrokenLaw> {
    let mut passages = std::iter::once(0).chain(scariness).map(Passage::with_scariness);
    passages.try_for_each(|passage| check_passage(rule, passage, fears.clone()))
}

/// Order is transitive, so it is enough to compare each fear with the one before.
fn check_passage(
    rule: &Rule,
    passage: Passage,
    fears: impl Iterator<Item = Fear>,
) -> Result<(), BrokenLaw> {
    let mut last = None;
    fears
        .map(|before| Trial { passage, before, after: rule.step(before, passage) })
        .try_for_each(|trial| trial.check(last.replace(trial)))
}

#[derive(Clone, Copy, Debug)]
struct Trial {
    passage: Passage,
    before: Fear,
    after: Fear,
}

impl Trial {
    fn check(self, other: Option<Self>) -> Result<(), BrokenLaw> {
        let Self { passage, before, after } = self;
        if after < before {
            return Err(BrokenLaw::Lowers { passage, before, after });
        }
        let other = other.filter(|other| other.passage == passage).unwrap_or(self);
        let (low, high) = if other.before < before { (other, self) } else { (self, other) };
        if low.after > high.after {
            let (before, after) = ([low.before, high.before], [low.after, high.after]);
            return Err(BrokenLaw::Reorders { passage, before, after });
        }
        Ok(())
    }
}

/// The part of a rule that never lowers fear, which is all that a search by least fear can follow.
/// It keeps watch on a custom rule, and must be asked for its [`verdict`](Self::verdict).
#[derive(Debug)]
pub struct Climb<'a> {
    rule: &'a Rule,
    /// A recent trial for each scariness modulo the length. Empty for a built-in rule.
    recent: Vec<Option<Trial>>,
    lowest: Fear,
    highest: Fear,
    broken: Result<(), BrokenLaw>,
}

impl<'a> Climb<'a> {
    const SLOTS: usize = 256;
    const MOST_PROBES: u64 = 256;

    /// Starts to follow `rule`.
    pub fn new(rule: &'a Rule) -> Self {
        let slots = if matches!(rule, Rule::Custom(_)) { Self::SLOTS } else { 0 };
        Self { rule, recent: vec![None; slots], lowest: 0, highest: 0, broken: Ok(()) }
    }

    /// The rule's step, but never less than `before`.
    #[inline]
    pub fn step(&mut self, before: Fear, passage: Passage) -> Fear {
        let after = self.rule.step(before, passage);
        if let Some(slot) = self.recent.get_mut(passage.scariness() as usize % Self::SLOTS) {
            let trial = Trial { passage, before, after };
            if let (Err(witness), Ok(())) = (trial.check(slot.replace(trial)), &self.broken) {
                self.broken = Err(witness);
            }
            (self.lowest, self.highest) = (self.lowest.min(before), self.highest.max(after));
        }
        after.max(before)
    }

    /// Whether the laws held. A search tries only each room's least fear and so can miss a
    /// broken order; therefore the passages met are also probed across the fears met.
    pub fn verdict(self) -> Result<(), BrokenLaw> {
        self.broken?;
        let stride = self.highest.abs_diff(self.lowest) / Self::MOST_PROBES + 1;
        let fears = (self.lowest..=self.highest).step_by(stride.try_into().unwrap_or(usize::MAX));
        let mut trials = self.recent.iter().flatten();
        trials.try_for_each(|trial| check_passage(self.rule, trial.passage, fears.clone()))
    }
}
