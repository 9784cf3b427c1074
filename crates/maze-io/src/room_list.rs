//! A list of rooms in a file.

use std::io::Read;

use maze_model::Room;

use crate::{
    Format, LeftOut, ReadError, Refusal,
    alphabet::LISTED,
    decode::{self, Replay},
    grid::Grid,
    options::Options,
    parse,
    refusal::{damaged, unsupported},
    sniff::{self, Layout},
    text,
};

const EXPECTED: &str = "expected a list of rooms, with a row and a column on each line";

/// Reads a table or an array with a room on each line, and tells what was left out.
///
/// The row comes first, unless a header names the columns `col` and `row`.
///
/// ```
/// use maze_model::Room;
///
/// let (rooms, _) = maze_io::read_rooms("col,row\n4,0\n".as_bytes())?;
/// assert_eq!(rooms, [Room::new(0, 4)]);
/// # Ok::<(), maze_io::ReadError>(())
/// ```
///
/// # Errors
/// If it has not two columns of whole numbers, or its header has other names for them.
pub fn read_rooms(mut input: impl Read) -> Result<(Vec<Room>, Vec<LeftOut>), ReadError> {
    read(&mut Replay::new(&mut input)).map_err(|refusal| refusal.error)
}

fn read(input: &mut Replay<'_>) -> Result<(Vec<Room>, Vec<LeftOut>), Refusal> {
    let options = &Options { format: Some(Format::Costs), ..Options::default() };
    if let Some(array) = decode::raster(input)? {
        return Ok((rooms_in(&array.into_grid(options))?, Vec::new()));
    }
    let layout = match sniff::layout(&text::sample(input, options)?, options) {
        Ok(Layout::Grid(layout)) if layout.rows.separator.has_cells() => layout,
        _ => return Err(unsupported(format!("found no table; {EXPECTED}")).into()),
    };
    let lines = &mut text::lines(input, options)?;
    let mut rooms = rooms_in(&parse::read_grid(lines, &layout, options)?.grid)?;
    let is_row = |name: &str| ["row", "r", "i", "line"].contains(&name);
    let is_col = |name: &str| ["col", "column", "c", "j"].contains(&name);
    let names = Vec::from_iter(layout.names.iter().map(|name| name.to_lowercase()));
    match &names[..] {
        [] => {}
        [first, second] if is_row(first) && is_col(second) => {}
        [first, second] if is_col(first) && is_row(second) => {
            rooms.iter_mut().for_each(|room| *room = Room::new(room.col, room.row));
        }
        _ => {
            let found = format!("the columns {}", names.join(" and "));
            let refusal = Refusal::ambiguous(&found, "their order: name them row and col");
            return Err(refusal.at_line(layout.first_line() - 1));
        }
    }
    Ok((rooms, lines.take_left_out()))
}

fn rooms_in(grid: &Grid) -> Result<Vec<Room>, ReadError> {
    if grid.cols != 2 {
        return Err(damaged(format!("found {} column(s); {EXPECTED}", grid.cols)).at(grid.place(0)));
    }
    let mut listed = grid.listed.iter().copied();
    let numbers = grid.codes.iter().enumerate().map(|(index, &code)| {
        let number = if code == LISTED { listed.next() } else { grid.alphabet.number(code) };
        number
            .filter(|&number| f64::from(number as u32) == number)
            .map(|number| number as u32)
            .ok_or_else(|| {
                damaged(format!(
                    "found a cell that is negative, missing or no whole number; {EXPECTED}"
                ))
                .at(grid.place(index))
            })
    });
    let numbers: Vec<u32> = numbers.collect::<Result<_, _>>()?;
    Ok(numbers.as_chunks().0.iter().map(|&[row, col]| Room::new(row, col)).collect())
}
