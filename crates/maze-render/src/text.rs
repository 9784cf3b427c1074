//! The maze as in its file, with the route marked on it.

use std::{collections::HashMap, iter::repeat_n};

use maze_model::{Direction, Room, Wall};
use unicode_width::UnicodeWidthChar;

use crate::{Scene, escape::is_visible, scene::Landmark};

/// A character, and the ANSI code of its colour.
type Glyph = (char, &'static str);

const BLANK: Glyph = (' ', "");
const SOLID: Glyph = ('#', "2");
const SPIRIT: &str = "35";
const ROUTE: &str = "1;36";
const CROSSED_SPIRIT: &str = "1;31";

impl Scene<'_> {
    /// The maze as text, with the route marked.
    ///
    /// Each room on the route shows the way out of it: an arrow, or `+` if it is left in several
    /// directions. A solid wall crossed by a power is `%`. A spirit with no visible character is
    /// `�`. A column with a wide character in it is wide from top to bottom.
    pub fn to_text(&self) -> String {
        self.text(false)
    }

    /// [`Scene::to_text`] with ANSI colours.
    pub fn to_coloured_text(&self) -> String {
        self.text(true)
    }

    fn text(&self, is_coloured: bool) -> String {
        let lines = self.glyphs();
        let width = |(c, _): Glyph| c.width().unwrap_or(1);
        let widths: Vec<usize> = (0..lines[0].len())
            .map(|column| lines.iter().map(|line| width(line[column])).fold(1, usize::max))
            .collect();
        let mut text = String::new();
        for line in lines {
            for (glyph @ (c, colour), column_width) in line.into_iter().zip(&widths) {
                let is_painted = is_coloured && glyph != BLANK;
                if is_painted {
                    text.extend(["\x1b[", colour, "m"]);
                }
                text.push(c);
                text.extend(repeat_n(
                    if glyph == SOLID { c } else { ' ' },
                    column_width - width(glyph),
                ));
                if is_painted {
                    text.push_str("\x1b[0m");
                }
            }
            text.push('\n');
        }
        text
    }

    fn glyphs(&self) -> Vec<Vec<Glyph>> {
        let (rows, cols) = (self.maze.rows() as usize, self.maze.cols() as usize);
        let mut lines = vec![vec![SOLID; 2 * cols + 1]; 2 * rows + 1];
        // Puts a glyph half way between two rooms, or in a room if both are that one.
        let mut put = |a: Room, b: Room, glyph: Glyph| {
            lines[(a.row + b.row + 1) as usize][(a.col + b.col + 1) as usize] = glyph;
        };
        self.maze.rooms().for_each(|room| put(room, room, BLANK));
        for (room, side, wall) in self.maze.inner_walls() {
            put(room, room.neighbour(side).unwrap_or(room), wall_glyph(wall));
        }
        let mut arrows = HashMap::new();
        for (from, to) in
            self.steps().filter(|&(a, b)| self.maze.contains(a) && self.maze.contains(b))
        {
            let Some(side) = from.direction_to(to) else { continue };
            let arrow = *arrows
                .entry(from)
                .and_modify(|old| {
                    *old = if *old == arrow(side) { *old } else { '+' };
                })
                .or_insert(arrow(side));
            put(from, from, (arrow, ROUTE));
            put(
                from,
                to,
                match self.maze.wall(from, side) {
                    Some(wall @ Wall::Spirit(_)) => (wall_glyph(wall).0, CROSSED_SPIRIT),
                    Some(Wall::Empty) => ('·', ROUTE),
                    _ => ('%', ROUTE),
                },
            );
        }
        for (room, landmarks) in self.landmarks() {
            let colour = if landmarks.contains(&Landmark::Light) { "1;7;33" } else { "1;7;32" };
            put(room, room, (landmarks[0].letter(), colour));
        }
        lines
    }
}

fn wall_glyph(wall: Wall) -> Glyph {
    match wall {
        Wall::Solid => SOLID,
        Wall::Empty => BLANK,
        Wall::Spirit(_) => {
            (wall.to_char().filter(|&c| is_visible(c)).unwrap_or('\u{fffd}'), SPIRIT)
        }
    }
}

fn arrow(direction: Direction) -> char {
    match direction {
        Direction::North => '↑',
        Direction::South => '↓',
        Direction::East => '→',
        Direction::West => '←',
    }
}
