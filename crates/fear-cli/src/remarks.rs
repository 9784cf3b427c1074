//! What the command line says about a file that it has read, and which flags read it otherwise.

use std::path::Path;

use maze_model::{Format, LeftOut, LeftOutAs, Map, MapFile, Warning};

/// What the file was read as.
pub(crate) fn description(file: &MapFile) -> String {
    let size = format!("{} x {}", file.map.rows(), file.map.cols());
    match file.format {
        Format::Tiles if file.solid.is_empty() => {
            format!("a tile map of {size} with nothing solid")
        }
        Format::Tiles => format!("a tile map of {size} in which {} is solid", file.solid),
        Format::Costs => format!("a cost grid of {size}"),
        _ => format!("a line-drawn maze of {size}"),
    }
}

/// Whether the file is a matrix of 0 and 1, in which either may be the wall.
pub(crate) fn is_matrix(file: &MapFile) -> bool {
    file.solid == "1" && file.map.rooms().any(|room| file.character(room) == Some('0'))
}

/// A line for each part of the file that is not in the map.
pub(crate) fn left_out(file: &MapFile) -> impl Iterator<Item = String> {
    // The course's format allows a title, so there is nothing to remark on.
    let is_quiet =
        |part: &&LeftOut| file.format == Format::Walls && part.reason() == LeftOutAs::Title;
    file.left_out.iter().filter(move |part| !is_quiet(part)).map(|part| match part {
        // No `--skip` can keep lines that do not touch the map, so these get no advice.
        LeftOut::Lines(lines, _) if lines.end() + 1 < file.first_line => part.to_string(),
        _ if part.reason() == LeftOutAs::Margin => {
            format!(
                "{part}; to keep it, add --skip {},{}",
                lines_above_margin(file),
                label_columns(file)
            )
        }
        _ => part.to_string(),
    })
}

/// How far the costs were rounded, if at all.
pub(crate) fn rounding(file: &MapFile) -> Option<String> {
    (file.rounding > 0.0).then(|| {
        let step = 1.0 / f64::from(file.scale.get());
        format!(
            "costs were rounded by up to {:.1e}, to steps of {step}; --scale changes that",
            file.rounding
        )
    })
}

/// The command that converts a TIFF to a grid that can be read.
pub(crate) fn tiff_command(path: &Path) -> String {
    let path = if path == Path::new("-") { Path::new("in.tif") } else { path };
    // A name that begins with a dash would be taken for a flag.
    let path =
        if path.to_string_lossy().starts_with('-') { &Path::new(".").join(path) } else { path };
    let [from, to] = [path, &path.with_extension("asc")]
        .map(|path| shlex::try_quote(&path.to_string_lossy()).unwrap_or_default().into_owned());
    format!("gdal_translate -of AAIGrid {from} {to}")
}

/// A line for each warning. With `has_own_ends`, the file's start and goal do not matter.
pub(crate) fn warnings(file: &MapFile, has_own_ends: bool) -> impl Iterator<Item = String> {
    // A hint at another reading accounts for the marks and gaps that were ignored.
    let is_hint = |warning: &Warning| {
        matches!(warning, Warning::LooksLikeTiles | Warning::IgnoredEnds { .. })
    };
    let has_hint = file.warnings.iter().any(is_hint);
    let is_implied = move |warning: &&Warning| {
        has_hint && matches!(warning, Warning::Mark(_) | Warning::OuterGap(_))
    };
    let warnings = file.warnings.iter().filter(move |warning| !is_implied(warning));
    warnings.map(move |warning| match advice(file, warning, has_own_ends) {
        Some(advice) => format!("{warning}; {advice}"),
        None => warning.to_string(),
    })
}

fn advice(file: &MapFile, warning: &Warning, has_own_ends: bool) -> Option<String> {
    let lines_above = file.first_line - 1;
    Some(match warning {
        Warning::UnknownTiles(tiles) => tile_advice(file, tiles.last()?),
        Warning::UniformBorder(cost) => format!("if so, add --tile {cost}=solid"),
        Warning::ThirdGrey { grey, is_solid } => {
            format!("otherwise add --tile {grey}={}", if *is_solid { "floor" } else { "solid" })
        }
        Warning::SolidMargin { .. } => "to keep it open, add --skip 0,0".into(),
        Warning::NumberedHeader => {
            format!("if so, add --skip {},{}", lines_above + 1, columns_before(file))
        }
        Warning::NumberedRows => {
            format!("if so, add --skip {lines_above},{}", columns_before(file) + 1)
        }
        Warning::IgnoredEnds { start, goal } if !has_own_ends => {
            format!(
                "for a tile map, add --format tiles; for a course maze, --from {start} --to {goal}"
            )
        }
        Warning::IgnoredEnds { .. } => "for a tile map, add --format tiles".into(),
        Warning::LooksLikeTiles => "if it is one, add --format tiles".into(),
        _ => return None,
    })
}

fn tile_advice(file: &MapFile, value: &str) -> String {
    let meaning = if file.start.is_some() && file.goals.is_empty() { "goal" } else { "solid" };
    let argument = format!("{value}={meaning}");
    let argument = shlex::try_quote(&argument).unwrap_or_default();
    format!("to give one a meaning, add something like --tile {argument}")
}

/// The lines above the map, not counting the empty rows that touch it.
fn lines_above_margin(file: &MapFile) -> usize {
    let margin = file.left_out.iter().find_map(|part| match part {
        LeftOut::Lines(lines, LeftOutAs::Margin) if lines.end() + 1 == file.first_line => {
            Some(*lines.start())
        }
        _ => None,
    });
    margin.unwrap_or(file.first_line) - 1
}

fn label_columns(file: &MapFile) -> usize {
    usize::from(file.left_out.iter().any(|part| part.reason() == LeftOutAs::Labels))
}

/// The labels and the empty columns at the left of the map.
fn columns_before(file: &MapFile) -> usize {
    file.left_out.iter().fold(0, |before, part| match part {
        LeftOut::Columns(columns, _) if *columns.start() == before + 1 => *columns.end(),
        _ => before,
    })
}
