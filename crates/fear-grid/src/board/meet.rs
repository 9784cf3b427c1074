//! Meeting in the middle, for the rules under which a walk costs the same in both directions.
//!
//! One search spreads from both ends, and each room goes to the nearer. Steps count double; the
//! start's levels are even and the goal's odd. So wherever an offer and the level that it finds add
//! up to an odd total, the two sides touch, and half that total is the fear of a route.
//!
//! The best route has a step with both its levels at most half its total. Once the search has
//! passed half the best total seen, both those rooms are final, and so that step has been seen.

use fear_solvers::{Query, Route};
use maze_model::Room;

use super::{
    Board, Stop,
    cell::{Level, Size, Way},
    walker::{self, Walker},
};
use crate::layout::Place;

impl<S: Size> Board<S> {
    /// The best route between two different rooms under `sum` or `steps`, if it is within the limit.
    pub(crate) fn meet(
        &mut self,
        query: &Query,
        start: Room,
        goal: Room,
    ) -> Result<Option<Route>, Stop> {
        self.clear();
        let cost = walker::cost(query.rule());
        // Capped so that a solid wall never passes for a meeting.
        let fear = query
            .limit()
            .map_or(Level::MAX, |limit| limit.max(0) as Level)
            .min(S::UNREACHED / 2 - 1);
        let walker = S::additive(move |passage| 2 * cost(passage));
        let mut meeting = Meeting { walker, fear, middle: Level::MAX, step: None };
        self.seed(&meeting, 0, self.layout.place(start), 0, Way::HERE);
        self.seed(&meeting, 0, self.layout.place(goal), 1, Way::HERE);
        self.spread(&mut meeting, 0, |_, _| Level::MAX)?;
        Ok(meeting.step.map(|(a, b)| {
            let is_from_start = self.cells[a as usize].level.into().is_multiple_of(2);
            let (near, far) = if is_from_start { (a, b) } else { (b, a) };
            let mut places = self.walk_back(near);
            places.reverse();
            places.extend(self.walk_back(far));
            self.route(query, &places)
        }))
    }
}

struct Meeting<W> {
    walker: W,
    /// The fear of the best route so far, or the most that is of interest.
    fear: Level,
    /// The higher level of `step`'s two. Among equal routes the lowest wins: neither of that step's
    /// rooms can be taken over by the other side.
    middle: Level,
    step: Option<(Place, Place)>,
}

impl<S: Size, W: Walker<S>> Walker<S> for Meeting<W> {
    #[inline]
    fn step(&mut self, level: Level, wall: S) -> Level {
        self.walker.step(level, wall)
    }

    #[inline]
    fn observe(&mut self, step: (Place, Place), level: Level, offer: Level, found: Level) {
        // Levels that are in use lack the top bit, so this is one test, and nearly always false.
        let top = S::UNREACHED / 2 + 1;
        if (found ^ level) & (top | 1) != 1 {
            return;
        }
        let fear = offer.saturating_add(found) / 2;
        if (fear, level.max(found)) < (self.fear, self.middle) {
            (self.fear, self.middle, self.step) = (fear, level.max(found), Some(step));
        }
    }

    #[inline]
    fn horizon(&self) -> Level {
        self.fear + 2
    }
}
