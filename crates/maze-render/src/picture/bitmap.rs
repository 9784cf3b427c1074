//! The rooms, walls and spirits of a large map.

use colorous::Color;
use maze_model::{Direction, Wall};
use tiny_skia::{ColorU8, Pixmap};

use super::{Picture, palette::INK};
use crate::subject::{Subject, Tiles, Walls};

/// An image of a map, which lies `margin` pixels from the picture's top and left.
pub(super) struct Bitmap {
    pub(super) pixels: Pixmap,
    pub(super) margin: u32,
}

impl Picture<'_> {
    /// `None` for a map that is drawn in shapes.
    pub(super) fn bitmap(&self) -> Option<Bitmap> {
        let pixels = match self.scene.subject {
            _ if self.frame.is_detailed => None,
            Subject::Maze(maze) => self.maze_bitmap(maze),
            Subject::Tiles(tiles) => self.tile_bitmap(tiles),
        };
        Some(Bitmap { pixels: pixels?, margin: self.frame.margin as u32 })
    }

    fn tile_bitmap(&self, tiles: Tiles<'_>) -> Option<Pixmap> {
        let pitch = self.frame.pitch as u32;
        let mut pixmap = Pixmap::new(tiles.cols() * pitch, tiles.rows() * pitch)?;
        for room in tiles.rooms() {
            let colour = self.palette.tile(self.scene, tiles, room);
            fill(&mut pixmap, (room.col * pitch, room.row * pitch), (pitch, pitch), colour);
        }
        Some(pixmap)
    }

    fn maze_bitmap(&self, maze: Walls<'_>) -> Option<Pixmap> {
        let pitch = self.frame.pitch as u32;
        let thick = (pitch / 5).max(1);
        let (width, height) = (maze.cols() * pitch + thick, maze.rows() * pitch + thick);
        let mut pixmap = Pixmap::new(width, height)?;
        let mut fill = |corner: (u32, u32), size: (u32, u32), colour: Color| {
            fill(&mut pixmap, corner, size, colour)
        };
        // Walls take up much of a small room, so over a field they only tint it.
        let strength = if self.scene.field.is_some() && pitch < 8 { 0.35 } else { 1.0 };
        fill((0, 0), (width, height), INK);
        for room in maze.rooms() {
            let (x, y) = (room.col * pitch, room.row * pitch);
            let floor = self.palette.room(self.scene, room);
            let (left, top) = (x.max(thick), y.max(thick));
            fill((left, top), (x + pitch - left, y + pitch - top), floor);
            for side in [Direction::North, Direction::West] {
                let Some(wall) = maze.inner_wall(room, side) else { continue };
                // Where there is space, a spirit stops short of the posts, unlike a solid wall.
                let (from, to, colour) = match self.palette.spirit(wall) {
                    Some(colour) => (
                        thick + pitch / 6,
                        pitch - pitch / 6,
                        mix(floor, colour, strength * strength),
                    ),
                    None if wall == Wall::Solid => (0, pitch, mix(floor, INK, strength)),
                    None => continue,
                };
                match side {
                    Direction::North => fill((x + from, y), (to - from, thick), colour),
                    _ => fill((x, y + from), (thick, to - from), colour),
                }
            }
        }
        Some(pixmap)
    }
}

fn fill(
    pixmap: &mut Pixmap,
    (x, y): (u32, u32),
    (across, down): (u32, u32),
    Color { r, g, b }: Color,
) {
    let width = pixmap.width();
    let pixels = pixmap.pixels_mut();
    for y in y..y + down {
        pixels[(y * width + x) as usize..][..across as usize]
            .fill(ColorU8::from_rgba(r, g, b, 255).premultiply());
    }
}

fn mix(under: Color, over: Color, strength: f32) -> Color {
    let mix = |under: u8, over: u8| {
        (f32::from(under) * (1.0 - strength) + f32::from(over) * strength) as u8
    };
    Color { r: mix(under.r, over.r), g: mix(under.g, over.g), b: mix(under.b, over.b) }
}
