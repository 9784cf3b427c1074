use std::ops::RangeInclusive;

use maze_model::{Maze, MazeError};

use crate::{Family, carve::carve, dice::Dice};

/// What kind of maze to generate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    family: Family,
    rows: u32,
    cols: u32,
    scariness: RangeInclusive<u32>,
}

/// Why a [`Recipe`] gives no maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenError {
    /// The size is out of range.
    #[error(transparent)]
    Maze(#[from] MazeError),
    /// No spirit can be drawn from this range.
    #[error("no spirit has a scariness from {} to {}: try 33 to 126", .0.start(), .0.end())]
    Scariness(RangeInclusive<u32>),
}

impl Recipe {
    /// Mazes of this family and size, with spirits uniform over printable ASCII.
    pub fn new(family: Family, rows: u32, cols: u32) -> Self {
        Self { family, rows, cols, scariness: 33..=126 }
    }

    /// Draws scariness from this range instead.
    ///
    /// Code points that [cannot be a spirit](maze_model::Wall::to_char) in a file are left out, so
    /// the maze can be written as long as the range ends at or before U+10FFFF.
    #[must_use]
    pub fn with_scariness(self, scariness: RangeInclusive<u32>) -> Self {
        Self { scariness, ..self }
    }

    /// The maze for this seed: the same on every platform and in every release.
    ///
    /// # Errors
    /// If the size or the range of scariness is unusable.
    pub fn generate(&self, seed: u64) -> Result<Maze, GenError> {
        let mut dice = Dice::new(seed, self.scariness.clone())
            .ok_or_else(|| GenError::Scariness(self.scariness.clone()))?;
        Ok(carve(self.family, self.rows, self.cols, &mut dice)?)
    }
}
