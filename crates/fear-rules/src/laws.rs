//! The two laws that make Dijkstra's search right.

use std::ops::RangeInclusive;

use maze_model::Passage;

use crate::{Effect, Fear, Query, Rule, RuleKind, Stride};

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
/// `fear-solvers`' analysis shows why they suffice. The time is the product of the ranges.
///
/// ```
/// use fear_rules::{BrokenLaw, Rule, check_laws};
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
    let mut passages = std::iter::once(Passage::Empty).chain(scariness.map(Passage::with_cost));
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
    /// Checks the first law, and the second against an `other` trial of the same passage.
    fn check(self, other: Option<Self>) -> Result<(), BrokenLaw> {
        let Self { passage, before, after } = self;
        if after < before {
            return Err(BrokenLaw::Lowers { passage, before, after });
        }
        let other = other.filter(|other| other.passage == passage).unwrap_or(self);
        let (low, high) = if other.before < before { (other, self) } else { (self, other) };
        if low.after > high.after {
            let before = [low.before, high.before];
            let after = [low.after, high.after];
            return Err(BrokenLaw::Reorders { passage, before, after });
        }
        Ok(())
    }
}

/// Takes a rule's steps for an engine, and watches whether an opaque rule keeps the two laws.
///
/// Its steps never lower fear, because a search in order of fear cannot follow one that does. A
/// search finds such resets with [`reset`](crate::engine::reset).
///
/// ```
/// # use {fear_rules::{LawMonitor, Rule}, maze_model::Passage};
/// let calming = Rule::custom(|fear, _| fear - 1);
/// let mut monitor = LawMonitor::new(&calming);
/// assert_eq!(monitor.step(5, Passage::Empty), 5);
/// assert!(monitor.verdict().is_err());
/// ```
#[derive(Debug)]
pub struct LawMonitor<'a> {
    rule: &'a Rule,
    /// The latest trial for each scariness modulo [`Self::SLOTS`]. Only an opaque rule has them.
    recent: Option<Box<[Option<Trial>; LawMonitor::SLOTS]>>,
    lowest: Fear,
    highest: Fear,
    broken: Result<(), BrokenLaw>,
}

impl<'a> LawMonitor<'a> {
    const SLOTS: usize = 256;
    const MOST_PROBES: u64 = 256;

    /// Starts to follow `rule`.
    pub fn new(rule: &'a Rule) -> Self {
        let recent = (rule.kind() == RuleKind::Opaque).then(|| Box::new([None; _]));
        Self { rule, recent, lowest: 0, highest: 0, broken: Ok(()) }
    }

    /// The rule's step, but never less than `before`.
    #[inline(always)]
    pub fn step(&mut self, before: Fear, passage: Passage) -> Fear {
        let Some(recent) = &mut self.recent else {
            let effect = Effect { cap: Fear::MAX, ..self.rule.effect(passage) };
            return effect.apply(before);
        };
        let after = self.rule.step(before, passage);
        let trial = Trial { passage, before, after };
        let other = recent[passage.scariness() as usize % Self::SLOTS].replace(trial);
        // No branch on which of the two fears was the lower, since that is unpredictable.
        let is_swapped = other.is_some_and(|other| {
            (other.passage == passage)
                & ((other.before < before) & (other.after > after)
                    | (other.before > before) & (other.after < after))
        });
        if is_swapped | (after < before) && self.broken.is_ok() {
            self.broken = trial.check(other);
        }
        self.lowest = self.lowest.min(before);
        self.highest = self.highest.max(after);
        after.max(before)
    }

    /// [`Self::step`] for a step of `query`, which must have the monitor's rule. This counts the
    /// step's length and mean cost.
    #[inline]
    pub fn take(&mut self, query: &Query, before: Fear, stride: Stride) -> Fear {
        match self.rule.kind() {
            RuleKind::Additive => before.saturating_add(query.cost(stride)),
            _ => self.step(before, stride.passage),
        }
    }

    /// Whether the laws held.
    ///
    /// A search tries only each room's least fear, so it can miss a broken order. Therefore up to
    /// 256 of the passages met are also probed, each at about 256 fears across the range met.
    ///
    /// # Errors
    /// A witness against one of the laws.
    pub fn verdict(&self) -> Result<(), BrokenLaw> {
        self.broken.clone()?;
        let stride = self.highest.abs_diff(self.lowest) / Self::MOST_PROBES + 1;
        let fears = (self.lowest..=self.highest).step_by(stride.try_into().unwrap_or(usize::MAX));
        let mut trials = self.recent.iter().flat_map(|recent| recent.iter().flatten());
        trials.try_for_each(|trial| check_passage(self.rule, trial.passage, fears.clone()))
    }
}
