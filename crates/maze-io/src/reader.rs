use std::{fs::File, io::Read, path::Path};

use crate::{
    Flag, Format, MapFile, Raster, ReadErrorKind, Refusal, Remedy, Scale, TileMeaning,
    alphabet::Symbol,
    decode::{self, Replay},
    options::{OTHER, Options, Skip},
    raster, text,
};

/// The remedies for a text of up to this size are tried before they are given.
pub(crate) const TRIED_BYTES: usize = 128 << 10;
/// A remedy is followed through this many further refusals.
const MAX_DEPTH: usize = 2;
/// A text with more readings than this is hardly a map.
const MAX_REMEDIES: usize = 12;

/// Reads a map in any [`Format`], from text, an array or a picture.
///
/// ```
/// use maze_io::{Format, MapReader};
/// use maze_model::Room;
///
/// let forest = MapReader::new().with_solid("T").read("S.T\n..E\n".as_bytes())?;
/// assert_eq!((forest.format, forest.starts[0]), (Format::Tiles, Room::new(0, 0)));
/// assert_eq!(forest.character(Room::new(0, 2)), Some('T'));
/// # Ok::<(), maze_io::Refusal>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapReader {
    options: Options,
}

impl MapReader {
    /// A reader that has been told nothing about the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format. For `None`, the file has to show which it is.
    pub fn with_format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.options.format = format.into();
        self
    }

    /// Takes these characters as the solid tiles. Costs and marks keep their meaning, and the rest are floor.
    ///
    /// Where a file has values of several characters, it is a list of values, such as `255,-1`.
    pub fn with_solid(mut self, characters: &str) -> Self {
        self.options.solid = Some(characters.into());
        self
    }

    /// Says what a character, a cell's value or a tone means. The value `other` stands for all that
    /// are not named. The file is then not read as a course maze.
    pub fn with_tile(mut self, value: &str, meaning: TileMeaning) -> Self {
        if value == OTHER {
            self.options.other = Some(meaning);
        } else {
            self.options.tiles.push((Symbol::of(value), meaning));
        }
        self
    }

    /// Begins the map after so many lines and columns. Nothing else is then trimmed, or taken for a
    /// title, a header or labels. Columns are cells where there is a separator, and otherwise characters.
    pub fn with_skip(mut self, lines: usize, columns: usize) -> Self {
        self.options.skip = Some(Skip { lines, columns });
        self
    }

    /// Multiplies the costs of a cost grid, and rounds them. Without a scale, a fraction is refused.
    pub fn with_scale(mut self, scale: impl Into<Option<Scale>>) -> Self {
        self.options.scale = scale.into();
        self
    }

    /// Takes several settings at once, such as those of a [`Remedy`].
    pub fn with_flags(self, flags: &[Flag]) -> Self {
        flags.iter().fold(self, |reader, flag| match flag {
            Flag::Format(format) => reader.with_format(*format),
            Flag::Tile(value, meaning) => reader.with_tile(value, *meaning),
            Flag::Solid(characters) => reader.with_solid(characters),
            Flag::Skip(lines, columns) => reader.with_skip(*lines, *columns),
            Flag::Scale(factor) => reader.with_scale(Scale::By(*factor)),
        })
    }

    /// Reads a map from any reader, such as a `&[u8]`. It needs no buffering.
    ///
    /// # Errors
    /// If the input cannot be read, or has not just one reading as a whole map within the limits.
    pub fn read(&self, mut input: impl Read) -> Result<MapFile, Refusal> {
        self.read_dyn(&mut input)
    }

    /// Reads a map file.
    ///
    /// ```no_run
    /// let file = maze_io::MapReader::new().open("level.png")?;
    /// let (starts, goals) = file.ends()?;
    /// # Ok::<(), maze_io::Refusal>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::read`], and the error names the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<MapFile, Refusal> {
        let path = path.as_ref();
        let file = File::open(path).map_err(Refusal::from).and_then(|file| self.read(file));
        file.map_err(|refusal| Refusal { error: refusal.error.in_file(path), ..refusal })
    }

    /// Makes a map of an array or a picture that is in memory already.
    ///
    /// ```
    /// use maze_io::{MapReader, Raster};
    /// use maze_model::Room;
    ///
    /// let greys = [[0, 255, 0], [0, 255, 0], [0, 255, 0]].concat();
    /// let file = MapReader::new().read_raster(Raster::of_greys(3, 3, greys, 255)?)?;
    /// assert_eq!(file.ends()?, (vec![Room::new(0, 1)], vec![Room::new(2, 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_raster(&self, raster: Raster) -> Result<MapFile, Refusal> {
        raster::read(raster, &self.options)
    }

    fn read_dyn(&self, input: &mut dyn Read) -> Result<MapFile, Refusal> {
        let input = &mut Replay::new(input);
        if let Some(raster) = decode::raster(input)? {
            return self.read_raster(raster);
        }
        text::read(input, &self.options).map_err(|mut refusal| {
            if !refusal.remedies.is_empty()
                && refusal.error.kind() != ReadErrorKind::OutOfRange
                && let Some(text) = input.all_within(TRIED_BYTES)
            {
                refusal.remedies = self.complete(refusal.remedies, &text, 0);
            }
            refusal
        })
    }

    /// Follows each remedy, adds the flags that a further refusal names, and drops what leads nowhere.
    fn complete(&self, remedies: Vec<Remedy>, text: &[u8], depth: usize) -> Vec<Remedy> {
        let mut complete: Vec<Remedy> = Vec::new();
        for remedy in remedies {
            let reader = self.clone().with_flags(&remedy.flags);
            match text::read(&mut Replay::new(&mut &text[..]), &reader.options) {
                Ok(_) => complete.push(remedy),
                Err(next) if depth < MAX_DEPTH && next.error.kind() != ReadErrorKind::Damaged => {
                    let further = reader.complete(next.remedies, text, depth + 1);
                    complete.extend(further.into_iter().map(|further| Remedy {
                        condition: format!("{} and {}", remedy.condition, further.condition),
                        flags: [&remedy.flags[..], &further.flags].concat(),
                    }));
                }
                Err(_) => {}
            }
        }
        complete.truncate(MAX_REMEDIES);
        complete
    }
}
