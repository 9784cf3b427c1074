use maze_model::{Room, Wall};

use super::{BLANK, CROSSED_SPIRIT, Glyph, ROUTE, SOLID, SPIRIT, visible};
use crate::{Scene, subject::Tiles};

impl Scene<'_> {
    /// Where every tile is one character, the route replaces them. Longer costs have it beside them.
    pub(super) fn tile_glyphs(&self, tiles: Tiles<'_>) -> Vec<Vec<Glyph>> {
        let cost = |room: Room| Some(tiles.tile(room)?.passage()?.scariness());
        let costs =
            || tiles.rooms().filter(|&room| self.character(room).is_none()).filter_map(cost);
        let digits = costs().map(|cost| self.cost_label(cost.into()).len()).fold(1, usize::max);
        let marks = self.room_glyphs();
        let glyphs = |room: Room| {
            let mark = marks.get(&room).map(|&mark| match (mark, tiles.tile(room)) {
                ((_, ROUTE), Some(Wall::Solid)) => ('%', ROUTE),
                _ => mark,
            });
            let (text, colour) = match (self.character(room), cost(room)) {
                (Some(c), cost) => {
                    (visible(Some(c)).into(), if cost.is_none() { SOLID.1 } else { "" })
                }
                (None, None) => (SOLID.0.into(), SOLID.1),
                (None, Some(_)) if tiles.tile(room) == Some(Wall::Empty) => (".".into(), ""),
                (None, Some(cost)) => (
                    self.cost_label(cost.into()),
                    if mark.is_some() { CROSSED_SPIRIT } else { SPIRIT },
                ),
            };
            let tile = format!("{text:>digits$}")
                .chars()
                .map(|c| if c == ' ' { BLANK } else { (c, colour) })
                .collect();
            match mark {
                Some(mark) if digits == 1 => vec![mark],
                None if digits == 1 => tile,
                mark => [tile, vec![mark.unwrap_or(BLANK), BLANK]].concat(),
            }
        };
        (0..tiles.rows())
            .map(|row| (0..tiles.cols()).flat_map(|col| glyphs(Room::new(row, col))).collect())
            .collect()
    }
}
