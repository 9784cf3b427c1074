//! What engines may know about a rule. They ask for these, and never for its name.

use crate::Fear;

/// The properties of a [`Rule`](crate::Rule) that decide which searches are exact for it.
///
/// It is exhaustive on purpose: an engine has to say what it does for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// A step only adds, so a walk's fear is the sum of its steps' costs in any order.
    Additive,
    /// A step only raises fear to a floor, so a walk's fear is its highest floor. Very many walks
    /// tie, and an engine must give a shortest one among them.
    Bottleneck,
    /// A step may add or raise. Like the two kinds above, it obeys [both laws](crate::check_laws).
    Monotone,
    /// A step may also lower fear to a cap. That is a *reset*: what came before no longer matters.
    Resetting,
    /// A function that is only said to obey both laws. An engine must call it through a
    /// [`LawMonitor`](crate::LawMonitor).
    Opaque,
}

/// What one passage does to fear, from [`Rule::effect`](crate::Rule::effect).
///
/// ```
/// # use {fear_rules::Rule, maze_model::Passage};
/// let effect = Rule::Max.effect(Passage::with_scariness(97));
/// assert_eq!((effect.add, effect.floor), (0, 97));
/// assert_eq!([5, 200].map(|fear| effect.apply(fear)), [97, 200]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// First, this is added.
    pub add: u32,
    /// Then fear is raised to at least this, which is [`Fear::MIN`] if there is no floor.
    pub floor: Fear,
    /// Then it is lowered to at most this, which is [`Fear::MAX`] if there is no cap.
    pub cap: Fear,
}

impl Effect {
    pub(crate) const NONE: Self = Self { add: 0, floor: Fear::MIN, cap: Fear::MAX };
    pub(crate) const IMPASSABLE: Self = Self { add: u32::MAX, floor: Fear::MAX, ..Self::NONE };

    /// The fear after the step.
    #[inline]
    pub fn apply(self, fear: Fear) -> Fear {
        fear.saturating_add(self.add.into()).max(self.floor).min(self.cap)
    }
}
