//! The fractions of a table. They are set aside until all are known, since the scale depends on all.

use super::cell::{DecimalMark, groups_thousands};
use crate::{
    Wall,
    read::{ReadError, Scale, scale::number_of},
    wall_list::WallList,
};

/// Stands among the tiles for a cost that is set aside.
const PLACEHOLDER: Wall = Wall::with_cost(u32::MAX);

#[derive(Default)]
pub(super) struct Fractions {
    /// The cost for each placeholder, in order.
    costs: Vec<f64>,
    /// For each decimal mark, whether a cell has used it in a way that marks no thousands.
    is_proven: [bool; 2],
    /// For each, the error for the first cell in which it may mark thousands.
    doubts: [Option<ReadError>; 2],
}

impl Fractions {
    /// The tile for a cost that may have a fraction.
    pub(super) fn tile(&mut self, cost: f64) -> Wall {
        let tile = Wall::with_cost(cost as u32);
        if number_of(tile) == cost && tile != PLACEHOLDER {
            return tile;
        }
        self.costs.push(cost);
        PLACEHOLDER
    }

    /// Notes the mark of a cell such as `1,25`, in which it can only be a decimal mark.
    pub(super) fn learn_from(&mut self, text: &str) {
        for mark in [DecimalMark::Point, DecimalMark::Comma] {
            let is_proven = &mut self.is_proven[mark as usize];
            *is_proven =
                *is_proven || text.contains(mark.symbol()) && !groups_thousands(text, mark);
        }
    }

    /// Notes that this mark is a decimal one, whatever it looks like.
    pub(super) fn trust(&mut self, mark: DecimalMark) {
        self.is_proven[mark as usize] = true;
    }

    /// Notes a cell in which this mark may group thousands.
    pub(super) fn doubt(&mut self, mark: DecimalMark, error: impl FnOnce() -> ReadError) {
        self.doubts[mark as usize].get_or_insert_with(error);
    }

    /// Checks that each ambiguous cell, such as `1,250`, is known to be a fraction. It is if
    /// another cell surely uses its mark as a decimal one, or if the user gives a scale and no cell
    /// uses the other mark so.
    pub(super) fn check(&mut self, scale: Scale) -> Result<(), ReadError> {
        let is_vouched_for = scale != Scale::Auto && self.is_proven == [false; 2];
        let doubts = self.doubts.iter_mut().zip(self.is_proven);
        let mut open = doubts.filter(|&(_, is_proven)| !is_proven && !is_vouched_for);
        open.find_map(|(doubt, _)| doubt.take()).map_or(Ok(()), Err)
    }

    pub(super) fn are_whole(&self) -> bool {
        self.costs.iter().all(|cost| cost.fract() == 0.0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.costs.is_empty()
    }

    /// The cost of each tile, with these in their places.
    pub(super) fn among<'a>(&'a self, tiles: &'a WallList) -> impl Iterator<Item = f64> + Clone {
        let mut costs = self.costs.iter().copied();
        (0..tiles.len()).map(move |index| match tiles.get(index) {
            PLACEHOLDER => costs.next().unwrap_or(f64::NAN),
            tile => number_of(tile),
        })
    }
}
