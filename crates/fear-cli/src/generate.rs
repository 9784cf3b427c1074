use std::{
    io::{self, IsTerminal, Write},
    ops::RangeInclusive,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use maze_gen::{Family, Recipe};

use crate::{Status, files, options::one_of, terminal};

/// Generate a random maze; a seed gives the same one everywhere
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fear gen braided --rows 8 --cols 30 --seed 7 -o maze.txt")]
pub(crate) struct Args {
    /// The kind of maze
    #[arg(default_value = "haunted", value_parser = one_of(Family::ALL, |family| family.name()))]
    family: Family,
    /// Rows of rooms
    #[arg(long, default_value_t = 8)]
    rows: u32,
    /// Columns of rooms
    #[arg(long, default_value_t = 16)]
    cols: u32,
    /// The seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The spirits' scariness, as code points up to 1114111; by default printable ASCII
    #[arg(long, value_name = "LEAST-MOST", default_value = "33-126", value_parser = parse_scariness)]
    scariness: RangeInclusive<u32>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    if let Some(path) = &args.output {
        files::check_free(path, args.force)?;
    }
    let recipe =
        Recipe::new(args.family, args.rows, args.cols).with_scariness(args.scariness.clone());
    let text =
        terminal::while_busy("generating", || anyhow::Ok(recipe.generate(args.seed)?.to_text()?))?;
    match &args.output {
        Some(path) => files::write(path, text.as_bytes(), args.force)?,
        None => {
            let is_control = |c: char| c.is_control() && c != '\n';
            ensure!(
                !(io::stdout().is_terminal() && text.contains(is_control)),
                "some spirits are control characters: write the maze to a file with -o"
            );
            out.write_all(text.as_bytes())?;
        }
    }
    Ok(Status::Done)
}

fn parse_scariness(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let number = |text: &str| text.parse().ok().filter(|&number| number <= u32::from(char::MAX));
    let range = text.split_once('-').and_then(|(least, most)| Some(number(least)?..=number(most)?));
    range.ok_or("expected two numbers up to 1114111, such as 97-122")
}
