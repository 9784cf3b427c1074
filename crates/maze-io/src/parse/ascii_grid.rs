//! The body of an ASCII grid, whose lines may have any length.

use maze_model::text::Lines;

use super::cells::Table;
use crate::{
    LeftOutAs, Refusal,
    alphabet::Symbol,
    grid::{Dialect, Grid},
    options::Options,
    refusal::damaged,
    sniff::{AsciiGrid, has_word},
};

pub(crate) fn read_ascii_grid(
    lines: &mut Lines<'_>,
    header: &AsciiGrid,
    options: &Options,
) -> Result<Grid, Refusal> {
    let &AsciiGrid { rows, cols, multiplier, .. } = header;
    lines.skip(header.lines.start, LeftOutAs::Title)?;
    for _ in header.lines.clone() {
        lines.next_line()?;
    }
    let no_data = Vec::from_iter(header.no_data.clone().into_iter().chain([Symbol::of("*")]));
    let mut grid = Grid::new(Dialect::Raster { no_data, multiplier }, options);
    header.no_data.iter().for_each(|symbol| grid.alphabet.insert_no_data(symbol));
    let mut table = Table::new(Grid { rows, cols, ..grid }, header.separator, options);

    let wrong_count = |found: String, line: usize| {
        let cause =
            format!("found {found} cells; expected {rows} rows of {cols}, as the header says");
        Err(damaged(cause).at_line(line).into())
    };
    let mut last_line = lines.number();
    while let Some(line) = lines.next_line()? {
        let is_full = table.grid.codes.len() == rows * cols;
        if line.is_blank() || is_full && (line.is_fence() || has_word(&line.text())) {
            lines.leave_out_latest(LeftOutAs::Note);
            continue;
        }
        let cells = table.push_cells(&line, line.checked_text()?);
        last_line = line.number;
        if table.grid.codes.len() > rows * cols {
            return wrong_count("more".into(), last_line);
        }
        lines.count_rooms(cells);
    }
    match table.grid.codes.len() {
        found if found < rows * cols => wrong_count(found.to_string(), last_line),
        _ => table.into_grid(),
    }
}
