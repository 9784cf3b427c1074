//! Seeded random maps and queries. A map whose size is out of range is an error.

use std::{num::NonZeroU32, ops::RangeInclusive};

use anyhow::Result;
use fastrand::Rng;
use fear_rules::{Amount, Corners, Moves, Query, Rule, Ties};
use maze_gen::{Family, Recipe, TileFamily};
use maze_model::{Direction, Heading, Link, Map, Maze, Passage, Room, TileMap, Wall};

use crate::StepMap;

/// One of `options`.
pub fn pick<T: Clone>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())].clone()
}

/// A maze of any family. If `scariness` begins at 0, its walls are scattered, since no family has that spirit.
pub fn maze(rng: &mut Rng, rows: u32, cols: u32, scariness: RangeInclusive<u32>) -> Result<Maze> {
    if scariness.contains(&0) {
        let mut walls = walls(rng, scariness);
        return Ok(Maze::from_fn(rows, cols, |_, _| walls())?);
    }
    let recipe = Recipe::new(pick(rng, Family::ALL), rows, cols);
    Ok(recipe.with_scariness(scariness).generate(rng.u64(..))?)
}

/// A tile map of any family, or one of scattered tiles.
pub fn tiles(
    rng: &mut Rng,
    rows: u32,
    cols: u32,
    scariness: RangeInclusive<u32>,
) -> Result<TileMap> {
    if rng.bool() && !scariness.contains(&0) {
        let recipe = Recipe::new(pick(rng, TileFamily::ALL), rows, cols);
        return Ok(recipe.with_scariness(scariness).generate(rng.u64(..))?);
    }
    let mut walls = walls(rng, scariness);
    Ok(TileMap::from_fn(rows, cols, |_| walls())?)
}

/// A maze, a tile map or a map with one-way steps.
pub fn map(
    rng: &mut Rng,
    rows: u32,
    cols: u32,
    scariness: RangeInclusive<u32>,
) -> Result<Box<dyn Map>> {
    Ok(match rng.u8(..4) {
        0 | 1 => Box::new(maze(rng, rows, cols, scariness)?),
        2 => Box::new(tiles(rng, rows, cols, scariness)?),
        _ => {
            let mut walls = walls(rng, scariness);
            Box::new(StepMap::from_fn(rows, cols, |_, _| walls()))
        }
    })
}

/// A map of empty passages, with a few obstacles or many: solid tiles, thin walls or one-way steps.
pub fn level(rng: &mut Rng, rows: u32, cols: u32) -> Result<Box<dyn Map>> {
    let per_mille = pick(rng, &[1, 5, 20, 60, 150, 300]);
    let kind = rng.u8(..5);
    let mut fork = rng.fork();
    let mut wall = move || if fork.u32(..1000) < per_mille { Wall::Solid } else { Wall::Empty };
    Ok(match kind {
        0 => Box::new(Maze::from_fn(rows, cols, |_, _| wall())?),
        1 => Box::new(StepMap::from_fn(rows, cols, |_, _| wall())),
        2 => Box::new(TileMap::from_fn(rows, cols, |_| wall())?),
        _ => {
            let [height, width] = [(); 2].map(|()| rng.u32(1..=6));
            let coarse = TileMap::from_fn(rows, cols, |_| wall())?;
            let tile = |room: Room| coarse.tile(Room::new(room.row / height, room.col / width));
            Box::new(TileMap::from_fn(rows, cols, |room| tile(room).unwrap_or(Wall::Solid))?)
        }
    })
}

/// Throws walls, in a mix of solid, empty and haunted that is itself random. If `scariness`
/// begins at 0, that spirit is common however wide the range is.
pub fn walls(rng: &mut Rng, scariness: RangeInclusive<u32>) -> impl FnMut() -> Wall + use<> {
    let solid = pick(rng, &[0, 10, 30, 50]);
    let empty = pick(rng, &[0, 50, 100]);
    let mut rng = rng.fork();
    move || match (rng.u8(..100) < solid, rng.u8(..100) < empty) {
        (true, _) => Wall::Solid,
        (_, true) => Wall::Empty,
        _ if scariness.contains(&0) && rng.u8(..4) == 0 => Wall::with_cost(0),
        _ => Wall::with_cost(rng.u32(scariness.clone())),
    }
}

/// Up to `most` links, many with a way back. Only with `are_neighbours_linked` do some join neighbours.
pub fn links(
    rng: &mut Rng,
    map: &dyn Map,
    most: usize,
    scariness: RangeInclusive<u32>,
    are_neighbours_linked: bool,
) -> Vec<Link> {
    let mut walls = walls(rng, scariness);
    let mut passage = || walls().passage().unwrap_or(Passage::Empty);
    let mut links = Vec::new();
    for _ in 0..rng.usize(..=most) {
        let from = room(rng, map);
        let near = from.towards(pick(rng, &Heading::ALL)).filter(|_| rng.bool());
        let link = Link { from, to: near.unwrap_or_else(|| room(rng, map)), passage: passage() };
        if link.check(map).is_ok() && (are_neighbours_linked || from.heading_to(link.to).is_none())
        {
            links.push(link);
            links.extend(rng.bool().then(|| Link { passage: passage(), ..link.reversed() }));
        }
    }
    links
}

