//! A list of rooms in a file, since a command line holds only some thousands.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use maze_model::{Format, Map, MapReader, Room};

use crate::{remarks, source, terminal};

/// The rooms that are `given`, and then those in a file if there is one.
pub(crate) fn join(given: &[Room], path: Option<&Path>) -> Result<Vec<Room>> {
    Ok([given, &path.map(read).transpose()?.unwrap_or_default()].concat())
}

/// Reads a table or an array with two columns, in any form that a cost grid may have.
fn read(path: &Path) -> Result<Vec<Room>> {
    let name = path.display();
    let file = source::read_with(&MapReader::new().with_format(Format::Costs), path)
        .context("expected a list of rooms, with a row and a column on each line")?;
    for remark in remarks::left_out(&file) {
        terminal::note(&format!("{name}: {remark}"));
    }
    let table = file.map.as_tiles().filter(|table| table.cols() == 2);
    let table = table.with_context(|| {
        format!(
            "{name}: found {} column(s); expected two: a room's row and its column",
            file.map.cols()
        )
    })?;
    ensure!(
        file.start.is_none() && file.goals.is_empty(),
        "{name}: found a letter; expected numbers"
    );
    let room = |entry: u32| {
        let number = |col: u32| Some(table.tile(Room::new(entry, col))?.passage()?.scariness());
        let room = number(0).zip(number(1)).map(|(row, col)| Room::new(row, col));
        room.with_context(|| {
            format!("{name}: room {} of the list has a negative or missing number", entry + 1)
        })
    };
    (0..table.rows()).map(room).collect()
}
