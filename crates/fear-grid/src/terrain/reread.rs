//! Brings a part of a terrain up to date with the map that it was made from.

use maze_model::{Direction, Map, MazeError, Room, Wall};

use super::{Terrain, code::OUTER, layout::Place};

impl Terrain {
    /// Asks `map` again about the steps and the links into and out of each of `rooms`. The time
    /// depends on their number, and on that of the map's links.
    ///
    /// So your own map stays the one place where you edit, and its ledges and doors survive. For a
    /// [wide walker](maze_model::Wide), pass the rooms [`covering`](maze_model::Wide::covering) each
    /// room that has changed.
    ///
    /// ```
    /// # use {fear_grid::{Rule, Terrain}, maze_model::*};
    /// let mut level = TileMap::new(9, 9, Wall::Empty)?;
    /// let mut for_ogres = Terrain::new(&Wide::new(&level, 2, &Rule::Sum)?)?;
    ///
    /// let boulder = Room::new(1, 2);
    /// level.set_tile(boulder, Wall::Solid)?;
    /// let wide = Wide::new(&level, 2, &Rule::Sum)?;
    /// for_ogres.reread(&wide, wide.covering(boulder))?;
    /// assert_eq!(for_ogres.wall(Room::new(0, 0), Direction::East), Some(Wall::Solid));
    /// # Ok::<(), MazeError>(())
    /// ```
    ///
    /// # Errors
    /// [`MazeError::OtherSize`], [`MazeError::Outside`] or a [faulty link](maze_model::Link::check). The terrain is then as it was.
    pub fn reread(
        &mut self,
        map: &(impl Map + ?Sized),
        rooms: impl IntoIterator<Item = Room>,
    ) -> Result<(), MazeError> {
        if (map.rows(), map.cols()) != (self.rows(), self.cols()) {
            return Err(MazeError::OtherSize { rows: self.rows(), cols: self.cols() });
        }
        let place = |room: Room| self.layout.checked_place(room).ok_or(MazeError::Outside(room));
        let mut places: Vec<Place> = rooms.into_iter().map(place).collect::<Result<_, _>>()?;
        let mut links = map.checked_links()?;
        places.sort_unstable();
        let is_reread = |room: Room| places.binary_search(&self.layout.place(room)).is_ok();
        links.retain(|link| is_reread(link.from) || is_reread(link.to));
        places.iter().for_each(|&place| self.remove_links(place));
        self.add_links(links);

        let mut changed = Vec::new();
        for place in places {
            self.hidden_layers.remove(&place);
            for side in Direction::ALL {
                if self.code(place, side) == OUTER {
                    continue;
                }
                let way_back = (self.layout.next(place, side), side.opposite());
                for (from, side) in [(place, side), way_back] {
                    let wall = map.wall(self.layout.room(from), side).unwrap_or(Wall::Solid);
                    if wall != self.wall_at(from, side) {
                        self.edit(from, side, wall);
                        changed.push((from, side));
                    }
                }
            }
        }
        // Whether the map is still tiles shows only once all steps are updated.
        for (from, side) in changed {
            let wall = self.wall_at(from, side);
            let to = self.layout.next(from, side);
            self.hidden_layers.remove(&to);
            self.is_tiles &= self.do_all_entries_meet(to, wall);
        }
        Ok(())
    }

    fn do_all_entries_meet(&self, place: Place, wall: Wall) -> bool {
        let mut sides = Direction::ALL.into_iter().filter(|&side| self.code(place, side) != OUTER);
        sides.all(|side| self.wall_at(self.layout.next(place, side), side.opposite()) == wall)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use fastrand::Rng;
    use fear_rules::Rule;
    use fear_testkit::{StepMap, random};
    use maze_model::{TileMap, Wide};

    use super::*;

    fn steps(map: &impl Map) -> Vec<Option<(Room, Wall)>> {
        map.rooms().flat_map(|room| Direction::ALL.map(|side| map.step(room, side))).collect()
    }

    #[test]
    fn rereading_the_rooms_that_cover_an_edit_gives_the_edited_map() {
        let rng = &mut Rng::with_seed(1);
        for size in [1, 2, 3] {
            let mut tiles = random::tiles(rng, 11, 19, 250..=255).unwrap();
            let mut terrain = Terrain::new(&Wide::new(&tiles, size, &Rule::Sum).unwrap()).unwrap();
            for _ in 0..100 {
                let room = random::room(rng, &tiles);
                tiles.set_tile(room, random::walls(rng, 250..=255)()).unwrap();
                let wide = Wide::new(&tiles, size, &Rule::Sum).unwrap();
                terrain.reread(&wide, wide.covering(room)).unwrap();
                assert_eq!(steps(&terrain), steps(&wide));
                assert_eq!(terrain.is_tiles, size == 1);
            }
        }
    }

    #[test]
    fn a_ledge_is_read_and_ends_the_shortcut_for_tiles() {
        let tiles = TileMap::new(3, 3, Wall::Empty).unwrap();
        let mut terrain = Terrain::new(&tiles).unwrap();
        let mut map = StepMap::copy(&tiles);
        map.set(Room::new(1, 1), Direction::North, Wall::Solid);
        terrain.reread(&map, [Room::new(1, 1)]).unwrap();
        assert_eq!(steps(&terrain), steps(&map));
        assert!(!terrain.is_tiles);
    }

    #[test]
    fn one_room_costs_eight_questions_and_an_error_changes_nothing() {
        struct Walled(Cell<u32>);

        impl Map for Walled {
            fn rows(&self) -> u32 {
                50
            }

            fn cols(&self) -> u32 {
                50
            }

            fn wall(&self, _: Room, _: Direction) -> Option<Wall> {
                self.0.set(self.0.get() + 1);
                Some(Wall::Solid)
            }
        }

        let open = TileMap::new(50, 50, Wall::Empty).unwrap();
        let mut terrain = Terrain::new(&open).unwrap();
        let walled = Walled(Cell::new(0));
        let [inside, outside] = [Room::new(9, 9), Room::new(9, 50)];
        assert_eq!(terrain.reread(&walled, [inside, outside]), Err(MazeError::Outside(outside)));
        assert_eq!(
            terrain.reread(&TileMap::new(50, 49, Wall::Solid).unwrap(), [inside]),
            Err(MazeError::OtherSize { rows: 50, cols: 50 })
        );
        assert_eq!(steps(&terrain), steps(&open));
        terrain.reread(&walled, [inside]).unwrap();
        assert_eq!(walled.0.get(), 8);
    }
}
