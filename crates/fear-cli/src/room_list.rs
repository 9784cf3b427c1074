//! A list of rooms in a file, since a command line holds only some thousands.

use std::path::Path;

use anyhow::Result;
use maze_model::Room;

use crate::{source, terminal};

/// The rooms that are `given`, and then those in a file if there is one.
pub(crate) fn join(given: &[Room], path: Option<&Path>) -> Result<Vec<Room>> {
    Ok([given, &path.map(read).transpose()?.unwrap_or_default()].concat())
}

fn read(path: &Path) -> Result<Vec<Room>> {
    let (rooms, left_out) = source::with_input(path, |input| Ok(maze_io::read_rooms(input)?))?;
    left_out.iter().for_each(|part| terminal::note(&format!("{}: {part}", source::name(path))));
    Ok(rooms)
}
