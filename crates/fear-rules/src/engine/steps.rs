//! The steps that an engine hands over to have its ties broken.

use maze_model::Room;

use crate::{Query, RuleKind, Step, Stride};

/// A step that a query allows.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The room that it enters.
    pub room: Room,
    /// What it meets.
    pub stride: Stride,
    /// Whether it crosses a solid wall.
    pub takes_power: bool,
    /// Whether it is a link. Only then can another step join the same two rooms.
    pub is_link: bool,
}

/// How an engine's rooms are joined, for one query. A function that gives the steps is one.
pub trait Exits {
    /// The step from one room to another, if the query allows it.
    fn step(&self, from: Room, to: Room) -> Option<Exit>;

    /// The same for a link.
    #[inline]
    fn link(&self, _: Room, _: Room) -> Option<Exit> {
        None
    }
}

impl<F: Fn(Room, Room) -> Option<Exit>> Exits for F {
    #[inline(always)]
    fn step(&self, from: Room, to: Room) -> Option<Exit> {
        self(from, to)
    }
}

/// The exit between a `pair` of a route's rooms. A link is never worse than a step that gives the same fear.
#[inline]
pub(super) fn taken(query: &Query, pair: &[Step], exits: &impl Exits) -> Option<Exit> {
    let [from, to] = [pair[0], pair[1]];
    let explains = |link: &Exit| query.take(from.fear, link.stride, to.room) == to.fear;
    exits.link(from.room, to.room).filter(explains).or_else(|| exits.step(from.room, to.room))
}

/// What a step adds to the row and to the column. It stands for a heading, also through a portal.
pub(super) type Offset = [i64; 2];

#[inline]
pub(super) fn offset(from: Room, to: Room) -> Offset {
    [i64::from(to.row) - i64::from(from.row), i64::from(to.col) - i64::from(from.col)]
}

/// Whether fear can fall along a walk.
pub(super) fn has_resets(query: &Query) -> bool {
    query.light().is_some() || query.rule().kind() == RuleKind::Resetting
}

/// A step's length where that ranks routes, which is under a bottleneck rule. Otherwise 0.
#[inline]
pub(super) fn ranked_length(query: &Query, is_diagonal: bool) -> u64 {
    match query.rule().kind() {
        RuleKind::Bottleneck => query.moves().lengths()[usize::from(is_diagonal)].into(),
        _ => 0,
    }
}

/// The sum of [`ranked_length`] over a route's steps.
pub(super) fn total_ranked_length(query: &Query, steps: &[Step], exits: &impl Exits) -> u64 {
    if query.rule().kind() != RuleKind::Bottleneck {
        return 0;
    }
    let is_diagonal = |pair: &[Step]| {
        offset(pair[0].room, pair[1].room).map(i64::abs) == [1, 1]
            && taken(query, pair, exits).is_some_and(|exit| exit.stride.is_diagonal)
    };
    steps.windows(2).map(|pair| ranked_length(query, is_diagonal(pair))).sum()
}
