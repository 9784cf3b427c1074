//! Looks for signs that a file in the course's format was meant as something else.

use super::Position;
use crate::{
    Maze, Room,
    read::{Lines, MapWarning, ReadError, marks::Marks},
};

pub(in crate::read) enum Lookalike {
    /// `.` fills the rooms, so it is a tile map.
    Dots,
    /// It stays a maze, perhaps with a warning.
    Maze(Option<MapWarning>),
}

/// Reads the lines of `maze` again, for what the course's format ignores.
pub(in crate::read) fn lookalike(
    lines: &mut Lines<'_>,
    Position { top_line, frame }: Position,
    maze: &Maze,
) -> Result<Lookalike, ReadError> {
    let (last_y, last_x) = (2 * maze.rows as usize, 2 * maze.cols as usize);
    let (mut marks, mut marked_walls, mut doors) = (Marks::default(), Marks::default(), Vec::new());
    let (mut dots, mut spaces, mut solids, mut spirits) = (0_u64, 0_u64, 0_u64, 0_u64);
    while let Some(line) = lines.next()? {
        let Some(y) = line.number.checked_sub(top_line).filter(|&y| y <= last_y) else { continue };
        for (x, c) in line.text().chars().skip(frame.left).take(frame.width).enumerate() {
            let room = Room::new(y.min(last_y - 1) as u32 / 2, x.min(last_x - 1) as u32 / 2);
            let (is_border, is_room) =
                (y % last_y == 0 || x % last_x == 0, y % 2 == 1 && x % 2 == 1);
            match c {
                '#' => solids += u64::from(is_room),
                ' ' | '.' if is_border => doors.extend((doors.len() < 3).then_some(room)),
                ' ' => spaces += u64::from(is_room),
                '.' if is_room => dots += 1,
                _ if is_border || (x + y) % 2 == 0 => _ = marks.add_letter(c, room),
                _ => spirits += u64::from(!marked_walls.add_letter(c, room)),
            }
        }
        lines.count_rooms(frame.rooms_per_line());
    }
    if dots > 0 && dots >= 10 * spaces {
        return Ok(Lookalike::Dots);
    }
    let has_ends = |marks: &Marks| marks.starts() == 1 && !marks.goals.is_empty();
    let has_any = marks.starts() + marks.goals.len() > 0;
    // A mark between two rooms is a spirit, unless there are no others.
    let marks_as_spirits = spirits == 0
        && (has_ends(&marked_walls)
            || has_any && marked_walls.starts() + marked_walls.goals.len() == 1);
    Ok(Lookalike::Maze(match doors[..] {
        _ if has_ends(&marks) => {
            marks.start().map(|start| MapWarning::IgnoredEnds { start, goal: marks.goals[0] })
        }
        [start, goal] => Some(MapWarning::IgnoredEnds { start, goal }),
        [door] if marks.starts() == 1 => {
            marks.start().map(|start| MapWarning::IgnoredEnds { start, goal: door })
        }
        _ => (solids > 0 || marks_as_spirits || has_any || doors.len() > 2)
            .then_some(MapWarning::LooksLikeTiles),
    }))
}
