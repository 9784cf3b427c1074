//! A random map, written in each style with each legend and decoration, reads back as itself, or is
//! refused with flags that make it do so.

use fastrand::Rng;
use maze_io::{MapFile, Refusal};
use maze_model::{AnyMap, Direction, Maze, TileMap, Wall};

use crate::*;

const TRIALS: usize = 6000;

/// A text, and what it means.
struct Written {
    text: String,
    map: AnyMap,
    ends: (Room, Room),
}

/// Reads the texts from `write`, and expects that at least so many percent need no flag.
#[track_caller]
fn check(least_percent: usize, write: fn(&mut Rng) -> Written) {
    let mut rng = Rng::with_seed(1);
    let mut unaided = 0;
    for _ in 0..TRIALS {
        let Written { text, map, ends: (start, goal) } = write(&mut rng);
        let bytes = decorated(&mut rng, &text);
        let read = |flags: &[maze_io::Flag]| -> Result<(MapFile, _), Refusal> {
            let file = reader("").with_flags(flags).read(&bytes[..])?;
            Ok((file.clone(), file.ends()?))
        };
        let is_meant =
            |(file, ends): &(MapFile, _)| file.map == map && *ends == (vec![start], vec![goal]);
        let shown = String::from_utf8_lossy(&bytes);
        match read(&[]) {
            Ok(found) => {
                assert!(is_meant(&found), "{:?} {:?} from\n{shown}", found.0.map, found.1);
                unaided += 1;
            }
            Err(refusal) => {
                let mut readings = refusal.remedies.iter().map(|remedy| read(&remedy.flags));
                assert!(
                    readings.any(|found| found.is_ok_and(|found| is_meant(&found))),
                    "{refusal}\nfor\n{shown}"
                );
            }
        }
    }
    assert!(100 * unaided >= least_percent * TRIALS, "only {unaided} needed no flag");
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn decorated(rng: &mut Rng, text: &str) -> Vec<u8> {
    let (above, below) = pick(
        rng,
        &[
            ("", ""),
            ("", ""),
            ("\n\n", "\n \n"),
            ("Level 7\n", ""),
            ("# The haunted cellar\n\n", "\nMade in 2020\n"),
            ("```\n", "```\n"),
            ("Try this one:\n\n```text\n", "```\n\nThanks!\n"),
        ],
    );
    let text = format!("{above}{text}{below}")
        .replace('\n', pick(rng, &["\n", "\n", "\r\n", "\r", "\r\r\n"]));
    match rng.u8(..6) {
        0 => format!("\u{feff}{text}").into(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => text.trim_end_matches(['\r', '\n']).into(),
        _ => text.into(),
    }
}

/// The cells of a map, in one of the ways to write a table.
fn table(rng: &mut Rng, cells: &[Vec<String>], separator: &str) -> String {
    let (open, close) = match separator {
        ", " => pick(rng, &[("[", "],"), ("  {", "},"), ("", "")]),
        "," => pick(rng, &[("", ""), ("", ",")]),
        _ => pick(rng, &[("", ""), ("", ""), ("   ", ""), ("", " ")]),
    };
    let size = pick(rng, &["", "", " ", "x"]);
    let size = if size.is_empty() {
        String::new()
    } else {
        format!("{}{size}{}\n", cells.len(), cells[0].len())
    };
    cells.iter().fold(size, |text, row| format!("{text}{open}{}{close}\n", row.join(separator)))
}

fn cells(map: &TileMap, cell: impl Fn(Room, Wall) -> String) -> Vec<Vec<String>> {
    let row = |row| (0..map.cols()).map(move |col| Room::new(row, col));
    (0..map.rows())
        .map(|index| row(index).map(|room| cell(room, map.tile(room).unwrap())).collect())
        .collect()
}

/// A level with a way from its top left to its bottom right, and its ends.
fn level(rng: &mut Rng, is_framed: bool, has_gaps: bool) -> (TileMap, Room, Room) {
    let (rows, cols) = (rng.u32(6..12), rng.u32(6..12));
    let turn = rng.u32(2..rows - 2);
    let start = Room::new(u32::from(!has_gaps), 1);
    let goal = Room::new(rows - 2 + u32::from(has_gaps), cols - 2);
    let map = TileMap::from_fn(rows, cols, |Room { row, col }| {
        let is_way = col == 1 && (start.row..turn).contains(&row)
            || row == turn && (1..cols - 1).contains(&col)
            || col == cols - 2 && (turn..=goal.row).contains(&row);
        let is_border = row % (rows - 1) == 0 || col % (cols - 1) == 0;
        let is_solid = is_framed && is_border || rng.u8(..10) < 4 && (row, col) != (0, 0);
        if is_solid && !is_way { Wall::Solid } else { Wall::Empty }
    });
    (map.unwrap(), start, goal)
}

#[test]
fn tile_maps() {
    check(70, |rng| {
        let [wall, floor] = pick(
            rng,
            &[
                ["#", "."],
                ["#", " "],
                ["#", "-"],
                ["#", "_"],
                ["%", " "],
                ["█", " "],
                ["X", "."],
                ["*", " "],
                ["X", "O"],
                ["1", "0"],
                ["0", "1"],
                ["9", "0"],
                ["2", "1"],
                ["255", "0"],
                ["wall", "path"],
            ],
        );
        let are_digits = wall.parse::<u8>().is_ok();
        // Nothing in a map without a frame tells that costs are codes, or shows a floor of spaces at its edge.
        let is_framed = floor == " " || floor == "1" || rng.u8(..3) > 0;
        let has_gaps = is_framed && rng.bool();
        let (map, start, goal) = level(rng, is_framed, has_gaps);
        let marks = match has_gaps && rng.bool() {
            true => [floor; 2],
            false if are_digits && rng.bool() => ["3", "4"],
            false => pick(rng, &[["S", "E"], ["A", "B"], ["s", "g"], ["@", "$"], ["S", "T"]]),
        };
        let cells = cells(&map, |room, tile| match tile {
            Wall::Solid => wall.into(),
            _ if room == start => marks[0].into(),
            _ if room == goal => marks[1].into(),
            _ => floor.into(),
        });
        let separators = match (wall.chars().count(), floor) {
            (1, " ") => &["", "", "", ";"][..],
            (1, _) => &["", "", "", " ", ",", ", ", "\t"],
            _ => &[",", ";", "\t"],
        };
        let separator = pick(rng, separators);
        Written {
            text: table(rng, &cells, separator),
            map: AnyMap::Tiles(map),
            ends: (start, goal),
        }
    });
}

#[test]
fn cost_grids() {
    check(55, |rng| {
        let costs = pick(rng, &[1..=9, 1..=9, 0..=9, 1..=500, 0..=70_000].each_ref()).clone();
        let (rows, cols) = (rng.u32(3..12), rng.u32(4..12));
        let ends = (Room::new(0, 0), Room::new(rows - 1, cols - 1));
        let map = TileMap::from_fn(rows, cols, |room| match rng.u8(..8) {
            0 if room != ends.0 && room != ends.1 => Wall::Solid,
            _ => Wall::with_cost(rng.u32(costs.clone())),
        });
        let map = map.unwrap();
        let separator =
            pick(rng, &["", " ", "   ", ",", ", ", ";", "\t"][usize::from(*costs.end() > 9)..]);
        let solid = pick(
            rng,
            &["#", "-1", "nan", "NA", ""][..match separator {
                "" => 1,
                ";" | "\t" => 5,
                _ => 4,
            }],
        );
        let zeros = pick(rng, &["", "", ".0"][..if separator.is_empty() { 1 } else { 3 }]);
        let mut cells = cells(&map, |_, tile| match tile {
            Wall::Spirit(cost) => format!("{cost}{zeros}"),
            _ => solid.into(),
        });
        let text = match rng.u8(..5) {
            0 if separator == " " && solid != "#" => {
                let rows = Vec::from_iter(cells.iter().map(|row| row.join(" ")));
                format!("ncols {cols}\nnrows {}\ncellsize 5\n{}\n", rows.len(), rows.join("\n"))
            }
            style @ 1..=2 if [",", ";", "\t"].contains(&separator) => {
                let stem = pick(rng, &["", "V"]);
                cells.insert(0, (0..cols).map(|col| format!("{stem}{col}")).collect());
                for (index, row) in cells.iter_mut().enumerate().filter(|_| style == 2) {
                    row.insert(
                        0,
                        index.checked_sub(1).map_or(String::new(), |label| label.to_string()),
                    );
                }
                cells.iter().map(|row| row.join(separator) + "\n").collect()
            }
            _ => table(rng, &cells, separator),
        };
        Written { text, map: AnyMap::Tiles(map), ends }
    });
}

#[test]
fn mazes() {
    check(100, |rng| {
        let (rows, cols) = (rng.u32(2..8), rng.u32(2..8));
        let is_drawn = rng.bool();
        let spirit = if is_drawn { Wall::Empty } else { Wall::with_scariness(rng.u32(36..300)) };
        let spirit = if spirit.to_char().is_some() { spirit } else { Wall::Empty };
        let maze = Maze::from_fn(rows, cols, |_, _| pick(rng, &[Wall::Solid, Wall::Empty, spirit]))
            .unwrap();
        let post = pick(rng, &["+", "o"]);
        let width = rng.usize(1..=3);
        let line = |row: u32, side: Direction| {
            let piece =
                |col| match (side, maze.wall(Room::new(row, col), side) == Some(Wall::Solid)) {
                    (Direction::East, is_solid) => {
                        " ".repeat(width) + if is_solid { "|" } else { " " }
                    }
                    (_, is_solid) => (if is_solid { "-" } else { " " }).repeat(width) + post,
                };
            let first = if side == Direction::East { "|" } else { post };
            format!("{first}{}\n", String::from_iter((0..cols).map(piece)))
        };
        let drawn =
            (0..rows).flat_map(|row| [line(row, Direction::East), line(row, Direction::South)]);
        let text = if is_drawn {
            line(0, Direction::North) + &String::from_iter(drawn)
        } else {
            maze.to_string()
        };
        Written {
            text,
            map: AnyMap::Maze(maze),
            ends: (Room::new(0, 0), Room::new(rows - 1, cols - 1)),
        }
    });
}
