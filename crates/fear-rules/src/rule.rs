use std::{fmt, num::NonZeroU32, ops::RangeInclusive, str::FromStr, sync::Arc};

use maze_model::{Passage, Prices};

use crate::{Effect, RuleKind};

/// How afraid the walker is: 0 at the start, -1 in the light.
#[doc(alias = "cost", alias = "distance")]
pub type Fear = i64;

/// How a step changes fear.
///
/// ```
/// # use {fear_rules::Rule, maze_model::Passage};
/// let rules = [Rule::Sum, Rule::Max, Rule::Min, Rule::Steps, Rule::Peak];
/// let step = |passage| rules.each_ref().map(|rule| rule.step(10, passage));
/// assert_eq!(step(Passage::with_scariness(7)), [17, 10, 7, 11, 10]);
/// assert_eq!(step(Passage::Empty), [11, 11, 11, 11, 10]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// A spirit adds its scariness, and an empty passage adds 1.
    #[default]
    Sum,
    /// A spirit raises fear to its scariness, and an empty passage adds 1.
    Max,
    /// A spirit lowers fear to its scariness, and an empty passage adds 1.
    Min,
    /// Every passage adds 1, so fear counts steps.
    Steps,
    /// A rule of your own, from [`Rule::custom`].
    Custom(CustomRule),
    /// A spirit raises fear to its scariness, and an empty passage does nothing. On a height map,
    /// this finds the lowest pass. The route is a shortest one among the best.
    Peak,
    /// A table of costs of your own, from [`Rule::additive`] or [`Rule::additive_or_impassable`].
    Additive(AdditiveRule),
    /// A built-in rule for a map whose costs have been multiplied, from [`Rule::scaled`].
    Scaled(ScaledRule),
}

impl Rule {
    /// The rules that have a name.
    pub const BUILT_IN: &[Self] = &[Self::Sum, Self::Max, Self::Min, Self::Steps, Self::Peak];

    /// A rule under which each passage adds its `cost`, which may be 0.
    ///
    /// Prefer it to [`Rule::custom`] where it fits: it gets the searches that `sum` gets. A cost is
    /// a `u32`, so no walk on a map within the size limits can overflow. The function must always
    /// give the same cost for the same passage. It is asked only about the passages of the map, and
    /// about an empty one.
    ///
    /// ```
    /// # use {fear_rules::Rule, maze_model::Passage};
    /// const WATER: u32 = 8;
    /// let swimmer = Rule::additive(|passage| match passage.scariness() {
    ///     WATER => 1,
    ///     other => other.max(2),
    /// });
    /// assert_eq!(swimmer.step(10, Passage::with_scariness(WATER)), 11);
    /// ```
    #[doc(alias = "cost function")]
    pub fn additive(cost: impl Fn(Passage) -> u32 + Send + Sync + 'static) -> Self {
        let cost = Shared(Arc::new(move |passage: Passage| Some(cost(passage))) as _);
        Self::Additive(AdditiveRule { cost, passes_all: true })
    }

    /// [`Rule::additive`] for a walker who cannot take the passages whose cost is `None`.
    ///
    /// Those are solid in every way, also as corners, but no power crosses them. A power makes an
    /// empty passage, so a walker who cannot take one has no use for powers.
    ///
    /// ```
    /// # use {fear_rules::Rule, maze_model::Passage};
    /// const WATER: u32 = 8;
    /// let cat = Rule::additive_or_impassable(|passage| match passage.scariness() {
    ///     WATER => None,
    ///     other => Some(other.max(1)),
    /// });
    /// assert!(cat.can_pass(Passage::Empty) && !cat.can_pass(Passage::with_scariness(WATER)));
    /// ```
    pub fn additive_or_impassable(
        cost: impl Fn(Passage) -> Option<u32> + Send + Sync + 'static,
    ) -> Self {
        Self::Additive(AdditiveRule { cost: Shared(Arc::new(cost)), passes_all: false })
    }

    /// A rule of your own: the fear after a step, from the fear before it and the passage.
    ///
    /// It must obey [the two laws](crate::check_laws), except in `fear-solvers`' exhaustive search.
    /// Use saturating arithmetic: a search may try fears far above the answer. If the function
    /// panics, the panic passes through the search, and the engine stays usable.
    ///
    /// ```
    /// # use {fear_rules::Rule, maze_model::Passage};
    /// let doubling = Rule::custom(|fear, passage| match passage {
    ///     Passage::Empty => fear.saturating_add(1),
    ///     Passage::Spirit(_) => fear.max(1).saturating_mul(2),
    /// });
    /// assert_eq!(doubling.step(21, Passage::with_scariness(97)), 42);
    /// ```
    pub fn custom(step: impl Fn(Fear, Passage) -> Fear + Send + Sync + 'static) -> Self {
        Self::Custom(CustomRule(Shared(Arc::new(step))))
    }

