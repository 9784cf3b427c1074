//! The edits of a terrain. Each takes constant time.

use maze_model::{Direction, MazeError, Room, Wall};

use super::{
    Terrain,
    code::{Codes, LARGE, OUTER, SOLID, code_at, encode, number_of, small_number},
    layout::{Place, block_of, cell_of},
    new_version, plane_index, planes,
};

impl Terrain {
    /// Changes what one step meets, and leaves the way back as it is: a ledge, or a one-way door.
    ///
    /// # Errors
    /// [`MazeError::Outside`] or [`MazeError::OuterWall`].
    pub fn set_step(
        &mut self,
        room: Room,
        direction: Direction,
        wall: Wall,
    ) -> Result<(), MazeError> {
        self.edit(self.inner_step(room, direction)?, direction, wall);
        self.is_symmetric = false;
        self.is_tiles = false;
        Ok(())
    }

    /// Changes the wall on one side of `room`, for both directions.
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
        self.edit(place, direction, wall);
        self.edit(self.layout.next(place, direction), direction.opposite(), wall);
        self.is_tiles = false;
        Ok(())
    }

    /// Changes the tile in `room`, which is what all steps into it meet. That includes any that
    /// [`set_step`](Self::set_step) had changed. To keep those, edit your own map and
    /// [`reread`](Self::reread) the room.
    ///
    /// # Errors
    /// [`MazeError::Outside`].
    pub fn set_tile(&mut self, room: Room, tile: Wall) -> Result<(), MazeError> {
        let place = self.checked_place(room).ok_or(MazeError::Outside(room))?;
        for side in Direction::ALL {
            if self.code(place, side) != OUTER {
                self.edit(self.layout.next(place, side), side.opposite(), tile);
            }
        }
        self.is_symmetric = false;
        Ok(())
    }

    fn inner_step(&self, room: Room, side: Direction) -> Result<Place, MazeError> {
        let place = self.checked_place(room).ok_or(MazeError::Outside(room))?;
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

        if (old == SOLID) != (new == SOLID) {
            self.census.count_links(&self.layout, &self.exits[block], -1);
            self.exits[block][side as usize] ^= 1 << cell;
            self.census.count_links(&self.layout, &self.exits[block], 1);
            self.topology = self.version;
        }
    }
}
