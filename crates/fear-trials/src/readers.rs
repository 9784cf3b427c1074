//! The readers on valid files with a few bytes changed.

use std::panic;

use anyhow::{Result, anyhow};
use fastrand::Rng;
use fear_testkit::{
    random::{self, pick},
    samples,
};
use maze_io::{Format, MapReader, TileMeaning};
use maze_model::{AnyMap, Map, Maze};

/// No reader may panic, an error must have its position, and a map that is accepted must survive
/// being written and read again. Tells whether the guess accepted the file.
///
/// # Errors
/// The bytes on which it failed.
pub fn mutated_file(rng: &mut Rng) -> Result<bool> {
    let text = valid_file(rng)?;
    let mut bytes: Vec<u8> = match rng.u8(..12) {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 | 2 => format!("Title\r\n  {}\r\nnote", text.replace('\n', "\r\n  ")).into(),
        3 => (0..rng.usize(..40)).map(|_| rng.u8(..)).collect(),
        _ => text.into(),
    };
    let pieces = [
        "", "#", " ", "\n", "\r", "###", "\u{301}", "█", "\u{a0}", "\t", ",", ";", "\"", "[", "]",
        ".", "-", "+", "|", "0", "9", "S", "E",
    ];
    for _ in 0..rng.u8(..5) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..3));
        let piece = if rng.u8(..8) == 0 { vec![rng.u8(..)] } else { pick(rng, &pieces).into() };
        bytes.splice(start..end, piece);
    }
    let format = pick(rng, Format::ALL);
    let meanings =
        [TileMeaning::Solid, TileMeaning::Start, TileMeaning::Goal, TileMeaning::Cost(999)];
    let mut told = MapReader::new().with_format(rng.bool().then_some(format));
    if rng.bool() {
        told = told.with_tile(
            pick(rng, &["other", "", " ", "#", "█", "0", "1", "-1"]),
            pick(rng, &meanings),
        );
    }
    if rng.bool() {
        told = told.with_skip(rng.usize(..3), rng.usize(..3));
    }
    let readers = [
        MapReader::new(),
        MapReader::new().with_format(format),
        MapReader::new().with_solid("█."),
        told,
    ];
    let results = panic::catch_unwind(|| readers.each_ref().map(|reader| survives(reader, &bytes)));
    match results {
        Ok([Some(is_accepted), Some(_), Some(_), Some(_)]) => Ok(is_accepted),
        _ => Err(anyhow!("one of {readers:?} fails on b\"{}\"", bytes.escape_ascii())),
    }
}

fn valid_file(rng: &mut Rng) -> Result<String> {
    let rows = rng.u32(1..=4);
    let cols = rng.u32(1..=4);
    let most = pick(rng, &[9, 126, 0x3100]);
    let maze = random::maze(rng, rows, cols, 1..=most)?;
    let least = rng.u32(..2);
    let tiles = random::tiles(rng, rows, cols, least..=most)?;
    Ok(match rng.u8(..8) {
        0 | 1 => maze.to_text()?,
        2 => samples::drawn(&maze),
        3 => {
            samples::tiles(&tiles, pick(rng, &["#.", "% ", "10", "█ "]), pick(rng, &["", " ", ","]))
        }
        4 => samples::moving_ai(&tiles),
        5 => tiles.to_string(),
        _ => samples::costs(&tiles).replace(',', pick(rng, &[",", ";", "\t", "  ", ""])),
    })
}

/// Whether `reader` accepts the bytes; `None` if it breaks a promise.
fn survives(reader: &MapReader, bytes: &[u8]) -> Option<bool> {
    let file = match reader.read(bytes) {
        Ok(file) => file,
        Err(error) => return error.error.place().is_some().then_some(false),
    };
    let (starts, goals) = file.ends().unwrap_or_default();
    let again = match &file.map {
        AnyMap::Maze(maze) => AnyMap::Maze(maze.to_text().ok()?.parse::<Maze>().ok()?),
        AnyMap::Tiles(tiles) => MapReader::new().read(tiles.to_string().as_bytes()).ok()?.map,
    };
    let are_inside = goals.into_iter().chain(starts).all(|room| file.map.contains(room));
    let has_characters = file
        .map
        .rooms()
        .all(|room| file.character(room).is_some() == (file.format == Format::Tiles));
    (again == file.map && file.map.check_size().is_ok() && are_inside && has_characters)
        .then_some(true)
}
