//! Numbers with a fraction, as users type them. They are exact, unlike floating-point ones.

use std::{num::NonZeroU32, str::FromStr};

use fear_solvers::{Fear, Unit};

/// The most that a fear is printed with.
const PLACES: usize = 18;
const ONE: i128 = 10_i128.pow(PLACES as u32);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Decimal {
    /// The number, times [`ONE`].
    scaled: i128,
}

impl Decimal {
    /// The highest fear that is printed as at most this number. So a fear that was printed, though
    /// rounded, is within a limit of itself.
    pub(crate) fn as_limit(self, unit: Unit) -> Fear {
        let is_within = |fear: Fear| {
            unit.display(fear).to_string().parse().is_ok_and(|printed: Self| printed <= self)
        };
        // A binary search, from the highest bit down.
        (0..Fear::BITS).rev().fold(Fear::MIN, |limit, bit| {
            let higher = limit.saturating_add_unsigned(1 << bit);
            if is_within(higher) { higher } else { limit }
        })
    }

    /// The whole cost at this `scale`; `None` if that is out of range, or if rounding moves it by over 0.1%.
    pub(crate) fn times(self, scale: NonZeroU32) -> Option<u32> {
        let exact = self.scaled.checked_mul(scale.get().into()).filter(|&exact| exact >= 0)?;
        let cost = u32::try_from(exact.saturating_add(ONE / 2) / ONE).ok()?;
        (1000 * (i128::from(cost) * ONE - exact).abs() <= exact).then_some(cost)
    }

    /// `None` if it is negative or huge, or has more than two decimals.
    pub(crate) fn hundredths(self) -> Option<u32> {
        let hundredth = ONE / 100;
        (self.scaled / hundredth).try_into().ok().filter(|_| self.scaled % hundredth == 0)
    }
}

impl FromStr for Decimal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let is_decimal = text.contains(|c: char| c.is_ascii_digit())
            && fraction.len() <= PLACES
            && fraction.bytes().all(|byte| byte.is_ascii_digit());
        match format!("{whole}{fraction:0<PLACES$}").parse::<i128>() {
            Ok(scaled) if is_decimal && Fear::try_from(scaled / ONE).is_ok() => Ok(Self { scaled }),
            _ => Err(
                "expected a number such as 12 or 5.25, with up to 18 decimals, that fits 64 bits",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use fear_solvers::{Moves, Query};

    use super::*;

    #[test]
    fn a_printed_fear_is_a_limit_of_just_that_fear() {
        for moves in [Moves::FOUR, Moves::FOUR.with_mean_costs(), Moves::EIGHT.with_mean_costs()] {
            let unit = Query::from_starts([]).with_moves(moves).unit();
            for fear in (-2000..2000).chain([Fear::MIN, Fear::MAX]) {
                let printed: Decimal = unit.display(fear).to_string().parse().unwrap();
                assert_eq!(printed.as_limit(unit), fear);
            }
        }
    }

    #[test]
    fn a_tiny_limit_keeps_its_digits() {
        let unit = Unit::from(std::num::NonZeroU32::new(100_000_000).unwrap());
        let limit = |text: &str| text.parse::<Decimal>().unwrap().as_limit(unit);
        assert_eq!(["0", "0.0000004", "0.000000399"].map(limit), [0, 40, 39]);
    }

    #[test]
    fn only_plain_decimals_are_read() {
        let read = |text: &str| text.parse::<Decimal>().ok().map(|number| number.scaled);
        assert_eq!(["+2", "-.5", "3."].map(read), [2 * ONE, -ONE / 2, 3 * ONE].map(Some));
        let wrong = [
            "",
            "-",
            ".",
            "1,5",
            "1e3",
            ".-5",
            "1.2.3",
            "0.1234567890123456789",
            "9223372036854775808",
        ];
        assert_eq!(wrong.map(read), [None; 9]);
    }
}