    /// This rule for a map whose costs have all been multiplied by `scale`, to make fractions whole.
    ///
    /// An empty passage then adds `scale` where it added 1, and the scale is part of a query's
    /// [unit](crate::Query::unit). So fears in the map's own terms are those of the fractions.
    /// `steps` reads no cost and stays as it is, and so does a rule of your own.
    ///
    /// ```
    /// # use {fear_rules::{Query, Rule}, maze_model::Passage, std::num::NonZeroU32};
    /// let tenths = Rule::Sum.scaled(NonZeroU32::new(10).unwrap());
    /// let fear = tenths.step(tenths.step(0, Passage::with_scariness(25)), Passage::Empty);
    /// assert_eq!(Query::from_starts([]).with_rule(tenths).unit().display(fear).to_string(), "3.5");
    /// ```
    #[must_use]
    pub fn scaled(self, scale: NonZeroU32) -> Self {
        let base = match self {
            Self::Sum => Scalable::Sum,
            Self::Max => Scalable::Max,
            Self::Min => Scalable::Min,
            Self::Peak => Scalable::Peak,
            Self::Scaled(rule) => rule.base,
            Self::Steps | Self::Additive(_) | Self::Custom(_) => return self,
        };
        if scale == NonZeroU32::MIN {
            base.rule().clone()
        } else {
            Self::Scaled(ScaledRule { base, scale })
        }
    }

    /// The scale that it was last [given](Self::scaled) and uses, or else 1.
    #[inline]
    pub fn scale(&self) -> NonZeroU32 {
        if let Self::Scaled(rule) = self { rule.scale } else { NonZeroU32::MIN }
    }

    /// The fear after walking through `passage` with `fear`.
    #[inline]
    pub fn step(&self, fear: Fear, passage: Passage) -> Fear {
        match self {
            Self::Custom(CustomRule(step)) => step.0(fear, passage),
            _ => self.effect(passage).apply(fear),
        }
    }

    /// Whether a walker under this rule can take `passage`.
    #[inline]
    pub fn can_pass(&self, passage: Passage) -> bool {
        match self {
            Self::Additive(rule) => rule.passes_all || rule.cost.0(passage).is_some(),
            _ => true,
        }
    }

    /// What `passage` does to any fear, in a form that an engine can put in a table.
    ///
    /// Of a [`RuleKind::Opaque`] rule it is only known that it never lowers fear, so its effect is
    /// that lower bound: no change. An impassable passage has the floor [`Fear::MAX`].
    #[inline(always)]
    pub fn effect(&self, passage: Passage) -> Effect {
        let scariness = passage.scariness();
        let adds = |add: u32| Effect { add, ..Effect::NONE };
        let (rule, empty) = match self {
            Self::Scaled(ScaledRule { base, scale }) => (base.rule(), scale.get()),
            _ => (self, 1),
        };
        match (rule, passage) {
            (Self::Sum, _) => adds(if passage == Passage::Empty { empty } else { scariness }),
            (Self::Additive(rule), _) => rule.cost.0(passage).map_or(Effect::IMPASSABLE, adds),
            (Self::Steps, _) | (Self::Max | Self::Min, Passage::Empty) => adds(empty),
            (Self::Max | Self::Peak, Passage::Spirit(_)) => {
                Effect { floor: scariness.into(), ..Effect::NONE }
            }
            (Self::Min, Passage::Spirit(_)) => Effect { cap: scariness.into(), ..Effect::NONE },
            (Self::Peak, Passage::Empty) | (Self::Custom(_) | Self::Scaled(_), _) => Effect::NONE,
        }
    }

