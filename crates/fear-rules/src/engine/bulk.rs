//! The arithmetic of many steps at once, for vector code.

use std::ops::BitAnd;

use maze_model::Passage;

use crate::{Corners, Effect, Rule, ScaledRule, rule::Scalable};

/// Replaces each scariness, 0 for an empty passage, with what `convert` makes of its effect under `rule`.
///
/// The loop is compiled once for each built-in rule and for a scaled `sum`,
/// so that it can use vector instructions.
#[inline(always)]
pub fn map_effects(rule: &Rule, scariness: &mut [u32], convert: impl Fn(Effect) -> u32) {
    #[inline(always)]
    fn replace(rule: &Rule, scariness: &mut [u32], convert: impl Fn(Effect) -> u32) {
        for number in scariness {
            *number = convert(rule.effect(Passage::with_scariness(*number)));
        }
    }
    match rule {
        Rule::Sum => replace(&Rule::Sum, scariness, convert),
        Rule::Max => replace(&Rule::Max, scariness, convert),
        Rule::Min => replace(&Rule::Min, scariness, convert),
        Rule::Steps => replace(&Rule::Steps, scariness, convert),
        Rule::Peak => replace(&Rule::Peak, scariness, convert),
        &Rule::Scaled(ScaledRule { base: Scalable::Sum, scale }) => {
            let sum = Rule::Scaled(ScaledRule { base: Scalable::Sum, scale });
            replace(&sum, scariness, convert);
        }
        Rule::Additive(_) | Rule::Custom(_) | Rule::Scaled(_) => replace(rule, scariness, convert),
    }
}

/// Whether each way round allows a diagonal step, given whether its first and its last step are
/// open. It takes a `bool` for one diagonal, or a bit set for many.
#[inline(always)]
pub fn ways_allowing<T: BitAnd<Output = T> + Copy>(
    corners: Corners,
    first: [T; 2],
    last: [T; 2],
) -> [T; 2] {
    let clear = [first[0] & last[0], first[1] & last[1]];
    match corners {
        Corners::Strict => [clear[0] & clear[1]; 2],
        Corners::Loose => clear,
        Corners::Free => last,
    }
}
