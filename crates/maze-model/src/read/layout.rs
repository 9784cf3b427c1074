//! The one step that looks at a file's first lines, and decides how it is to be read.

use super::{
    Format, ReadErrorKind, Scale,
    costs::{self, Evidence},
    drawn,
    legend::Legend,
    moving_ai,
    prose::is_prose,
    rows::RowLayout,
    sample::most_lines,
    split::Separator,
    tiles,
};

/// How a file is to be read, if it is no course maze.
pub(super) enum Layout {
    MovingAi(moving_ai::Header),
    AsciiGrid(costs::AsciiGrid),
    Drawn(drawn::Layout),
    Costs(costs::Layout),
    Tiles(tiles::Layout),
    /// A table whose values are kinds of tile, and not costs.
    TableOfTiles(costs::Layout),
    /// Tiles, if the whole map bears that out. If not, it is this damaged table or nothing.
    PerhapsTiles(tiles::Layout, Option<costs::Layout>),
}

/// What the user has said about a file.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub(super) format: Option<Format>,
    pub(super) legend: Legend,
    pub(super) skip: Option<Skip>,
    pub(super) scale: Option<Scale>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Skip {
    pub(super) lines: usize,
    pub(super) columns: usize,
}

impl Options {
    pub(super) fn format(&self) -> Option<Format> {
        self.format.or(self.legend.solid.as_ref().map(|_| Format::Tiles))
    }

    fn skipped_columns(&self) -> Option<usize> {
        self.skip.map(|skip| skip.columns)
    }

    /// Whether a maze in the sample would keep its left wall. It cannot be cut as a grid can.
    fn spares_left_wall(&self, sample: &[String]) -> bool {
        let columns = self.skipped_columns().unwrap_or(0);
        !most_lines(sample, |line| line.chars().take(columns).any(|c| "#+|".contains(c)))
    }
}

/// Whether to try the course's format before any layout.
pub(super) fn may_be_course_maze(sample: &[String], options: &Options) -> bool {
    let is_wanted = options
        .format()
        .map_or_else(|| !has_floor_of_dots(sample), |format| format == Format::Walls);
    is_wanted && options.legend.is_empty() && options.spares_left_wall(sample)
}

impl Layout {
    /// The error is for a file that can be told from its first lines to be in no format.
    pub(super) fn of(sample: &[String], options: &Options) -> Result<Self, ReadErrorKind> {
        let legend = &options.legend;
        let may_have_header = options.skip.is_none();
        let may_be_drawn = legend.has_only_marks() && options.spares_left_wall(sample);
        let moving_ai =
            || moving_ai::Header::find(sample).filter(|_| may_have_header).map(Self::MovingAi);
        let ascii_grid = || {
            costs::AsciiGrid::find(sample, legend).filter(|_| may_have_header).map(Self::AsciiGrid)
        };
        let drawn = || drawn::Layout::find(sample).filter(|_| may_be_drawn).map(Self::Drawn);
        let table = || costs::Layout::of(sample, legend, options.skipped_columns());
        let tiles = || tiles::Layout::of(sample, legend, options.skipped_columns());
        match options.format() {
            Some(Format::Costs) => Ok(ascii_grid().unwrap_or_else(|| Self::Costs(table()))),
            Some(Format::Tiles) => {
                Ok(moving_ai().unwrap_or_else(|| Self::of_tiles(sample, table(), tiles)))
            }
            Some(Format::Lines) if may_be_drawn => {
                drawn().ok_or_else(|| unsupported(sample).unwrap_or(ReadErrorKind::NoDrawing))
            }
            Some(format) => Err(ReadErrorKind::NoTiles(format)),
            None => match moving_ai().or_else(ascii_grid).or_else(drawn) {
                Some(layout) => Ok(layout),
                None => match unsupported(sample).filter(|_| legend.has_only_marks()) {
                    Some(kind) => Err(kind),
                    None => Ok(Self::of_grid(sample, legend, table(), tiles)),
                },
            },
        }
    }

