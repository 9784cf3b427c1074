//! Looks for signs that a file in the course's format was meant as something else.

use super::Position;
use crate::{
    Maze, Room,
    read::{LeftOutAs, Lines, ReadError, Warning, marks::Marks},
};

pub(in crate::read) enum Lookalike {
    /// `.` fills the rooms, so it is a tile map.
    Dots,
    /// It stays a maze, perhaps with a warning.
    Maze(Option<Warning>),
}

/// Reads the lines of `maze` again, for what the course's format ignores.
pub(in crate::read) fn lookalike(
    lines: &mut Lines<'_>,
    Position { top_line, frame }: Position,
    maze: &Maze,
) -> Result<Lookalike, ReadError> {
    let mut signs = Signs::default();
    let last_y = 2 * maze.rows as usize;
    let last_x = 2 * maze.cols as usize;
    lines.skip(top_line - 1 - lines.number(), LeftOutAs::Title)?;
    for y in 0..=last_y {
        let Some(line) = lines.next()? else { break };
        for (x, c) in line.text().chars().skip(frame.left).take(frame.width).enumerate() {
            let place = match (y % 2, x % 2) {
                _ if y % last_y == 0 || x % last_x == 0 => Place::Border,
                (1, 1) => Place::Room,
                (0, 0) => Place::Post,
                _ => Place::Wall,
            };
            signs.add(
                c,
                place,
                Room::new(y.min(last_y - 1) as u32 / 2, x.min(last_x - 1) as u32 / 2),
            );
        }
        lines.count_rooms(frame.rooms_per_line());
    }
    // The first reading has recorded what is left out.
    lines.take_left_out();
    Ok(if signs.dots > 0 && signs.dots >= 10 * signs.spaces {
        Lookalike::Dots
    } else {
        Lookalike::Maze(signs.warning())
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Border,
    Room,
    Post,
    Wall,
}

#[derive(Default)]
struct Signs {
    /// The rooms that hold `.`, a space and `#`.
    dots: usize,
    spaces: usize,
    solids: usize,
    open_posts: usize,
    /// The rooms that hold anything else but a mark.
    others: usize,
    /// The spirits whose letters are no marks.
    spirits: usize,
    /// The marks that the course's format ignores.
    marks: Marks,
    /// The marks that it takes for spirits.
    marked_walls: Marks,
    /// The first three rooms at a gap in the border.
    doors: Vec<Room>,
}

impl Signs {
    fn add(&mut self, c: char, place: Place, room: Room) {
        match (c, place) {
            ('#', Place::Room) => self.solids += 1,
            (' ', Place::Room) => self.spaces += 1,
            ('.', Place::Room) => self.dots += 1,
            (' ', Place::Post) => self.open_posts += 1,
            (' ' | '.', Place::Border) if self.doors.len() < 3 => self.doors.push(room),
            ('#' | ' ', _) => {}
            (_, Place::Wall) => self.spirits += usize::from(!self.marked_walls.add_letter(c, room)),
            (_, Place::Room) => self.others += usize::from(!self.marks.add_letter(c, room)),
            _ => _ = self.marks.add_letter(c, room),
        }
    }

    fn warning(&self) -> Option<Warning> {
        let ends = match (self.marks.start(), &self.marks.goals[..], &self.doors[..]) {
            (Some(start), &[goal, ..], _) if self.marks.starts() == 1 => Some((start, goal)),
            (_, _, &[start, goal]) => Some((start, goal)),
            (Some(start), _, &[goal]) if self.marks.starts() == 1 => Some((start, goal)),
            _ => None,
        };
        let ignored_ends = ends.map(|(start, goal)| Warning::IgnoredEnds { start, goal });
        ignored_ends.or(self.looks_like_tiles().then_some(Warning::LooksLikeTiles))
    }

    fn looks_like_tiles(&self) -> bool {
        // Course mazes have solid rooms too, but then their posts are in place.
        let is_off_the_grid = self.solids > self.spirits && self.open_posts > 0;
        let has_marks = self.marks.starts() + self.marks.goals.len() > 0;
        let has_ends_as_spirits =
            self.marked_walls.starts() == 1 && !self.marked_walls.goals.is_empty();
        is_off_the_grid
            || self.others > self.spaces
            || self.spirits == 0 && (has_marks || has_ends_as_spirits || self.doors.len() > 2)
    }
}
