//! A maze that is built to make the search by blocks give up.

use anyhow::Result;
use fastrand::Rng;
use fear_grid::{
    Direction, Map, Maze, Query, Room, Searcher, Terrain, Wall,
    inspect::{GiveUp, Kernel, Trick},
};

const SIDE: u32 = 256;
const BLOCK_SIDE: u32 = 8;

/// Best walks zigzag along the seams between blocks, and so change blocks at every other step. The
/// steps at the blocks' corners differ widely, so that no two seams are walked at the same time.
fn zigzags() -> Result<Maze> {
    let mut rng = Rng::with_seed(1);
    let wall = |room: Room, side: Direction| {
        let row = room.row % BLOCK_SIDE;
        let col = room.col % BLOCK_SIDE;
        let (along, across) = if side == Direction::East { (col, row) } else { (row, col) };
        match (along, across) {
            (7, 1..=6) | (1 | 3 | 5, 7) | (2 | 4, 0) => Wall::Empty,
            (7, _) | (0 | 6, 0) => Wall::with_scariness(1 << rng.u32(4..22)),
            _ => Wall::with_scariness(10_000_000),
        }
    };
    Ok(Maze::from_fn(SIDE, SIDE, wall)?)
}

#[test]
fn a_search_that_visits_its_blocks_too_often_starts_again_by_rooms() -> Result<()> {
    let terrain = Terrain::new(&zigzags()?)?;
    // The light improves every room, which doubles the visits.
    let query =
        Query::from_starts_with_fear([(Room::new(7, 7), 100_000_000)]).with_light(Room::new(8, 8));
    let mut searcher = Searcher::logging();
    let field = searcher.field(&terrain, &query)?;
    let mut by_rooms = Searcher::without(Trick::Blocks);
    let expected = by_rooms.field(&terrain, &query)?;
    assert!(terrain.rooms().all(|room| field.fear(room) == expected.fear(room)));

    let log = searcher.take_log().into_iter().map(|(plan, reason)| (plan.kernel, reason));
    assert_eq!(
        Vec::from_iter(log),
        [(Kernel::GeneralBlocks, Some(GiveUp::TooManyVisits)), (Kernel::Rooms, None)]
    );
    Ok(())
}
