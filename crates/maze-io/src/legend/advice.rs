//! The legend's refusals, with the flags for each ordinary reading.

use super::Legend;
use crate::{
    Flag, Format, Place, Refusal,
    TileMeaning::{self, Cost, Floor, Solid},
    alphabet::{BLANK, LISTED},
    grid::Dialect,
    sniff::no_map,
};

/// Text with more kinds of unknown character than this is no map.
const MAX_UNKNOWN: usize = 12;
const AS_COSTS: Flag = Flag::Format(Format::Costs);

impl Legend<'_> {
    /// `unknown` begins with the most common.
    pub(super) fn refuse_unknown(&self, unknown: &[u8]) -> Refusal {
        let grid = self.grid;
        let place = grid.place(unknown.iter().map(|&code| grid.first(code)).min().unwrap_or(0));
        let names =
            Vec::from_iter(unknown.iter().take(MAX_UNKNOWN).map(|&code| self.describe(code)));
        let mut refusal =
            Refusal::ambiguous(&format!("no meaning for {}", names.join(", ")), "one by --tile")
                .at(place);
        if unknown.len() <= MAX_UNKNOWN {
            refusal = self.add_readings_as_tiles(refusal, unknown);
        } else if matches!(place, Place::Character(..)) {
            refusal = no_map().at(place).into();
        }
        let are_costs = unknown.iter().all(|&code| self.is_number(code) || code == b'.');
        if are_costs && self.options.format.is_none() && !matches!(grid.dialect, Dialect::Drawn) {
            refusal = refusal.or("the numbers are costs", [AS_COSTS]);
        }
        let is_in_first_row = |&code: &u8| grid.rooms_with(code).all(|room| room.row == 0);
        match grid.place(0) {
            Place::Character(line, first) | Place::Cell(line, first)
                if unknown.len() > 2 && unknown.iter().all(is_in_first_row) =>
            {
                refusal.or("the line is a title", [Flag::Skip(line, first - 1)])
            }
            _ => refusal,
        }
    }

    pub(super) fn refuse_zero(&self) -> Refusal {
        let zero = |meaning: TileMeaning| [AS_COSTS, Flag::Tile("0".into(), meaning)];
        let refusal = Refusal::ambiguous("0 among whole numbers", "what it means")
            .or("0 costs nothing", zero(Cost(0)))
            .or("0 is a wall", zero(Solid))
            .or("0 is an empty tile, as in a saved map of version 1", zero(Floor));
        self.add_readings_as_codes(refusal, b'0')
    }

    pub(super) fn refuse_frame(&self, frame: u8) -> Refusal {
        let name = self.name(frame);
        let refusal = Refusal::ambiguous(&format!("{name} all round the border"), "what it means")
            .or("it is a wall", [Flag::Solid(name)])
            .or("it is a cost", [AS_COSTS]);
        self.add_readings_as_codes(refusal, frame)
    }

    /// Two numbers and the marks may be the codes of a tile map.
    fn add_readings_as_codes(&self, refusal: Refusal, doubtful: u8) -> Refusal {
        let refusal = refusal.at(self.grid.place(self.grid.first(doubtful)));
        let numbers = self.open();
        let are_codes = numbers.len() == self.as_marks(&numbers).len() + 2 && !self.is_open(LISTED);
        if are_codes { self.add_readings_as_tiles(refusal, &numbers) } else { refusal }
    }

    fn add_readings_as_tiles(&self, refusal: Refusal, unknown: &[u8]) -> Refusal {
        let marks = self.as_marks(unknown);
        let is_common = |code: &u8| marks.iter().all(|(mark, _)| mark != code);
        let common = Vec::from_iter(unknown.iter().copied().filter(is_common));
        // Each reading names the common symbols that are floor. The others are solid.
        let floors: Vec<&[u8]> = match common.len() {
            _ if matches!(self.grid.dialect, Dialect::Drawn) => vec![&common],
            0 => vec![&[]],
            2.. if !self.has(Floor) && self.open().len() == unknown.len() => {
                vec![&common[..1], &common[1..2]]
            }
            _ => vec![&[], &common],
        };
        let mut readings = Vec::from_iter(floors.into_iter().map(|floors| {
            let tiles = common
                .iter()
                .map(|code| (*code, if floors.contains(code) { Floor } else { Solid }));
            Vec::from_iter(tiles.chain(marks.clone()))
        }));
        if common.is_empty() {
            readings.extend(
                [Solid, Floor].map(|all| unknown.iter().map(|&code| (code, all)).collect()),
            );
        }
        readings.into_iter().fold(refusal, |refusal, reading| {
            let flags = reading.iter().map(|&(code, meaning)| Flag::Tile(self.name(code), meaning));
            let condition = match reading[0] {
                (_, meaning)
                    if reading.len() > 1 && reading.iter().all(|entry| entry.1 == meaning) =>
                {
                    format!("they are {meaning}")
                }
                (code, meaning) => format!("{} means {meaning}", self.describe(code)),
            };
            refusal.or(condition, Vec::from_iter(flags))
        })
    }

    fn describe(&self, code: u8) -> String {
        match code {
            BLANK => "an empty cell".into(),
            _ => format!("`{:.40}`", self.name(code)),
        }
    }
}
