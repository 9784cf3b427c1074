use fear_solvers::Query;

use super::cell::{Cell, Level, Size, to_level};
use crate::layout::Place;

/// The level from which on nothing matters: over the limit, or no better than a goal in hand.
pub(super) struct Horizon {
    goals: Vec<Place>,
    level: Level,
    /// Rooms that have come up since the goals were last looked at.
    rooms: usize,
}

impl Horizon {
    pub(super) fn new(query: &Query, goals: Vec<Place>) -> Self {
        let level = query.limit().map_or(Level::MAX, |limit| to_level(limit.max(-1)) + 1);
        Self { goals, level, rooms: 0 }
    }

    /// Looks at the goals only as often as the search pays for it, so that many goals cost little.
    /// In between, the horizon is merely further out than it need be.
    #[inline]
    pub(super) fn get<S: Size>(&mut self, cells: &[Cell<S>], rooms: usize) -> Level {
        self.rooms += rooms;
        if self.rooms >= self.goals.len() {
            self.rooms = 0;
            // The first of several equal goals wins, so all of them must be found.
            let ties = Level::from(self.goals.len() > 1);
            for &goal in &self.goals {
                let level = cells[goal as usize].level.into();
                self.level = self.level.min(level.saturating_add(ties));
            }
        }
        self.level
    }
}
