//! Writes maps in the formats that the libraries only read.

use anyhow::Result;
use maze_gen::{Family, Recipe, TileFamily};
use maze_model::{AnyMap, Direction, Map, Maze, Room, TileMap, Wall};

/// A square map in each style of file: the style's name, the text, and the map that it holds.
///
/// # Errors
/// If the size is out of range.
pub fn every_format(side: u32) -> Result<[(&'static str, String, AnyMap); 7]> {
    let maze = Recipe::new(Family::Haunted, side, side).generate(1)?;
    let bare = |room: Room, side: Direction| {
        maze.wall(room, side).filter(|&wall| wall == Wall::Solid).unwrap_or(Wall::Empty)
    };
    let bare = Maze::from_fn(side, side, bare)?;
    let cave = Recipe::new(TileFamily::Cave, side, side).generate(1)?;
    let hills = |most: u32| {
        Recipe::new(TileFamily::Terrain, side, side).with_scariness(1..=most).generate(1)
    };
    let low = hills(9)?;
    let high = hills(2000)?;
    Ok([
        ("walls", maze.to_text()?, AnyMap::Maze(maze)),
        ("lines", drawn(&bare), AnyMap::Maze(bare)),
        ("tiles", tiles(&cave, "#.", ""), AnyMap::Tiles(cave.clone())),
        ("moving-ai", moving_ai(&cave), AnyMap::Tiles(cave.clone())),
        ("matrix", tiles(&cave, "10", " "), AnyMap::Tiles(cave)),
        ("digits", costs(&low).replace(',', ""), AnyMap::Tiles(low)),
        ("csv", costs(&high), AnyMap::Tiles(high)),
    ])
}

/// A character for each tile: the first of `alphabet` if it is solid, else the second.
pub fn tiles(tiles: &TileMap, alphabet: &str, separator: &str) -> String {
    let mut text = String::new();
    let alphabet = Vec::from_iter(alphabet.chars());
    for room in tiles.rooms() {
        text.push(alphabet[usize::from(tiles.tile(room) != Some(Wall::Solid))]);
        text.push_str(if room.col + 1 == tiles.cols() { "\n" } else { separator });
    }
    text
}

/// As a Moving AI `.map` file.
pub fn moving_ai(map: &TileMap) -> String {
    format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}",
        map.rows(),
        map.cols(),
        tiles(map, "@.", "")
    )
}

/// The solid walls, drawn with `+--+` and `|`.
pub fn drawn(maze: &Maze) -> String {
    let mut text = format!("+{}\n", "--+".repeat(maze.cols() as usize));
    for row in 0..maze.rows() {
        for (side, [first, solid, open]) in
            [(Direction::East, ["|", "  |", "   "]), (Direction::South, ["+", "--+", "  +"])]
        {
            let is_solid = |col: u32| maze.wall(Room::new(row, col), side) == Some(Wall::Solid);
            text.push_str(first);
            text.extend(
                (0..maze.cols()).map(|col| if is_solid(col) { solid } else { open }).chain(["\n"]),
            );
        }
    }
    text
}

/// The rows of the map's own text, without its header.
pub fn costs(tiles: &TileMap) -> String {
    tiles.to_string().split_inclusive('\n').skip(1).collect()
}
