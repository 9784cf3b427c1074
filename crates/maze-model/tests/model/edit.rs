//! Building, editing and writing a maze in code.

use maze_model::{Direction::*, Maze, MazeError, Passage, Room, Wall};

const ORIGIN: Room = Room::new(0, 0);

#[test]
fn both_rooms_see_a_wall_of_any_scariness() {
    let mut maze = Maze::new(2, 2, Wall::with_scariness(70_000)).unwrap();
    for scariness in [1, 32, 35, 255, 256, u32::MAX, 0] {
        let wall = Wall::with_scariness(scariness);
        maze.set_wall(Room::new(1, 0), North, wall).unwrap();
        assert_eq!(maze.wall(ORIGIN, South), Some(wall));
        assert_eq!(maze.wall(ORIGIN, East), Some(Wall::with_scariness(70_000)));
    }
    assert_eq!(maze.wall(ORIGIN, West), Some(Wall::Solid));
    assert_eq!(maze.wall(Room::new(1, 1), South), Some(Wall::Solid));
    assert_eq!(maze.wall(Room::new(2, 0), North), None);
}

#[test]
fn bad_sizes_and_edits_are_errors() {
    for (rows, cols) in [(0, 1), (1, 0), (1_000_001, 1), (10_001, 10_000), (u32::MAX, u32::MAX)] {
        assert_eq!(Maze::new(rows, cols, Wall::Empty), Err(MazeError::Size { rows, cols }));
    }
    let mut maze = Maze::new(1, 2, Wall::Empty).unwrap();
    let outside = Room::new(0, 2);
    assert_eq!(maze.set_wall(outside, West, Wall::Empty), Err(MazeError::Outside(outside)));
    assert_eq!(maze.set_wall(ORIGIN, South, Wall::Empty), Err(MazeError::OuterWall(ORIGIN, South)));
}

#[test]
fn a_spirit_reads_back_or_cannot_be_written() {
    let mut refused = Vec::new();
    for scariness in (1..0x3100).chain([0xd800, 0xfeff, 0xfffd, 0x10ffff, 0x110000]) {
        let maze = Maze::new(2, 2, Wall::with_scariness(scariness)).unwrap();
        match maze.to_text() {
            Ok(text) => assert_eq!(text.parse::<Maze>().unwrap(), maze),
            Err(_) => refused.push(scariness),
        }
    }
    assert_eq!(refused, [9, 10, 13, 32, 35, 0xa0, 0x2007, 0x202f, 0xd800, 0x110000]);
}

#[test]
fn the_graph_keeps_walled_in_rooms() {
    let graph = "#######\n# a # #\n#######".parse::<Maze>().unwrap().to_graph();
    assert_eq!(graph.node_count(), 3);
    let edges: Vec<_> = graph.all_edges().collect();
    assert_eq!(edges, [(ORIGIN, Room::new(0, 1), &Passage::with_scariness(97))]);
}

#[test]
fn a_faulty_link_is_refused_and_a_wide_walker_takes_those_where_it_fits() {
    use maze_model::{Link, Linked, Map, MazeError, Passage, Room, TileMap, Wall, Wide};

    let rock = Room::new(0, 5);
    let tiles = TileMap::from_fn(3, 9, |room| if room == rock { Wall::Solid } else { Wall::Empty });
    let tiles = tiles.unwrap();
    let from = Room::new(0, 0);
    let link = |row, col| Link { from, to: Room::new(row, col), passage: Passage::Empty };
    for (link, error) in [
        (link(3, 0), MazeError::LinkOutside(Room::new(3, 0))),
        (link(0, 5), MazeError::LinkInSolid(rock)),
        (link(0, 5).reversed(), MazeError::LinkInSolid(rock)),
        (link(0, 0), MazeError::LinkToItself(from)),
        (link(1, 1), MazeError::LinkBesideStep(from, Room::new(1, 1))),
    ] {
        assert_eq!(Linked::new(&tiles, &[link]).to_digraph().err(), Some(error));
    }
    let links = [link(1, 7), link(0, 4), link(2, 2), link(1, 8).reversed()];
    let linked = Linked::new(&tiles, &links);
    assert_eq!(Wide::new(&linked, 2, &|_| Some(1)).unwrap().links(), [link(1, 7)]);
}
