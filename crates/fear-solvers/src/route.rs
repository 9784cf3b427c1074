use maze_model::Room;

use crate::Fear;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A walk that ends with the least fear.
    Route(Route),
    /// There are walks to a goal, but none within the limit.
    OverLimit,
    /// No walk reaches a goal.
    NoRoute,
}

impl Answer {
    /// The least fear, if a route was found.
    pub fn fear(&self) -> Option<Fear> {
        self.route().map(Route::fear)
    }

    /// The route, if one was found.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Route(route) => Some(route),
            Self::OverLimit | Self::NoRoute => None,
        }
    }

    pub(crate) fn into_route(self) -> Option<Route> {
        match self {
            Self::Route(route) => Some(route),
            Self::OverLimit | Self::NoRoute => None,
        }
    }
}

/// A walk, with the fear in each of its rooms. It may repeat rooms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Never empty.
    pub(crate) steps: Vec<Step>,
}

/// One room of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The room.
    pub room: Room,
    /// The fear on arriving in it.
    pub fear: Fear,
}

impl Route {
    /// The fear at the end.
    pub fn fear(&self) -> Fear {
        self.steps[self.steps.len() - 1].fear
    }

    /// The room where it starts.
    pub fn start(&self) -> Room {
        self.steps[0].room
    }

    /// The room where it ends.
    pub fn goal(&self) -> Room {
        self.steps[self.steps.len() - 1].room
    }

    /// Each room with its fear, start and goal included.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Each room, start and goal included.
    pub fn rooms(&self) -> impl Iterator<Item = Room> {
        self.steps.iter().map(|step| step.room)
    }
}
