//! Sight and waypoints by exact geometry: the line is held against the corners of every room.
//!
//! Coordinates are doubled, so that rooms' centres lie on even numbers and walls on odd ones.

use anyhow::{Result, ensure};
use fear_rules::{Corners, Moves, Query, Route, RuleKind};
use maze_model::{Map, Room, Wall};

use crate::steps::{step, wall};

type Point = [i64; 2];

/// Whether the line between two rooms touches nothing that stops the query's walker.
pub fn has_sight(map: &dyn Map, query: &Query, from: Room, to: Room) -> bool {
    let query = &with_diagonals(query);
    let is_between = |room: Room| room != from && room != to;
    crossings(map, from, to).into_iter().all(|[before, after]| {
        wall(map, query, before, after) != Wall::Solid
            && wall(map, query, after, before) != Wall::Solid
            && !(is_between(after) && query.avoided().contains(&after))
    })
}

/// Checks all that waypoints promise. The map's links must not join neighbours.
///
/// # Errors
/// What is wrong with them.
pub fn check_waypoints(
    map: &dyn Map,
    query: &Query,
    route: &Route,
    waypoints: &[Room],
) -> Result<()> {
    let rooms = Vec::from_iter(route.rooms());
    let eight = &with_diagonals(query);
    let is_additive = query.rule().kind() == RuleKind::Additive;
    let price = |[from, to]: [Room; 2]| match wall(map, eight, from, to) {
        wall if is_additive => step(query.rule(), 0, wall),
        wall => wall.passage().map_or(0, |passage| passage.scariness().into()),
    };
    let is_leg = |part: &[Room]| {
        let [from, to] = [part[0], part[part.len() - 1]];
        let dearest = || part.windows(2).map(|pair| price([pair[0], pair[1]])).max();
        part.len() == 2
            || part.windows(2).all(|pair| pair[0].heading_to(pair[1]).is_some())
                && part[1..part.len() - 1].iter().all(|&room| query.light() != Some(room))
                && has_sight(map, query, from, to)
                && crossings(map, from, to).into_iter().map(price).max() <= dearest()
    };
    // A route may repeat rooms, so this keeps each place in it that the legs so far can have reached.
    let mut places = Vec::from_iter((waypoints.first() == rooms.first()).then_some(0));
    for &waypoint in &waypoints[1..] {
        let ends = (0..rooms.len()).filter(|&end| rooms[end] == waypoint);
        places = ends
            .filter(|&end| places.iter().any(|&at| at < end && is_leg(&rooms[at..=end])))
            .collect();
    }
    ensure!(places.contains(&(rooms.len() - 1)), "{waypoints:?} are no waypoints of {rooms:?}");
    Ok(())
}

/// Each two rooms from one of which the line passes into the other, through a wall or a corner.
fn crossings(map: &dyn Map, from: Room, to: Room) -> Vec<[Room; 2]> {
    let centre = |room: Room| [2 * i64::from(room.row), 2 * i64::from(room.col)];
    let minus = |a: Point, b: Point| [a[0] - b[0], a[1] - b[1]];
    let line = minus(centre(to), centre(from));
    let aside = |point: Point| {
        let offset = minus(point, centre(from));
        (offset[0] * line[1] - offset[1] * line[0]).signum()
    };
    let is_within = |at: u32, a: u32, b: u32| (a.min(b)..=a.max(b)).contains(&at);
    // The line passes through a room if that has corners on both its sides.
    let is_passed = |room: Room| {
        let [row, col] = centre(room);
        let sides = [[-1, -1], [-1, 1], [1, -1], [1, 1]]
            .map(|[down, right]| aside([row + down, col + right]));
        is_within(room.row, from.row, to.row)
            && is_within(room.col, from.col, to.col)
            && sides.contains(&1)
            && sides.contains(&-1)
    };
    let mut passed = Vec::from_iter(map.rooms().filter(|&room| is_passed(room)));
    passed.sort_by_key(|room| room.row.abs_diff(from.row) + room.col.abs_diff(from.col));
    passed.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

fn with_diagonals(query: &Query) -> Query {
    query.clone().with_moves(Moves::eight(query.moves().corners().unwrap_or(Corners::Strict)))
}
