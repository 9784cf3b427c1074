use std::{fmt, num::NonZeroU32};

use crate::Fear;

/// A fear is shown with this many decimal places, and with as many significant digits.
const DIGITS: usize = 6;

/// The fear that stands for 1 in the map's own terms, from [`Query::unit`](crate::Query::unit).
///
/// Fear is always a whole number, so with diagonals or mean costs it is counted in fractions.
///
/// ```
/// # use fear_rules::{Moves, Query};
/// let unit = Query::from_starts([]).with_moves(Moves::EIGHT).unit();
/// assert_eq!(unit.to_f64(612), 1.5);
/// assert_eq!(unit.get(), 408);
/// assert_eq!(unit.display(408 + 577).to_string(), "2.414216");
/// assert_eq!(format!("{:.2}", unit.display(408 + 577)), "2.41");
/// assert_eq!(unit.display(3 * 408).to_string(), "3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit(pub(crate) Fear);

impl Unit {
    /// That of four ways without mean costs.
    pub const ONE: Self = Self(1);

    /// A fear in the map's own terms.
    #[inline]
    pub fn to_f64(self, fear: Fear) -> f64 {
        fear as f64 / self.0 as f64
    }

    /// The fear that stands for 1.
    #[inline]
    pub fn get(self) -> Fear {
        self.0
    }

    /// A fear in the map's own terms, rounded to six decimal places or to six significant digits,
    /// whichever is finer, or to the format's precision if that is coarser. Zeros at the end are left out.
    pub fn display(self, fear: Fear) -> impl fmt::Display {
        Decimal { fear, unit: self.0 }
    }
}

/// The unit of a map's costs, if they have been multiplied by this scale.
impl From<NonZeroU32> for Unit {
    fn from(scale: NonZeroU32) -> Self {
        Self(scale.get().into())
    }
}

struct Decimal {
    fear: Fear,
    unit: Fear,
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unit == 1 {
            return self.fear.fmt(f);
        }
        let leading_zeros = match self.fear.unsigned_abs() {
            0 => 0,
            size => ((self.unit as u64 - 1) / size).checked_ilog10().unwrap_or(0) as usize,
        };
        let places = f.precision().unwrap_or(usize::MAX).min(leading_zeros + DIGITS);
        let scale = 10_i128.pow(places as u32);
        // Halves round upwards, on both sides of 0.
        let unit = i128::from(self.unit);
        let scaled = (2 * scale * i128::from(self.fear) + unit).div_euclid(2 * unit);
        let digits = format!("{}.{:0places$}", scaled.abs() / scale, scaled.abs() % scale);
        f.pad_integral(scaled >= 0, "", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fears_are_shown_exactly_at_any_size_and_sign() {
        let shown = |unit, fear| format!("{:4}", Unit(unit).display(fear));
        assert_eq!([shown(1, 50), shown(2, 100), shown(2, 0)], ["  50", "  50", "   0"]);
        assert_eq!([shown(2, -1), shown(3, -2), shown(3, 2)], ["-0.5", "-0.666667", "0.666667"]);
        assert_eq!([shown(10_000_000, 4), shown(408, -1)], ["0.0000004", "-0.00245098"]);
        assert_eq!([shown(90, 10), shown(90, 1)], ["0.111111", "0.0111111"]);
        assert_eq!(shown(2000 * Fear::from(u32::MAX), 1), "0.000000000000116415");
        assert_eq!(shown(2, Fear::MAX), "4611686018427387903.5");
    }
}
