//! Tells a course maze from a tile map, since both may be walls of `#` around a floor of spaces.

use maze_model::{AnyMap, Direction, Map, Room, Wall, text::read_course};

use crate::{
    Flag, Format, LeftOut, LeftOutAs, MapFile, ReadError, Refusal, Warning,
    decode::Replay,
    ends,
    options::Options,
    refusal::damaged,
    sniff::{self, GridLayout, Layout, Separator, has_word, head},
    text,
};

/// A course maze is offered as a tile map only if that takes no more flags than this.
const MAX_FLAGS: usize = 4;
const AS_COURSE: &str = "it is a course maze, whose rooms and gaps do not count";

/// Whether a text could be a course maze, whose rooms are spaces and have two walls each.
pub(crate) fn is_possible(sample: &[String]) -> bool {
    let rows = || sample.iter().filter(|line| line.trim_end().ends_with('#'));
    let count = |c: char| -> usize {
        rows().filter(|row| !has_word(row)).map(|row| head(row).matches(c).count()).sum()
    };
    rows().next().is_some() && count('.') <= 2 * count(' ')
}

/// Reads the course's format, which ignores what stands in a room.
pub(crate) fn read(input: &mut Replay<'_>, options: &Options) -> Result<MapFile, ReadError> {
    let reading = read_course(&mut text::lines(input, options)?)?;
    // The reader leaves out labels by itself, and nothing else can be cut from a maze.
    let is_cut = options.skip.is_some_and(|skip| {
        let labels = reading.left_out.iter().any(|part| part.reason() == LeftOutAs::Labels);
        skip.columns > 0 && !labels
    });
    if is_cut || options.names_symbols() {
        return Err(damaged(
            "found tiles named or skipped; expected none in a course maze: use `tiles`",
        )
        .at_line(1));
    }
    let title = reading.left_out.iter().find(|part| part.reason() == LeftOutAs::Title);
    if let (Some(LeftOut::Lines(title, _)), Some(_)) = (title, options.skip) {
        return Err(damaged("found text; expected the maze to begin here").at_line(*title.start()));
    }
    let file = MapFile::new(AnyMap::Maze(reading.maze), Format::Walls);
    Ok(MapFile { warnings: reading.warnings, left_out: reading.left_out, ..file })
}

/// Reads a text as a course maze, or else by its other `layout`, or refuses it with both readings.
pub(crate) fn read_or_else(
    input: &mut Replay<'_>,
    options: &Options,
    sample: &[String],
) -> Result<MapFile, Refusal> {
    let course = read(input, options);
    let has_shape = course.is_ok();
    let course = course.map_err(Refusal::from).and_then(with_empty_rooms);
    let has_gap = |maze: &MapFile| {
        maze.warnings.iter().any(|warning| matches!(warning, Warning::OuterGap(_)))
    };
    if course.as_ref().is_ok_and(|maze| !has_gap(maze)) || !input.rewind() {
        return course;
    }
    let layout = match sniff::layout(sample, options) {
        Err(_) if has_shape => return course,
        layout => layout?,
    };
    let tiles = text::read_as(input, &layout, options);
    let layout = match layout {
        Layout::Grid(layout) if looks_like_course(&layout, sample, has_shape) => layout,
        _ => return tiles,
    };
    let [as_tiles, as_walls] = [Format::Tiles, Format::Walls].map(Flag::Format);
    let may_have_ends = |file: &MapFile| {
        file.starts.len() + file.goals.len() > 0 || ends::free_gaps(file).len() > 1
    };
    match (course, tiles) {
        (_, Ok(tiles)) if layout.size.is_some() || is_surely_tiles(&tiles, has_shape) => Ok(tiles),
        (Ok(maze), Ok(tiles)) if !has_spirits(&maze) && may_have_ends(&tiles) => {
            let refusal = Refusal::ambiguous("marks or gaps in the outer wall", "the format");
            let refusal = refusal.at_line(layout.first_line()).or("it is a tile map", [as_tiles]);
            Err(refusal.or(AS_COURSE, [as_walls]))
        }
        (Ok(maze), Err(refusal)) if !has_spirits(&maze) => Err(refusal.or(AS_COURSE, [as_walls])),
        (Ok(maze), _) => Ok(maze),
        (Err(refusal), Ok(_)) => Err(refusal.or("it is a tile map", [as_tiles])),
        (Err(_), Err(refusal))
            if (layout.rows.width - layout.indent) % 2 == 0 && !refusal.remedies.is_empty() =>
        {
            Err(refusal)
        }
        (Err(refusal), Err(other)) => {
            let remedies =
                other.remedies.into_iter().filter(|remedy| remedy.flags.len() <= MAX_FLAGS);
            Err(remedies.fold(refusal, |refusal, remedy| {
                refusal.or(format!("it is a tile map and {}", remedy.condition), remedy.flags)
            }))
        }
    }
}

