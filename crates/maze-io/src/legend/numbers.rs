//! Whether numbers are codes for wall and floor, or costs.

use super::{Legend, characters::FLOORS};
use crate::{
    Format, Refusal,
    TileMeaning::{Cost, Floor, Solid, Start},
    alphabet::{BLANK, LISTED, is_cost},
    grid::Dialect,
};

const ZERO: u8 = b'0';
const ONE: u8 = b'1';

impl Legend<'_> {
    /// Whether the grid is one of numbers. One kind of digit among other characters is just a character.
    pub(super) fn is_numeric(&self) -> bool {
        let cells = |codes: &[u8]| codes.iter().map(|&code| self.count(code)).sum::<usize>();
        let (numbers, mut others): (Vec<u8>, Vec<u8>) =
            self.present.iter().partition(|&&code| self.is_number(code));
        let may_be_mark = |code: u8| self.count(code) <= 2 && !FLOORS.contains(&code);
        others.retain(|&code| {
            self.is_open(code) && !may_be_mark(code) && ![b'#', BLANK].contains(&code)
        });
        match numbers.len() {
            _ if self.is_told_costs() => true,
            0 => false,
            1 => others.is_empty() && (self.count(b'#') == 0 || cells(&numbers) > 2),
            _ => cells(&numbers) > cells(&others),
        }
    }

    pub(super) fn of_numbers(&mut self) -> Result<Format, Refusal> {
        let has_holes = self.find_holes();
        self.find_marks();
        let is_told_tiles = self.options.format == Some(Format::Tiles);
        let words = Vec::from_iter(self.open().into_iter().filter(|&code| !self.is_number(code)));
        if !words.is_empty() && !is_told_tiles {
            return Err(self.refuse_unknown(&words));
        }
        let may_be_matrix = match self.grid.dialect {
            _ if self.options.format.is_some() => is_told_tiles,
            // A saved map of version 1 has 0, 1 and -1 as costs.
            Dialect::Plain => !has_holes,
            Dialect::Raster { multiplier, .. } => multiplier == 1.0,
            _ => false,
        };
        if may_be_matrix && self.take_as_matrix()? {
            return self.finish_tiles();
        } else if is_told_tiles {
            return self.of_characters();
        }
        let names_cost =
            self.present.iter().any(|&code| matches!(self.meaning(code), Some(Cost(_))));
        let names_passage = names_cost || self.codes_of(Floor).any(|code| code != b'.');
        match self.grid.dialect {
            Dialect::Saved => {}
            _ if self.open() == [ZERO] && !names_passage => self.give(ZERO, Floor),
            Dialect::Plain | Dialect::TitledCosts if !self.is_told_costs() => {
                self.check_for_codes()?
            }
            _ => {}
        }
        let is_named_tiles = self.options.names_symbols() && self.open().is_empty() && !names_cost;
        Ok(if is_named_tiles && !self.is_told_costs() { Format::Tiles } else { Format::Costs })
    }

    pub(super) fn is_number(&self, code: u8) -> bool {
        code == LISTED || self.grid.alphabet.number(code).is_some()
    }

    fn is_told_costs(&self) -> bool {
        self.options.format == Some(Format::Costs) || matches!(self.grid.dialect, Dialect::Saved)
    }

    /// Makes `#`, empty cells and the numbers that are no costs solid, and tells whether there are any.
    fn find_holes(&mut self) -> bool {
        let is_hole = |code: u8| {
            [b'#', BLANK].contains(&code)
                || self.grid.alphabet.number(code).is_some_and(|number| !is_cost(number))
        };
        let (holes, rest): (Vec<u8>, Vec<u8>) =
            self.open().into_iter().partition(|&code| is_hole(code));
        // If the user's solid symbols leave nothing else, these are the floor.
        let is_floor = self.options.solid.is_some()
            && !self.is_told_costs()
            && !rest.iter().any(|&code| self.is_number(code));
        holes.iter().for_each(|&code| self.give(code, if is_floor { Floor } else { Solid }));
        if self.is_told_costs() {
            self.give(b'.', Floor);
        }
        !holes.is_empty()
    }

    /// Gives the meanings of a tile map, if the numbers are 0, 1 and perhaps two rare marks.
    fn take_as_matrix(&mut self) -> Result<bool, Refusal> {
        let rest =
            Vec::from_iter(self.open().into_iter().filter(|&code| code != ZERO && code != ONE));
        let cells: usize = rest.iter().map(|&code| self.count(code)).sum();
        let has_number = |&code: &u8| self.grid.alphabet.number(code).is_some();
        let are_rare =
            rest.len() <= 2 && rest.iter().all(has_number) && 10 * cells < self.grid.codes.len();
        if self.count(ZERO) == 0 || self.count(ONE) == 0 || !are_rare {
            return Ok(false);
        }
        let named = (self.meaning(ZERO), self.meaning(ONE));
        // In a saved map, the rare numbers are costs. A frame or the user shows that it is none.
        let may_be_costs = self.grid.may_be_saved
            && self.options.format.is_none()
            && named == (None, None)
            && self.any_frame() != Some(ONE);
        if !rest.is_empty() && (may_be_costs || !self.take_as_marks(&rest)) {
            return Ok(false);
        }
        match named {
            (None, None) => self.find_wall_of_matrix()?,
            (Some(Solid), _) => self.give(ONE, Floor),
            (Some(_), _) => self.give(ONE, Solid),
            (_, Some(Floor)) => self.give(ZERO, Solid),
            (_, Some(Cost(_))) => return Ok(false),
            (_, Some(_)) => self.give(ZERO, Floor),
        }
        Ok(true)
    }

    fn find_wall_of_matrix(&mut self) -> Result<(), Refusal> {
        let codes = &self.grid.codes;
        let frame = self.any_frame();
        let zero_is_wall = match frame {
            Some(ZERO) => self.zero_is_outer_wall(),
            None if codes.starts_with(&[ONE]) && codes.ends_with(&[ONE]) => {
                // An outer wall with several gaps has 1 in its corners too.
                let border = self.border().rooms;
                let ones = border.iter().filter(|&&room| self.grid.code_at(room) == ONE).count();
                let may_be_wall = 4 * ones >= 3 * border.len();
                (!may_be_wall || self.floor_joins_ends(ONE) != Some(true)).then_some(true)
            }
            _ => Some(false),
        };
        match zero_is_wall.ok_or_else(|| self.refuse_unknown(&[ZERO, ONE]))? {
            true => self.guess_wall(ZERO, ONE, frame.is_some()),
            false => self.guess_wall(ONE, ZERO, frame == Some(ONE)),
        }
        Ok(())
    }

    /// Whether a frame of 0 is a wall, or open ground. `None` if the map has the look of both.
    fn zero_is_outer_wall(&self) -> Option<bool> {
        let ones = || self.grid.rooms_with(ONE);
        let first = ones().next()?;
        let is_barrier =
            ones().all(|one| one.row == first.row) || ones().all(|one| one.col == first.col);
        // The floor of a maze takes much of it.
        let is_common = 4 * self.count(ZERO) <= 3 * self.grid.codes.len();
        match self.floor_joins_ends(ZERO) {
            Some(true) if !is_barrier => is_common.then_some(true),
            Some(false)
                if is_common && !self.has(Start) && self.grid.rows.min(self.grid.cols) >= 5 =>
            {
                None
            }
            _ => Some(false),
        }
    }

    /// Refuses a text of whole numbers in which a 0 or the frame may be no cost.
    fn check_for_codes(&self) -> Result<(), Refusal> {
        let costs = self.open();
        let number = |code: u8| self.grid.alphabet.number(code);
        let all = || {
            costs.iter().filter_map(|&code| number(code)).chain(self.grid.listed.iter().copied())
        };
        let are_whole = || all().all(|cost| cost.fract() == 0.0);
        if self.is_open(ZERO) && are_whole() {
            return Err(self.refuse_zero());
        }
        // A wall has no gap at its corner.
        let frame = self.frame().filter(|&frame| self.grid.codes[0] == frame);
        let Some(frame) = frame.filter(|_| !self.options.names_tiles()) else {
            return Ok(());
        };
        let singles = costs.iter().filter(|&&code| self.count(code) == 1).count();
        let is_inner = |room| self.grid.code_at(room) != frame;
        let may_be_wall = match costs.len() {
            // Then all else is solid, unless that is the floor.
            1 => self.count(BLANK) > 0 || frame != ONE && self.has(Solid),
            _ if all().any(|cost| Some(cost) < number(frame)) => true,
            2..=4 => {
                singles + 2 == costs.len()
                    && self.grid.rows.min(self.grid.cols) >= 5
                    && (singles > 0 || self.border().gaps(is_inner).len() == 2)
            }
            _ => false,
        };
        if may_be_wall && are_whole() { Err(self.refuse_frame(frame)) } else { Ok(()) }
    }
}
