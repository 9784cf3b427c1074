//! Reads a map, and tells the user what it was taken for.

use std::{
    fs::File,
    io::{self, Read},
    num::NonZeroU32,
    path::Path,
};

use anyhow::{Context, Result, ensure};
use maze_io::{Format, MapFile, MapReader, Scale, TileMeaning};

use crate::{options::one_of, remarks, terminal};

/// How a map file is written.
#[derive(clap::Args)]
pub(crate) struct Source {
    /// The course's maze, walls drawn as +--+, a character a tile, or a number a tile [default: what the file shows]
    #[arg(long, value_parser = one_of(Format::ALL, |format| format.name()))]
    format: Option<Format>,
    /// The characters or values of the solid tiles; costs stay, and the rest are floor (default: #, or what frames the map)
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    solid: Option<String>,
    /// What a character, a cell's value, a picture's tone or `other` means: solid, floor, start, goal or a cost; can be repeated
    #[arg(long, value_name = "VALUE=MEANING", allow_hyphen_values = true, value_parser = parse_tile)]
    tile: Vec<(String, TileMeaning)>,
    /// The map begins after so many lines and columns, and nothing else is trimmed [default: after its title and labels]
    #[arg(long, value_name = "LINES,COLUMNS", value_parser = parse_skip)]
    skip: Option<(usize, usize)>,
    /// Multiply costs by N and round them; fears are still in the file's own terms [default: a power of ten that suits the fractions]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_scale)]
    scale: Option<NonZeroU32>,
}

impl Source {
    /// Reads a map whose queries bring their own rooms.
    pub(crate) fn read(&self, path: &Path) -> Result<MapFile> {
        let file = self.read_quietly(path)?;
        self.report(path, &file, "");
        Ok(file)
    }

    /// Reads from a file, or from standard input for `-`.
    pub(crate) fn read_quietly(&self, path: &Path) -> Result<MapFile> {
        let mut reader = MapReader::new()
            .with_format(self.format)
            .with_scale(self.scale.map_or(Scale::Auto, Scale::By));
        if let Some(solid) = &self.solid {
            ensure!(
                matches!(self.format, None | Some(Format::Tiles | Format::Costs)),
                "--solid goes only with --format tiles or costs"
            );
            reader = reader.with_solid(solid);
        }
        if let Some((lines, columns)) = self.skip {
            reader = reader.with_skip(lines, columns);
        }
        for (value, meaning) in &self.tile {
            reader = reader.with_tile(value, *meaning);
        }
        with_input(path, |input| Ok(reader.read(input)?))
    }

    /// Says what the file was read as, followed by `ends`, and then warns.
    pub(crate) fn report(&self, path: &Path, file: &MapFile, ends: &str) {
        let name = name(path);
        if self.format.is_none() && file.format != Format::Walls {
            terminal::note(&format!("{name}: read as {}{ends}", remarks::description(file)));
        }
        if self.scale.is_some() && file.format != Format::Costs {
            terminal::note(&format!(
                "warning: {name}: --scale does nothing, since this is no cost grid"
            ));
        }
        for remark in remarks::adjustments(file) {
            terminal::note(&format!("{name}: {remark}"));
        }
        for warning in &file.warnings {
            terminal::note(&format!("warning: {name}: {warning}"));
        }
    }
}

/// Calls `read` with a file, or with standard input for `-`. An error gets its name.
pub(crate) fn with_input<T>(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    let result = if path == Path::new("-") {
        read(&mut io::stdin().lock())
    } else {
        let mut file = File::open(path).with_context(|| name(path))?;
        terminal::while_busy("reading", || read(&mut file))
    };
    result.with_context(|| name(path))
}

/// The value may itself be `=`.
fn parse_tile(text: &str) -> Result<(String, TileMeaning)> {
    let (value, meaning) =
        text.rsplit_once('=').context("expected VALUE=MEANING, such as W=solid")?;
    Ok((value.into(), meaning.parse()?))
}

fn parse_skip(text: &str) -> Result<(usize, usize)> {
    let counts = text
        .split_once(',')
        .and_then(|(lines, columns)| lines.trim().parse().ok().zip(columns.trim().parse().ok()));
    counts.context("expected LINES,COLUMNS, such as 1,0")
}

fn parse_scale(text: &str) -> Result<NonZeroU32> {
    text.parse().ok().context("a scale is a whole number from 1 to 4294967295, never 0 or negative")
}

pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}
