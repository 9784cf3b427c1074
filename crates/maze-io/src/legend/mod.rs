//! Gives each symbol of a grid its meaning: first what the user says, then what the format says, and
//! then what the symbols' counts and the border show. A symbol that is left over is a refusal.

mod advice;
mod characters;
mod marks;
mod numbers;
mod scale;

use maze_model::{AnyMap, Room};

pub(crate) use marks::is_mark_letter;

use crate::{
    Format, MapFile, Refusal, TileMeaning,
    alphabet::{BLANK, LISTED, MARGIN, Symbol},
    ends::{Border, GuessedWall},
    file::Symbols,
    grid::{Dialect, Grid},
    options::Options,
    refusal::out_of_range,
};

/// A mark takes eight times the memory of a tile, so marks have a limit of their own.
const MAX_MARKS: usize = 10_000_000;

/// The meaning of each code that has one so far.
type Meanings = [Option<TileMeaning>; 256];

struct Legend<'a> {
    grid: &'a Grid,
    options: &'a Options,
    counts: [usize; 256],
    /// The codes that occur, from the most common.
    present: Vec<u8>,
    meanings: Meanings,
    guessed_wall: Option<GuessedWall>,
}

/// The map that a grid means. Its ends are left to find, unless they are marked.
pub(crate) fn apply(grid: Grid, options: &Options) -> Result<MapFile, Refusal> {
    let mut legend = Legend::new(&grid, options);
    let format = match grid.dialect {
        Dialect::Fixed(_) => legend.finish_tiles()?,
        Dialect::Drawn => legend.of_drawing()?,
        _ if legend.is_numeric() => legend.of_numbers()?,
        _ => legend.of_characters()?,
    };
    let [starts, goals] = legend.marked_rooms()?;
    let solid = legend
        .codes_of(TileMeaning::Solid)
        .filter(|&code| code != MARGIN && format == Format::Tiles);
    let solid = solid.map(|code| legend.name(code)).collect();
    let symbols = (format != Format::Costs).then(|| Box::new(Symbols::of(&grid, &legend.present)));
    let Legend { counts, meanings, guessed_wall, .. } = legend;
    // Only a cost grid is scaled.
    let scale = options.scale.filter(|_| format == Format::Costs);
    let (tiles, scaling) = scale::to_tiles(grid, &counts, &meanings, scale)?;
    let file = MapFile::new(AnyMap::Tiles(tiles), format);
    Ok(MapFile {
        starts,
        goals,
        solid,
        symbols,
        guessed_wall,
        scale: scaling.factor,
        rounding: scaling.rounding,
        ..file
    })
}

/// Whether each code is solid by the word of the user or the format.
pub(crate) fn solid_codes(grid: &Grid, options: &Options) -> [bool; 256] {
    given_meanings(grid, options, true).map(|meaning| meaning == Some(TileMeaning::Solid))
}

impl<'a> Legend<'a> {
    fn new(grid: &'a Grid, options: &'a Options) -> Self {
        let counts = grid.counts();
        let mut present =
            Vec::from_iter((0..=u8::MAX).filter(|&code| counts[usize::from(code)] > 0));
        present.sort_by_key(|&code| std::cmp::Reverse(counts[usize::from(code)]));
        let is_long = |&code: &u8| code != BLANK && grid.alphabet.symbol(code).as_char().is_none();
        let meanings = given_meanings(grid, options, present.iter().any(is_long));
        Self { grid, options, counts, present, meanings, guessed_wall: None }
    }

    /// Fails unless each symbol has a meaning. Where the user lists the solid ones, the rest are floor.
    fn finish_tiles(&mut self) -> Result<Format, Refusal> {
        if self.options.solid.is_some() {
            self.open().into_iter().for_each(|code| self.give(code, TileMeaning::Floor));
        }
        match self.open() {
            unknown if unknown.is_empty() => Ok(Format::Tiles),
            unknown => Err(self.refuse_unknown(&unknown)),
        }
    }

