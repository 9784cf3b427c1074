//! The formats that have a header: the ASCII grids of Esri and GRASS, and the `.map` files of the
//! Moving AI Lab. No memory is reserved for the size that a header claims, which may be wrong.

use std::ops::Range;

use super::{GridLayout, Separator, prose::head};
use crate::{
    LeftOutAs, ReadError, TileMeaning,
    alphabet::{Symbol, number},
    grid::Dialect,
    options::Options,
    refusal::{damaged, unsupported},
};

/// The keys of an ASCII grid. GRASS's end in a colon.
const KEYS: &str = "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy byteorder \
                    nodata_value north: south: east: west: rows: cols: null: type: multiplier:";
/// A cell's width and height may differ by this share, since every step counts as one length.
const MAX_OBLONG: f64 = 0.01;

/// The place of a grid, in the coordinates of its file's header.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Georeference {
    /// The left edge of the first column.
    pub west: f64,
    /// The bottom edge of the last row.
    pub south: f64,
    /// From one column to the next.
    pub cell_width: f64,
    /// From one row to the next.
    pub cell_height: f64,
}

/// What the header of an ASCII grid says.
pub(crate) struct AsciiGrid {
    /// The indices of its lines. Any before them are a title.
    pub(crate) lines: Range<usize>,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) separator: Separator,
    pub(crate) no_data: Option<Symbol>,
    pub(crate) multiplier: f64,
    pub(crate) georeference: Option<Georeference>,
}

impl AsciiGrid {
    pub(super) fn find(sample: &[String]) -> Result<Option<Self>, ReadError> {
        let fields = Fields::of(sample);
        let is_key = |key: &str| KEYS.split_whitespace().any(|known| known == key);
        // `rows: 3` and `cols: 4` alone may stand above a map of any format.
        let Some(_) = fields.find(&["ncols", "north:"]) else { return Ok(None) };
        let first = fields.0.iter().position(|(key, _)| is_key(key)).unwrap_or(0);
        let no_data = fields.find(&["nodata_value", "null:"]).map(|(_, value)| value);
        let is_value = |key: &str| {
            let cell = key.split([',', ';']).next().unwrap_or_default();
            cell == "*" || Some(cell) == no_data || number(cell).is_some()
        };
        let header = fields.0[first..].iter().take_while(|(key, _)| !is_value(key));
        let lines = first..first + header.count();
        if let Some(index) = lines
            .clone()
            .find(|&index| !sample[index].trim().is_empty() && !is_key(&fields.0[index].0))
        {
            let cause =
                format!("found `{}`; expected a key of an Esri or GRASS grid", fields.0[index].0);
            return Err(unsupported(cause).at_line(index + 1));
        }
        let rows = fields.positive(&["nrows", "rows:"], None)? as usize;
        let cols = fields.positive(&["ncols", "cols:"], None)? as usize;
        ReadError::check_size(rows, cols).map_err(|error| error.at_line(first + 1))?;
        let row = sample.get(lines.end).map_or("", String::as_str);
        let is_full = |separator: &Separator| separator.split(row).count() >= cols.max(2);
        let separators = [Separator::Spaces, Separator::Byte(b';'), Separator::Byte(b',')];
        Ok(Some(Self {
            lines,
            rows,
            cols,
            separator: separators.into_iter().find(is_full).unwrap_or(Separator::Spaces),
            no_data: no_data.map(Symbol::of),
            multiplier: fields.positive(&["multiplier:"], Some(1.0))?,
            georeference: fields.georeference(rows, cols)?,
        }))
    }
}

/// The layout of a `.map` file, if the sample has its header.
pub(super) fn find_moving_ai(sample: &[String], options: &Options) -> Option<GridLayout> {
    let body = sample.iter().position(|line| line.trim().eq_ignore_ascii_case("map"))? + 1;
    let fields = Fields::of(&sample[..body]);
    let size = vec![fields.number("height")? as usize, fields.number("width")? as usize];
    let ground = [".", "G", "S"].map(|letter| (letter, TileMeaning::Floor));
    let meanings =
        [&ground[..], &["@", "O", "T", "W"].map(|letter| (letter, TileMeaning::Solid))].concat();
    let is_title = |key: &str| !["type", "height", "width", "map"].contains(&key);
    let mut layout = GridLayout {
        above: fields.0.iter().map(|(key, _)| is_title(key).then_some(LeftOutAs::Title)).collect(),
        size: Some((size, fields.find(&["height"])?.0)),
        ..GridLayout::new(&sample[body..], Some(Separator::Nothing), options)?
    };
    layout.rows.natives.extend(meanings.iter().map(|&(letter, _)| letter.into()));
    layout.dialect = Dialect::Fixed(meanings);
    layout.find_indent(sample);
    Some(layout)
}

/// For each line, its first word in lower case, with its colon if it has one, and the rest.
struct Fields<'a>(Vec<(String, &'a str)>);

impl<'a> Fields<'a> {
    fn of(lines: &'a [String]) -> Self {
        let fields = lines.iter().map(|line| head(line.trim())).map(|line| {
            let key = line.split_inclusive([':', ' ', '\t']).next().unwrap_or_default();
            (key.trim_end().to_lowercase(), line[key.len()..].trim_start())
        });
        Self(fields.collect())
    }

    /// The first line with one of these keys, counted from 1, and its value.
    fn find(&self, keys: &[&str]) -> Option<(usize, &'a str)> {
        let index = self.0.iter().position(|(key, _)| keys.contains(&key.as_str()))?;
        Some((index + 1, self.0[index].1))
    }

    fn number(&self, key: &str) -> Option<f64> {
        number(self.find(&[key])?.1).filter(|number| number.is_finite())
    }

    fn positive(&self, keys: &[&str], default: Option<f64>) -> Result<f64, ReadError> {
        let field = self.find(keys);
        let value = field.map_or(default, |(_, value)| number(value));
        value.filter(|&value| value > 0.0 && value.is_finite()).ok_or_else(|| {
            let cause = format!("found no `{}` in the header; expected a positive number", keys[0]);
            damaged(cause).at_line(field.map_or(1, |(line, _)| line))
        })
    }

    fn georeference(&self, rows: usize, cols: usize) -> Result<Option<Georeference>, ReadError> {
        let side = |own: &str, high: &str, low: &str, cells: usize| {
            let from_edges = || Some((self.number(high)? - self.number(low)?) / cells as f64);
            self.number("cellsize").or(self.number(own)).or_else(from_edges)
        };
        let cell = side("dx", "east:", "west:", cols).zip(side("dy", "north:", "south:", rows));
        let Some((cell_width, cell_height)) = cell else { return Ok(None) };
        if ((cell_width / cell_height).abs() - 1.0).abs() > MAX_OBLONG {
            let cause =
                format!("found cells of {cell_width} by {cell_height}; expected square ones");
            return Err(
                unsupported(cause).at_line(self.find(&["dx", "north:"]).map_or(1, |at| at.0))
            );
        }
        let edge = |keys: [&str; 3], cell: f64| {
            let [grass, corner, centre] = keys.map(|key| self.number(key));
            grass.or(corner).or(centre.map(|centre| centre - cell / 2.0))
        };
        let west = edge(["west:", "xllcorner", "xllcenter"], cell_width);
        let south = edge(["south:", "yllcorner", "yllcenter"], cell_height);
        Ok(west.zip(south).map(|(west, south)| Georeference {
            west,
            south,
            cell_width,
            cell_height,
        }))
    }
}
