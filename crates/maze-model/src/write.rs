use crate::{Direction, Maze, MazeError, Room, Wall};

impl Maze {
    /// The maze as a file's text, which reads back as the same maze.
    ///
    /// # Errors
    /// [`MazeError::NoCharacter`] if a spirit cannot be written.
    pub fn to_text(&self) -> Result<String, MazeError> {
        let width = 2 * self.cols as usize + 1;
        let mut text = String::with_capacity((width + 1) * (2 * self.rows as usize + 1));
        text.extend(std::iter::repeat_n('#', width).chain(['\n']));
        for row in 0..self.rows {
            for side in [Direction::East, Direction::South] {
                text.push('#');
                for room in (0..self.cols).map(|col| Room::new(row, col)) {
                    let wall = self.wall(room, side).and_then(Wall::to_char);
                    let wall = wall.ok_or(MazeError::NoCharacter(room, side))?;
                    text.extend(if side == Direction::East { [' ', wall] } else { [wall, '#'] });
                }
                text.push('\n');
            }
        }
        Ok(text)
    }
}
