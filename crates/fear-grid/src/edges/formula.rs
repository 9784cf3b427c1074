//! A table of costs that vector instructions can compute, instead of looking it up.

use super::costs::{Cost, Costs};
use crate::{
    lanes::Level,
    terrain::{OUTER, SOLID, ZERO, ZERO_NUMBER},
};

/// An empty passage adds `empty`. A spirit adds its scariness, brought within `least..=most`, and
/// raises fear to its scariness if any passage has a floor. No step adds as much as [`OUTER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    pub(crate) empty: u8,
    pub(crate) least: u8,
    pub(crate) most: u8,
}

impl Costs {
    /// The formula that gives the table, if there is one.
    pub(crate) fn fitting_formula(&self) -> Option<Formula> {
        if self.blocks_passages || self.zero == ZERO_NUMBER {
            return None;
        }
        let is_present = |&(_, cost): &(u32, &Cost)| !cost.is_blocked();
        let mut spirits = (1..u32::from(ZERO)).zip(&self.table[1..]).filter(is_present);
        let mildest = spirits.next();
        let scariest = spirits.next_back().or(mildest);
        let [least, most] = [mildest, scariest].map(|end| end.map_or(0, |(_, cost)| cost.add));
        let empty = self.table[if self.barrier == SOLID { 0 } else { usize::from(SOLID) }];
        let fits = |(code, cost): (u32, &Cost)| {
            let floor = if self.highest_floor == 0 { 0 } else { self.level(code.into()) };
            *cost == Cost { add: Level::from(code).max(least).min(most), floor }
        };
        let has_no_floor = empty.is_blocked() || empty.floor == 0;
        let is_small = empty.add.max(most) < OUTER.into();
        let all_fit = mildest.into_iter().chain(scariest).chain(spirits).all(fits);
        (is_small && has_no_floor && all_fit).then_some(Formula {
            empty: empty.add as u8,
            least: least as u8,
            most: most as u8,
        })
    }
}
