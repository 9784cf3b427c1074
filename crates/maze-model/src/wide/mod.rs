mod table;

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering},
};

use crate::{Direction, Link, Map, MazeError, Passage, Room, TileMap, Wall};
use table::Table;

/// Making the table takes about as long as looking at each room of the map this many times.
const LOOKS_PER_ROOM: u64 = 16;

/// A map as a walker sees it who covers a square of rooms, and is named by the top left one.
///
/// The walker never steps to where it would stand over what is solid or impassable to it, or over
/// the edge of the map. A step meets the dearest of what its leading edge meets, and among equals the
/// scariest. Since that hides the rest, the map holds only for the rule that it was made with.
///
/// An engine takes this like any other map. A power takes the walker one step to where it does not fit. A link
/// takes its top left from room to room, if it fits in both.
///
/// At first each step takes time for all the rooms that the walker covers. Once that adds up to a few
/// passes over the map, it makes a table of 9 bytes a room, with which a step takes constant time.
///
/// ```
/// use maze_model::{Direction, Map, Passage, Room, TileMap, Wall, Wide};
///
/// let mut tiles = TileMap::new(3, 3, Wall::Empty)?;
/// tiles.set_tile(Room::new(1, 2), Wall::with_cost(5))?;
/// tiles.set_tile(Room::new(2, 0), Wall::Solid)?;
/// let rule = |passage: Passage| Some(passage.scariness());
/// let ogre = Wide::new(&tiles, 2, &rule)?;
/// assert_eq!(ogre.wall(Room::new(0, 0), Direction::East), Some(Wall::with_cost(5)));
/// assert_eq!(ogre.wall(Room::new(0, 0), Direction::South), Some(Wall::Solid));
/// # Ok::<(), maze_model::MazeError>(())
/// ```
#[doc(alias = "clearance", alias = "agent size")]
#[derive(Debug)]
pub struct Wide<'a, M: ?Sized, R> {
    map: &'a M,
    size: u32,
    rule: &'a R,
    /// How many steps have been found without the table.
    asked: AtomicUsize,
    table: OnceLock<Table>,
}

/// What a [`Wide`] walker must know of its rule. `Rule` in `fear-rules` is one, and so is a function.
pub trait Prices {
    /// A number that is higher for a dearer passage; `None` for an impassable one.
    fn price(&self, passage: Passage) -> Option<u32>;

    /// Whether no passage is impassable, if that is known. It spares looking for one.
    fn passes_all(&self) -> bool {
        false
    }
}

impl<F: Fn(Passage) -> Option<u32>> Prices for F {
    fn price(&self, passage: Passage) -> Option<u32> {
        self(passage)
    }
}

impl<'a, M: Map + ?Sized, R: Prices> Wide<'a, M, R> {
    /// `map` for a walker of `size` x `size` rooms, whose queries have this `rule`.
    ///
    /// # Errors
    /// [`MazeError::NoWidth`] for a size of 0.
    pub fn new(map: &'a M, size: u32, rule: &'a R) -> Result<Self, MazeError> {
        if size == 0 {
            Err(MazeError::NoWidth)
        } else {
            Ok(Self { map, size, rule, asked: AtomicUsize::new(0), table: OnceLock::new() })
        }
    }

    /// Checks that the walker can stand in `room`.
    ///
    /// # Errors
    /// [`MazeError::Outside`] or [`MazeError::NoFit`].
    pub fn check_fit(&self, room: Room) -> Result<(), MazeError> {
        if !self.contains(room) {
            Err(MazeError::Outside(room))
        } else if self.fits(room) {
            Ok(())
        } else {
            Err(MazeError::NoFit(room, self.size))
        }
    }

    /// The rooms in which the walker covers `room`, whether or not it fits there.
    ///
    /// These are the goals for touching `room`, the rooms to avoid if it is occupied, and those
    /// whose steps change when it does.
    pub fn covering(&self, room: Room) -> impl Iterator<Item = Room> + use<M, R> {
        let size = self.size;
        // A room outside the map is passed on as it is, so that a query can report it.
        let reach = if self.contains(room) { size - 1 } else { 0 };
        let up_to = move |last: u32| last.saturating_sub(reach)..=last;
        up_to(room.row).flat_map(move |row| up_to(room.col).map(move |col| Room::new(row, col)))
    }

    fn is_within_bounds(&self, room: Room) -> bool {
        self.rows().saturating_sub(room.row) >= self.size
            && self.cols().saturating_sub(room.col) >= self.size
    }

    fn fits(&self, corner: Room) -> bool {
        self.is_within_bounds(corner)
            && self.covered(corner).all(|room| match self.map.as_tiles() {
                Some(tiles) => tiles.tile(room).and_then(|tile| self.pass(tile)).is_some(),
                None => self.is_clear(corner, room),
            })
    }

