//! The flat arrays, and the searches that run on them.

mod any;
mod buckets;
mod cell;
mod horizon;
mod meet;
mod retrace;
mod search;
mod spread;
mod tiles;
mod walker;

use fear_solvers::{Fear, SearchError};
use maze_model::{Direction, Maze, Room, Wall};

pub(crate) use any::{AnyBoard, either};

use crate::{
    census::Census,
    layout::{Layout, Place, TILE_LEN},
};
use buckets::{Buckets, Entry};
use cell::{Cell, Size, Way, to_fear};
use tiles::Tiles;

#[derive(Clone)]
pub(crate) struct Board<S: Size> {
    layout: Layout,
    cells: Vec<Cell<S>>,
    /// Where the current round has changed cells.
    tiles: Tiles,
    buckets: Buckets<S::Level>,
    /// The entries being relaxed.
    wave: Vec<Entry<S::Level>>,
    /// The cells that each earlier round improved, round after round, each in order of place.
    history: Vec<(Place, [Way; 2])>,
    /// Where each earlier round starts in `history`, and where the last one ends.
    rounds: Vec<usize>,
}

/// Why a search ended without its result.
pub(crate) enum Stop {
    /// Fear grew too large for these cells.
    Outgrown,
    Failed(SearchError),
}

impl<S: Size> Board<S> {
    /// Lays out `maze`, and counts its walls on the way. Spirits that do not fit `S` come out wrong.
    fn new(maze: &Maze) -> (Self, Census) {
        let mut census = Census::new();
        let layout = Layout::new(maze);
        let tiles = Tiles::new(layout.len());
        let cells = vec![Cell::walled_in(); tiles.places()];
        let (wave, history, rounds) = (Vec::new(), Vec::new(), vec![0]);
        let mut board =
            Self { layout, cells, tiles, buckets: Buckets::new(), wave, history, rounds };
        for room in maze.rooms() {
            let [south, east] = [Direction::South, Direction::East]
                .map(|side| maze.wall(room, side).unwrap_or(Wall::Solid));
            let cell = &mut board.cells[layout.place(room) as usize];
            (cell.south, cell.east) = (S::from_wall(south), S::from_wall(east));
            census.change(south, 1);
            census.change(east, 1);
        }
        (board, census)
    }

    /// Sets an inner wall.
    #[inline]
    pub(crate) fn set_wall(&mut self, room: Room, direction: Direction, wall: Wall) {
        let place = self.layout.place(room);
        let next = self.layout.neighbours(place)[direction as usize];
        *match direction {
            Direction::North => &mut self.cells[next as usize].south,
            Direction::South => &mut self.cells[place as usize].south,
            Direction::East => &mut self.cells[place as usize].east,
            Direction::West => &mut self.cells[next as usize].east,
        } = S::from_wall(wall);
    }

    #[inline]
    pub(crate) fn fear(&self, place: Place) -> Option<Fear> {
        let level = self.cells[place as usize].level.into();
        (level != S::UNREACHED).then(|| to_fear(level))
    }

    /// The places that the current round has improved.
    pub(crate) fn changed(&self) -> impl Iterator<Item = Place> {
        let places = self.tiles.marked().flatten();
        places.filter(|&place| self.cells[place].ways != [Way::NONE; 2]).map(|place| place as Place)
    }

    /// About how many places the current round has worked on.
    pub(crate) fn touched(&self) -> usize {
        self.tiles.marked().len() * TILE_LEN
    }

    /// Undoes the last search, in time that depends on what it touched and not on the maze.
    fn clear(&mut self) {
        let unreached = S::pack(S::UNREACHED);
        for (place, _) in std::mem::take(&mut self.history) {
            self.cells[place as usize].level = unreached;
        }
        self.rounds.truncate(1);
        for tile in self.tiles.marked() {
            for cell in &mut self.cells[tile] {
                (cell.level, cell.ways) = (unreached, [Way::NONE; 2]);
            }
        }
        self.tiles.clear();
    }
}
