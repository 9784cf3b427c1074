//! The second readings of a table that was read as costs.

use super::Table;
use crate::{
    Wall,
    read::{Warning, split::Separator},
};

impl Table<'_> {
    pub(super) fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        warnings.extend(self.uniform_border().map(Warning::UniformBorder));
        let has_cells = self.layout.splitter.separator != Separator::Nothing;
        if has_cells && !self.layout.is_exact && self.rows > 1 {
            warnings.extend(self.may_have_header().then_some(Warning::NumberedHeader));
            warnings.extend(self.may_have_labels().then_some(Warning::NumberedRows));
        }
        warnings
    }

    /// The cost that all the border has, if the inside has others and nothing is solid.
    fn uniform_border(&self) -> Option<u32> {
        let (rows, cols) = (self.rows, self.cols);
        let corner = self.tiles.get(0);
        let top_and_bottom = (0..cols).flat_map(|col| [col, (rows - 1) * cols + col]);
        let sides = (0..rows).flat_map(|row| [row * cols, (row + 1) * cols - 1]);
        let is_wall = !self.has_named_value
            && self.fractions.is_empty()
            && top_and_bottom.chain(sides).all(|index| self.tiles.get(index) == corner)
            && self.tiles.iter().any(|tile| tile != corner)
            && self.tiles.iter().all(|tile| tile != Wall::Solid);
        corner.passage().filter(|_| is_wall).map(|passage| passage.scariness())
    }

    fn may_have_header(&self) -> bool {
        // `1,2,3` is a common first row of costs, too.
        let is_numbered = self.cols > 2 && self.counts_up(0, 0..self.cols)
            || self.cols > 4 && self.counts_up(1, 0..self.cols);
        self.layout.named_columns == 0 && (is_numbered || self.layout.starts_with_comment)
    }

    fn may_have_labels(&self) -> bool {
        let first_column = || (0..self.rows).map(|row| row * self.cols);
        let is_numbered = self.counts_up(0, first_column()) || self.counts_up(1, first_column());
        self.layout.label_columns == 0 && self.rows > 2 && self.cols > 1 && is_numbered
    }

    /// Whether the tiles at these indices cost `first`, `first + 1` and so on.
    fn counts_up(&self, first: u32, indices: impl Iterator<Item = usize>) -> bool {
        indices.zip(first..).all(|(index, cost)| self.tiles.get(index) == Wall::with_cost(cost))
    }
}
