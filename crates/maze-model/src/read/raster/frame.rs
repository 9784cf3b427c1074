//! The outer wall of a maze in a picture, and the gaps in it.

use std::{collections::HashSet, ops::RangeInclusive};

use crate::{Direction, Map, Room, TileMap, Wall};

/// Posts and soft edges may stick out of the outer wall by this many pixels.
const MAX_OVERHANG: u32 = 2;
/// No notch in an outer wall has more pixels than this.
const MAX_NOTCH: usize = 1 << 16;

/// A rectangle of tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rectangle {
    pub(super) first: Room,
    pub(super) last: Room,
}

impl Rectangle {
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

    /// The middle of each of the first three gaps in its edge, row by row.
    ///
    /// A smoothed wall has rounded corners and a ragged edge, which are gaps that lead nowhere. So
    /// if there are too many, and just two lead further in, those two are given.
    pub(super) fn gaps(self, tiles: &TileMap) -> Vec<Room> {
        let mut edge = self.edge();
        // A gap may span the corner at which the edge begins.
        let Some(wall) = edge.iter().position(|&room| is_solid(tiles, room)) else {
            return Vec::new();
        };
        edge.rotate_left(wall);
        let gaps = edge.split(|&room| is_solid(tiles, room)).filter(|gap| !gap.is_empty());
        let mut gaps = Vec::from_iter(gaps);
        if gaps.len() > 2 {
            let doors =
                Vec::from_iter(gaps.iter().copied().filter(|gap| leads_in(tiles, gap)).take(3));
            if doors.len() == 2 {
                gaps = doors;
            }
        }
        let mut middles = Vec::from_iter(gaps.iter().map(|gap| gap[gap.len() / 2]));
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

/// Whether more open tiles lie behind a gap than a notch of its width could have.
fn leads_in(tiles: &TileMap, gap: &[Room]) -> bool {
    let most_in_notch = (gap.len() + 2).saturating_pow(2).min(MAX_NOTCH);
    let mut seen = HashSet::from([gap[0]]);
    let mut pending = vec![gap[0]];
    while seen.len() <= most_in_notch
        && let Some(room) = pending.pop()
    {
        let steps = Direction::ALL.into_iter().filter_map(|side| tiles.step(room, side));
        pending.extend(
            steps
                .filter(|&(next, tile)| tile != Wall::Solid && seen.insert(next))
                .map(|(next, _)| next),
        );
    }
    seen.len() > most_in_notch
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
