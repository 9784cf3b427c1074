//! The outer wall of a maze in a picture, and the gaps in it.

use std::ops::RangeInclusive;

use crate::{Map, Room, TileMap, Wall};

/// Posts and soft edges may stick out of the outer wall by this many pixels.
const MAX_OVERHANG: u32 = 2;

/// A rectangle of tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) first: Room,
    pub(super) last: Room,
}

impl Frame {
    pub(super) fn of_map(tiles: &TileMap) -> Self {
        Self { first: Room::new(0, 0), last: Room::new(tiles.rows - 1, tiles.cols - 1) }
    }

    /// The rectangle around all that is solid, if each of its sides is mostly solid and some of its
    /// inside is not.
    pub(super) fn of_outer_wall(tiles: &TileMap) -> Option<Self> {
        let mut in_rows = vec![0; tiles.rows as usize];
        let mut in_cols = vec![0; tiles.cols as usize];
        for room in tiles.rooms().filter(|&room| is_solid(tiles, room)) {
            in_rows[room.row as usize] += 1;
            in_cols[room.col as usize] += 1;
        }
        let all_rows = lines_above(&in_rows, 0)?;
        let all_cols = lines_above(&in_cols, 0)?;
        let sides = |counts: &[u32], all: &RangeInclusive<u32>, across: &RangeInclusive<u32>| {
            let walls = lines_above(counts, across.clone().count() as u32 / 2)?;
            let overhang = (walls.start() - all.start()).max(all.end() - walls.end());
            (overhang <= MAX_OVERHANG).then(|| walls.into_inner())
        };
        let (top, bottom) = sides(&in_rows, &all_rows, &all_cols)?;
        let (left, right) = sides(&in_cols, &all_cols, &all_rows)?;
        let mut inside =
            (top + 1..bottom).flat_map(|row| (left + 1..right).map(move |col| Room::new(row, col)));
        let frame = Self { first: Room::new(top, left), last: Room::new(bottom, right) };
        inside.any(|room| !is_solid(tiles, room)).then_some(frame)
    }

    pub(super) fn contains(self, room: Room) -> bool {
        (self.first.row..=self.last.row).contains(&room.row)
            && (self.first.col..=self.last.col).contains(&room.col)
    }

    /// [`Self::gaps`] for an outer wall. Its outermost pixels may be ragged, so if they show too many,
    /// it is looked at a little further in.
    pub(super) fn gaps_in_wall(self, tiles: &TileMap) -> Vec<Room> {
        let outermost = self.gaps(tiles);
        let mut further_in =
            (1..=MAX_OVERHANG).map_while(|by| self.inset(by)).map(|frame| frame.gaps(tiles));
        if outermost.len() > 2 {
            further_in.find(|gaps| gaps.len() == 2).unwrap_or(outermost)
        } else {
            outermost
        }
    }

    fn inset(self, by: u32) -> Option<Self> {
        let first = Room::new(self.first.row + by, self.first.col + by);
        let last = Room::new(self.last.row.checked_sub(by)?, self.last.col.checked_sub(by)?);
        (first.row < last.row && first.col < last.col).then_some(Self { first, last })
    }

    /// The middle of each of the first three gaps in its edge, row by row.
    pub(super) fn gaps(self, tiles: &TileMap) -> Vec<Room> {
        let mut edge = self.edge();
        // A gap may span the corner at which the edge begins.
        let Some(wall) = edge.iter().position(|&room| is_solid(tiles, room)) else {
            return Vec::new();
        };
        edge.rotate_left(wall);
        let gaps = edge.split(|&room| is_solid(tiles, room)).filter(|gap| !gap.is_empty());
        let mut middles = Vec::from_iter(gaps.map(|gap| gap[gap.len() / 2]));
        middles.sort_unstable();
        middles.dedup();
        middles.truncate(3);
        middles
    }

    /// The tiles of its edge, clockwise.
    fn edge(self) -> Vec<Room> {
        let Self { first, last } = self;
        let top = (first.col..last.col).map(|col| Room::new(first.row, col));
        let right = (first.row..last.row).map(|row| Room::new(row, last.col));
        let bottom = (first.col + 1..=last.col).rev().map(|col| Room::new(last.row, col));
        let left = (first.row + 1..=last.row).rev().map(|row| Room::new(row, first.col));
        top.chain(right).chain(bottom).chain(left).collect()
    }
}

fn is_solid(tiles: &TileMap, room: Room) -> bool {
    tiles.tile(room) == Some(Wall::Solid)
}

/// From the first to the last line whose count is above `least`.
fn lines_above(counts: &[u32], least: u32) -> Option<RangeInclusive<u32>> {
    let first = counts.iter().position(|&count| count > least)?;
    let last = counts.iter().rposition(|&count| count > least)?;
    Some(first as u32..=last as u32)
}
