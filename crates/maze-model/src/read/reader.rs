//! Reads a map in any format, and guesses which that is.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use super::{
    AnyMap, Format, Lines, MapFile, MapWarning, ReadError, ReadErrorKind, Reading, WarningKind,
    costs, drawn,
    marks::Marks,
    moving_ai, open, tiles,
    walls::{self, Lookalike},
};

/// Only in a maze of at most this many rooms are spirits checked for being marks.
const SMALL_MAZE: u32 = 10_000;

/// Reads a map in any [`Format`].
///
/// ```
/// use maze_model::{Format, MapReader, Room};
///
/// let file = MapReader::new().read("S.#.\n.##.\n...E\n".as_bytes())?;
/// assert_eq!((file.format, file.start), (Format::Tiles, Some(Room::new(0, 0))));
/// assert_eq!(file.goals, [Room::new(2, 3)]);
///
/// let forest = MapReader::new().with_solid("T").read("S.T\n..E\n".as_bytes())?;
/// assert_eq!(forest.character(Room::new(0, 2)), Some('T'));
/// # Ok::<(), maze_model::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapReader {
    format: Option<Format>,
    solid: Option<String>,
}

impl MapReader {
    /// A reader that guesses the format.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, and guesses only for `None`.
    pub fn with_format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Takes these characters as the solid tiles. Unless a format is given, it implies [`Format::Tiles`].
    pub fn with_solid(self, characters: &str) -> Self {
        Self { solid: Some(characters.into()), ..self }
    }

    /// Reads a map from any reader, such as a `&[u8]`. It needs no buffering.
    ///
    /// # Errors
    /// If the input cannot be read, or is not one whole map within the limits.
    pub fn read(&self, mut input: impl Read) -> Result<MapFile, ReadError> {
        self.read_dyn(&mut input)
    }

    /// Reads a map file.
    ///
    /// # Errors
    /// As [`Self::read`], and the error names the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<MapFile, ReadError> {
        open(path.as_ref(), |file| self.read(file))
    }

    fn read_dyn(&self, input: &mut dyn Read) -> Result<MapFile, ReadError> {
        let mut head = Vec::new();
        input.take(16).read_to_end(&mut head)?;
        let image =
            is_image(&head).then(|| ReadError::new(ReadErrorKind::Unsupported("an image"), 1, 1));
        let input = &mut Cursor::new(head).chain(input);
        let format = self.format.or(self.solid.as_ref().map(|_| Format::Tiles));
        let lines = &mut Lines::new(input, format != Some(Format::Walls))?;
        let result = match format {
            None => guess(lines, image.is_some()),
            Some(Format::Walls) => walls::read(lines).map(|(reading, _)| from_walls(reading, None)),
            Some(format) => lines.sample().and_then(|sample| self.read_as(format, lines, &sample)),
        };
        let mut file = result.map_err(|error| image.unwrap_or(error))?;
        file.left_out.extend(lines.take_left_out());
        Ok(file)
    }

    fn read_as(
        &self,
        format: Format,
        lines: &mut Lines<'_>,
        sample: &[String],
    ) -> Result<MapFile, ReadError> {
        lines.stop_keeping();
        match (format, moving_ai::Header::find(sample)) {
            (Format::Costs, _) => costs::read(lines, &costs::Dialect::of(sample), false),
            (Format::Tiles, Some(header)) => moving_ai::read(lines, header, self.solid.as_deref()),
            (Format::Tiles, None) => {
                Ok(tiles::read(lines, &tiles::Dialect::of(sample), self.solid.as_deref())?.0)
            }
            _ => match drawn::Dialect::find(sample) {
                Some(dialect) => drawn::read(lines, dialect),
                None => Err(ReadError::new(
                    unsupported(sample).unwrap_or(ReadErrorKind::NoDrawing),
                    1,
                    1,
                )),
            },
        }
    }
}

