//! The tiles of each tile family. The order in which dice are thrown is part of what a seed means.

use maze_model::{Direction, Map, MazeError, Room, TileMap, Wall};

use crate::dice::Dice;

/// A cellular automaton on random rock, with all but its largest cave filled in.
pub(crate) fn cave(rows: u32, cols: u32, dice: &mut Dice) -> Result<TileMap, MazeError> {
    let rock_if = |is_rock: bool| if is_rock { Wall::Solid } else { Wall::Empty };
    let mut tiles = TileMap::from_fn(rows, cols, |_| rock_if(dice.percent(45)))?;
    for _ in 0..4 {
        tiles = TileMap::from_fn(rows, cols, |room| rock_if(rock_around(&tiles, room) >= 5))?;
    }
    // If the rock has closed in altogether, this opens one tile.
    let mut unfilled = tiles.clone();
    let mut largest = (0, Room::new(rows / 2, cols / 2));
    for room in tiles.rooms() {
        let size = flood(&mut unfilled, room, |_| Ok(()))?;
        largest = if size > largest.0 { (size, room) } else { largest };
    }
    tiles.set_tile(largest.1, Wall::Empty)?;
    flood(&mut tiles, largest.1, |room| unfilled.set_tile(room, Wall::Empty))?;
    Ok(unfilled)
}

/// Value noise in four octaves, stretched over the range of scariness. All in whole numbers, so
/// that every platform agrees.
pub(crate) fn terrain(rows: u32, cols: u32, dice: &mut Dice) -> Result<TileMap, MazeError> {
    let solid = TileMap::new(rows, cols, Wall::Solid)?;
    let octaves = [64, 32, 16, 8].map(|period| Octave::new(period, rows, cols, dice));
    let height = |room: Room| octaves.iter().map(|octave| octave.at(room)).sum::<u64>();
    let heights = solid.rooms().map(height);
    let (low, high) = heights.fold((u64::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
    TileMap::from_fn(rows, cols, |room| dice.scaled(height(room) - low, (high - low).max(1)))
}

/// The solid tiles among the nine around `room`. Beyond the edge, all is rock.
fn rock_around(tiles: &TileMap, room: Room) -> usize {
    let around = |at: u32| [at.wrapping_sub(1), at, at + 1];
    let rooms = around(room.row).map(|row| around(room.col).map(|col| Room::new(row, col)));
    rooms.as_flattened().iter().filter(|&&room| tiles.tile(room) != Some(Wall::Empty)).count()
}

/// Fills the cave around `room`, shows each of its tiles to `visit`, and counts them.
fn flood(
    tiles: &mut TileMap,
    room: Room,
    mut visit: impl FnMut(Room) -> Result<(), MazeError>,
) -> Result<usize, MazeError> {
    let mut todo = std::collections::VecDeque::new();
    let mut next = Some(room);
    let mut size = 0;
    while let Some(room) = next {
        if tiles.tile(room) == Some(Wall::Empty) {
            tiles.set_tile(room, Wall::Solid)?;
            visit(room)?;
            size += 1;
            todo.extend(Direction::ALL.into_iter().filter_map(|side| room.neighbour(side)));
        }
        next = todo.pop_front();
    }
    Ok(size)
}

/// Random heights at every `period` rooms, with smooth slopes in between.
struct Octave {
    period: u32,
    across: usize,
    heights: Vec<u8>,
}

impl Octave {
    fn new(period: u32, rows: u32, cols: u32, dice: &mut Dice) -> Self {
        let [down, across] = [rows, cols].map(|side| (side / period + 2) as usize);
        Self {
            period,
            across,
            heights: (0..down * across).map(|_| dice.below(256) as u8).collect(),
        }
    }

    /// The height, weighted by the period, so that broad hills are higher than narrow ones.
    fn at(&self, Room { row, col }: Room) -> u64 {
        let period = u64::from(self.period);
        let blend = |at: u32, a: u64, b: u64| {
            let t = u64::from(at) % period;
            let eased = t * t * (3 * period - 2 * t);
            (a * (period.pow(3) - eased) + b * eased) / period.pow(3)
        };
        let corner = (row / self.period) as usize * self.across + (col / self.period) as usize;
        let height = |offset: usize| 16 * period * u64::from(self.heights[corner + offset]);
        let [upper, lower] = [0, self.across].map(|at| blend(col, height(at), height(at + 1)));
        blend(row, upper, lower)
    }
}
