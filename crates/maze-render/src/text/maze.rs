use fear_rules::{Moves, Query};
use maze_model::{Room, Wall};

use super::{BLANK, CROSSED_SPIRIT, Glyph, ROUTE, SOLID, SPIRIT, visible};
use crate::{Scene, subject::Walls};

impl Scene<'_> {
    pub(super) fn maze_glyphs(&self, maze: Walls<'_>) -> Vec<Vec<Glyph>> {
        let mut lines =
            vec![vec![SOLID; 2 * maze.cols() as usize + 1]; 2 * maze.rows() as usize + 1];
        // Puts a glyph half way between two rooms, or in a room if both are that one.
        let mut put = |a: Room, b: Room, glyph: Glyph| {
            lines[(a.row + b.row + 1) as usize][(a.col + b.col + 1) as usize] = glyph;
        };
        maze.rooms().for_each(|room| put(room, room, BLANK));
        for (room, side, wall) in maze.inner_walls() {
            let glyph = match wall {
                Wall::Solid => SOLID,
                Wall::Empty => BLANK,
                Wall::Spirit(_) => (visible(wall.to_char()), SPIRIT),
            };
            put(room, room.neighbour(side).unwrap_or(room), glyph);
        }
        let moves = self.query.map_or(Moves::EIGHT, Query::moves);
        for (from, side, to) in self.grid_steps() {
            let glyph = match moves.step(maze.0, from, side).map(|(_, wall)| wall) {
                Some(wall @ Wall::Spirit(_)) => (visible(wall.to_char()), CROSSED_SPIRIT),
                Some(Wall::Solid) => ('%', ROUTE),
                Some(Wall::Empty) | None => ('·', ROUTE),
            };
            put(from, to, glyph);
        }
        self.room_glyphs().into_iter().for_each(|(room, glyph)| put(room, room, glyph));
        lines
    }
}
