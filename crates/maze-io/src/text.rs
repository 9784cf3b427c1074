//! Takes a text through the stages: sniff, parse, legend and ends.

use maze_model::text::Lines;

use crate::{
    Format, LeftOutAs, MapFile, ReadError, ReadErrorKind, Refusal, course,
    decode::Replay,
    drawing, ends,
    grid::Dialect,
    legend,
    options::Options,
    parse,
    reader::TRIED_BYTES,
    refusal::out_of_range,
    sniff::{self, GridLayout, Layout},
};

/// A sample ends after this many lines that are not blank, or once it has the fewest lines
/// and this many bytes.
const SAMPLE_LINES: usize = 200;
const MIN_SAMPLE_LINES: usize = 10;
const SAMPLE_BYTES: usize = 1 << 13;
const MAX_SAMPLE_BYTES: usize = 16 << 20;

pub(crate) fn read(input: &mut Replay<'_>, options: &Options) -> Result<MapFile, Refusal> {
    if options.format == Some(Format::Walls) {
        input.keep_at_most(0);
        return Ok(course::read(input, options)?);
    }
    let sample = sample(input, options)?;
    let may_be_course = options.format.is_none() && !options.names_symbols();
    if may_be_course && course::is_possible(&sample) {
        return course::read_or_else(input, options, &sample);
    }
    input.keep_at_most(TRIED_BYTES);
    match sniff::layout(&sample, options) {
        Ok(layout) => read_as(input, &layout, options),
        // A sample without a map may be all title.
        Err(_) if may_be_course => course::read_or_else(input, options, &sample),
        Err(error) => Err(error.into()),
    }
}

pub(crate) fn read_as(
    input: &mut Replay<'_>,
    layout: &Layout,
    options: &Options,
) -> Result<MapFile, Refusal> {
    let lines = &mut lines(input, options)?;
    let file = match layout {
        Layout::AsciiGrid(header) => {
            let file = legend::apply(parse::read_ascii_grid(lines, header, options)?, options)?;
            MapFile { georeference: header.georeference, ..ends::of_tiles(file) }
        }
        Layout::Grid(layout) => read_grid(lines, layout, options)?,
    };
    Ok(MapFile { left_out: lines.take_left_out(), ..file })
}

/// The lines after those that the user skips.
pub(crate) fn lines<'a>(
    input: &'a mut Replay<'_>,
    options: &Options,
) -> Result<Lines<'a>, ReadError> {
    let mut lines = Lines::new(input)?;
    lines.skip(options.skip.map_or(0, |skip| skip.lines), LeftOutAs::Skipped)?;
    Ok(lines)
}

/// The first lines, from which the layout is told. Then it rewinds.
pub(crate) fn sample(input: &mut Replay<'_>, options: &Options) -> Result<Vec<String>, ReadError> {
    let mut lines = lines(input, options)?;
    let mut sample = Vec::new();
    let mut filled = 0;
    let mut bytes = 0;
    while filled < SAMPLE_LINES
        && sample.len() < SAMPLE_BYTES
        && bytes < if filled < MIN_SAMPLE_LINES { MAX_SAMPLE_BYTES } else { SAMPLE_BYTES }
        && let Some(line) = lines.next_line()?
    {
        filled += usize::from(!line.is_blank());
        bytes += line.bytes.len();
        sample.push(line.text().into_owned());
    }
    drop(lines);
    let too_long =
        || out_of_range("found over 128 MiB in the first lines; expected less").at_line(1);
    input.rewind().then_some(sample).ok_or_else(too_long)
}

fn read_grid(
    lines: &mut Lines<'_>,
    layout: &GridLayout,
    options: &Options,
) -> Result<MapFile, Refusal> {
    layout.doubt.clone().map_or(Ok(()), Err)?;
    // If the first row is at fault, it may be a title that was not recognised.
    let parsed = parse::read_grid(lines, layout, options).map_err(|refusal| {
        let is_first = refusal.error.line() == Some(layout.first_line());
        match refusal.error.kind() {
            ReadErrorKind::Damaged if is_first => {
                refusal.or("it is a title", layout.skip(1, layout.indent))
            }
            _ => refusal,
        }
    })?;
    let mut file = ends::of_tiles(legend::apply(parsed.grid, options)?);
    file.first_short_line = parsed.first_short_line;
    if let Some(line) = parsed.line_with_rooms {
        file.unmarked_ends = Err(ends::unclear("numbers that may name the ends").at_line(line));
    }
    Ok(if matches!(layout.dialect, Dialect::Drawn) {
        drawing::to_maze(file, layout)?
    } else {
        file
    })
}
