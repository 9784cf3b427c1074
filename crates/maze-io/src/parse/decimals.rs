use std::num::NonZeroU32;

use crate::{Flag, Place, Refusal, Scale, options::Options, sniff::Separator};

/// The scale at which such a fraction is whole.
const THOUSAND: NonZeroU32 = NonZeroU32::new(1000).unwrap();

/// Tells whether a cell such as `1,250` is a fraction, or has a separator for its thousands.
pub(super) struct Decimals {
    has_scale: bool,
    /// For the point and the comma, whether a cell has used it in a way that marks no thousands.
    is_proven: [bool; 2],
    /// For each, the first cell in which it may mark thousands.
    doubts: [Option<Place>; 2],
}

impl Decimals {
    pub(super) fn new(options: &Options) -> Self {
        let has_scale = matches!(options.scale, Some(Scale::By(_)));
        Self { has_scale, is_proven: [false; 2], doubts: [None; 2] }
    }

    pub(super) fn note(&mut self, cell: &str, separator: Separator, place: Place) {
        let Some(at) = cell.bytes().position(|byte| byte == b'.' || byte == b',') else { return };
        let is_comma = cell.as_bytes()[at] == b',';
        let (thousands, rest) = (cell[..at].trim_start_matches('+'), &cell[at + 1..]);
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let may_group = rest.len() == 3
            && (1..=3).contains(&thousands.len())
            && !thousands.starts_with('0')
            && is_digits(thousands)
            && is_digits(rest);
        // Semicolons separate the cells where a comma is the decimal mark, and a point marks thousands.
        let has_semicolons = separator == Separator::Byte(b';');
        if !may_group || is_comma && has_semicolons && rest != "000" {
            self.is_proven[usize::from(is_comma)] = true;
        } else if is_comma || has_semicolons {
            self.doubts[usize::from(is_comma)].get_or_insert(place);
        }
    }

    /// A doubtful cell is a fraction if another surely uses its mark as a decimal one, or if the user
    /// gives a scale and no cell uses the other mark so.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let is_vouched_for = self.has_scale && self.is_proven == [false; 2];
        let mut doubts = self.doubts.iter().zip(self.is_proven);
        let Some(place) =
            doubts.find_map(|(doubt, is_proven)| doubt.filter(|_| !is_proven && !is_vouched_for))
        else {
            return Ok(());
        };
        let refusal = Refusal::ambiguous("a fraction or a thousands separator", "which it is");
        Err(refusal.at(place).or("it is a fraction", [Flag::Scale(THOUSAND)]))
    }
}
