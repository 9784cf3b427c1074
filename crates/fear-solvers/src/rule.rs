use std::{fmt, str::FromStr, sync::Arc};

use maze_model::Passage;

/// How afraid the walker is: 0 at the start, -1 in the light.
pub type Fear = i64;

/// How a step changes fear. Under every built-in rule an empty passage adds 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// A spirit adds its scariness.
    #[default]
    Sum,
    /// A spirit raises fear to its scariness.
    Max,
    /// A spirit lowers fear to its scariness.
    Min,
    /// A spirit adds 1, so fear counts steps.
    Steps,
    /// A rule of your own, from [`Rule::custom`].
    Custom(CustomRule),
}

impl Rule {
    /// The rules that have a name.
    pub const BUILT_IN: &[Self] = &[Self::Sum, Self::Max, Self::Min, Self::Steps];

    /// A rule of your own: the fear after a step, from the fear before it and the passage.
    ///
    /// It must obey [the two laws](crate::check_laws), except in
    /// [`solve_exhaustively`](crate::solve_exhaustively).
    ///
    /// ```
    /// # use {fear_solvers::Rule, maze_model::Passage};
    /// let doubling = Rule::custom(|fear, passage| match passage {
    ///     Passage::Empty => fear.saturating_add(1),
    ///     Passage::Spirit(_) => fear.max(1).saturating_mul(2),
    /// });
    /// assert_eq!(doubling.step(21, Passage::with_scariness(97)), 42);
    /// ```
    pub fn custom(step: impl Fn(Fear, Passage) -> Fear + Send + Sync + 'static) -> Self {
        Self::Custom(CustomRule(Arc::new(step)))
    }

    /// The fear after walking through `passage` with `fear`.
    #[inline]
    pub fn step(&self, fear: Fear, passage: Passage) -> Fear {
        match (self, passage) {
            (Self::Custom(rule), _) => rule.0(fear, passage),
            (Self::Sum, _) => fear.saturating_add(passage.scariness().max(1).into()),
            (Self::Steps, _) | (_, Passage::Empty) => fear.saturating_add(1),
            (Self::Max, Passage::Spirit(scariness)) => fear.max(scariness.get().into()),
            (Self::Min, Passage::Spirit(scariness)) => fear.min(scariness.get().into()),
        }
    }

    /// The name in lower case, as it is displayed and, for built-in rules, parsed.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Max => "max",
            Self::Min => "min",
            Self::Steps => "steps",
            Self::Custom(_) => "custom",
        }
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
#[derive(Clone)]
pub struct CustomRule(Arc<dyn Fn(Fear, Passage) -> Fear + Send + Sync>);

impl PartialEq for CustomRule {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for CustomRule {}

impl fmt::Debug for CustomRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomRule").finish_non_exhaustive()
    }
}