    fn marked_rooms(&self) -> Result<[Vec<Room>; 2], Refusal> {
        let marks = [TileMeaning::Start, TileMeaning::Goal];
        let codes = marks.iter().flat_map(|&mark| self.codes_of(mark));
        if codes.map(|code| self.count(code)).sum::<usize>() > MAX_MARKS {
            return Err(out_of_range("found over 10,000,000 marks; expected fewer").into());
        }
        Ok(marks.map(|mark| {
            let mut rooms =
                Vec::from_iter(self.codes_of(mark).flat_map(|code| self.grid.rooms_with(code)));
            rooms.sort_unstable();
            rooms.dedup();
            rooms
        }))
    }

    /// The symbol that makes up the border, or nearly, if it has no meaning yet.
    fn frame(&self) -> Option<u8> {
        self.any_frame().filter(|&code| self.is_open(code))
    }

    fn any_frame(&self) -> Option<u8> {
        let border = self.border();
        let mut counts = [0; 256];
        border.rooms.iter().for_each(|&room| counts[usize::from(self.grid.code_at(room))] += 1);
        let has_inside = self.grid.rows.min(self.grid.cols) > 2;
        (0..LISTED).find(|&code| has_inside && border.is_framed_by(counts[usize::from(code)]))
    }

    fn border(&self) -> Border {
        Border::new(self.grid.rows, self.grid.cols)
    }

    fn count(&self, code: u8) -> usize {
        self.counts[usize::from(code)]
    }

    fn meaning(&self, code: u8) -> Option<TileMeaning> {
        self.meanings[usize::from(code)]
    }

    /// Whether a symbol occurs, and has no meaning yet.
    fn is_open(&self, code: u8) -> bool {
        self.count(code) > 0 && self.meaning(code).is_none()
    }

    /// The open symbols, from the most common.
    fn open(&self) -> Vec<u8> {
        self.present.iter().copied().filter(|&code| self.is_open(code)).collect()
    }

    fn codes_of(&self, meaning: TileMeaning) -> impl Iterator<Item = u8> {
        self.present.iter().copied().filter(move |&code| self.meaning(code) == Some(meaning))
    }

    fn has(&self, meaning: TileMeaning) -> bool {
        self.codes_of(meaning).next().is_some()
    }

    /// Gives a symbol a meaning, unless it has one.
    fn give(&mut self, code: u8, meaning: TileMeaning) {
        self.meanings[usize::from(code)].get_or_insert(meaning);
    }

    fn name(&self, code: u8) -> String {
        self.grid.alphabet.symbol(code).to_string()
    }
}

/// With `has_long_values`, the user's solid symbols are a list, and otherwise characters.
fn given_meanings(grid: &Grid, options: &Options, has_long_values: bool) -> Meanings {
    let mut meanings = [None; 256];
    let set = |meanings: &mut Meanings, symbol: &Symbol, meaning: TileMeaning| {
        grid.alphabet.code(symbol).inspect(|&code| meanings[usize::from(code)] = Some(meaning));
    };
    // From the weakest word to the strongest.
    match &grid.dialect {
        Dialect::Fixed(own) => {
            let holds = |entry: &&(_, TileMeaning)| {
                entry.1 != TileMeaning::Solid || options.solid.is_none()
            };
            own.iter()
                .filter(holds)
                .for_each(|(symbol, meaning)| set(&mut meanings, &Symbol::of(symbol), *meaning));
        }
        Dialect::Saved => meanings[usize::from(b'.')] = Some(TileMeaning::Floor),
        _ => {}
    }
    if let Some(other) = options.other {
        // An empty cell has no value.
        meanings[usize::from(BLANK) + 1..].fill(Some(other));
    }
    if let Dialect::Raster { no_data, .. } = &grid.dialect {
        no_data.iter().for_each(|symbol| set(&mut meanings, symbol, TileMeaning::Solid));
    }
    let solid = if has_long_values { options.solid_values() } else { options.solid_characters() };
    solid.iter().for_each(|symbol| set(&mut meanings, symbol, TileMeaning::Solid));
    options.tiles.iter().for_each(|(symbol, meaning)| set(&mut meanings, symbol, *meaning));
    meanings[usize::from(MARGIN)] = Some(TileMeaning::Solid);
    meanings
}
