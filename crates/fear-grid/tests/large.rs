//! A maze whose spirits fit narrow cells, but whose fears do not.

use fear_grid::{Grid, Query};
use maze_model::{Direction, Maze, Room, Wall};

#[test]
#[ignore = "needs 1 GB of memory"]
fn mild_spirits_add_up_past_32_bits() {
    let (rows, cols) = (17, 1_000_000);
    let mut snake = Maze::new(rows, cols, Wall::with_scariness(254)).unwrap();
    for room in snake.rooms().filter(|room| room.row + 1 < rows) {
        if room.col != if room.row % 2 == 0 { cols - 1 } else { 0 } {
            snake.set_wall(room, Direction::South, Wall::Solid).unwrap();
        }
    }
    let goal = Room::new(rows - 1, cols - 1);
    let (query, expected) = (Query::new(Room::new(0, 0), goal), 254 * i64::from(rows * cols - 1));
    assert!(expected > u32::MAX.into());
    assert_eq!(Grid::new(snake.clone()).field(&query).unwrap().fear(goal), Some(expected));
    assert_eq!(Grid::new(snake).solve(&query).unwrap().fear(), Some(expected));
}
