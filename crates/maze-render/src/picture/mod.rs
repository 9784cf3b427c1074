//! One drawing for both formats.
//!
//! A small maze is drawn in shapes, with its spirits named. A large one would need millions of
//! shapes, so its rooms and walls are a bitmap, and only the route and the legend are shapes.

mod bitmap;
mod canvas;
mod font;
mod frame;
mod legend;
mod palette;
mod png;
mod route;
mod shapes;
mod svg;
mod tiles;

pub use font::FONT_LICENCE;

use crate::{Scene, subject::Subject};
use canvas::{Canvas, Drawing};
use frame::Frame;
use palette::Palette;

const MAX_SIDE: u32 = 3000;

/// Why a picture could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The maze has over 3000 rooms on a side.
    #[error(
        "a maze of {rows} x {cols} rooms is too large to draw: a picture has at most {MAX_SIDE} a side"
    )]
    TooLarge {
        /// The maze's rows.
        rows: u32,
        /// The maze's columns.
        cols: u32,
    },
    /// The image library failed.
    #[error("the picture could not be encoded: {0}")]
    Encode(String),
}

impl Scene<'_> {
    /// Checks that the map is small enough for a picture, so that no search need be wasted on it.
    ///
    /// # Errors
    /// [`DrawError::TooLarge`].
    pub fn check_size(&self) -> Result<(), DrawError> {
        let (rows, cols) = (self.map().rows(), self.map().cols());
        if rows.max(cols) > MAX_SIDE { Err(DrawError::TooLarge { rows, cols }) } else { Ok(()) }
    }

    /// The scene as an SVG document, with a legend.
    ///
    /// ```
    /// # use {maze_model::{Maze, Wall}, maze_render::Scene};
    /// let svg = Scene::new(&Maze::new(2, 3, Wall::Empty)?).to_svg()?;
    /// assert!(svg.contains("solid wall"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`DrawError`].
    pub fn to_svg(&self) -> Result<String, DrawError> {
        let picture = Picture::new(self)?;
        svg::encode(&picture.drawing(), picture.bitmap())
    }

    /// The scene as the bytes of a PNG file, with a legend. It needs no installed fonts.
    ///
    /// ```no_run
    /// # use {maze_model::{Maze, Wall}, maze_render::Scene};
    /// std::fs::write("maze.png", Scene::new(&Maze::new(2, 3, Wall::Empty)?).to_png()?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`DrawError`].
    pub fn to_png(&self) -> Result<Vec<u8>, DrawError> {
        let picture = Picture::new(self)?;
        let drawing = picture.drawing();
        // Small pictures get twice the pixels, to stay sharp on dense screens.
        let is_small = picture.frame.is_detailed && drawing.size.0.max(drawing.size.1) < 1500.0;
        png::encode(&drawing, picture.bitmap(), if is_small { 2.0 } else { 1.0 })
    }
}

struct Picture<'a> {
    scene: &'a Scene<'a>,
    frame: Frame,
    palette: Palette,
}

impl<'a> Picture<'a> {
    fn new(scene: &'a Scene<'a>) -> Result<Self, DrawError> {
        scene.check_size()?;
        Ok(Self { scene, frame: Frame::new(scene), palette: Palette::new(scene) })
    }

    fn drawing(&self) -> Drawing {
        let mut map = Canvas::default();
        let shapes = self.frame.is_detailed.then_some(self.scene.subject);
        match shapes {
            Some(Subject::Maze(maze)) => {
                self.draw_rooms(&mut map);
                self.draw_walls(&mut map, maze);
            }
            Some(Subject::Tiles(tiles)) => self.draw_tiles(&mut map, tiles),
            None => {}
        }
        self.draw_route(&mut map);
        self.draw_links(&mut map);
        // A diagonal route passes through the rooms' corners, so their labels go on top of it.
        match shapes {
            Some(Subject::Maze(maze)) => {
                self.label_rooms(&mut map);
                self.draw_spirits(&mut map, maze);
            }
            Some(Subject::Tiles(tiles)) => self.label_tiles(&mut map, tiles),
            None => {}
        }
        self.draw_powers(&mut map);
        self.draw_landmarks(&mut map);
        let (legend, size) = self.legend();
        Drawing { size, map, legend }
    }
}

fn encode_error(error: impl ToString) -> DrawError {
    DrawError::Encode(error.to_string())
}
