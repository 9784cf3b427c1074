//! The tiles of a small tile map.

use maze_model::Wall;

use super::{
    Picture,
    canvas::{Anchor, Canvas},
    font::can_draw,
    palette::lettering,
};
use crate::subject::Tiles;

impl Picture<'_> {
    pub(super) fn draw_tiles(&self, canvas: &mut Canvas, tiles: Tiles<'_>) {
        let pitch = self.frame.pitch;
        for room in tiles.rooms() {
            let (left, top) = self.frame.corner(room);
            let colour = self.palette.tile(self.scene, tiles, room);
            let inset = if tiles.tile(room) == Some(Wall::Solid) { 0.0 } else { 0.5 };
            canvas.rect(
                (left + inset, top + inset),
                (pitch - 2.0 * inset, pitch - 2.0 * inset),
                colour,
            );
            self.number(canvas, room);
        }
    }

    /// Each tile shows its cost or its character at the top, and its fear at the bottom.
    pub(super) fn label_tiles(&self, canvas: &mut Canvas, tiles: Tiles<'_>) {
        let pitch = self.frame.pitch;
        for room in tiles.rooms() {
            let (left, top) = self.frame.corner(room);
            let colour = self.palette.tile(self.scene, tiles, room);
            let name = match (self.scene.character(room), tiles.tile(room)) {
                (None, Some(Wall::Spirit(cost))) => Some(self.scene.cost_label(cost.get().into())),
                (Some(c), Some(Wall::Empty)) if !".0".contains(c) && can_draw(c) => Some(c.into()),
                _ => None,
            };
            let fear =
                self.scene.field.and_then(|field| field(room)).map(|fear| self.scene.label(fear));
            for (text, y) in [(name, top + 7.0), (fear, top + pitch - 7.0)] {
                let Some(text) = text else { continue };
                canvas.text(
                    (left + 2.5, y),
                    (55.0 / text.len() as f32).min(9.0),
                    lettering(colour),
                    Anchor::Start,
                    &text,
                );
            }
        }
    }
}
