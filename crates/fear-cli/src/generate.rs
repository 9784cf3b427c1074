use std::{
    io::{self, IsTerminal, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use maze_gen::{Family, Recipe, TileFamily};
use maze_model::{Map, Room, TileMap, Wall};

use crate::{Status, files, terminal};

/// Generate a random map; a seed gives the same one everywhere
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fear gen braided --rows 8 --cols 30 --seed 7 -o maze.txt")]
pub(crate) struct Args {
    /// The kind of maze; cave and terrain are tile maps
    #[arg(default_value = "haunted", value_parser = families())]
    family: String,
    /// Rows of rooms
    #[arg(long, default_value_t = 8)]
    rows: u32,
    /// Columns of rooms
    #[arg(long, default_value_t = 16)]
    cols: u32,
    /// The seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The spirits' scariness or the terrain's costs, up to 1114111; by default printable ASCII
    #[arg(long, value_name = "LEAST-MOST", default_value = "33-126", value_parser = parse_scariness)]
    scariness: RangeInclusive<u32>,
    /// Write to this file instead of standard output, which is also -
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    files::check_free(path, args.force)?;
    let text = terminal::while_busy("generating", || generate(args))?;
    let is_control = |c: char| c.is_control() && c != '\n';
    ensure!(
        !(path == Path::new("-") && io::stdout().is_terminal() && text.contains(is_control)),
        "some spirits are control characters: write the maze to a file with -o"
    );
    files::output(path, text.as_bytes(), args.force, out)?;
    Ok(Status::Done)
}

fn generate(Args { family, rows, cols, seed, scariness, .. }: &Args) -> Result<String> {
    let Ok(family) = family.parse::<TileFamily>() else {
        let recipe = Recipe::new(family.parse::<Family>()?, *rows, *cols);
        return Ok(recipe.with_scariness(scariness.clone()).generate(*seed)?.to_text()?);
    };
    let tiles =
        Recipe::new(family, *rows, *cols).with_scariness(scariness.clone()).generate(*seed)?;
    Ok(if family == TileFamily::Cave { cave_text(&tiles) } else { tiles.to_string() })
}

/// A map of solid and empty tiles, with a size line, which tells even a tiny one from a course maze.
fn cave_text(tiles: &TileMap) -> String {
    let mut text = format!("{} {}\n", tiles.rows(), tiles.cols());
    for row in 0..tiles.rows() {
        let is_solid = |col: u32| tiles.tile(Room::new(row, col)) == Some(Wall::Solid);
        text.extend(
            (0..tiles.cols()).map(|col| if is_solid(col) { '#' } else { '.' }).chain(['\n']),
        );
    }
    text
}

fn families() -> PossibleValuesParser {
    let tile_families = TileFamily::ALL.iter().map(|family| family.name());
    PossibleValuesParser::new(Family::ALL.iter().map(|family| family.name()).chain(tile_families))
}

fn parse_scariness(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let number = |text: &str| text.parse().ok().filter(|&number| number <= u32::from(char::MAX));
    let range = text.split_once('-').and_then(|(least, most)| Some(number(least)?..=number(most)?));
    range.ok_or("expected two numbers up to 1114111, such as 97-122")
}
