//! The edits of a terrain. Each takes constant time.

use maze_model::{Direction, MazeError, Passage, Room, Wall};

use super::{
    Terrain,
    code::{Codes, LARGE, OUTER, SOLID, code_at, encode, number_of, small_number},
    layout::{Place, block_of, cell_of},
    new_version, plane_index, planes,
};

/// The kind of map that a terrain was made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Tiles,
    /// Each step is like its way back, and some differ from others. So it has no tiles.
    Maze,
    /// Its steps do not tell for sure what is a tile and what a wall.
    Other,
}

/// What the steps into a room are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layers {
    tile: Wall,
    /// The thin wall towards the neighbour on each side. An empty passage stands for none.
    walls: [Wall; 4],
}

impl Terrain {
    /// Makes one step meet just this, and leaves the way back as it is: a ledge, or a one-way door.
    ///
    /// # Errors
    /// [`MazeError::Outside`] or [`MazeError::OuterWall`].
    pub fn set_step(
        &mut self,
        room: Room,
        direction: Direction,
        wall: Wall,
    ) -> Result<(), MazeError> {
        self.put_wall(self.inner_step(room, direction)?, direction, wall, |_| wall);
        Ok(())
    }

    /// Changes the thin wall on one side of `room`, for both directions. An empty passage removes it.
    ///
    /// A step through it meets the scarier of the wall and the tile that it enters. On a map of your
    /// own that is no maze and gives no [tiles](maze_model::Map::as_tiles), it meets just the wall.
    ///
    /// # Errors
    /// [`MazeError::Outside`] or [`MazeError::OuterWall`].
    pub fn set_wall(
        &mut self,
        room: Room,
        direction: Direction,
        wall: Wall,
    ) -> Result<(), MazeError> {
        let place = self.inner_step(room, direction)?;
        let has_tiles = self.origin != Origin::Other;
        let step = |tile: Wall| if has_tiles { layered(wall, tile) } else { wall };
        self.put_wall(place, direction, wall, step);
        let next = self.layout.next(place, direction);
        self.put_wall(next, direction.opposite(), wall, step);
        Ok(())
    }

    /// Changes the tile in `room`, which is what the steps into it meet.
    ///
    /// Thin walls stay, be they a maze's own or from [`set_wall`](Self::set_wall) and
    /// [`set_step`](Self::set_step). A step through one meets the scarier of the wall and the tile.
    ///
    /// # Errors
    /// [`MazeError::Outside`].
    pub fn set_tile(&mut self, room: Room, tile: Wall) -> Result<(), MazeError> {
        let place = self.layout.checked_place(room).ok_or(MazeError::Outside(room))?;
        let layers = Layers { tile, ..self.layers(place) };
        for side in Direction::ALL {
            if self.code(place, side) != OUTER {
                let step = layered(layers.walls[side as usize], tile);
                self.edit(self.layout.next(place, side), side.opposite(), step);
            }
        }
        self.remember(place, layers);
        self.bury_links(place, tile);
        Ok(())
    }

    /// On a map of the user's own, a room that no step enters or leaves may just be walled in.
    pub(super) fn is_solid_tile(&self, place: Place) -> bool {
        let is_known = self.origin != Origin::Other
            || Direction::ALL.into_iter().any(|side| self.can_step(place, side));
        is_known && self.layers(place).tile == Wall::Solid
    }

    /// Puts a thin wall on an inner step. `step` gives what that then meets, from the tile that it enters.
    fn put_wall(&mut self, place: Place, side: Direction, wall: Wall, step: impl Fn(Wall) -> Wall) {
        if self.origin == Origin::Maze && self.hidden_layers.is_empty() {
            return self.edit(place, side, wall);
        }
        let entered = self.layout.next(place, side);
        let mut layers = self.layers(entered);
        layers.walls[side.opposite() as usize] = wall;
        self.is_tiles = false;
        self.edit(place, side, step(layers.tile));
        self.remember(entered, layers);
    }

    fn layers(&self, place: Place) -> Layers {
        self.hidden_layers.get(&place).copied().unwrap_or_else(|| self.evident_layers(place))
    }

    /// The layers that the steps into a room show by themselves. Except in a maze, the mildest step
    /// is taken for the tile, and the others for walls.
    fn evident_layers(&self, place: Place) -> Layers {
        let entries = Direction::ALL.map(|side| {
            let is_inner = self.code(place, side) != OUTER;
            is_inner.then(|| self.wall_at(self.layout.next(place, side), side.opposite()))
        });
        let mildest = entries.into_iter().flatten().min_by_key(severity);
        let tile = mildest.filter(|_| self.origin != Origin::Maze).unwrap_or(Wall::Empty);
        let walls = entries.map(|entry| entry.filter(|&wall| wall != tile).unwrap_or(Wall::Empty));
        Layers { tile, walls }
    }

    fn remember(&mut self, place: Place, layers: Layers) {
        // Where all is tiles, there are no walls to hide.
        if !self.is_tiles && layers != self.evident_layers(place) {
            self.hidden_layers.insert(place, layers);
        } else if !self.hidden_layers.is_empty() {
            self.hidden_layers.remove(&place);
        }
    }

