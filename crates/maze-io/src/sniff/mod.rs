//! Tells from a file's first lines how it is laid out. Nothing here reads input.

mod cells;
mod foreign;
mod grid;
mod header;
mod labels;
mod prose;
mod rows;

pub(crate) use cells::Separator;
pub(crate) use grid::GridLayout;
pub(crate) use header::AsciiGrid;
pub use header::Georeference;
pub(crate) use prose::{has_word, head, names_rooms};
pub(crate) use rows::LineKind;

use crate::{Format, ReadError, drawing, options::Options, refusal::unsupported};

/// How a text is to be read, if it is no course maze.
pub(crate) enum Layout {
    AsciiGrid(AsciiGrid),
    Grid(Box<GridLayout>),
}

/// The lines of the `sample` follow those that the user skips.
pub(crate) fn layout(sample: &[String], options: &Options) -> Result<Layout, ReadError> {
    let first_line = options.skip.map_or(1, |skip| skip.lines.saturating_add(1));
    let refuse = |error: ReadError| Err(error.at_line(first_line));
    let may_be_drawn = matches!(options.format, None | Some(Format::Lines));
    let may_be_drawn = may_be_drawn && !options.names_tiles();
    let is_drawn = may_be_drawn && drawing::is_in(sample);
    if sample.iter().all(|line| line.trim().is_empty()) {
        return refuse(unsupported("found an empty file; expected a map"));
    } else if let Some(error) = foreign::drawing(sample).filter(|_| may_be_drawn && !is_drawn) {
        return refuse(error);
    } else if options.format == Some(Format::Lines) && !is_drawn {
        return refuse(unsupported("found no drawn maze; expected `+--+`, and no tiles named"));
    } else if options.skip.is_none() {
        if let Some(error) = foreign::markup(sample) {
            return refuse(error);
        } else if let Some(header) = AsciiGrid::find(sample)? {
            return Ok(Layout::AsciiGrid(header));
        } else if let Some(layout) = header::find_moving_ai(sample, options) {
            return Ok(Layout::Grid(layout.into()));
        }
    }
    match GridLayout::find(sample, is_drawn, options) {
        Some(layout) => Ok(Layout::Grid(layout.into())),
        None => refuse(no_map()),
    }
}

pub(crate) fn no_map() -> ReadError {
    unsupported("found no map; expected walls of `#` or `+--+`, a tile map, or a grid of costs")
}
