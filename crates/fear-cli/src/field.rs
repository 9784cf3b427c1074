use std::io::{self, Write};

use anyhow::Result;
use fear_grid::Searcher;
use fear_solvers::Fear;
use maze_model::Room;
use serde_json::{Value, json};

use crate::{
    Status,
    engine::{Choice, Engine, Field},
    options::{Format, Walks, last_room},
    source::read_with_query,
    terminal,
};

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
    #[command(flatten)]
    format: Format,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let (file, query) = read_with_query(&args.walks, None)?;
    let (last, mut searcher) = (last_room(&file.map), Searcher::new());
    let engine = terminal::while_busy("preparing", || Engine::new(args.engine.kind, &file.map))?;
    let field = terminal::while_busy("searching", || engine.field(&mut searcher, &query))?;
    let sheet = Sheet { field, last };
    match (args.format.json, args.format.csv, args.counts) {
        (true, _, only_counts) => sheet.write_json(out, only_counts),
        (_, true, true) => sheet.write_counts(out, ",", 0),
        (_, true, false) => sheet.write_csv(out),
        (_, _, true) => sheet.write_counts(out, "  ", sheet.width().max("rooms".len())),
        (_, _, false) => sheet.write_table(out),
    }?;
    Ok(Status::Done)
}

/// A field with the size of its maze, ready to print.
struct Sheet<'a> {
    field: Field<'a>,
    last: Room,
}

impl Sheet<'_> {
    fn rows(&self) -> impl Iterator<Item = (u32, Vec<Option<Fear>>)> {
        let fears =
            |row| (0..=self.last.col).map(|col| self.field.fear(Room::new(row, col))).collect();
        (0..=self.last.row).map(move |row| (row, fears(row)))
    }

    /// The characters in the widest fear, -1 included.
    fn width(&self) -> usize {
        self.rows()
            .flat_map(|(_, fears)| fears)
            .flatten()
            .max()
            .map_or(0, |fear| fear.to_string().len())
            .max(2)
    }

    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let label = self.last.row.to_string().len();
        let width = self.width().max(self.last.col.to_string().len()) + 1;
        write!(out, "{:label$} |", "")?;
        (0..=self.last.col).try_for_each(|col| write!(out, "{col:width$}"))?;
        writeln!(out, "\n{:-<label$}-+{}", "", "-".repeat(width * (self.last.col as usize + 1)))?;
        for (row, fears) in self.rows() {
            write!(out, "{row:label$} |")?;
            for fear in fears {
                match fear {
                    Some(fear) => write!(out, "{fear:width$}")?,
                    None => write!(out, "{:>width$}", ".")?,
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "row,col,fear")?;
        for (row, fears) in self.rows() {
            for (col, fear) in fears.into_iter().enumerate() {
                writeln!(
                    out,
                    "{row},{col},{}",
                    fear.map(|fear| fear.to_string()).unwrap_or_default()
                )?;
            }
        }
        Ok(())
    }

    fn write_counts(&self, out: &mut dyn Write, gap: &str, width: usize) -> io::Result<()> {
        writeln!(out, "{:>width$}{gap}{:>width$}", "fear", "rooms")?;
        self.field
            .counts()
            .iter()
            .try_for_each(|(fear, rooms)| writeln!(out, "{fear:width$}{gap}{rooms:width$}"))
    }

    fn write_json(&self, out: &mut dyn Write, only_counts: bool) -> io::Result<()> {
        write!(out, r#"{{"rows":{},"cols":{}"#, self.last.row + 1, self.last.col + 1)?;
        if !only_counts {
            write_json_array(out, "fears", self.rows().map(|(_, fears)| fears.into()))?;
        }
        let counts = self
            .field
            .counts()
            .into_iter()
            .map(|(fear, rooms)| json!({"fear": fear, "rooms": rooms}));
        write_json_array(out, "counts", counts)?;
        writeln!(out, "}}")
    }
}

/// An item at a time, since the whole may be far larger than the field.
fn write_json_array(
    out: &mut dyn Write,
    key: &str,
    items: impl Iterator<Item = Value>,
) -> io::Result<()> {
    write!(out, r#","{key}":["#)?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}