fn has_spirits(file: &MapFile) -> bool {
    let AnyMap::Maze(maze) = &file.map else { return false };
    maze.inner_walls().any(|(.., wall)| matches!(wall, Wall::Spirit(_)))
}

/// Refuses a maze in whose rooms something stands.
fn with_empty_rooms(maze: MapFile) -> Result<MapFile, Refusal> {
    for warning in &maze.warnings {
        if let &Warning::MarkInRoom(place) = warning {
            let refusal = Refusal::ambiguous("a sign in a room of a course maze", "what it means");
            return Err(refusal.at(place).or(AS_COURSE, [Flag::Format(Format::Walls)]));
        }
    }
    Ok(maze)
}

/// Whether the sample has walls of `#` at both sides, or the course's shape, and spaces between.
fn looks_like_course(layout: &GridLayout, sample: &[String], has_shape: bool) -> bool {
    let rows = Vec::from_iter(layout.first_rows(sample).into_iter().map(str::trim));
    let framed = rows.iter().filter(|row| row.starts_with('#') && row.ends_with('#')).count();
    let has_spaces = rows.len() < 3 || rows.iter().any(|row| row.contains(char::is_whitespace));
    layout.rows.separator == Separator::Nothing
        && has_spaces
        && (has_shape || 2 * framed >= rows.len())
}

/// Whether a tile map has something that a course maze with a slip in it would not have: ends, or a
/// way into a solid room.
fn is_surely_tiles(file: &MapFile, has_shape: bool) -> bool {
    let map = &file.map;
    let (bottom, right) = (map.rows() - 1, map.cols() - 1);
    let is_whole = file.first_short_line.is_none();
    let gaps = ends::free_gaps(file);
    let marks = || file.starts.iter().chain(&file.goals);
    let is_in_wall = |room: &Room| {
        (room.row + room.col) % 2 == 1
            && (1..bottom + bottom % 2).contains(&room.row)
            && (1..right).contains(&room.col)
    };
    let may_be_spirits = right % 2 == 0 && marks().all(is_in_wall);
    let are_capitals = marks().all(|&room| file.character(room).is_some_and(char::is_uppercase));
    // A line that is lost leaves gaps in one side, and one that is shifted a gap at each end.
    let are_from_slip = |a: Room, b: Room| {
        a.row == b.row && ([0, bottom].contains(&a.row) || !is_whole)
            || a.col == b.col && [0, right].contains(&a.col)
    };
    let has_ends = match (file.starts.is_empty(), file.goals.is_empty(), &gaps[..]) {
        (true, true, &[a, b]) => has_shape || !are_from_slip(a, b),
        (true, true, _) => false,
        (false, false, _) if are_capitals => has_shape || !may_be_spirits,
        (false, false, _) | (_, _, [_]) => is_whole && !may_be_spirits,
        _ => false,
    };
    let is_open = |room: Room| ends::is_open(map, room);
    let is_entered =
        |room: Room| Direction::ALL.iter().filter_map(|&side| room.neighbour(side)).any(is_open);
    let mut rooms = map.rooms().filter(|room| {
        room.row % 2 == 1 && room.col % 2 == 1 && room.row < bottom && room.col < right
    });
    has_ends
        || is_whole
            && (has_shape || gaps.len() <= 2)
            && (are_capitals || !may_be_spirits)
            && rooms.any(|room| !is_open(room) && is_entered(room))
}
