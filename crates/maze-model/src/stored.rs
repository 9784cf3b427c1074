//! The forms in which serde stores maps. Reading one checks its size and its walls.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Direction, Maze, Room, TileMap, Wall, map::check_size, wall_list::WallList};

const SOLID: i64 = -1;
const COST_0: i64 = -2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Maze")]
struct StoredMaze {
    rows: u32,
    cols: u32,
    /// The inner walls to the east of the rooms, row by row.
    east: Vec<Number>,
    /// Those to the south.
    south: Vec<Number>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileMap")]
struct StoredTiles {
    rows: u32,
    cols: u32,
    tiles: Vec<Number>,
}

/// A wall as one number: -1 if it is solid, 0 if it is empty, -2 for a cost of 0, else the scariness.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
struct Number(Wall);

impl From<Number> for i64 {
    fn from(Number(wall): Number) -> Self {
        match wall {
            Wall::Solid => SOLID,
            Wall::Empty => 0,
            Wall::Spirit(scariness) if scariness.get() == 0 => COST_0,
            Wall::Spirit(scariness) => scariness.get().into(),
        }
    }
}

impl TryFrom<i64> for Number {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match u32::try_from(number) {
            Ok(scariness) => Ok(Self(Wall::with_scariness(scariness))),
            Err(_) if number == SOLID => Ok(Self(Wall::Solid)),
            Err(_) if number == COST_0 => Ok(Self(Wall::with_cost(0))),
            Err(_) => Err(format!("found {number}; expected -2 to {}", u32::MAX)),
        }
    }
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [east, south] = [Direction::East, Direction::South].map(|wanted| {
            let walls = self.inner_walls().filter(|&(_, side, _)| side == wanted);
            walls.map(|(_, _, wall)| Number(wall)).collect()
        });
        StoredMaze { rows: self.rows, cols: self.cols, east, south }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMaze { rows, cols, east, south } = StoredMaze::deserialize(deserializer)?;
        check_size(rows, cols).map_err(D::Error::custom)?;
        check_count("east", &east, rows * (cols - 1))?;
        check_count("south", &south, (rows - 1) * cols)?;
        let wall = |Room { row, col }, side| match side {
            Direction::East => east[(row * (cols - 1) + col) as usize].0,
            _ => south[(row * cols + col) as usize].0,
        };
        Self::from_fn(rows, cols, wall).map_err(D::Error::custom)
    }
}

impl Serialize for TileMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tiles = self.tiles.iter().map(Number).collect();
        StoredTiles { rows: self.rows, cols: self.cols, tiles }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTiles { rows, cols, tiles } = StoredTiles::deserialize(deserializer)?;
        check_size(rows, cols).map_err(D::Error::custom)?;
        check_count("tiles", &tiles, rows * cols)?;
        Ok(Self { rows, cols, tiles: WallList::from_iter(tiles.iter().map(|number| number.0)) })
    }
}

fn check_count<E: Error>(name: &str, numbers: &[Number], expected: u32) -> Result<(), E> {
    if numbers.len() == expected as usize {
        return Ok(());
    }
    Err(E::custom(format!("found {} numbers in `{name}`; expected {expected}", numbers.len())))
}
