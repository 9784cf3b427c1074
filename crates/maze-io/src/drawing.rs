//! A maze whose walls are drawn with `+--+` or `o---o`, and `|`. It is read as a tile map first, and
//! then measured.

use maze_model::{AnyMap, Direction, Map, Maze, Room, Wall};

use crate::{MapFile, Place, ReadError, refusal::damaged, sniff::GridLayout};

/// The characters of walls and posts.
pub(crate) const WALLS: &[u8] = b"+o-|";
/// The size of the cells is told from so many lines.
const MEASURED_LINES: usize = 200;

pub(crate) fn is_in(sample: &[String]) -> bool {
    sample.iter().any(|line| is_outer_wall(line.trim().as_bytes()) && line.contains('-'))
        && sample.iter().any(|line| line.contains('|'))
}

/// Turns the tile map of a drawing's characters into its maze.
pub(crate) fn to_maze(mut file: MapFile, layout: &GridLayout) -> Result<MapFile, ReadError> {
    let codes = file.symbols.take().map(|symbols| symbols.codes).unwrap_or_default();
    let lines = Vec::from_iter(codes.chunks(file.map.cols() as usize));
    let refuse = |y: usize, x: usize, cause: &str| {
        Err(damaged(cause).at(Place::Character(layout.first_line() + y, layout.indent + x + 1)))
    };
    let (bottom, right) = (lines.len() - 1, lines[0].len() - 1);
    if !is_outer_wall(lines[0]) {
        return refuse(0, 0, "found a broken top wall; expected `+--+--+`, as wide as the maze");
    }
    let first = &lines[..lines.len().min(MEASURED_LINES)];
    // One slip must not halve all cells, so a wall has to show twice.
    let is_upright = |&x: &usize| first.iter().filter(|line| b"+o|".contains(&line[x])).count() > 1;
    let is_level = |&y: &usize| lines[y].iter().filter(|byte| b"+o-".contains(byte)).count() > 1;
    let width = pitch(right, (1..right).filter(is_upright));
    let height = pitch(0, (1..first.len()).filter(is_level)).max(2);
    if bottom == 0 || bottom % height > 0 {
        return refuse(bottom, 0, "found the end of the maze; expected a bottom wall");
    }
    let is_post = Vec::from_iter((0..=right).map(|x| x % width == 0));
    for (y, line) in lines.iter().enumerate() {
        let is_wall = y % height == 0;
        // Masks and no branches, since it is unpredictable where the walls are.
        let is_stray = |(&byte, &is_post): (&u8, &bool)| {
            let is_corner = (byte == b'+') | (byte == b'o');
            ((byte == b'|') | is_corner) & !is_post | ((byte == b'-') | is_corner) & !is_wall
        };
        if line.iter().zip(&is_post).fold(false, |any, tile| any | is_stray(tile)) {
            let x = line.iter().zip(&is_post).position(is_stray).unwrap_or(0);
            let found = char::from(line[x]);
            return refuse(
                y,
                x,
                &format!("found `{found}` out of line; expected cells of one size"),
            );
        }
    }

    let (rows, cols) = ((bottom / height) as u32, (right / width) as u32);
    let maze = Maze::from_fn(rows, cols, |room, side| {
        let (y, x) = (room.row as usize * height, room.col as usize * width);
        let is_solid = match side {
            Direction::East => lines[y + 1][x + width] == b'|',
            _ => (lines[y + height][x + 1] == b'-') | (lines[y + height][x + width - 1] == b'-'),
        };
        [Wall::Empty, Wall::Solid][usize::from(is_solid)]
    });
    let room = |at: Room| {
        let row = at.row.saturating_sub(1) / height as u32;
        Room::new(row, (at.col / width as u32).min(cols - 1))
    };
    for rooms in [&mut file.starts, &mut file.goals] {
        rooms.iter_mut().for_each(|at| *at = room(*at));
        rooms.sort_unstable();
        rooms.dedup();
    }
    // A room is several characters, so the first or the last open one may share its room with a mark.
    let unmarked_ends = file.unmarked_ends.map(|(start, goal)| {
        let (first, last) = (Room::new(0, 0), Room::new(rows - 1, cols - 1));
        let start =
            if room(start) == first && file.goals.contains(&first) { last } else { room(start) };
        (start, if room(goal) == last && file.starts.contains(&last) { first } else { room(goal) })
    });
    let map = AnyMap::Maze(maze.map_err(|error| damaged(error.to_string()))?);
    Ok(MapFile { map, unmarked_ends, ..file })
}

/// Whether a line has a post at each end, and little but dashes and gaps between.
fn is_outer_wall(line: &[u8]) -> bool {
    matches!(line, [b'+' | b'o', _, .., b'+' | b'o'])
        && line.iter().filter(|byte| !b"+o- ".contains(byte)).count() <= 2
}

/// The greatest common divisor, without any number that would make it 1. That is a wall out of line.
fn pitch(first: usize, rest: impl Iterator<Item = usize>) -> usize {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    rest.fold(first, |pitch, next| if gcd(pitch, next) == 1 { pitch } else { gcd(pitch, next) })
}
