//! Numbers with a fraction, as users type them. They are exact, unlike floating-point ones.

use std::str::FromStr;

use fear_solvers::{Fear, Unit};

/// As many as a fear is printed with.
const PLACES: usize = 6;
const MILLION: i128 = 10_i128.pow(PLACES as u32);

#[derive(Clone, Copy)]
pub(crate) struct Decimal {
    millionths: i128,
}

impl Decimal {
    /// The highest fear that is printed as at most this number. So a fear that was printed, though
    /// rounded, is within a limit of itself.
    pub(crate) fn as_limit(self, unit: Unit) -> Fear {
        let halves = (2 * self.millionths + 1).saturating_mul(unit.get().into());
        halves.saturating_sub(1).div_euclid(2 * MILLION).clamp(Fear::MIN.into(), Fear::MAX.into())
            as Fear
    }

    /// `None` if it is negative or huge, or has more than two decimals.
    pub(crate) fn hundredths(self) -> Option<u32> {
        let hundredth = MILLION / 100;
        (self.millionths / hundredth).try_into().ok().filter(|_| self.millionths % hundredth == 0)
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
            Ok(millionths) if is_decimal && Fear::try_from(millionths / MILLION).is_ok() => {
                Ok(Self { millionths })
            }
            _ => Err(
                "expected a number such as 12 or 5.25, with up to six decimals, that fits 64 bits",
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
    fn only_plain_decimals_are_read() {
        let read = |text: &str| text.parse::<Decimal>().ok().map(|number| number.millionths);
        assert_eq!(["+2", "-.5", "3."].map(read), [2_000_000, -500_000, 3_000_000].map(Some));
        let wrong =
            ["", "-", ".", "1,5", "1e3", ".-5", "1.2.3", "0.1234567", "9223372036854775808"];
        assert_eq!(wrong.map(read), [None; 9]);
    }
}
