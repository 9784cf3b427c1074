//! Counts the characters of a tile map, to tell which is the wall and whether it is a map at all.

use crate::read::{
    TileMeaning,
    legend::Legend,
    marks::{Marks, is_mark},
    sheet::Sheet,
};

/// A game level has few kinds of tile besides walls, floor and marks. Text and spirits have many.
const FEW_KINDS: usize = 3;

/// How much a file that was read as tiles looks like a tile map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Fit {
    /// The map would be nonsense.
    Poor,
    /// It makes sense, but the file may as well be a damaged course maze.
    Possible,
    Evident,
}

/// What a sheet is made of.
pub(super) struct Census {
    counts: [usize; 256],
    /// The byte that makes up most of the border, unless that is floor.
    border: Option<u8>,
}

impl Census {
    /// It also sets the sheet's indent, unless the user has said where the map begins.
    pub(super) fn of(sheet: &mut Sheet, is_exact: bool) -> Self {
        let mut counts = sheet.counts();
        let indents = sheet.rows().map(|row| row.iter().take_while(|&&byte| byte == b' ').count());
        sheet.indent = indents.min().unwrap_or(0);
        let border = border_byte(sheet);
        // Spaces at the left are an indent, unless they may be the floor of a map without a border.
        let has_other_floor = counts[usize::from(b'.')] + counts[usize::from(b'0')] > 0;
        if is_exact || border.is_none() && !has_other_floor {
            sheet.indent = 0;
        }
        counts[usize::from(b' ')] -= sheet.indent * sheet.rows().len();
        Self { counts, border }
    }

    fn count(&self, byte: u8) -> usize {
        self.counts[usize::from(byte)]
    }

    pub(super) fn present(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&byte| self.count(byte) > 0)
    }

    /// Whether it is all 0 and 1. With spaces and no 1, it is walls of 0 around a floor.
    pub(super) fn is_matrix(&self) -> bool {
        (self.count(b'1') > 0 || self.count(b'0') > 0 && self.count(b' ') == 0)
            && self.present().all(|byte| b"01 ".contains(&byte) || is_mark(byte.into()))
    }

    pub(super) fn has_lone_dot(&self) -> bool {
        self.count(b'.') == 1 && self.count(b' ') > 1
    }

    pub(super) fn usual_solid(&self, legend: &Legend) -> Option<u8> {
        if legend.solid.is_some() {
            None
        } else if self.count(b'#') > 0 {
            Some(b'#')
        } else if self.is_matrix() {
            Some(b'1').filter(|_| legend.get("0") != Some(TileMeaning::Solid))
        } else {
            self.border
        }
    }

    /// Only what a damaged course maze would not have counts as evidence for a tile map.
    pub(super) fn fit(
        &self,
        sheet: &Sheet,
        unknown: &[u8],
        marks: &Marks,
        has_size_line: bool,
    ) -> Fit {
        let rows = sheet.rows().len();
        let unknown_tiles: usize = unknown.iter().map(|&byte| self.count(byte)).sum();
        let has_few_kinds = unknown.len() <= FEW_KINDS;
        let has_spaces = self.count(b' ') > 0;
        let has_other_floor = !has_spaces && has_few_kinds;
        let has_ends = marks.starts() == 1 && !marks.goals.is_empty();
        let short_rows = sheet.rows().filter(|row| row.len() < sheet.cols()).count();
        let is_rectangle = short_rows <= rows / 10 + usize::from(self.border.is_some());
        let has_other_wall = self.count(b'#') == 0 && self.border.is_some() && rows > 2;
        let has_floor_of_dots = self.count(b'.') > unknown_tiles.max(self.count(b' '));
        let has_few_unknown = unknown_tiles <= 1 + rows * sheet.cols() / 50;
        if has_other_wall
            || has_floor_of_dots
            || has_size_line && (has_few_kinds || !has_spaces)
            || is_rectangle && has_ends && (has_few_unknown || has_other_floor)
        {
            Fit::Evident
        } else if rows > 1
            && (unknown.is_empty() || has_other_floor || has_few_kinds && marks.starts() > 0)
        {
            Fit::Possible
        } else {
            Fit::Poor
        }
    }
}

fn border_byte(sheet: &Sheet) -> Option<u8> {
    let sides = sheet.rows().flat_map(|row| [row.first(), row.get(sheet.cols() - 1)]);
    let ends = [sheet.rows().next(), sheet.rows().next_back()].into_iter().flatten();
    let ends = ends.flat_map(|row| (0..sheet.cols()).map(|col| row.get(col)));
    let mut counts = [0_usize; 256];
    sides.chain(ends).for_each(|byte| counts[usize::from(*byte.unwrap_or(&b' '))] += 1);
    let total: usize = counts.iter().sum();
    (0..=u8::MAX).find(|&byte| 3 * counts[usize::from(byte)] >= 2 * total && !b" .".contains(&byte))
}
