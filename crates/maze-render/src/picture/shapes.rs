//! The rooms, walls and spirits of a small maze.

use maze_model::{Direction, Room, Wall};

use super::{
    Picture,
    canvas::{Anchor, Canvas, Point},
    font::can_draw,
    palette::{self, FLOOR, INK},
};
use crate::subject::Walls;

impl Picture<'_> {
    pub(super) fn draw_rooms(&self, canvas: &mut Canvas) {
        let frame = &self.frame;
        let maze = self.scene.map();
        canvas.rect((frame.margin, frame.margin), frame.size, FLOOR);
        for room in maze.rooms() {
            if self.scene.field.is_some() {
                let colour = self.palette.room(self.scene, room);
                canvas.rect(frame.corner(room), (frame.pitch, frame.pitch), colour);
            }
            self.number(canvas, room);
        }
    }

    /// Writes each room's fear in its top left corner.
    pub(super) fn label_rooms(&self, canvas: &mut Canvas) {
        let Some(field) = self.scene.field else { return };
        for room in self.scene.map().rooms() {
            let Some(fear) = field(room).map(|fear| self.scene.label(fear)) else { continue };
            let (left, top) = self.frame.corner(room);
            let size = (75.0 / fear.len() as f32).min(9.0);
            let colour = palette::lettering(self.palette.room(self.scene, room));
            canvas.text((left + 6.0, top + 11.0), size, colour, Anchor::Start, &fear);
        }
    }

    /// Writes the numbers of a room's row and column in the margin, if it is the first in them.
    pub(super) fn number(&self, canvas: &mut Canvas, room: Room) {
        let frame = &self.frame;
        let (x, y) = self.frame.centre(room);
        if room.row == 0 {
            canvas.text((x, frame.margin / 2.0), 11.0, INK, Anchor::Middle, &room.col.to_string());
        }
        if room.col == 0 {
            canvas.text((frame.margin / 2.0, y), 11.0, INK, Anchor::Middle, &room.row.to_string());
        }
    }

    pub(super) fn draw_walls(&self, canvas: &mut Canvas, maze: Walls<'_>) {
        let near = self.frame.margin;
        let (width, height) = self.frame.size;
        for (room, side, wall) in maze.inner_walls() {
            let (x, y) = self.wall_centre(room, side);
            let ends = |reach: f32| match side {
                Direction::East => [(x, y - reach), (x, y + reach)],
                _ => [(x - reach, y), (x + reach, y)],
            };
            let half = self.frame.pitch / 2.0;
            match self.palette.spirit(wall) {
                Some(colour) => canvas.line(&ends(half - 7.0), 3.0, colour),
                None if wall == Wall::Solid => canvas.line(&ends(half), 5.0, INK),
                None => {}
            }
            if side == Direction::East && room.row > 0 {
                canvas.dot((x, y - half), 2.5, INK);
            }
        }
        let right = near + width;
        let bottom = near + height;
        canvas.line(
            &[(near, near), (right, near), (right, bottom), (near, bottom), (near, near)],
            5.0,
            INK,
        );
    }

    /// Each spirit shows its character or, failing that, its scariness.
    pub(super) fn draw_spirits(&self, canvas: &mut Canvas, maze: Walls<'_>) {
        for (room, side, wall) in maze.inner_walls() {
            let (Some(colour), Wall::Spirit(scariness)) = (self.palette.spirit(wall), wall) else {
                continue;
            };
            let name = wall.to_char().filter(|&c| can_draw(c));
            let name = name.map_or_else(|| format!("{scariness:02}"), String::from);
            let size = (28.0 / name.chars().count() as f32).min(12.0);
            let centre = self.wall_centre(room, side);
            canvas.disc(centre, 10.0, colour);
            canvas.text(centre, size, palette::lettering(colour), Anchor::Middle, &name);
        }
    }

    fn wall_centre(&self, room: Room, side: Direction) -> Point {
        self.frame.between(room, room.neighbour(side).unwrap_or(room))
    }
}