    fn of_tiles(
        sample: &[String],
        table: costs::Layout,
        tiles: impl Fn() -> tiles::Layout,
    ) -> Self {
        let has_cells = match table.splitter().separator {
            Separator::Byte(_) => true,
            // In ragged rows, some of the spaces are floor.
            Separator::Spaces => !table.is_ragged(),
            Separator::Nothing | Separator::Gap => false,
        };
        if has_cells && table.evidence(sample) == Evidence::Strong {
            Self::TableOfTiles(table)
        } else {
            Self::Tiles(tiles())
        }
    }

    fn of_grid(
        sample: &[String],
        legend: &Legend,
        table: costs::Layout,
        tiles: impl Fn() -> tiles::Layout,
    ) -> Self {
        let names_0_or_1 = legend.get("0").or(legend.get("1")).is_some();
        match table.evidence(sample) {
            Evidence::Strong if names_0_or_1 && table.looks_like_matrix() => {
                Self::TableOfTiles(table)
            }
            Evidence::Strong => Self::Costs(table),
            Evidence::Weak => Self::PerhapsTiles(tiles(), Some(table)),
            Evidence::None => Self::PerhapsTiles(tiles(), None),
        }
    }
}

/// Whether the floor is `.`. Such a file is no course maze, even if it has the shape of one.
fn has_floor_of_dots(sample: &[String]) -> bool {
    let rows = || {
        sample
            .iter()
            .filter(|line| line.contains('.') || line.contains('#'))
            .filter(|line| !is_prose(line))
    };
    let count = |is_wanted: fn(u8) -> bool| -> usize {
        rows().map(|row| row.trim().bytes().filter(|&byte| is_wanted(byte)).count()).sum()
    };
    let dots = count(|byte| byte == b'.');
    // Without a wall of `###`, the spaces are no rooms but gaps between the tiles.
    let has_rooms = rows().any(|row| row.contains("###")) && dots < 10 * count(|byte| byte == b' ');
    dots > 1
        && !has_rooms
        && dots > count(|byte| byte.is_ascii_alphanumeric() && !b"SEG".contains(&byte))
}

/// Whether the first bytes are those of a common kind of image.
pub(super) fn is_image(head: &[u8]) -> bool {
    let signatures: [&[u8]; 7] =
        [b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"<svg"];
    signatures.iter().any(|signature| head.starts_with(signature))
        || head.starts_with(b"BM") && head.contains(&0)
        || head.starts_with(b"RIFF") && head.ends_with(b"WEBPVP8 ")
        || matches!(head, [b'P', b'1'..=b'6', b'\n' | b'\r', ..])
}

/// The error for a style of maze that would give nonsense if it were read as tiles.
fn unsupported(sample: &[String]) -> Option<ReadErrorKind> {
    let count = |is_wanted: fn(char) -> bool| -> usize {
        sample.iter().map(|line| line.chars().take(500).filter(|&c| is_wanted(c)).count()).sum()
    };
    let visible = count(|c| !c.is_whitespace());
    let floors = count(|c| c == '_');
    let uprights = count(|c| c == '|');
    let is_dashes = |line: &str| line.contains('-') && line.chars().all(|c| "- ".contains(c));
    if 2 * count(|c| ('\u{2500}'..='\u{257f}').contains(&c)) > visible {
        Some(ReadErrorKind::Unsupported("a maze of box-drawing characters"))
    } else if floors > 0 && uprights > 0 && 2 * (floors + uprights) > visible {
        Some(ReadErrorKind::Unsupported("a maze drawn with `_` and `|`"))
    } else if uprights > 0
        && sample.iter().filter(|line| is_dashes(line)).count() > 2
        && most_lines(sample, |line| is_dashes(line) || line.contains('|'))
    {
        Some(ReadErrorKind::Unsupported("a maze drawn with `-` and `|` but without posts"))
    } else {
        None
    }
}
