use std::ops::RangeInclusive;

use maze_model::{Maze, MazeError, TileMap};

use crate::{
    Family, TileFamily,
    carve::carve,
    dice::{Dice, is_spirit},
    tiles,
};

/// What kind of map to generate: a maze of a [`Family`], or a tile map of a [`TileFamily`].
///
/// ```
/// use maze_gen::{Family, Recipe, TileFamily};
/// use maze_model::{Maze, TileMap};
///
/// let maze: Maze = Recipe::new(Family::Perfect, 20, 30).generate(7)?;
/// let hills: TileMap = Recipe::new(TileFamily::Terrain, 20, 30).with_scariness(1..=9).generate(7)?;
/// # Ok::<(), maze_gen::GenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe<F = Family> {
    family: F,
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

impl<F> Recipe<F> {
    /// Maps of this family and size, with scariness from 33 to 126: printable ASCII.
    pub fn new(family: F, rows: u32, cols: u32) -> Self {
        Self { family, rows, cols, scariness: 33..=126 }
    }

    /// Draws scariness from this range instead.
    ///
    /// In a maze, code points that [cannot be a spirit](maze_model::Wall::to_char) in a file are left out, so
    /// the maze can be written as long as the range ends at or before U+10FFFF.
    #[must_use]
    pub fn with_scariness(self, scariness: RangeInclusive<u32>) -> Self {
        Self { scariness, ..self }
    }
}

impl Recipe {
    /// The maze for this seed: the same on every platform and in every release.
    ///
    /// ```
    /// # use maze_gen::{Family, Recipe};
    /// let maze = Recipe::new(Family::Dense, 1, 3).with_scariness(97..=97).generate(1)?;
    /// assert_eq!(maze.to_string(), "#######\n# a a #\n#######\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the size or the range of scariness is unusable.
    pub fn generate(&self, seed: u64) -> Result<Maze, GenError> {
        if !self.scariness.clone().any(is_spirit) {
            return Err(GenError::Scariness(self.scariness.clone()));
        }
        Ok(carve(self.family, self.rows, self.cols, &mut Dice::new(seed, self.scariness.clone()))?)
    }
}

impl Recipe<TileFamily> {
    /// The tile map for this seed: the same on every platform and in every release.
    ///
    /// ```
    /// # use maze_gen::{Recipe, TileFamily};
    /// # use maze_model::Map;
    /// let cave = Recipe::new(TileFamily::Cave, 40, 60).generate(7)?;
    /// assert_eq!((cave.rows(), cave.cols()), (40, 60));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the size is unusable, or the range of scariness is empty.
    pub fn generate(&self, seed: u64) -> Result<TileMap, GenError> {
        if self.scariness.is_empty() {
            return Err(GenError::Scariness(self.scariness.clone()));
        }
        let dice = &mut Dice::new(seed, self.scariness.clone());
        Ok(match self.family {
            TileFamily::Cave => tiles::cave(self.rows, self.cols, dice)?,
            TileFamily::Terrain => tiles::terrain(self.rows, self.cols, dice)?,
        })
    }
}