/// Any room of `map`.
pub fn room(rng: &mut Rng, map: &dyn Map) -> Room {
    Room::new(rng.u32(..map.rows()), rng.u32(..map.cols()))
}

/// Any direction.
pub fn side(rng: &mut Rng) -> Direction {
    pick(rng, &Direction::ALL)
}

/// A built-in rule, perhaps scaled, or one of a user's own. A custom one keeps fear at or below `ceiling`.
pub fn rule(rng: &mut Rng, ceiling: i64) -> Rule {
    match rng.u8(..13) {
        0 => {
            let tenths = rng.i64(10..30);
            Rule::custom(move |fear, passage| {
                let grown = Rule::Max.step(fear.max(0).saturating_mul(tenths) / 10, passage);
                fear.max(grown.min(ceiling))
            })
        }
        1 | 2 => {
            let least = rng.u32(..2);
            let table = [(); 5].map(|()| rng.u32(least..6));
            Rule::additive(move |passage| table[kind(passage) % table.len()])
        }
        3 => Rule::Sum,
        4 | 5 => {
            let costs = pick(rng, &[0..6, 1..6, 2..3]);
            let mut table = [(); 5].map(|()| Some(rng.u32(costs.clone())));
            table[rng.usize(..table.len())] = None;
            Rule::additive_or_impassable(move |passage| table[kind(passage) % table.len()])
        }
        6 => {
            // Only a search with a low ceiling visits every fear, and needs a small scale.
            let scales: &[u32] = if ceiling < 1000 { &[2, 3] } else { &[2, 100, 1_000_000] };
            let scale = NonZeroU32::new(pick(rng, scales)).unwrap_or(NonZeroU32::MIN);
            pick(rng, Rule::BUILT_IN).scaled(scale)
        }
        _ => pick(rng, Rule::BUILT_IN),
    }
}

/// Four ways or eight, with any corner rule, lengths and kind of costs.
pub fn moves(rng: &mut Rng) -> Moves {
    let eight = Moves::eight(pick(rng, Corners::ALL));
    let (straight, diagonal) = pick(rng, &[(1, 1), (1, 2), (2, 3), (408, 577), (999, 1000)]);
    let ways = match rng.u8(..12) {
        0..5 => return Moves::FOUR,
        5 => Moves::FOUR,
        _ => eight,
    };
    let moves = ways.with_lengths(straight, diagonal).unwrap_or(ways);
    if rng.u8(..3) == 0 { moves.with_mean_costs() } else { moves }
}

/// Mostly plain, because plain queries take the most shortcuts. Starts' fears are within `±scale`.
pub fn query(rng: &mut Rng, map: &dyn Map, rule: Rule, scale: i64) -> Query {
    let [starts, goals] = [(); 2].map(|()| {
        let count = if rng.u8(..5) == 0 { rng.usize(..5) } else { 1 };
        (0..count).map(|_| room(rng, map)).collect::<Vec<_>>()
    });
    let light = (rng.u8(..4) == 0).then(|| room(rng, map));
    let fears = match (rng.u8(..4), light) {
        (0, None) => -scale..=scale,
        (0, Some(_)) => -1..=scale,
        _ => 0..=0,
    };
    let limits = [rng.i64(-2..12), rng.i64(0..2000), i64::MAX];
    let limit = limits.get(rng.usize(..12));
    let query = Query::from_starts_with_fear(
        starts.into_iter().map(|room| (room, Amount::in_units(rng.i64(fears.clone())))),
    )
    .with_goals(goals)
    .with_rule(rule)
    .with_light(light)
    .with_powers(pick(rng, &[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 5, 8, 40]))
    .with_moves(moves(rng));
    let avoided = if rng.u8(..4) == 0 { avoided(rng, map, &query) } else { Vec::new() };
    query.with_limit(limit.map_or(f64::INFINITY, |&limit| limit as f64)).with_avoided(avoided)
}

/// Mostly none. The fewest turns are only for a map on which the brute force can check them quickly.
pub fn ties(rng: &mut Rng, map: &dyn Map) -> Option<Ties> {
    match rng.u8(..4) {
        0 if map.rows() * map.cols() <= 1000 => Some(Ties::Turns),
        1 => Some(Ties::Straight),
        _ => None,
    }
}

/// A number that tells an empty passage from a cost of 0.
fn kind(passage: Passage) -> usize {
    if passage == Passage::with_cost(0) { 3 } else { passage.scariness() as usize }
}

/// Few rooms or many, and often some of the query's own.
fn avoided(rng: &mut Rng, map: &dyn Map, query: &Query) -> Vec<Room> {
    let own = query.starts().iter().chain(query.goals()).copied().chain(query.light());
    let mut rooms = Vec::from_iter(own.filter(|_| rng.u8(..3) == 0));
    let count = 1 + map.rows() * map.cols() / pick(rng, &[3, 8, 100]);
    rooms.extend((0..count).map(|_| room(rng, map)));
    // A route that is cut short in such a room may end there, though an earlier goal ties.
    let is_both = |room: &Room| query.starts().contains(room) && query.goals().contains(room);
    rooms.retain(|room| query.goals().len() == 1 || !is_both(room));
    rooms
}
