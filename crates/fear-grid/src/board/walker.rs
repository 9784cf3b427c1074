//! Rules in the form that the inner loop takes. Each gets its own compiled copy of that loop.

use std::hint::select_unpredictable;

use fear_solvers::{Fear, engine::Climb};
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
}

impl<S, F: Fn(Level, S) -> Level> Walker<S> for F {
    #[inline]
    fn step(&mut self, level: Level, wall: S) -> Level {
        self(level, wall)
    }
}

/// For a rule so cheap that working it out for a solid wall costs less than a branch.
pub(super) fn unbranched<S: Size>(step: impl Fn(Fear, Passage) -> Fear) -> impl Fn(Level, S) -> Level {
    move |level, wall| {
        let level = to_level(step(to_fear(level), wall.passage()));
        select_unpredictable(wall.is_solid(), Level::MAX, level)
    }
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
