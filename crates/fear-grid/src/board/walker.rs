//! Rules in the form that the inner loop takes. Each gets its own compiled copy of that loop.

use std::hint::select_unpredictable;

use fear_solvers::{Rule, engine::Climb};
use maze_model::Passage;

use super::cell::{Level, Size, to_fear, to_level};
use crate::{
    aim::Aim,
    layout::{Layout, Place},
};

pub(super) trait Walker<S> {
    /// The level after a step, never less than `level`; "unreached" or more if the wall is solid.
    fn step(&mut self, level: Level, wall: S) -> Level;

    /// A lower bound on what is still to come from `place`.
    #[inline]
    fn still_to_come(&self, _place: Place) -> u64 {
        0
    }

    /// Is shown each step: the level it leaves, the level it offers, and the level it finds.
    #[inline]
    fn observe(&mut self, _step: (Place, Place), _level: Level, _offer: Level, _found: Level) {}

    /// The level from which on, by what was observed, nothing matters.
    #[inline]
    fn horizon(&self) -> Level {
        Level::MAX
    }
}

impl<S, F: Fn(Level, S) -> Level> Walker<S> for F {
    #[inline]
    fn step(&mut self, level: Level, wall: S) -> Level {
        self(level, wall)
    }
}

/// What each passage adds under `sum` or `steps`.
pub(super) fn cost(rule: &Rule) -> impl Fn(Passage) -> Level {
    let is_sum = *rule == Rule::Sum;
    move |passage| {
        (if is_sum { Rule::Sum.step(0, passage) } else { Rule::Steps.step(0, passage) }) as Level
    }
}

/// The step of `max`. Working it out for a solid wall too costs less than a branch.
#[inline]
pub(super) fn max<S: Size>(level: Level, wall: S) -> Level {
    let level = to_level(Rule::Max.step(to_fear(level), wall.passage()));
    select_unpredictable(wall.is_solid(), Level::MAX, level)
}

/// Any rule at all.
impl<S: Size> Walker<S> for Climb<'_> {
    #[inline]
    fn step(&mut self, level: Level, wall: S) -> Level {
        if wall.is_solid() {
            return Level::MAX;
        }
        // A level that does not fit is still queued, so that the search finds itself outgrown.
        to_level(Climb::step(self, to_fear(level), wall.passage())).min(S::UNREACHED - 1)
    }
}

/// Turns Dijkstra's search into A*.
pub(super) struct Aimed<W> {
    pub(super) walker: W,
    pub(super) aim: Aim,
    pub(super) layout: Layout,
}

impl<S, W: Walker<S>> Walker<S> for Aimed<W> {
    #[inline]
    fn step(&mut self, level: Level, wall: S) -> Level {
        self.walker.step(level, wall)
    }

    #[inline]
    fn still_to_come(&self, place: Place) -> u64 {
        self.aim.still_to_come(self.layout.room(place))
    }
}