    /// The least and the most that any spirit within a range of `scariness` does, part by part.
    ///
    /// A function given to [`Rule::additive`] is asked only if the range is a single scariness.
    /// Otherwise nothing is known about its costs.
    ///
    /// ```
    /// # use fear_rules::Rule;
    /// assert_eq!(Rule::Sum.effect_bounds(256..=511).map(|effect| effect.add), [256, 511]);
    /// let toll = Rule::additive(|_| 7);
    /// assert_eq!(toll.effect_bounds(300..=300).map(|effect| effect.add), [7, 7]);
    /// assert_eq!(toll.effect_bounds(256..=511).map(|effect| effect.add), [0, u32::MAX]);
    /// ```
    #[inline]
    pub fn effect_bounds(&self, scariness: RangeInclusive<u32>) -> [Effect; 2] {
        let (mildest, scariest) = scariness.into_inner();
        let effect = |scariness: u32| self.effect(Passage::with_cost(scariness));
        match self {
            _ if mildest == scariest => [effect(mildest); 2],
            Self::Additive(rule) if rule.passes_all => {
                [Effect::NONE, Effect { add: u32::MAX, ..Effect::NONE }]
            }
            Self::Additive(_) => [Effect::NONE, Effect::IMPASSABLE],
            // Each part grows with a spirit's scariness.
            Self::Sum
            | Self::Max
            | Self::Min
            | Self::Steps
            | Self::Peak
            | Self::Custom(_)
            | Self::Scaled(_) => [effect(mildest), effect(scariest)],
        }
    }

    /// The properties that an engine may rely on.
    #[inline]
    pub fn kind(&self) -> RuleKind {
        let rule = if let Self::Scaled(rule) = self { rule.base.rule() } else { self };
        match rule {
            Self::Sum | Self::Steps | Self::Additive(_) => RuleKind::Additive,
            Self::Peak => RuleKind::Bottleneck,
            Self::Max => RuleKind::Monotone,
            Self::Min => RuleKind::Resetting,
            Self::Custom(_) | Self::Scaled(_) => RuleKind::Opaque,
        }
    }

    /// The name in lower case, as it is displayed and, for built-in rules, parsed.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Max => "max",
            Self::Min => "min",
            Self::Steps => "steps",
            Self::Peak => "peak",
            Self::Additive(_) => "additive",
            Self::Custom(_) => "custom",
            Self::Scaled(rule) => rule.base.rule().name(),
        }
    }
}

/// Only a table of costs has an order of its own. Under any other rule, scariness decides.
impl Prices for Rule {
    #[inline]
    fn price(&self, passage: Passage) -> Option<u32> {
        if let Self::Additive(rule) = self { rule.cost.0(passage) } else { Some(0) }
    }

    #[inline]
    fn passes_all(&self) -> bool {
        if let Self::Additive(rule) = self { rule.passes_all } else { true }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(name: &str) -> Result<Self, ParseRuleError> {
        Self::BUILT_IN.iter().find(|rule| rule.name() == name).cloned().ok_or(ParseRuleError)
    }
}

/// The text names no built-in [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", Rule::BUILT_IN.iter().map(Rule::name).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct ParseRuleError;

/// The function given to [`Rule::custom`]. It equals only its own clones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CustomRule(Shared<dyn Fn(Fear, Passage) -> Fear + Send + Sync>);

/// The function given to [`Rule::additive`]. It equals only its own clones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdditiveRule {
    cost: Shared<dyn Fn(Passage) -> Option<u32> + Send + Sync>,
    /// Whether the function is known never to give `None`.
    passes_all: bool,
}

/// What [`Rule::scaled`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScaledRule {
    pub(crate) base: Scalable,
    pub(crate) scale: NonZeroU32,
}

/// The built-in rules that read costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalable {
    Sum,
    Max,
    Min,
    Peak,
}

impl Scalable {
    /// It is never itself a scaled rule, so a match on it never takes the arm for those.
    #[inline(always)]
    fn rule(self) -> &'static Rule {
        match self {
            Self::Sum => &Rule::Sum,
            Self::Max => &Rule::Max,
            Self::Min => &Rule::Min,
            Self::Peak => &Rule::Peak,
        }
    }
}

/// A function that is compared by identity.
struct Shared<F: ?Sized>(Arc<F>);

impl<F: ?Sized> Clone for Shared<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: ?Sized> PartialEq for Shared<F> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<F: ?Sized> Eq for Shared<F> {}

impl<F: ?Sized> fmt::Debug for Shared<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_of_a_built_in_rule_is_within_its_bounds() {
        let scaled = |rule: &Rule| rule.clone().scaled(NonZeroU32::new(100).unwrap());
        for rule in Rule::BUILT_IN.iter().flat_map(|rule| [rule.clone(), scaled(rule)]) {
            for range in [0..=0, 0..=5, 1..=2, 250..=700, u32::MAX - 9..=u32::MAX] {
                let [least, most] = rule.effect_bounds(range.clone());
                for effect in range.map(|scariness| rule.effect(Passage::with_cost(scariness))) {
                    assert!((least.add..=most.add).contains(&effect.add), "{rule}");
                    assert!((least.floor..=most.floor).contains(&effect.floor), "{rule}");
                    assert!((least.cap..=most.cap).contains(&effect.cap), "{rule}");
                }
            }
        }
    }
}
