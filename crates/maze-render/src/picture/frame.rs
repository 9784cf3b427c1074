use maze_model::Room;

use super::canvas::Point;
use crate::{Scene, subject::Subject};

/// The measures of a picture, in pixels.
pub(super) struct Frame {
    /// Whether the maze is small enough to be drawn in shapes.
    pub(super) is_detailed: bool,
    /// From one room to the next.
    pub(super) pitch: f32,
    /// The size of marks and lettering, relative to a small picture's.
    pub(super) scale: f32,
    pub(super) margin: f32,
    /// The maze's width and height.
    pub(super) size: Point,
}

impl Frame {
    pub(super) fn new(scene: &Scene<'_>) -> Self {
        let (rows, cols) = (scene.map().rows(), scene.map().cols());
        let side = rows.max(cols);
        let is_detailed = side <= 50;
        // A tile needs no room for walls beside it.
        let pitch = match (scene.subject, is_detailed) {
            (Subject::Maze(_), true) => 64,
            (Subject::Tiles(_), true) => 40,
            (Subject::Maze(_), false) => (4000 / side).clamp(2, 16),
            (Subject::Tiles(_), false) => (2000 / side).clamp(1, 16),
        } as f32;
        let scale = if is_detailed { 1.0 } else { (side as f32 * pitch / 1000.0).max(1.0) };
        let size = (cols as f32 * pitch, rows as f32 * pitch);
        Self { is_detailed, pitch, scale, margin: (30.0 * scale).round(), size }
    }

    pub(super) fn centre(&self, room: Room) -> Point {
        self.between(room, room)
    }

    /// The top left of a room.
    pub(super) fn corner(&self, room: Room) -> Point {
        let (x, y) = self.centre(room);
        (x - self.pitch / 2.0, y - self.pitch / 2.0)
    }

    pub(super) fn between(&self, a: Room, b: Room) -> Point {
        let along = |a: u32, b: u32| self.margin + (a as f32 + b as f32 + 1.0) / 2.0 * self.pitch;
        (along(a.col, b.col), along(a.row, b.row))
    }
}