    fn inner_step(&self, room: Room, side: Direction) -> Result<Place, MazeError> {
        let place = self.layout.checked_place(room).ok_or(MazeError::Outside(room))?;
        if self.code(place, side) == OUTER {
            Err(MazeError::OuterWall(room, side))
        } else {
            Ok(place)
        }
    }

    /// Sets an inner step.
    pub(super) fn edit(&mut self, place: Place, side: Direction, wall: Wall) {
        let block = block_of(place);
        let cell = cell_of(place);
        let old = self.code(place, side);
        let new = encode(wall);
        let number = number_of(wall);
        self.version = new_version();
        self.census.count_steps(old, self.number(place, side), -1);
        self.census.count_steps(new, number, 1);

        if new == LARGE && self.large[block].is_none() {
            let codes = self.blocks[block].0;
            self.large[block] = Some(planes(|side, cell| small_number(code_at(codes[cell], side))));
        }
        if let Some(planes) = &mut self.large[block] {
            planes[side as usize][plane_index(side, cell)] = number;
        }
        self.blocks[block].0[cell] ^= Codes::from(old ^ new) << (8 * side as u32);
        self.rank_again(block, old, new);

        if (old == SOLID) != (new == SOLID) {
            self.open_or_close(place, side);
        }
    }

    fn open_or_close(&mut self, place: Place, side: Direction) {
        let block = block_of(place);
        let inner = Direction::ALL.into_iter().filter(|&side| self.code(place, side) != OUTER);
        let around = inner.map(|side| block_of(self.layout.next(place, side)));
        let mut others = around.filter(|&other| other != block);
        // A room has neighbours in at most two other blocks.
        let blocks = [Some(block), others.next(), others.next()];
        let surveys = blocks.map(|block| block.map(|block| (block, self.survey(block))));

        self.census.count_pairs(&self.exits[block], -1);
        self.exits[block][side as usize] ^= 1 << cell_of(place);
        self.census.count_pairs(&self.exits[block], 1);
        for (block, old) in surveys.iter().flatten() {
            self.survey_again(*block, old);
        }
        self.topology = self.version;
    }
}

/// What a step meets that goes through a thin wall into a tile. An empty passage is neither.
fn layered(wall: Wall, tile: Wall) -> Wall {
    [wall, tile]
        .into_iter()
        .filter(|&layer| layer != Wall::Empty)
        .max_by_key(severity)
        .unwrap_or(Wall::Empty)
}

/// Orders walls from the mildest passage up to a solid one.
fn severity(wall: &Wall) -> (bool, Option<Passage>) {
    (*wall == Wall::Solid, wall.passage())
}

#[cfg(test)]
mod tests {
    use maze_model::{Map, Maze, TileMap};

    use super::*;

    const LEFT: Room = Room::new(1, 0);
    const MIDDLE: Room = Room::new(1, 1);
    const MUD: Wall = Wall::with_cost(5);

    /// The steps into the middle room from the north, the south, the east and the west.
    fn entries(terrain: &Terrain) -> [Wall; 4] {
        Direction::ALL
            .map(|side| terrain.wall(MIDDLE.neighbour(side).unwrap(), side.opposite()).unwrap())
    }

    #[test]
    fn a_thin_wall_outlasts_any_tiles() {
        let mut terrain = Terrain::new(&TileMap::new(3, 3, Wall::with_cost(2)).unwrap()).unwrap();
        terrain.set_wall(LEFT, Direction::East, Wall::Solid).unwrap();
        terrain.set_step(Room::new(0, 1), Direction::South, Wall::with_cost(3)).unwrap();
        terrain.set_tile(MIDDLE, MUD).unwrap();
        assert_eq!(entries(&terrain), [MUD, MUD, MUD, Wall::Solid]);
        terrain.set_tile(MIDDLE, Wall::Solid).unwrap();
        assert_eq!(entries(&terrain), [Wall::Solid; 4]);
        terrain.set_tile(MIDDLE, Wall::Empty).unwrap();
        assert_eq!(entries(&terrain), [Wall::with_cost(3), Wall::Empty, Wall::Empty, Wall::Solid]);
        terrain.set_tile(MIDDLE, MUD).unwrap();
        terrain.set_wall(LEFT, Direction::East, Wall::Empty).unwrap();
        assert_eq!(entries(&terrain), [MUD; 4]);
    }

    #[test]
    fn so_do_a_mazes_own_walls() {
        let maze: Maze =
            "#######\n#     #\n# #a# #\n# # # #\n# ### #\n#     #\n#######".parse().unwrap();
        let mut terrain = Terrain::new(&maze).unwrap();
        let before = entries(&terrain);
        for tile in [MUD, Wall::Solid, Wall::Empty] {
            terrain.set_tile(MIDDLE, tile).unwrap();
        }
        assert_eq!(entries(&terrain), before);
    }
}
