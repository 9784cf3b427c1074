mod sheet;

use std::io::Write;

use anyhow::Result;
use fear_grid::Searcher;

use crate::{
    Status,
    engine::{Choice, Engine},
    options::{Format, Walks, last_room},
    source::read_with_query,
    terminal,
};
use sheet::Sheet;

/// Find the least fear in every room
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fear field maze.txt --from 0,0 --rule steps --counts")]
pub(crate) struct Args {
    #[command(flatten)]
    walks: Walks,
    #[command(flatten)]
    engine: Choice,
    /// Print only how many rooms have each fear
    #[arg(long)]
    counts: bool,
    /// Print the start that gives each room its fear: in place of the table, or beside the fear in CSV and JSON
    #[arg(long, conflicts_with = "counts")]
    sources: bool,
    #[command(flatten)]
    format: Format,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let (file, query) = read_with_query(&args.walks, None)?;
    let (last, mut searcher) = (last_room(&file.map), Searcher::new());
    let engine = terminal::while_busy("preparing", || {
        Engine::new(args.engine.kind, &file.map, args.walks.moving.size)
    })?;
    let field = terminal::while_busy("searching", || engine.field(&mut searcher, &query))?;
    let sheet = Sheet { field, last, unit: query.unit(), has_sources: args.sources };
    match (args.format.json, args.format.csv, args.counts) {
        (true, _, only_counts) => sheet.write_json(out, only_counts),
        (_, true, true) => sheet.write_counts(out, ",", 0),
        (_, true, false) => sheet.write_csv(out),
        (_, _, true) => sheet.write_counts(out, "  ", sheet.width().max("rooms".len())),
        (_, _, false) if args.sources => sheet.write_source_table(out),
        (_, _, false) => sheet.write_table(out),
    }?;
    Ok(Status::Done)
}