    /// Whether a covered room is no solid tile, and has no solid wall towards another such room.
    /// A ledge is solid only one way, so the walker may stand across it.
    fn is_clear(&self, corner: Room, room: Room) -> bool {
        let is_covered = |next: &Room| {
            next.row.wrapping_sub(corner.row) < self.size
                && next.col.wrapping_sub(corner.col) < self.size
        };
        let mut can_be_entered = self.size == 1;
        for side in Direction::ALL {
            let Some(next) = room.neighbour(side).filter(is_covered) else { continue };
            if self.passage(next, side.opposite()).is_some() {
                can_be_entered = true;
            } else if self.passage(room, side).is_none() {
                return false;
            }
        }
        can_be_entered
    }

    fn covered(&self, corner: Room) -> impl Iterator<Item = Room> {
        let cols = move |row: u32| (0..self.size).map(move |col| Room::new(row, corner.col + col));
        (corner.row..corner.row + self.size).flat_map(cols)
    }

    fn passage(&self, room: Room, side: Direction) -> Option<Passage> {
        self.pass(self.map.wall(room, side)?)
    }

    /// The way through `wall`, unless that is solid or impassable.
    fn pass(&self, wall: Wall) -> Option<Passage> {
        wall.passage().filter(|&passage| self.rule.price(passage).is_some())
    }

    /// A room of the leading edge.
    fn leading_room(&self, corner: Room, side: Direction, along: u32) -> Room {
        let last = self.size - 1;
        let (down, right) = match side {
            Direction::North => (0, along),
            Direction::South => (last, along),
            Direction::West => (along, 0),
            Direction::East => (along, last),
        };
        Room::new(corner.row.saturating_add(down), corner.col.saturating_add(right))
    }

    /// Whether the walker can take the step from `corner`. No part of it can climb a ledge.
    fn can_step(&self, corner: Room, side: Direction, table: Option<&Table>) -> bool {
        let next = corner.neighbour(side).filter(|&next| self.is_within_bounds(next));
        let Some(next) = next.filter(|_| self.is_within_bounds(corner)) else { return false };
        match table {
            Some(table) => {
                table.is_open(corner, side) && table.fits(next).unwrap_or_else(|| self.fits(next))
            }
            None => {
                self.fits(next)
                    && self.covered(corner).all(|room| self.passage(room, side).is_some())
            }
        }
    }

    /// The table, if it has paid for itself and holds for the steps from `corner`.
    fn table(&self, corner: Room) -> Option<&Table> {
        if !self.is_within_bounds(corner) {
            return None;
        }
        self.table.get().or_else(|| {
            let asked = self.asked.fetch_add(1, Ordering::Relaxed) as u64;
            let looks = asked.saturating_mul(u64::from(self.size).pow(2));
            let rooms = u64::from(self.rows()) * u64::from(self.cols());
            let pays = looks / LOOKS_PER_ROOM > rooms && self.check_size().is_ok();
            pays.then(|| self.table.get_or_init(|| Table::new(self)))
        })
    }
}

impl<M: Map + ?Sized, R: Prices> Map for Wide<'_, M, R> {
    fn rows(&self) -> u32 {
        self.map.rows()
    }

    fn cols(&self) -> u32 {
        self.map.cols()
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        if self.size == 1 {
            return self.map.wall(room, direction);
        }
        let price = |passage: Passage| self.rule.price(passage);
        let table = self.table(room);
        // The rooms of the leading edge that may matter, in as much of it as lies on the map.
        let dearest =
            table.map(|table| table.dearest(self.leading_room(room, direction, 0), direction));
        let along = dearest.map_or(0..self.size, |along| along..along + 1);
        let steps = along
            .map_while(|along| self.map.step(self.leading_room(room, direction, along), direction));
        let mut leading = steps.filter_map(|(_, wall)| wall.passage());
        let passage = if self.can_step(room, direction, table) {
            leading.max_by_key(|&passage| (price(passage), passage))
        } else if self.rule.passes_all() {
            None
        } else {
            // An impassable passage is shown as it is, since no power may cross it.
            leading.find(|&passage| price(passage).is_none())
        };
        self.contains(room).then(|| passage.map_or(Wall::Solid, Wall::from))
    }

    fn links(&self) -> Vec<Link> {
        // A faulty link is passed on as it is, so that an engine can report it.
        let is_misfit = |room: Room| self.size > 1 && self.contains(room) && !self.fits(room);
        let mut links = self.map.links();
        links.retain(|link| !is_misfit(link.from) && !is_misfit(link.to));
        links
    }

    fn as_tiles(&self) -> Option<&TileMap> {
        self.map.as_tiles().filter(|_| self.size == 1)
    }
}
