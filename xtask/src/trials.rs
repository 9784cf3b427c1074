//! Seeded random trials: a few thousand in the tests, and for as long as you like under stress.

use std::{ops::RangeInclusive, panic};

use anyhow::{Result, anyhow, ensure};
use fastrand::Rng;
use fear_grid::Grid;
use fear_solvers::{Query, Rule};
use maze_gen::{Family, Recipe};
use maze_model::{Direction, Maze, Room, Wall};

use crate::{brute_force::least_fears, cross_check::check};

/// Both engines against the brute force, on a small maze with mild spirits.
///
/// # Errors
/// A disagreement.
pub fn against_brute_force(rng: &mut Rng) -> Result<()> {
    // Under `max` and `min`, a corridor must be longer than its spirits are scary to tell.
    let (rows, cols) = if rng.u8(..4) == 0 {
        (rng.u32(1..=2), rng.u32(8..=24))
    } else {
        (rng.u32(1..=5), rng.u32(1..=5))
    };
    let scariness = 1..=rng.u32(1..=12);
    let maze = random_maze(rng, rows, cols, scariness)?;
    let (mut grid, graph) = (Grid::new(maze.clone()), maze.to_graph());
    (0..4).try_for_each(|_| {
        let query = random_query(rng, &maze);
        check(&mut grid, &graph, &query, Some(least_fears(&maze, &query)))
    })
}

/// The engines against each other, on a maze of up to `side` a side that is edited between queries.
/// A grid with a past must also give the very route that a new one gives.
///
/// # Errors
/// A disagreement.
pub fn engine_against_engine(rng: &mut Rng, side: u32) -> Result<()> {
    let (rows, cols) = (rng.u32(1..=side), rng.u32(1..=side));
    let ranges =
        [1..=3, 1..=254, 33..=126, 100..=103, 33..=0x10ffff, 1..=u32::MAX, u32::MAX - 1..=u32::MAX];
    let scariness = ranges[rng.usize(..ranges.len())].clone();
    let mut grid = Grid::new(random_maze(rng, rows, cols, scariness.clone())?);
    for _ in 0..3 {
        let graph = grid.maze().to_graph();
        for _ in 0..8 {
            let mut query = random_query(rng, grid.maze());
            if rng.u8(..8) == 0 {
                let tenths = rng.i64(10..30);
                let rule = Rule::custom(move |fear, passage| {
                    fear.max(Rule::Max.step(fear.saturating_mul(tenths) / 10, passage))
                });
                query = query.with_rule(rule);
            }
            check(&mut grid, &graph, &query, None)?;
            let is_same = grid.solve(&query)? == Grid::new(grid.maze().clone()).solve(&query)?;
            ensure!(
                is_same,
                "the route depends on earlier queries: {query:?} on {:?}",
                grid.maze()
            );
        }
        for _ in 0..rng.u8(1..6) {
            let walls = [
                Wall::Solid,
                Wall::Empty,
                Wall::with_scariness(rng.u32(scariness.clone())),
                Wall::with_scariness(rng.u32(1..270)),
            ];
            let (room, side) = (random_room(rng, grid.maze()), Direction::ALL[rng.usize(..4)]);
            if room.neighbour(side).is_some_and(|next| grid.maze().contains(next)) {
                grid.set_wall(room, side, walls[rng.usize(..walls.len())])?;
            }
        }
    }
    Ok(())
}

/// The reader on a valid file with a few bytes changed: it must not panic, and what it accepts
/// must survive being written and read again.
///
/// # Errors
/// The bytes on which it failed.
pub fn mutated_file(rng: &mut Rng) -> Result<()> {
    let (rows, cols, most) =
        (rng.u32(1..=4), rng.u32(1..=4), if rng.bool() { 126 } else { 0x3100 });
    let text = random_maze(rng, rows, cols, 1..=most)?.to_text()?;
    let mut bytes: Vec<u8> = match rng.u8(..4) {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => format!("Title\r\n  {}\r\nnote", text.replace('\n', "\r\n  ")).into(),
        _ => text.into(),
    };
    for _ in 0..rng.u8(1..5) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..3));
        let pieces: [&[u8]; 8] =
            [b"", b"#", b" ", b"\n", b"\r", b"###", "\u{301}".as_bytes(), &[rng.u8(..)]];
        bytes.splice(start..end, pieces[rng.usize(..pieces.len())].iter().copied());
    }
    let survives = panic::catch_unwind(|| {
        Maze::read(&bytes[..]).map_or(true, |reading| {
            reading.maze.to_text().ok().and_then(|text| text.parse().ok()) == Some(reading.maze)
        })
    });
    survives
        .unwrap_or(false)
        .then_some(())
        .ok_or_else(|| anyhow!("the reader fails on b\"{}\"", bytes.escape_ascii()))
}

fn random_maze(
    rng: &mut Rng,
    rows: u32,
    cols: u32,
    scariness: RangeInclusive<u32>,
) -> Result<Maze> {
    let family = Family::ALL[rng.usize(..Family::ALL.len())];
    Ok(Recipe::new(family, rows, cols).with_scariness(scariness).generate(rng.u64(..))?)
}

fn random_room(rng: &mut Rng, maze: &Maze) -> Room {
    Room::new(rng.u32(..maze.rows()), rng.u32(..maze.cols()))
}

/// Mostly plain, because plain queries take the most shortcuts.
fn random_query(rng: &mut Rng, maze: &Maze) -> Query {
    let [starts, goals] = [(); 2].map(|()| {
        let count = if rng.u8(..5) == 0 { rng.usize(..5) } else { 1 };
        (0..count).map(|_| random_room(rng, maze)).collect::<Vec<_>>()
    });
    let limits = [rng.i64(-2..12), rng.i64(0..2000), i64::MAX];
    Query::from_starts(starts)
        .with_goals(goals)
        .with_rule(Rule::BUILT_IN[rng.usize(..Rule::BUILT_IN.len())].clone())
        .with_light((rng.u8(..3) == 0).then(|| random_room(rng, maze)))
        .with_powers([0, 0, 0, 0, 0, 1, 2, 5][rng.usize(..8)])
        .with_limit(limits.get(rng.usize(..12)).copied())
}
