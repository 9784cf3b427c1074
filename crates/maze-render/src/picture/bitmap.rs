//! The rooms, walls and spirits of a large maze.

use colorous::Color;
use maze_model::{Direction, Wall};
use resvg::tiny_skia::{ColorU8, Pixmap};

use super::{Picture, palette::INK};

impl Picture<'_> {
    /// `None` for a maze that is drawn in shapes.
    pub(super) fn bitmap(&self) -> Option<Pixmap> {
        let maze = self.scene.maze;
        let pitch = self.frame.pitch as u32;
        let thick = (pitch / 5).max(1);
        let (width, height) = (maze.cols() * pitch + thick, maze.rows() * pitch + thick);
        let mut pixmap = (!self.frame.is_detailed).then(|| Pixmap::new(width, height))??;
        let pixels = pixmap.pixels_mut();
        let mut fill =
            |(x, y): (u32, u32), (across, down): (u32, u32), Color { r, g, b }: Color| {
                for y in y..y + down {
                    let start = (y * width + x) as usize;
                    pixels[start..start + across as usize]
                        .fill(ColorU8::from_rgba(r, g, b, 255).premultiply());
                }
            };
        // Walls take up much of a small room, so over a field they only tint it.
        let strength = if self.scene.field.is_some() && pitch < 8 { 0.35 } else { 1.0 };
        fill((0, 0), (width, height), INK);
        for room in maze.rooms() {
            let (x, y) = (room.col * pitch, room.row * pitch);
            let floor = self.palette.room(self.scene, room);
            let (left, top) = (x.max(thick), y.max(thick));
            fill((left, top), (x + pitch - left, y + pitch - top), floor);
            for (side, is_inner) in [(Direction::North, y > 0), (Direction::West, x > 0)] {
                let Some(wall) = maze.wall(room, side).filter(|_| is_inner) else { continue };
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

fn mix(under: Color, over: Color, strength: f32) -> Color {
    let mix = |under: u8, over: u8| {
        (f32::from(under) * (1.0 - strength) + f32::from(over) * strength) as u8
    };
    Color { r: mix(under.r, over.r), g: mix(under.g, over.g), b: mix(under.b, over.b) }
}
