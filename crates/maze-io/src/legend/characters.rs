//! The wall and the floor of a map of characters or words.

use maze_model::Room;

use super::{Legend, is_mark_letter};
use crate::{
    Format, Refusal,
    TileMeaning::{Floor, Goal, Solid},
    alphabet::{BLANK, LISTED},
    drawing,
    ends::GuessedWall,
    regions::{Regions, Touch},
};

/// The symbols that are floor unless something shows otherwise.
pub(super) const FLOORS: [u8; 3] = [b' ', BLANK, b'.'];

impl Legend<'_> {
    pub(super) fn of_characters(&mut self) -> Result<Format, Refusal> {
        let may_guess_wall = self.options.solid.is_none();
        if may_guess_wall {
            self.give(b'#', Solid);
        }
        let frame = self.frame().filter(|_| may_guess_wall && self.count(b'#') == 0);
        let has_spaces = self.is_open(b' ') || self.is_open(BLANK);
        let has_plain_floor = has_spaces || self.is_open(b'.') || self.has(Floor);
        match frame {
            Some(b' ' | BLANK) | None => {}
            Some(b'.') if !has_spaces => {}
            Some(wall) if has_plain_floor => self.give(wall, Solid),
            Some(wall) => return self.of_other_frame(wall),
        }
        let has_lone_dot = has_spaces && self.count(b'.') == 1;
        // Without a wall, either of two such symbols may be one.
        let dots_may_be_wall = has_spaces && !self.has(Solid);
        let floors = if has_lone_dot || dots_may_be_wall { &FLOORS[..2] } else { &FLOORS };
        floors.iter().for_each(|&floor| self.give(floor, Floor));
        if !has_plain_floor {
            self.find_other_floor();
        }
        self.find_mark_letters();
        if has_lone_dot {
            self.give(b'.', if self.has(Goal) { Floor } else { Goal });
        }
        self.find_marks();
        self.finish_tiles()
    }

    pub(super) fn of_drawing(&mut self) -> Result<Format, Refusal> {
        // The user's `other` does not reach the walls.
        drawing::WALLS.iter().for_each(|&wall| self.meanings[usize::from(wall)] = Some(Solid));
        FLOORS.iter().for_each(|&floor| self.give(floor, Floor));
        self.find_marks();
        self.finish_tiles().map(|_| Format::Lines)
    }

    /// Whether the tiles that are no `wall` join the marks, or else two gaps, or else the top of a
    /// maze and its bottom. `None` without such ends.
    pub(super) fn floor_joins_ends(&self, wall: u8) -> Option<bool> {
        let grid = self.grid;
        let is_open = |room: Room| grid.code_at(room) != wall;
        let floor = Regions::new(grid.rows, grid.cols, Touch::Sides, is_open);
        let [starts, goals] = self.marked_rooms().ok()?;
        let (first, last) = floor.runs.first().zip(floor.runs.last())?;
        let fills_frame = first.row == 1 && last.row as usize + 2 == grid.rows;
        match &self.border().gaps(is_open)[..] {
            _ if !starts.is_empty() && !goals.is_empty() => Some(floor.joins(&starts, &goals)),
            [] | [_] => (fills_frame && grid.rows.min(grid.cols) >= 5)
                .then_some(first.region == last.region),
            [gap, others @ ..] => Some(floor.joins(gap, &others.concat())),
        }
    }

    pub(super) fn guess_wall(&mut self, wall: u8, floor: u8, frames: bool) {
        self.give(wall, Solid);
        self.give(floor, Floor);
        self.guessed_wall =
            Some(GuessedWall { wall: self.name(wall), floor: self.name(floor), frames });
    }

    /// A frame may be open ground. It is the wall only if the rest is a floor that joins the ends.
    fn of_other_frame(&mut self, wall: u8) -> Result<Format, Refusal> {
        let before = self.meanings;
        self.give(wall, Solid);
        let floor = self.find_other_floor();
        self.find_marks();
        match floor {
            Some(floor) if self.floor_joins_ends(wall) == Some(true) => {
                self.guess_wall(wall, floor, true)
            }
            _ => {
                self.meanings = before;
                self.find_marks();
                // With nothing but marks beside it, it is the floor.
                if self.open() == [wall] {
                    self.give(wall, Floor);
                }
            }
        }
        self.finish_tiles()
    }

    /// Makes the one common symbol the floor, if the others are rare enough to be marks.
    fn find_other_floor(&mut self) -> Option<u8> {
        let [floor, ref rest @ ..] = self.open()[..] else { return None };
        let is_rare = |&code: &u8| self.count(code) == 1 || is_mark_letter(code.into());
        let is_floor = floor != LISTED
            && self.count(floor) > 1
            && rest.iter().all(is_rare)
            && rest.first().is_none_or(|&next| self.count(next) < self.count(floor));
        is_floor.then(|| self.give(floor, Floor)).map(|()| floor)
    }
}
