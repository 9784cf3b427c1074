//! The ASCII grids of Esri and GRASS: a header with the shape, then the costs in lines of any length.

use super::{Georeference, Layout, Table};
use crate::{
    Maze,
    read::{
        LeftOutAs, Lines, MapFile, ReadError, ReadErrorKind, Scale,
        legend::Legend,
        prose::is_prose,
        split::{Separator, Splitter},
    },
};

/// The keys that say where the grid lies and what type its numbers have. A route depends on neither.
const OTHER_KEYS: [&str; 12] = [
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "north:",
    "south:",
    "east:",
    "west:",
    "type:",
];

/// What the header says. No memory is reserved for the size that it claims, which may be wrong.
pub(in crate::read) struct AsciiGrid {
    /// For each line above the costs, whether it is understood.
    is_known: Vec<bool>,
    rows: usize,
    layout: Layout,
    georeference: Option<Georeference>,
}

impl AsciiGrid {
    pub(in crate::read) fn find(sample: &[String], legend: &Legend) -> Option<Self> {
        let starts_with_value = |line: &String| {
            let first = line.split([' ', '\t', ',', ';']).find(|cell| !cell.is_empty());
            first.is_some_and(|cell| cell == "*" || cell.parse::<f64>().is_ok())
        };
        let (header, body) = sample.split_at(sample.iter().position(starts_with_value)?);
        let mut rows = None;
        let mut cols = None;
        let mut no_data = vec!["*"];
        let mut is_known = Vec::new();
        for line in header {
            let (key, value) = field(line);
            match key.as_str() {
                "nrows" | "rows:" => rows = count(value),
                "ncols" | "cols:" => cols = count(value),
                "nodata_value" | "null:" => no_data.push(value),
                _ if OTHER_KEYS.contains(&key.as_str()) => {}
                _ => {
                    is_known.push(false);
                    continue;
                }
            }
            is_known.push(true);
        }
        // `rows: 3` and `cols: 4` alone may stand above a map of any format.
        let is_raster =
            header.iter().any(|line| ["ncols", "north:"].contains(&field(line).0.as_str()));
        let separator = match Separator::of(&body[0]) {
            Separator::Nothing if body[0].trim().len() == cols? && cols? > 1 => Separator::Nothing,
            Separator::Nothing => Separator::Spaces,
            separator => separator,
        };
        let mut layout =
            Layout::new(Splitter::new(separator), cols?, &legend.with_solid_values(no_data));
        layout.is_raster = true;
        let number = |wanted: &str| {
            let (_, value) =
                header.iter().map(|line| field(line)).find(|(key, _)| key == wanted)?;
            value.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
        };
        let georeference = Georeference::of(rows?, cols?, number);
        is_raster.then_some(Self { is_known, rows: rows?, layout, georeference })
    }

    /// With `may_be_matrix`, a grid of nothing but 0 and 1 is read as tiles, of which 1 is solid.
    pub(in crate::read) fn read(
        &self,
        lines: &mut Lines<'_>,
        may_be_matrix: bool,
        scale: Option<Scale>,
    ) -> Result<MapFile, ReadError> {
        let (rows, cols) = (self.rows, self.layout.width);
        for &is_known in &self.is_known {
            if lines.next()?.is_some() && !is_known {
                lines.leave_out_latest(LeftOutAs::Title);
            }
        }
        let mut last_line = lines.number();
        if !Maze::allows(rows, cols) {
            let kind =
                if rows.min(cols) == 0 { ReadErrorKind::NoMap } else { ReadErrorKind::TooLarge };
            return Err(ReadError::new(kind, last_line, 1));
        }
        let mut table = Table::new(&self.layout, scale);
        let wrong_count = |found: usize| ReadErrorKind::CellCount { found, rows, cols };
        while let Some(line) = lines.next()? {
            let before = table.tiles.len();
            if line.is_blank() || before == rows * cols && is_prose(&line.text()) {
                lines.leave_out_latest(LeftOutAs::Note);
                continue;
            }
            table.push_values(&line)?;
            if table.tiles.len() > rows * cols {
                return Err(line.error(wrong_count(table.tiles.len()), 0));
            }
            last_line = line.number;
            lines.count_rooms(table.tiles.len() - before);
        }
        if table.tiles.len() < rows * cols {
            return Err(ReadError::new(wrong_count(table.tiles.len()), last_line, 1));
        }
        table.rows = rows;
        Ok(MapFile { georeference: self.georeference, ..table.into_file(may_be_matrix)? })
    }
}

/// The key of a header line in lower case, with its colon if it has one, and the value.
fn field(line: &str) -> (String, &str) {
    let line = line.trim();
    let key = line.split_inclusive([':', ' ', '\t']).next().unwrap_or_default();
    (key.trim_end().to_lowercase(), line[key.len()..].trim_start())
}

fn count(value: &str) -> Option<usize> {
    let is_digits = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| value.parse().unwrap_or(usize::MAX))
}
