//! The steps of a map and what they do to fear, straight from the rules as the manual states them.
//! This shares no code with the engines, not even the arithmetic of the built-in rules.

use std::collections::BTreeSet;

use fear_rules::{Corners, Query, Rule};
use maze_model::{Direction, Link, Map, Passage, Room, Wall};

/// Whether walks follow the steps, or are traced against them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracing {
    /// From the starts to each room.
    Forwards,
    /// From each room to the starts. The rule must be additive, and there must be no light.
    Backwards,
}

/// A step to a neighbour, or a link.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub(crate) to: Room,
    /// If it is solid, the step takes a power.
    pub(crate) wall: Wall,
    back: Wall,
    pub(crate) length: i64,
}

/// The steps out of `room` or, backwards, those into it.
pub(crate) fn exits(map: &dyn Map, query: &Query, tracing: Tracing, room: Room) -> Vec<Exit> {
    let rows = room.row.saturating_sub(1)..=(room.row + 1).min(map.rows() - 1);
    let cols = room.col.saturating_sub(1)..=(room.col + 1).min(map.cols() - 1);
    let around = rows.flat_map(|row| cols.clone().map(move |col| Room::new(row, col)));
    let exit = |to: Room| {
        let (before, after) = if tracing == Tracing::Forwards { (room, to) } else { (to, room) };
        let walls = [wall(map, query, before, after), wall(map, query, after, before)];
        let is_diagonal = to.row != room.row && to.col != room.col;
        let length = query.moves().lengths()[usize::from(is_diagonal)].into();
        let can_cross = !is_diagonal
            && map_wall(map, before, after) == Wall::Solid
            && query.rule().can_pass(Passage::Empty);
        (walls[0] != Wall::Solid || can_cross).then_some(Exit {
            to,
            wall: walls[0],
            back: walls[1],
            length,
        })
    };
    let links = map.links();
    let link = |from: Room, to: Room| {
        let last = links.iter().rfind(|link| (link.from, link.to) == (from, to));
        let passable = last.filter(|link| query.rule().can_pass(link.passage));
        passable.map_or(Wall::Solid, |link| link.passage.into())
    };
    let by_link = |to: Room| {
        let (before, after) = if tracing == Tracing::Forwards { (room, to) } else { (to, room) };
        let length = query.moves().lengths()[0].into();
        let exit = Exit { to, wall: link(before, after), back: link(after, before), length };
        (exit.wall != Wall::Solid).then_some(exit)
    };
    // Whichever way a walk is traced, it begins in a start and ends in a goal.
    let can_leave = !query.avoided().contains(&room) || query.starts().contains(&room);
    let can_enter = |to: &Room| !query.avoided().contains(to) || query.goals().contains(to);
    let steps = around.filter(|&to| to != room).filter_map(exit);
    let all = steps.chain(linked_with(&links, room).into_iter().filter_map(by_link));
    all.filter(|exit| can_leave && can_enter(&exit.to)).collect()
}

/// The rooms that a link joins to `room`, in either direction.
pub(crate) fn linked_with(links: &[Link], room: Room) -> BTreeSet<Room> {
    let both_ways = links.iter().flat_map(|&link| [link, link.reversed()]);
    both_ways.filter(|link| link.from == room).map(|link| link.to).collect()
}

/// The fear after a step.
pub(crate) fn enter(query: &Query, fear: i64, exit: Exit) -> i64 {
    if query.light() == Some(exit.to) { lit(query) } else { pass(query, fear, exit) }
}

/// The fear after a step, if there were no light.
pub(crate) fn pass(query: &Query, fear: i64, exit: Exit) -> i64 {
    let rule = query.rule();
    if !is_additive(rule) {
        return step(rule, fear, exit.wall);
    }
    let own = step(rule, 0, exit.wall);
    let back = if exit.back == Wall::Solid { own } else { step(rule, 0, exit.back) };
    fear + exit.length * if query.moves().has_mean_costs() { own + back } else { own }
}

/// The fear in the light.
pub(crate) fn lit(query: &Query) -> i64 {
    let one = i64::from(query.rule().scale().get());
    let straight = i64::from(query.moves().lengths()[0]);
    match (is_additive(query.rule()), query.moves().has_mean_costs()) {
        (false, _) => -one,
        (true, false) => -straight * one,
        (true, true) => -2 * straight * one,
    }
}

fn is_additive(rule: &Rule) -> bool {
    matches!(rule.name(), "sum" | "steps" | "additive")
}

/// What the map has for a straight step.
fn map_wall(map: &dyn Map, from: Room, to: Room) -> Wall {
    let side = Direction::ALL.into_iter().find(|&side| from.neighbour(side) == Some(to));
    side.and_then(|side| map.wall(from, side)).unwrap_or(Wall::Solid)
}

/// What the step between two neighbours meets. An impassable passage is solid, and so is a diagonal
/// that is not allowed.
pub(crate) fn wall(map: &dyn Map, query: &Query, from: Room, to: Room) -> Wall {
    let straight = |from: Room, to: Room| match map_wall(map, from, to).passage() {
        Some(passage) if query.rule().can_pass(passage) => passage.into(),
        _ => Wall::Solid,
    };
    if from.row == to.row || from.col == to.col {
        return straight(from, to);
    }
    let by = [Room::new(from.row, to.col), Room::new(to.row, from.col)];
    let is_clear = |by: Room| straight(from, by) != Wall::Solid && straight(by, to) != Wall::Solid;
    let allows = |&way: &Room| match query.moves().corners() {
        None => false,
        Some(Corners::Strict) => by.into_iter().all(is_clear),
        Some(Corners::Loose) => is_clear(way),
        Some(Corners::Free) => straight(way, to) != Wall::Solid,
    };
    // A solid step counts as nothing, and a cost of 0 is milder than an empty passage.
    let rank =
        |wall: Wall| wall.passage().map(|passage| (passage.scariness(), wall == Wall::Empty));
    let meets = |way: Room| {
        let [first, last] = [straight(from, way), straight(way, to)];
        let is_scariest = rank(first) > rank(last) && rank(first) > rank(straight(to, way));
        if is_scariest { first } else { last }
    };
    by.into_iter().filter(allows).map(meets).min_by_key(|&wall| rank(wall)).unwrap_or(Wall::Solid)
}

/// A solid wall, crossed by a power, counts as an empty passage.
pub(crate) fn step(rule: &Rule, fear: i64, wall: Wall) -> i64 {
    let scariness =
        if let Wall::Spirit(scariness) = wall { Some(scariness.get().into()) } else { None };
    match (rule.name(), scariness) {
        ("sum" | "max" | "min", None) => fear + i64::from(rule.scale().get()),
        ("steps", _) => fear + 1,
        ("peak", None) => fear,
        ("sum", Some(scariness)) => fear + scariness,
        ("max" | "peak", Some(scariness)) => fear.max(scariness),
        ("min", Some(scariness)) => fear.min(scariness),
        ("additive" | "custom", _) => rule.step(fear, wall.passage().unwrap_or(Passage::Empty)),
        _ => panic!("the brute force has not been taught the rule {rule}"),
    }
}
