//! The symbols that mark the start and the goal.

use super::Legend;
use crate::TileMeaning::{self, Floor, Goal, Solid, Start};

/// From the surest to the least sure.
const LETTERS: [(TileMeaning, &[u8]); 2] = [(Start, b"SsAaPp"), (Goal, b"EeGgFfBb")];

pub(crate) fn is_mark_letter(letter: char) -> bool {
    letter.is_ascii() && LETTERS.iter().any(|(_, letters)| letters.contains(&(letter as u8)))
}

impl Legend<'_> {
    /// Takes a letter for each mark. The marks that are still missing may be characters that occur once.
    pub(super) fn find_marks(&mut self) {
        self.find_mark_letters();
        let characters = self.open();
        let is_numeric = self.is_numeric();
        // Among numbers, a word is more likely a value that is missing.
        let may_be_mark = |&code: &u8| {
            !is_numeric || !self.is_number(code) && self.name(code).chars().count() == 1
        };
        let characters = Vec::from_iter(characters.into_iter().filter(may_be_mark));
        // In a wall with a gap, that may be an end, and such a character a key or a door.
        let has_gap = |wall: u8| {
            let is_floor = |room| self.meaning(self.grid.code_at(room)) == Some(Floor);
            self.meaning(wall) == Some(Solid) && self.border().rooms.into_iter().any(is_floor)
        };
        if !characters.is_empty() && !self.any_frame().is_some_and(has_gap) {
            self.take_as_marks(&characters);
        }
    }

    pub(super) fn find_mark_letters(&mut self) {
        let [start, goal] = LETTERS.map(|(mark, letters)| {
            letters.iter().copied().find(|&letter| self.is_open(letter) && !self.has(mark))
        });
        let is_pair = (start.is_some() || self.has(Start)) && (goal.is_some() || self.has(Goal));
        let has_wall = self.has(Solid);
        for (letter, mark) in [(start, Start), (goal, Goal)] {
            // Many of one letter may as well be pits, grass or boxes.
            let is_mark = |&letter: &u8| match self.count(letter) {
                1 => true,
                2 => is_pair,
                count if b"SE".contains(&letter) => is_pair && 4 * count < self.grid.codes.len(),
                count => is_pair && has_wall && 10 * count < self.grid.codes.len(),
            };
            letter.filter(is_mark).inspect(|&letter| self.give(letter, mark));
        }
    }

    /// Makes these symbols the marks if each occurs once, and just so many marks are missing.
    pub(super) fn take_as_marks(&mut self, codes: &[u8]) -> bool {
        let marks = self.as_marks(codes);
        let fits = marks.len() == codes.len() && marks.len() == self.missing_marks().len();
        marks.into_iter().filter(|_| fits).for_each(|(code, mark)| self.give(code, mark));
        fits
    }

    /// The marks that those of these symbols could be which occur once. The start is the lower
    /// number, or else the first symbol.
    pub(super) fn as_marks(&self, codes: &[u8]) -> Vec<(u8, TileMeaning)> {
        let mut singles =
            Vec::from_iter(codes.iter().copied().filter(|&code| self.count(code) == 1));
        let missing = self.missing_marks();
        if singles.len() > missing.len() {
            return Vec::new();
        }
        let rank =
            |code: u8| self.grid.alphabet.number(code).unwrap_or(self.grid.first(code) as f64);
        singles.sort_by(|&a, &b| rank(a).total_cmp(&rank(b)));
        singles.into_iter().zip(missing).collect()
    }

    fn missing_marks(&self) -> Vec<TileMeaning> {
        [Start, Goal].into_iter().filter(|&mark| !self.has(mark)).collect()
    }
}
