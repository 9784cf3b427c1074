use crate::{Fear, SearchError, Unit};

/// A limit or a start's own fear, as a caller gives it.
///
/// | given as | is |
/// |---|---|
/// | `6.0` | in the map's own terms, whatever the moves and the rule |
/// | `Amount::in_units(2448)` | in the query's [unit](crate::Query::unit), as searches give fears |
/// | `6` | either, so a search refuses it unless the unit is 1 |
/// | `None` | no limit |
///
/// ```
/// # use {fear_rules::{Amount, Moves, Query}, maze_model::Room};
/// let query = Query::from_starts([Room::new(9, 9)]).with_moves(Moves::EIGHT);
/// assert_eq!(query.clone().with_limit(6.0).limit(), Some(6 * 408));
/// assert_eq!(query.clone().with_limit(Amount::in_units(6)).limit(), Some(6));
/// assert!(query.with_limit(6).check(|_| true).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount(Terms);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Terms {
    /// Never NaN.
    Map(f64),
    Units(Fear),
    Unstated(Fear),
    NotANumber,
}

impl Amount {
    pub(crate) const INFINITE: Self = Self(Terms::Map(f64::INFINITY));

    /// This fear in the query's unit, or no limit for `None`.
    pub fn in_units(fear: impl Into<Option<Fear>>) -> Self {
        fear.into().map_or(Self::INFINITE, |fear| Self(Terms::Units(fear)))
    }

    /// Checks that it has one meaning under this unit.
    #[inline]
    pub(crate) fn check(self, unit: Unit) -> Result<(), SearchError> {
        match self.0 {
            Terms::Unstated(number) if unit != Unit::ONE => Err(SearchError::Terms(number, unit)),
            Terms::NotANumber => Err(SearchError::NotANumber),
            _ => Ok(()),
        }
    }

    pub(crate) fn is_zero(self) -> bool {
        matches!(self.0, Terms::Map(0.0) | Terms::Units(0) | Terms::Unstated(0))
    }

    /// The nearest fear.
    #[inline]
    pub(crate) fn rounded(self, unit: Unit) -> Fear {
        match self.0 {
            Terms::Map(number) => (number * unit.get() as f64).round() as Fear,
            Terms::Units(fear) | Terms::Unstated(fear) => fear,
            Terms::NotANumber => 0,
        }
    }

    /// The highest fear that is no more than this, unless this is infinite.
    #[inline]
    pub(crate) fn as_limit(self, unit: Unit) -> Option<Fear> {
        let fear = (self != Self::INFINITE).then(|| self.rounded(unit))?;
        // Rounding down instead would lose a fear whose product falls just short, as 0.29 × 100 does.
        let is_over = matches!(self.0, Terms::Map(number) if unit.to_f64(fear) > number);
        Some(fear.saturating_sub(is_over.into()))
    }
}

impl Eq for Amount {}

impl From<f64> for Amount {
    fn from(number: f64) -> Self {
        Self(if number.is_nan() { Terms::NotANumber } else { Terms::Map(number) })
    }
}

impl From<Fear> for Amount {
    fn from(number: Fear) -> Self {
        Self(Terms::Unstated(number))
    }
}

impl From<Option<Fear>> for Amount {
    fn from(number: Option<Fear>) -> Self {
        number.map_or(Self::INFINITE, Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fear_in_the_maps_terms_is_a_limit_of_just_that_fear() {
        for (unit, fear) in [1, 100, 408]
            .into_iter()
            .flat_map(|unit| (-999..999).map(move |fear| (Unit(unit), fear)))
        {
            let number = unit.to_f64(fear);
            assert_eq!(Amount::from(number).as_limit(unit), Some(fear));
            assert_eq!(Amount::from(number.next_down()).as_limit(unit), Some(fear - 1));
        }
    }
}
