mod raster;
mod sheet;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use fear_grid::Searcher;
use maze_io::Georeference;
use maze_model::{Room, Wide};

use crate::{
    Status,
    engine::{Choice, Engine},
    files,
    options::{Format, last_room},
    query::{Ends, QueryFlags, read_with_query},
    room_list, terminal,
};
use raster::Raster;
use sheet::Sheet;

/// Find the least fear in every room
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fear field maze.txt --from 0,0 --rule steps --counts\n  \
    fear field friction.asc --to 40,75 --mean --diagonals -o cost.asc")]
pub(crate) struct Args {
    #[command(flatten)]
    query: QueryFlags,
    /// Find the fear of getting to this goal instead; repeat it for the nearest of several
    #[arg(long, value_name = "R,C", display_order = 0, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["from", "from_file"])]
    to: Vec<Room>,
    /// More goals, in a file as for --from-file
    #[arg(long, value_name = "FILE", display_order = 0, conflicts_with_all = ["from", "from_file"])]
    to_file: Option<PathBuf>,
    #[command(flatten)]
    engine: Choice,
    /// Print only how many rooms have each fear
    #[arg(long)]
    counts: bool,
    /// Give the start, or goal, to which each room owes its fear; in a .npy or .asc, its number from 0
    #[arg(long, conflicts_with = "counts")]
    sources: bool,
    #[command(flatten)]
    format: Format,
    /// Write a file instead; its ending, .npy, .asc, .csv or .json, picks the format
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

/// How the field is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Table,
    Csv,
    Json,
    Npy,
    AsciiGrid,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let form = args.form()?;
    files::check_free(&args.output, args.force)?;
    let goals = room_list::join(&args.to, args.to_file.as_deref())?;
    let ends = if goals.is_empty() { Ends::Starts } else { Ends::Goals(&goals) };
    let (file, links, query) = read_with_query(&args.query, ends)?;
    let last = last_room(&file.map);
    let place = file.georeference;
    if form == Form::AsciiGrid && place.is_none() {
        terminal::note(
            "warning: the map has no georeference, so the grid gets its corner at 0,0 and cells of 1",
        );
    }
    let size = args.query.moving.size;
    let engine = terminal::while_busy("preparing", || {
        Engine::new(args.engine.kind, &file.map, &links, size)
    })?;
    // A field towards goals needs the map to hide its solid tiles. Otherwise the map is dropped
    // here, to free its memory before the search.
    let map = (!goals.is_empty() && query.powers() == 0).then_some(file.map);

    let mut searcher = Searcher::new();
    let field = terminal::while_busy("searching", || match ends {
        Ends::Goals(_) => engine.field_to_goals(&mut searcher, &query),
        _ => engine.field(&mut searcher, &query),
    })?;
    let ground = map.as_ref().map(|map| Wide::new(map, size, query.rule())).transpose()?;
    let sheet = Sheet { field, ground, last, unit: query.unit(), has_sources: args.sources };
    let sources = if goals.is_empty() { query.starts() } else { &goals };
    let contents = |out: &mut dyn Write| args.write(form, &sheet, sources, place, out);
    files::output_by(&args.output, contents, args.force, out)?;
    Ok(Status::Done)
}

impl Args {
    fn form(&self) -> Result<Form> {
        let name = self.output.display();
        let by_flag = [(self.format.csv, Form::Csv), (self.format.json, Form::Json)];
        let by_flag = by_flag.into_iter().find_map(|(is_given, form)| is_given.then_some(form));
        let ending = self.output.extension().and_then(|ending| ending.to_str());
        let form = match (ending.map(str::to_lowercase).as_deref(), by_flag) {
            (Some("csv"), _) => Form::Csv,
            (Some("json"), _) => Form::Json,
            (Some("npy"), _) => Form::Npy,
            (Some("asc"), _) => Form::AsciiGrid,
            (_, Some(form)) => form,
            _ if files::is_stream(&self.output) => Form::Table,
            _ => {
                bail!("cannot tell the format of {name}: end its name in .npy, .asc, .csv or .json")
            }
        };
        ensure!(
            by_flag.is_none_or(|asked| asked == form),
            "the ending of {name} names another format than the flag"
        );
        let is_raster = matches!(form, Form::Npy | Form::AsciiGrid);
        ensure!(
            !(is_raster && self.counts),
            "--counts gives no raster: write it to a .csv or a .json"
        );
        Ok(form)
    }

    fn write(
        &self,
        form: Form,
        sheet: &Sheet<'_>,
        sources: &[Room],
        place: Option<Georeference>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (form, self.counts) {
            (Form::Npy, _) => Raster::new(sheet, sources).write_npy(out),
            (Form::AsciiGrid, _) => Raster::new(sheet, sources).write_ascii_grid(out, place),
            (Form::Json, only_counts) => sheet.write_json(out, only_counts),
            (Form::Csv, true) => sheet.write_counts(out, ",", 0),
            (Form::Csv, false) => sheet.write_csv(out),
            (Form::Table, true) => sheet.write_counts(out, "  ", sheet.width().max("rooms".len())),
            (Form::Table, false) if self.sources => sheet.write_source_table(out),
            (Form::Table, false) => sheet.write_table(out),
        }
    }
}
