//! Maps as text.

use std::fmt::{self, Write};

use crate::{Direction, Map, Maze, MazeError, Room, TileMap, Wall, text::TILES_HEADER};

impl Maze {
    /// The maze as a file's text, which reads back as the same maze.
    ///
    /// # Errors
    /// [`MazeError::NoCharacter`] if a spirit cannot be written.
    pub fn to_text(&self) -> Result<String, MazeError> {
        self.text(|room, side| Err(MazeError::NoCharacter(room, side)))
    }

    fn text<E>(&self, stand_in: impl Fn(Room, Direction) -> Result<char, E>) -> Result<String, E> {
        let width = 2 * self.cols as usize + 1;
        let mut text = String::with_capacity((width + 1) * (2 * self.rows as usize + 1));
        text.extend(std::iter::repeat_n('#', width).chain(['\n']));
        for row in 0..self.rows {
            for side in [Direction::East, Direction::South] {
                text.push('#');
                for room in (0..self.cols).map(|col| Room::new(row, col)) {
                    let wall = self.wall(room, side).and_then(Wall::to_char);
                    let wall = wall.map_or_else(|| stand_in(room, side), Ok)?;
                    text.extend(if side == Direction::East { [' ', wall] } else { [wall, '#'] });
                }
                text.push('\n');
            }
        }
        Ok(text)
    }
}

/// The maze as [`Maze::to_text`] gives it, but with `�` for a spirit that has no character.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(|_, _| Ok(char::REPLACEMENT_CHARACTER))?)
    }
}

/// The map as a file in the `costs` format, which reads back as the same map: a header, and a line
/// for each row, with commas between the costs, `.` for an empty tile and -1 for a solid one.
impl fmt::Display for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{TILES_HEADER}")?;
        for (room, tile) in self.rooms().zip(self.tiles.iter()) {
            match tile {
                Wall::Solid => f.write_str("-1")?,
                Wall::Empty => f.write_char('.')?,
                Wall::Spirit(cost) => write!(f, "{cost}")?,
            }
            f.write_char(if room.col + 1 < self.cols { ',' } else { '\n' })?;
        }
        Ok(())
    }
}
