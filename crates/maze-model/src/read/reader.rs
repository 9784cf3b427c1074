//! Reads a map in any format, and guesses which that is.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use super::{
    AnyMap, Format, LeftOut, LeftOutAs, Lines, MapFile, ReadError, ReadErrorKind, Reading, Scale,
    TileMeaning, Warning, costs, drawn,
    layout::{Layout, Options, Skip, is_image, may_be_course_maze},
    marks::Marks,
    moving_ai, open,
    sample::{is_framed, most_lines},
    tiles::{self, Fit},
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
    pub(super) options: Options,
}

impl MapReader {
    /// A reader that guesses the format.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, and guesses only for `None`.
    pub fn with_format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.options.format = format.into();
        self
    }

    /// Takes these characters as the solid tiles. Unless a format is given, it implies [`Format::Tiles`].
    ///
    /// In a table that has values of several characters, it is a list of values, such as `255,-1`.
    pub fn with_solid(mut self, characters: &str) -> Self {
        self.options.legend.solid = Some(characters.into());
        self
    }

    /// Says what a character or a cell's value means. The value `other` stands for all that are not
    /// named. The rest keep their meaning, and the file is not read as a course maze.
    ///
    /// ```
    /// use maze_model::{Map, MapReader, Room, TileMeaning, Wall};
    ///
    /// let reader = MapReader::new().with_tile("~", TileMeaning::Cost(5)).with_tile("@", TileMeaning::Start);
    /// let file = reader.read("@~~E\n.##.\n".as_bytes())?;
    /// assert_eq!(file.start, Some(Room::new(0, 0)));
    /// assert_eq!(file.map.as_tiles().unwrap().tile(Room::new(0, 1)), Some(Wall::with_scariness(5)));
    /// # Ok::<(), maze_model::ReadError>(())
    /// ```
    pub fn with_tile(mut self, value: &str, meaning: TileMeaning) -> Self {
        self.options.legend.insert(value, meaning);
        self
    }

    /// Begins the map after so many lines and columns. Nothing else is then trimmed, or taken for a
    /// title, a header or labels. Columns are cells where there is a separator, and otherwise characters.
    ///
    /// ```
    /// use maze_model::{Map, MapReader};
    ///
    /// let file = MapReader::new().with_skip(0, 1).read("0,5,1\n1,2,3\n".as_bytes())?;
    /// assert_eq!((file.map.rows(), file.map.cols()), (2, 2));
    /// assert_eq!(file.left_out[0].to_string(), "column 1 left out as asked");
    /// # Ok::<(), maze_model::ReadError>(())
    /// ```
    pub fn with_skip(mut self, lines: usize, columns: usize) -> Self {
        self.options.skip = Some(Skip { lines, columns });
        self
    }

    /// Multiplies the costs of a cost grid, and rounds them. Without a scale, a fraction is an error.
    ///
    /// ```
    /// use maze_model::{Map, MapReader, Room, Scale, Wall};
    ///
    /// let file = MapReader::new().with_scale(Scale::Auto).read("1.5,2\n3,0.25\n".as_bytes())?;
    /// assert_eq!(file.scale.get(), 100);
    /// assert_eq!(file.map.as_tiles().unwrap().tile(Room::new(0, 0)), Some(Wall::with_scariness(150)));
    /// # Ok::<(), maze_model::ReadError>(())
    /// ```
    pub fn with_scale(mut self, scale: impl Into<Option<Scale>>) -> Self {
        self.options.scale = scale.into();
        self
    }

    /// Reads a map from any reader, such as a `&[u8]`. It needs no buffering.
    ///
    /// ```
    /// # use maze_model::{Format, MapReader, Room};
    /// let file = MapReader::new().read("S.#.\n.##.\n...E\n".as_bytes())?;
    /// assert_eq!(file.format, Format::Tiles);
    /// assert_eq!(file.ends(), (Room::new(0, 0), vec![Room::new(2, 3)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input cannot be read, or is not one whole map within the limits.
    pub fn read(&self, mut input: impl Read) -> Result<MapFile, ReadError> {
        self.read_dyn(&mut input)
    }

    /// Reads a map file.
    ///
    /// ```no_run
    /// # use maze_model::{Map, MapReader};
    /// let file = MapReader::new().open("level.txt")?;
    /// println!("{} rows, read as {}", file.map.rows(), file.format);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::read`], and the error names the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<MapFile, ReadError> {
        open(path.as_ref(), |file| self.read(file))
    }

    fn read_dyn(&self, input: &mut dyn Read) -> Result<MapFile, ReadError> {
        let mut head = Vec::new();
        input.take(16).read_to_end(&mut head)?;
        let is_image = is_image(&head);
        let input = &mut Cursor::new(head).chain(input);
        let lines = &mut Lines::new(input)?;
        let image = || ReadError::new(ReadErrorKind::Unsupported("an image"), 1, 1);
        let mut file = self
            .read_lines(lines, is_image)
            .map_err(|error| if is_image { image() } else { error })?;
        file.left_out.extend(lines.take_left_out());
        file.first_line = lines.first_row().unwrap_or(1);
        let title = file.left_out.iter().find(|part| part.reason() == LeftOutAs::Title);
        if let (Some(LeftOut::Lines(title, _)), Some(_)) = (title, self.options.skip) {
            return Err(ReadError::new(ReadErrorKind::TextInMap, *title.start(), 1));
        }
        Ok(file)
    }

    /// The course's format comes first, and any other needs evidence. So a damaged course maze keeps
    /// its precise error.
    fn read_lines(&self, lines: &mut Lines<'_>, is_image: bool) -> Result<MapFile, ReadError> {
        lines.begin_after(self.options.skip.map_or(0, |skip| skip.lines))?;
        let sample = lines.sample()?;
        if let Some(saved) = costs::Layout::of_saved(&sample, &self.options.legend)
            && matches!(self.options.format, None | Some(Format::Costs))
        {
            lines.stop_keeping();
            let mut file = costs::read(lines, &saved, false, self.options.scale)?;
            // Nothing about this text is guessed, and its header is part of it.
            file.warnings.clear();
            file.left_out = lines.take_left_out();
            file.left_out.retain(|part| part.reason() != LeftOutAs::Header);
            return Ok(file);
        }
        let mut course_error = None;
        if may_be_course_maze(&sample, &self.options) {
            // A course maze may have any title, even one that begins like an image.
            if self.options.format.is_some() || is_image {
                lines.stop_keeping();
                return Ok(from_walls(walls::read(lines)?.0, None));
            }
            match read_course_maze(lines) {
                Ok(Some(file)) => return Ok(file),
                Ok(None) => _ = lines.rewind(),
                Err(error) if error.is_about_shape() && lines.rewind() => {
                    course_error = Some(error)
                }
                Err(error) => return Err(error),
            }
        }
        let layout = Layout::of(&sample, &self.options)
            .map_err(|kind| ReadError::new(kind, lines.number() + 1, 1))?;
        if !matches!(layout, Layout::PerhapsTiles(_, Some(_))) {
            lines.stop_keeping();
        }
        let legend = &self.options.legend;
        let may_be_matrix = self.options.format.is_none();
        let scale = self.options.scale;
        match layout {
            Layout::MovingAi(header) => moving_ai::read(lines, header, legend),
            Layout::AsciiGrid(grid) => grid.read(lines, may_be_matrix, scale),
            Layout::Drawn(layout) => drawn::read(lines, layout, legend),
            Layout::Costs(layout) => costs::read(lines, &layout, may_be_matrix, scale),
            Layout::Tiles(layout) => Ok(tiles::read(lines, &layout, legend)?.0),
            Layout::TableOfTiles(layout) => Ok(tiles::read(lines, &layout, legend)?.0),
            Layout::PerhapsTiles(layout, table) => {
                match (tiles::read(lines, &layout, legend), table, course_error) {
                    (Ok((file, Fit::Evident)), ..) => Ok(file),
                    (_, Some(table), _) if lines.rewind() => {
                        costs::read(lines, &table, may_be_matrix, scale)
                    }
                    // The floor or the user has ruled out a course maze, so tiles need no more evidence.
                    (tiles, _, None) => Ok(tiles?.0),
                    (tiles, _, Some(error)) => {
                        Err(refusal(&sample, &layout, error, tiles.map(|(_, fit)| fit)))
                    }
                }
            }
        }
    }
}

