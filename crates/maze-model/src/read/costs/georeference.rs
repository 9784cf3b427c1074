//! Where an ASCII grid lies on the earth.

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

impl Georeference {
    /// From an Esri or a GRASS header, whose `number` for a key is given, if it has all that is needed.
    pub(super) fn of(
        rows: usize,
        cols: usize,
        number: impl Fn(&str) -> Option<f64>,
    ) -> Option<Self> {
        let esri = || {
            let cell_width = number("cellsize").or(number("dx"))?;
            let cell_height = number("cellsize").or(number("dy"))?;
            let edge = |corner: &str, centre: &str, cell: f64| {
                number(corner).or(number(centre).map(|centre| centre - cell / 2.0))
            };
            let west = edge("xllcorner", "xllcenter", cell_width)?;
            let south = edge("yllcorner", "yllcenter", cell_height)?;
            Some(Self { west, south, cell_width, cell_height })
        };
        let grass = || {
            let west = number("west:")?;
            let south = number("south:")?;
            let cell_width = (number("east:")? - west) / cols as f64;
            let cell_height = (number("north:")? - south) / rows as f64;
            Some(Self { west, south, cell_width, cell_height })
        };
        esri().or_else(grass)
    }
}