/// The course's format comes first, and any other needs evidence. So a damaged course maze keeps
/// its precise error.
fn guess(lines: &mut Lines<'_>, is_image: bool) -> Result<MapFile, ReadError> {
    let sample = lines.sample()?;
    let (header, tile_dialect) = (moving_ai::Header::find(&sample), tiles::Dialect::of(&sample));
    // A floor of dots is never read as the course's, so this spares a slow attempt at it.
    let refusal = if tile_dialect.has_only_dots(&sample) && !is_image {
        None
    } else {
        Some(walls::read(lines))
    };
    if !lines.rewind()
        && let Some(result) = refusal
    {
        return result.map(|(reading, _)| from_walls(reading, None));
    }
    let refusal = match refusal {
        None => None,
        Some(Err(error)) if is_image || !error.is_about_shape() => return Err(error),
        Some(Err(error)) => Some(error),
        Some(Ok((reading, position))) => {
            let is_odd =
                reading.warnings.iter().any(|warning| warning.kind != WarningKind::Windows1252);
            let is_small = reading.maze.rows * reading.maze.cols <= SMALL_MAZE;
            match (is_odd || is_small)
                .then(|| walls::lookalike(lines, position, &reading.maze))
                .transpose()?
            {
                Some(Lookalike::Dots) => _ = lines.rewind(),
                Some(Lookalike::Maze(warning)) => return Ok(from_walls(reading, warning)),
                None => return Ok(from_walls(reading, None)),
            }
            None
        }
    };

    lines.stop_keeping();
    if let Some(header) = header {
        return moving_ai::read(lines, header, None);
    } else if let Some(dialect) = drawn::Dialect::find(&sample) {
        return drawn::read(lines, dialect);
    } else if let Some(kind) = unsupported(&sample) {
        return Err(ReadError::new(kind, 1, 1));
    }
    let cost_dialect = costs::Dialect::of(&sample);
    if cost_dialect.is_evident {
        return costs::read(lines, &cost_dialect, true);
    }
    match (tiles::read(lines, &tile_dialect, None), refusal) {
        (Ok((file, true)), _) | (Ok((file, _)), None) => Ok(file),
        (Ok((file, false)), Some(error)) => {
            Err(error.with_alternative(could_be_tiles(&file).then_some(Format::Tiles)))
        }
        (Err(error), refusal) => Err(refusal.unwrap_or(error)),
    }
}

fn from_walls(
    Reading { maze, warnings, left_out }: Reading,
    lookalike: Option<MapWarning>,
) -> MapFile {
    let warnings = warnings.into_iter().map(MapWarning::Text).chain(lookalike).collect();
    let file = MapFile::new(AnyMap::Maze(maze), Format::Walls, Marks::default(), warnings);
    MapFile { left_out, ..file }
}

/// Whether a reading as tiles is worth suggesting: it has few kinds of tile, unlike text or spirits.
fn could_be_tiles(file: &MapFile) -> bool {
    let is_varied = |warning: &MapWarning| matches!(warning, MapWarning::UnknownTiles(kinds) if kinds.chars().count() > 3);
    !file.warnings.iter().any(is_varied)
}

/// The style of maze in the sample, if it is one that is known and not read.
fn unsupported(sample: &[String]) -> Option<ReadErrorKind> {
    let count = |is_wanted: fn(char) -> bool| -> usize {
        sample.iter().map(|line| line.chars().take(500).filter(|&c| is_wanted(c)).count()).sum()
    };
    let is_most = |count_of: usize| 2 * count_of > count(|c| !c.is_whitespace());
    if is_most(count(|c| ('\u{2500}'..='\u{257f}').contains(&c))) {
        return Some(ReadErrorKind::Unsupported("a maze of box-drawing characters"));
    }
    let (floors, uprights) = (count(|c| c == '_'), count(|c| c == '|'));
    (floors > 0 && uprights > 0 && is_most(floors + uprights))
        .then_some(ReadErrorKind::Unsupported("a maze drawn with `_` and `|`"))
}

fn is_image(head: &[u8]) -> bool {
    let signatures: [&[u8]; 7] =
        [b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"<svg"];
    signatures.iter().any(|signature| head.starts_with(signature))
        || head.starts_with(b"BM") && head.contains(&0)
        || head.starts_with(b"RIFF") && head.ends_with(b"WEBPVP8 ")
        || matches!(head, [b'P', b'1'..=b'6', b'\n' | b'\r', ..])
}
