//! The walls of each family. The order in which dice are thrown is part of what a seed means.

use maze_model::{Direction, Maze, MazeError, Room, Wall};

use crate::{Family, dice::Dice};

pub(crate) fn carve(
    family: Family,
    rows: u32,
    cols: u32,
    dice: &mut Dice,
) -> Result<Maze, MazeError> {
    let mut maze = Maze::new(rows, cols, Wall::Solid)?;
    match family {
        Family::Open => open_walls(&mut maze, |_, _| Wall::Empty),
        Family::Dense => open_walls(&mut maze, |_, _| dice.spirit()),
        Family::Haunted => open_walls(&mut maze, |_, _| haunted(dice)),
        Family::Perfect => spanning_tree(&mut maze, dice),
        Family::Braided => {
            spanning_tree(&mut maze, dice)?;
            open_walls(&mut maze, |_, _| if dice.percent(10) { dice.spirit() } else { Wall::Solid })
        }
        Family::Islands => {
            // Each cut falls in the middle half of its side, so that no island is a sliver.
            let mut cut = |side: u32| (side - 1) / 4 + dice.below((side / 2).into()) as u32;
            let (row, col) = (cut(rows), cut(cols));
            open_walls(&mut maze, |room, side| match side {
                Direction::South if room.row == row => Wall::Solid,
                Direction::East if room.col == col => Wall::Solid,
                _ => haunted(dice),
            })
        }
        Family::Snake => open_walls(&mut maze, |room, side| {
            let bend = if room.row % 2 == 0 { cols - 1 } else { 0 };
            if side == Direction::East || room.col == bend { dice.passage(30) } else { Wall::Solid }
        }),
    }?;
    Ok(maze)
}

fn haunted(dice: &mut Dice) -> Wall {
    if dice.percent(20) { Wall::Solid } else { dice.passage(50) }
}

/// Chooses anew each inner wall that is solid.
fn open_walls(
    maze: &mut Maze,
    mut choose: impl FnMut(Room, Direction) -> Wall,
) -> Result<(), MazeError> {
    for room in maze.rooms() {
        for side in [Direction::East, Direction::South] {
            if beyond(maze, room, side).is_some() && maze.wall(room, side) == Some(Wall::Solid) {
                maze.set_wall(room, side, choose(room, side))?;
            }
        }
    }
    Ok(())
}

fn spanning_tree(maze: &mut Maze, dice: &mut Dice) -> Result<(), MazeError> {
    let cols = maze.cols() as usize;
    let index = |room: Room| room.row as usize * cols + room.col as usize;
    let mut visited = vec![false; maze.rows() as usize * cols];
    let mut trail = vec![Room::new(0, 0)];
    let mut choices: Vec<(Direction, Room)> = Vec::new();
    while let Some(&room) = trail.last() {
        visited[index(room)] = true;
        choices.clear();
        choices.extend(Direction::ALL.into_iter().filter_map(|side| {
            beyond(maze, room, side).filter(|&next| !visited[index(next)]).map(|next| (side, next))
        }));
        if choices.is_empty() {
            trail.pop();
        } else {
            let (side, next) = choices[dice.below(choices.len() as u64) as usize];
            maze.set_wall(room, side, dice.passage(30))?;
            trail.push(next);
        }
    }
    Ok(())
}

fn beyond(maze: &Maze, room: Room, side: Direction) -> Option<Room> {
    room.neighbour(side).filter(|&next| maze.contains(next))
}