/// `None` for a file that has the shape of a course maze, and a floor of dots.
fn read_course_maze(lines: &mut Lines<'_>) -> Result<Option<MapFile>, ReadError> {
    let (reading, position) = walls::read(lines)?;
    let is_odd = reading.warnings.iter().any(|warning| !matches!(warning, Warning::Windows1252(_)));
    let is_small = reading.maze.rows * reading.maze.cols <= SMALL_MAZE;
    if !(is_odd || is_small) || !lines.rewind() {
        return Ok(Some(from_walls(reading, None)));
    }
    Ok(match walls::lookalike(lines, position, &reading.maze)? {
        Lookalike::Dots => None,
        Lookalike::Maze(warning) => Some(from_walls(reading, warning)),
    })
}

fn from_walls(
    Reading { maze, warnings, left_out }: Reading,
    lookalike: Option<Warning>,
) -> MapFile {
    let warnings = warnings.into_iter().chain(lookalike).collect();
    let file = MapFile::new(AnyMap::Maze(maze), Format::Walls, Marks::default(), warnings);
    MapFile { left_out, ..file }
}

/// The error for a file that no format has read: that of the format which it most resembles.
fn refusal(
    sample: &[String],
    tile_layout: &tiles::Layout,
    course_error: ReadError,
    tiles: Result<Fit, ReadError>,
) -> ReadError {
    let is_course = match course_error.kind() {
        ReadErrorKind::NoMaze if sample.iter().all(|line| line.trim().is_empty()) => {
            return ReadError::new(ReadErrorKind::Empty, 1, 1);
        }
        ReadErrorKind::NoMaze => false,
        ReadErrorKind::TooMuchText => true,
        _ => sample.iter().any(|line| line.contains("###")) || most_lines(sample, is_framed),
    };
    let unknown = ReadError::new(ReadErrorKind::UnknownFormat, 1, 1);
    match tiles {
        Err(error) if !is_course && (tile_layout.is_grid(sample) || !error.is_about_shape()) => {
            error
        }
        _ => {
            let alternative = matches!(tiles, Ok(Fit::Possible)).then_some(Format::Tiles);
            if is_course { course_error } else { unknown }.with_alternative(alternative)
        }
    }
}
