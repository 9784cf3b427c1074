//! The rooms, walls and spirits of a large map.

use base64::prelude::{BASE64_STANDARD, Engine};
use colorous::Color;
use maze_model::{Direction, Wall};
use resvg::tiny_skia::{ColorU8, IntRect, Pixmap};

use super::{DrawError, Picture, encode_error, palette::INK, svg::Svg};
use crate::subject::{Subject, Tiles, Walls};

/// An embedded image has at most this many pixels, because libxml2 refuses a long attribute.
const STRIP_PIXELS: u32 = 1 << 18;

impl Picture<'_> {
    /// `None` for a map that is drawn in shapes.
    pub(super) fn bitmap(&self) -> Option<Pixmap> {
        match self.scene.subject {
            _ if self.frame.is_detailed => None,
            Subject::Maze(maze) => self.maze_bitmap(maze),
            Subject::Tiles(tiles) => self.tile_bitmap(tiles),
        }
    }

    /// Adds the bitmap to `svg`, in horizontal strips.
    pub(super) fn embed_bitmap(&self, svg: &mut Svg) -> Result<(), DrawError> {
        let Some(bitmap) = self.bitmap() else { return Ok(()) };
        let (margin, width) = (self.frame.margin, bitmap.width());
        let rows = STRIP_PIXELS / width;
        for top in (0..bitmap.height()).step_by(rows as usize) {
            // Strips overlap, so that no seam shows when a viewer scales them down.
            let (y, height) = (margin + top as f32, (rows + 8).min(bitmap.height() - top));
            let strip = IntRect::from_xywh(0, top as i32, width, height)
                .and_then(|rect| bitmap.clone_rect(rect));
            let data = BASE64_STANDARD.encode(
                strip
                    .ok_or_else(|| encode_error("no pixels"))?
                    .encode_png()
                    .map_err(encode_error)?,
            );
            // Inkscape 1.2 does not know the plain `href` of SVG 2.
            svg.add(format_args!(
                r#"<image xmlns:xlink="http://www.w3.org/1999/xlink" x="{margin}" y="{y}" width="{width}" height="{height}" xlink:href="data:image/png;base64,{data}"/>"#
            ));
        }
        Ok(())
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
    let (width, pixels) = (pixmap.width(), pixmap.pixels_mut());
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
