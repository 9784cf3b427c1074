//! A walker who covers several rooms.

use std::cell::Cell;

use maze_model::{Direction, Map, Maze, MazeError, Passage, Room, TileMap, Wall, Wide};

fn alike(_: Passage) -> Option<u32> {
    Some(1)
}

/// Hides that a map is one of tiles, and may add a ledge below a row.
struct Plain<'a>(&'a TileMap, Option<u32>);

impl Map for Plain<'_> {
    fn rows(&self) -> u32 {
        self.0.rows()
    }

    fn cols(&self) -> u32 {
        self.0.cols()
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        let is_climb =
            direction == Direction::North && self.1.is_some_and(|row| room.row == row + 1);
        if is_climb { Some(Wall::Solid) } else { self.0.wall(room, direction) }
    }
}

#[test]
fn on_tiles_a_step_meets_the_scariest_new_tile_unless_any_tile_is_solid() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for size in [2, 3, 4].repeat(50) {
        let tile = |_| if rng.u8(..12) == 0 { Wall::Solid } else { Wall::with_cost(rng.u32(..5)) };
        let tiles = TileMap::from_fn(6, 7, tile).unwrap();
        let square = |at: Room| {
            Vec::from_iter(
                (0..size * size).map(|n| Room::new(at.row + n / size, at.col + n % size)),
            )
        };
        let plain = Plain(&tiles, None);
        let direct = Wide::new(&tiles, size, &alike).unwrap();
        let hidden = Wide::new(&plain, size, &alike).unwrap();
        for (room, side) in tiles.rooms().flat_map(|room| Direction::ALL.map(|side| (room, side))) {
            let Some((next, wall)) = direct.step(room, side) else { continue };
            let costs: Option<Vec<_>> =
                square(next).into_iter().map(|at| Some((at, tiles.tile(at)?.passage()?))).collect();
            let is_inside = square(room).into_iter().all(|at| tiles.contains(at));
            let new = costs.into_iter().flatten().filter(|(at, _)| !square(room).contains(at));
            let scariest = new.map(|(_, passage)| passage).max().filter(|_| is_inside);
            assert_eq!(wall.passage(), scariest, "{room} {side:?} on {tiles:?}");
            assert_eq!(hidden.wall(room, side), Some(wall));
        }
    }
}

#[test]
fn in_a_maze_it_stands_across_no_wall() {
    let maze: Maze = "#########\n#   a   #\n# # # ###\n#   b   #\n#########".parse().unwrap();
    let wide = Wide::new(&maze, 2, &alike).unwrap();
    assert_eq!(wide.wall(Room::new(0, 0), Direction::East), Some(Wall::with_scariness(98)));
    assert_eq!(wide.wall(Room::new(0, 1), Direction::East), Some(Wall::Solid));
    assert_eq!(wide.check_fit(Room::new(0, 1)), Ok(()));
    for room in [Room::new(0, 2), Room::new(1, 0)] {
        assert_eq!(wide.check_fit(room), Err(MazeError::NoFit(room, 2)));
    }
    assert_eq!(wide.check_fit(Room::new(2, 0)), Err(MazeError::Outside(Room::new(2, 0))));
}

#[test]
fn it_jumps_down_a_ledge_and_never_climbs_back() {
    let tiles = TileMap::new(4, 2, Wall::Empty).unwrap();
    let ledge = Plain(&tiles, Some(1));
    let wide = Wide::new(&ledge, 2, &alike).unwrap();
    for row in 0..2 {
        assert_eq!(wide.wall(Room::new(row, 0), Direction::South), Some(Wall::Empty));
        assert_eq!(wide.wall(Room::new(row + 1, 0), Direction::North), Some(Wall::Solid));
    }
}

#[test]
fn any_size_but_zero_is_taken() {
    let tiles = TileMap::new(3, 3, Wall::Empty).unwrap();
    assert_eq!(Wide::new(&tiles, 0, &alike).err(), Some(MazeError::NoWidth));
    assert_eq!(Wide::new(&tiles, 1, &alike).unwrap().as_tiles(), Some(&tiles));
    let giant = Wide::new(&tiles, u32::MAX, &alike).unwrap();
    assert_eq!(giant.to_digraph().unwrap().edge_count(), 0);
    assert_eq!(giant.covering(Room::new(1, 2)).count(), 6);
    assert_eq!(giant.covering(Room::new(u32::MAX, 9)).count(), 1);
}

#[test]
fn a_walker_that_is_asked_often_has_the_same_steps_as_a_new_one() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let rule = |passage: Passage| (passage.scariness() < 8).then_some(passage.scariness() % 3);
    for size in [2, 3, 4, 5, 6, 9].repeat(20) {
        let rarity = rng.u32(10..400);
        let ledge = rng.u32(..20);
        let mut wall = || match rng.u32(..rarity) {
            0 => Wall::Solid,
            1 => Wall::with_cost(rng.u32(8..10)),
            _ => Wall::with_scariness(rng.u32(..8)),
        };
        let tiles = TileMap::from_fn(13, 15, |_| wall()).unwrap();
        let maze = Maze::from_fn(15, 13, |_, _| wall()).unwrap();
        for map in [&tiles as &dyn Map, &maze, &Plain(&tiles, Some(ledge))] {
            let used = Wide::new(map, size, &rule).unwrap();
            for _ in 0..1000 {
                used.wall(Room::new(0, 0), Direction::East);
            }
            for (room, side) in map.rooms().flat_map(|room| Direction::ALL.map(|side| (room, side)))
            {
                let new = Wide::new(map, size, &rule).unwrap();
                assert_eq!(used.wall(room, side), new.wall(room, side), "{size}: {room} {side:?}");
            }
        }
    }
}

#[test]
fn all_steps_of_a_large_walker_take_a_few_questions_a_room() {
    let tiles = TileMap::new(100, 100, Wall::with_cost(1)).unwrap();
    let questions = Cell::new(0);
    let rule = |_| {
        questions.set(questions.get() + 1);
        Some(1)
    };
    let giant = Wide::new(&tiles, 32, &rule).unwrap();
    assert_eq!(giant.to_digraph().unwrap().edge_count(), 4 * 69 * 68);
    assert!(questions.get() < 100 * 100 * 100, "{}", questions.get());
}
