//! A map as in its file, with the route marked on it.

mod maze;
mod tiles;

use std::{collections::HashMap, iter::repeat_n};

use maze_model::{Heading, Room};
use unicode_width::UnicodeWidthChar;

use crate::{
    Scene,
    escape::is_visible,
    scene::{Landmark, Leg},
    subject::Subject,
};

/// A character, and the ANSI code of its colour.
type Glyph = (char, &'static str);

const BLANK: Glyph = (' ', "");
const SOLID: Glyph = ('#', "2");
const SPIRIT: &str = "35";
const ROUTE: &str = "1;36";
const CROSSED_SPIRIT: &str = "1;31";

impl Scene<'_> {
    /// The map as text, with the route marked.
    ///
    /// Each room on the route shows the way out of it: an arrow, `»` for a link, or `+` if it is left
    /// in several ways. A solid wall or tile crossed by a power is `%`. In a maze, a diagonal step shows what
    /// it meets on the post that it passes. A spirit with no visible character is `�`.
    /// A column with a wide character in it is wide from top to bottom.
    pub fn to_text(&self) -> String {
        self.text(false)
    }

    /// [`Scene::to_text`] with ANSI colours.
    pub fn to_coloured_text(&self) -> String {
        self.text(true)
    }

    fn text(&self, is_coloured: bool) -> String {
        let lines = match self.subject {
            Subject::Maze(maze) => self.maze_glyphs(maze),
            Subject::Tiles(tiles) => self.tile_glyphs(tiles),
        };
        let width = |(c, _): Glyph| c.width().unwrap_or(1);
        let widths: Vec<usize> = (0..lines[0].len())
            .map(|column| lines.iter().map(|line| width(line[column])).fold(1, usize::max))
            .collect();
        let mut text = String::new();
        for line in lines {
            for (glyph @ (c, colour), column_width) in line.into_iter().zip(&widths) {
                let is_painted = is_coloured && !colour.is_empty();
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

    /// The route's steps between neighbouring rooms of the map.
    fn grid_steps(&self) -> impl Iterator<Item = (Room, Heading, Room)> {
        let is_inside = |leg: &Leg| self.map().contains(leg.from) && self.map().contains(leg.to);
        let steps = self.legs().into_iter().filter(move |leg| !leg.is_link && is_inside(leg));
        steps.filter_map(|Leg { from, to, .. }| Some((from, from.heading_to(to)?, to)))
    }

    /// The way out of each room of the route, with the landmarks on top.
    fn room_glyphs(&self) -> HashMap<Room, Glyph> {
        let mut glyphs = HashMap::new();
        let links =
            self.legs().into_iter().filter(|leg| leg.is_link && self.map().contains(leg.from));
        let ways = self.grid_steps().map(|(from, side, _)| (from, arrow(side)));
        for (from, way) in ways.chain(links.map(|leg| (leg.from, '»'))) {
            let glyph = glyphs.entry(from).or_insert((way, ROUTE));
            if glyph.0 != way {
                glyph.0 = '+';
            }
        }
        for (room, landmarks) in self.landmarks() {
            let colour = if landmarks.contains(&Landmark::Light) { "1;7;33" } else { "1;7;32" };
            let is_own_mark = |c: &char| match landmarks[0] {
                Landmark::Start => "SAP".contains(*c),
                Landmark::Goal => "EGFB".contains(*c),
                Landmark::Light => false,
            };
            glyphs.insert(
                room,
                (self.character(room).filter(is_own_mark).unwrap_or(landmarks[0].letter()), colour),
            );
        }
        glyphs
    }
}

fn visible(c: Option<char>) -> char {
    c.filter(|&c| c == ' ' || is_visible(c)).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn arrow(heading: Heading) -> char {
    match heading {
        Heading::North => '↑',
        Heading::South => '↓',
        Heading::East => '→',
        Heading::West => '←',
        Heading::NorthEast => '↗',
        Heading::SouthWest => '↙',
        Heading::NorthWest => '↖',
        Heading::SouthEast => '↘',
    }
}
