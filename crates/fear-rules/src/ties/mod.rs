//! Choosing among the best routes. Each engine finds one, and hands it over with its steps.

mod straight;
mod turns;

use std::fmt;

use maze_model::Room;

pub use straight::{Leg, legs, straighten};
pub use turns::with_fewest_turns;

use crate::{Query, RuleKind, Step, Stride};

/// Which of the best routes to a goal a search gives. Under `peak`, it is still a shortest one.
///
/// ```text
/// Turns        Straight
/// S.......     S→↓.....
/// ↓.......     ..→→↓...
/// ↓.......     ....→→↓.
/// →→→→→→→G     ......→G
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ties {
    /// One with the fewest changes of heading. That is exact, and takes a second search.
    Turns,
    /// One that stays near the straight line from its start to its goal. On open ground it is never
    /// more than a room off. Elsewhere it is drawn towards the line, but need not be the nearest of all.
    Straight,
}

impl Ties {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Turns, Self::Straight];

    /// `turns` or `straight`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::Straight => "straight",
        }
    }
}

impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A step that a query allows.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The room that it enters.
    pub room: Room,
    /// What it meets.
    pub stride: Stride,
    /// Whether it crosses a solid wall.
    pub takes_power: bool,
}

/// What a step adds to the row and to the column. It stands for a heading, also through a portal.
type Offset = [i64; 2];

#[inline]
fn offset(from: Room, to: Room) -> Offset {
    [i64::from(to.row) - i64::from(from.row), i64::from(to.col) - i64::from(from.col)]
}

/// Whether fear can fall along a walk.
fn has_resets(query: &Query) -> bool {
    query.light().is_some() || query.rule().kind() == RuleKind::Resetting
}

/// A step's length where that ranks routes, which is under a bottleneck rule. Otherwise 0.
#[inline]
fn ranked_length(query: &Query, is_diagonal: bool) -> u64 {
    match query.rule().kind() {
        RuleKind::Bottleneck => query.moves().lengths()[usize::from(is_diagonal)].into(),
        _ => 0,
    }
}

/// The sum of [`ranked_length`] over a route's steps.
fn total_ranked_length(query: &Query, steps: &[Step]) -> u64 {
    if query.rule().kind() != RuleKind::Bottleneck {
        return 0;
    }
    let is_diagonal = |pair: &[Step]| offset(pair[0].room, pair[1].room).map(i64::abs) == [1, 1];
    steps.windows(2).map(|pair| ranked_length(query, is_diagonal(pair))).sum()
}
