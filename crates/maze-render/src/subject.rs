//! The two ways to draw a map: with walls between its rooms, or with a tile in each.

use std::ops::Deref;

use maze_model::{Direction, Map, Room, Wall};

#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Maze(Walls<'a>),
    Tiles(Tiles<'a>),
}

/// A map, seen as one wall between each two rooms.
#[derive(Clone, Copy)]
pub(crate) struct Walls<'a>(pub(crate) &'a dyn Map);

/// A map in which all steps into a room meet the same tile.
#[derive(Clone, Copy)]
pub(crate) struct Tiles<'a>(pub(crate) &'a dyn Map);

impl<'a> Subject<'a> {
    /// Tiles if those can show all the map's steps.
    pub(crate) fn of(map: &'a dyn Map) -> Self {
        let has_one_tile = |room: Room| {
            let mut walls = entries(map, room);
            walls.next().is_none_or(|first| walls.all(|wall| wall == first))
        };
        if map.as_tiles().is_some() || map.rooms().all(has_one_tile) {
            Self::Tiles(Tiles(map))
        } else {
            Self::Maze(Walls(map))
        }
    }
}

impl Walls<'_> {
    /// The wall on one side of a room, if it is an inner one. Where the way back differs, it is the
    /// worse of the two.
    pub(crate) fn inner_wall(self, room: Room, side: Direction) -> Option<Wall> {
        let (next, there) = self.0.step(room, side)?;
        let (_, back) = self.0.step(next, side.opposite())?;
        let passages = there.passage().zip(back.passage());
        Some(passages.map_or(Wall::Solid, |(there, back)| there.max(back).into()))
    }

    /// Each inner wall once: room by room, to the east and then to the south.
    pub(crate) fn inner_walls(self) -> impl Iterator<Item = (Room, Direction, Wall)> {
        let sides = |room: Room| [(room, Direction::East), (room, Direction::South)];
        let steps = self.0.rooms().flat_map(sides);
        steps.filter_map(move |(room, side)| Some((room, side, self.inner_wall(room, side)?)))
    }
}

impl Tiles<'_> {
    pub(crate) fn tile(self, room: Room) -> Option<Wall> {
        match self.0.as_tiles() {
            Some(tiles) => tiles.tile(room),
            None => {
                self.0.contains(room).then(|| entries(self.0, room).next().unwrap_or(Wall::Empty))
            }
        }
    }
}

impl<'a> Deref for Walls<'a> {
    type Target = dyn Map + 'a;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl<'a> Deref for Tiles<'a> {
    type Target = dyn Map + 'a;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

/// What the steps into a room meet.
fn entries(map: &dyn Map, room: Room) -> impl Iterator<Item = Wall> {
    Direction::ALL.into_iter().filter_map(move |side| {
        let (_, wall) = map.step(room.neighbour(side)?, side.opposite())?;
        Some(wall)
    })
}
