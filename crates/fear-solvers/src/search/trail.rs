//! Remembers walks as a tree. A room may stand in it many times, so walks can double back.

use fear_rules::Stride;
use maze_model::Room;

use crate::{Query, Route};

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    arrivals: Vec<Arrival>,
    /// The room in which each of those walks begins.
    starts: Vec<Room>,
}

/// The last step of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    /// First, so that among equal fears the walk found earlier goes on first.
    from: Option<(WalkId, Stride)>,
    pub(super) room: Room,
}

/// A walk that is kept in a [`Trail`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WalkId(usize);

impl Arrival {
    pub(super) fn start(room: Room) -> Self {
        Self { from: None, room }
    }

    pub(super) fn is_start(self) -> bool {
        self.from.is_none()
    }
}

impl WalkId {
    pub(super) fn then(self, stride: Stride, room: Room) -> Arrival {
        Arrival { from: Some((self, stride)), room }
    }
}

impl Trail {
    pub(super) fn push(&mut self, arrival: Arrival) -> WalkId {
        self.starts.push(arrival.from.map_or(arrival.room, |(before, _)| self.start(before)));
        self.arrivals.push(arrival);
        WalkId(self.arrivals.len() - 1)
    }

    pub(super) fn start(&self, walk: WalkId) -> Room {
        self.starts[walk.0]
    }

    pub(super) fn route(&self, query: &Query, walk: WalkId) -> Route {
        let mut strides = Vec::new();
        let mut arrival = self.arrivals[walk.0];
        while let Some((before, stride)) = arrival.from {
            strides.push((stride, arrival.room));
            arrival = self.arrivals[before.0];
        }
        Route::from_strides(query, arrival.room, strides.into_iter().rev())
    }
}
