//! A map of the user's own kind, in which every step has a wall to itself.

use maze_model::{Direction, Link, Map, Room, Wall};

/// A map whose steps need not match the way back.
#[derive(Clone, Debug)]
pub struct StepMap {
    cols: u32,
    walls: Vec<[Wall; 4]>,
    /// Its links.
    pub links: Vec<Link>,
}

impl StepMap {
    /// A map with the walls that `wall` gives, also for steps that would leave it.
    pub fn from_fn(rows: u32, cols: u32, mut wall: impl FnMut(Room, Direction) -> Wall) -> Self {
        let rooms = (0..rows * cols).map(|index| Room::new(index / cols, index % cols));
        Self {
            cols,
            links: Vec::new(),
            walls: rooms.map(|room| Direction::ALL.map(|side| wall(room, side))).collect(),
        }
    }

    /// A copy of `map` that claims to have no outer wall, which engines must ignore.
    pub fn copy(map: &dyn Map) -> Self {
        let wall = |room, side| map.step(room, side).map_or(Wall::Empty, |(_, wall)| wall);
        Self { links: map.links(), ..Self::from_fn(map.rows(), map.cols(), wall) }
    }

    /// Changes one step.
    pub fn set(&mut self, room: Room, side: Direction, wall: Wall) {
        self.walls[(room.row * self.cols + room.col) as usize][side as usize] = wall;
    }
}

impl Map for StepMap {
    fn rows(&self) -> u32 {
        self.walls.len() as u32 / self.cols
    }

    fn cols(&self) -> u32 {
        self.cols
    }

    fn links(&self) -> Vec<Link> {
        self.links.clone()
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        self.contains(room)
            .then(|| self.walls[(room.row * self.cols + room.col) as usize][direction as usize])
    }
}
